let texts = new Map();

export function useTexts(pairs) {
  texts = new Map(pairs);
}

/** The phrase in the user's language, with the values at {0}, {1}… Give it a literal, so that the catalogues' test finds it. */
export function tr(phrase, ...values) {
  return (texts.get(phrase) ?? phrase).replace(/\{(\d+)\}/g, (_, index) => values[index]);
}

export const weekdays = () => [tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun")];

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
