import { fill, reporting, show, slot } from "/scripts/dom.js";
import { iconButton, icons } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { controlsFor, valuesIn } from "./forms.js";

let serial = 0;

/** The card for one part of a WHEN. `changed` is called when the user alters it, and `removed` when they take it away. */
export function partCard({ kind, title }, { changed, removed }) {
  const group = ++serial;
  const part = { kind };
  let drawnFields;
  const element = fill("part", {
    self: { "aria-label": title },
    title,
    or: { on: { click: () => setAlternative(!part.or_next, changed) } },
    remove: iconButton(icons.remove, tr("Remove: {0}", title), () => removed(card)),
  });
  element.addEventListener("input", reporting(() => {
    // Without its text, the server writes the part anew from the values.
    part.text = undefined;
    part.values = { ...part.values, ...valuesIn(element) };
    return changed();
  }));

  /** Either this part or the next will then do. */
  function setAlternative(isOn, then) {
    part.or_next = isOn;
    slot(element, "or").setAttribute("aria-pressed", isOn);
    return then?.();
  }

  /** Takes the server's view of the part. The fields are drawn again only if a choice has changed which ones there are. */
  function update({ text, values, fields, or_next: isAlternative }) {
    Object.assign(part, { text, values });
    setAlternative(Boolean(isAlternative));
    if (drawnFields === JSON.stringify(fields)) return;
    drawnFields = JSON.stringify(fields);
    show(slot(element, "fields"), controlsFor({ fields, values }, group));
  }

  const focus = () => element.querySelector(".fields :is(:checked:not(option), select, input)")?.focus();
  const card = { element, part, update, focus };
  return card;
}
