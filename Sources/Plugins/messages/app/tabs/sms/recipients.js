import { fill, show, slot } from "/scripts/dom.js";
import { button, iconButton } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { choose, tell } from "./common.js";
import { kinds } from "./contacts.js";

/** The To field. `changed` is called whenever its recipients are. */
export function recipientField(contacts, first, changed) {
  const all = contacts.flatMap(({ name, phones }) => phones.filter(({ kind }) => !["fax", "pager"].includes(kind)).map(({ number, kind }) => ({ name, number, detail: [kinds()[kind], number].filter(Boolean).join(" ") })));
  const chosen = first.map((number) => all.find((entry) => entry.number === number) ?? { number });
  const element = fill("sms-to", { pick: iconButton("M12 5v14M5 12h14", tr("Contacts"), () => (all.length ? suggest("", true) : tell(tr("No contacts yet")))) });
  const field = element.querySelector("input");

  function suggest(typed, isAll) {
    const at = ({ name }) => name.toLowerCase().indexOf(typed.toLowerCase());
    const label = ({ name, detail }, start) => [name.slice(0, start), fill("sms-mark", { self: name.substr(start, typed.length) }), `${name.slice(start + typed.length)} · ${detail}`];
    const found = typed || isAll ? all.filter((entry) => at(entry) >= 0 && !chosen.includes(entry)) : [];
    slot(element, "suggestions").replaceChildren(...found.map((entry) => button(label(entry, at(entry)), () => add(entry))));
  }
  function draw(text = "") {
    const remove = (entry) => (chosen.splice(chosen.indexOf(entry), 1), draw(entry.name ? "" : entry.number), field.focus());
    const press = (entry) => (entry.name ? choose(`${entry.name} · ${entry.detail}`, [[tr("Remove"), () => remove(entry)]]) : remove(entry));
    slot(element, "chips").replaceChildren(...chosen.map((entry) => button(entry.name ?? entry.number, () => press(entry))));
    slot(element, "chips").scrollTop = slot(element, "chips").scrollHeight;
    field.value = text;
    show(slot(element, "suggestions"), []);
    changed();
  }
  const add = (entry) => (chosen.push(entry), draw(), field.focus());
  const typed = () => field.value.split(";").map((part) => part.trim()).filter(Boolean);
  const finish = () => (chosen.push(...typed().map((number) => ({ number }))), draw());
  field.addEventListener("input", () => (field.value.includes(";") ? finish() : (suggest(field.value.trim()), changed())));
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") finish();
    if (key === "Backspace" && !field.value) chosen.pop(), draw();
  });
  return { element, draw, count: () => chosen.length, focus: () => field.focus(), numbers: () => [...chosen.map(({ number }) => number), ...typed()] };
}
