import { chips, input, select } from "/scripts/parts.js";
import { quoted, tr, unquoted } from "/scripts/text.js";

const lengths = (...spans) => spans.map((span) => [span, span.replace(/\d+/, "$& ")]);

/** The controls for an Opp's options, which are given as the language writes them. */
export function optionFields(options) {
  const after = (phrase) => options.find((option) => option.startsWith(`${phrase} `))?.slice(phrase.length + 1) ?? "";
  return [
    select(tr("At most every"), "limit", after("at most every"), [["", tr("The usual")], ...lengths("10min", "4h", "20h", "3d", "7d")]),
    select(tr("Repeat every"), "repeat", after("repeat every"), [["", tr("Never")], ...lengths("5min", "15min", "1h", "1d")]),
    chips(tr("Behaviour"), "flags", options, [["once", tr("Only once")], ["until accepted", tr("Until I accept")], ["urgent", tr("Urgent")]]),
    chips(tr("Only by these ways (none means the usual)"), "via", after("via").split(", "), [["desktop", tr("Desktop")], ["ntfy", tr("Phone")], ["sms", "SMS"], ["command", tr("My program")]]),
    input(tr("A note for the alert"), "note", unquoted(after("note"))),
  ];
}

export function optionTexts(form) {
  const values = new FormData(form);
  const given = (name, write) => (values.get(name) ? [write(values.get(name))] : []);
  return [
    ...given("limit", (span) => `at most every ${span}`),
    ...given("repeat", (span) => `repeat every ${span}`),
    ...values.getAll("flags"),
    ...given("via", () => `via ${values.getAll("via").join(", ")}`),
    ...given("note", (note) => `note ${quoted(note)}`),
  ];
}
