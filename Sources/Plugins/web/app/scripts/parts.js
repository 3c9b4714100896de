import { fill, onSubmit } from "./dom.js";
import { tr } from "./text.js";

export const icons = {
  remove: "M6 6l12 12M18 6L6 18",
  edit: "M4 20h4L19 9l-4-4L4 16zM13 7l4 4",
  check: "M5 13l4 4L19 7",
  grip: "M5 8h14M5 12h14M5 16h14",
};

export const icon = (path) => fill("icon", { path: { d: path } });
export const items = (texts) => texts.map((text) => fill("item", { self: text }));
export const text = (content, style) => fill("text", { self: { content, class: style } });
export const link = (content, href, attributes = {}) => fill("link", { self: { content, href, ...attributes } });
export const empty = (title, words) => fill("empty", { title, text: words });
export const button = (content, click, attributes = {}) => fill("button", { self: { content, on: { click }, ...attributes } });

/** `label` names it for a screen reader, and so must tell it from its neighbours. */
export const iconButton = (path, label, click) =>
  button(icon(path), click, { class: "bare", "aria-label": label, title: label, "data-key": label });

export const input = (label, name, value, attributes = {}) =>
  fill("input-field", { label, control: { name, value: value ?? "", autocomplete: "off", ...attributes } });

/** `choices` are pairs of a value and its label. A value that is not among them is added. */
export function select(label, name, value, choices) {
  const all = choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  const options = all.map(([choice, content]) => fill("option", { self: { value: choice, content, selected: choice === value } }));
  return fill("select-field", { label, control: { name, content: options } });
}

/** Radio buttons for one value, or check boxes for a list of them. */
export function chips(label, name, value, choices) {
  const type = Array.isArray(value) ? "checkbox" : "radio";
  const chip = ([choice, words]) =>
    fill("chip", { label: words, control: { type, name, value: choice, checked: [value].flat().includes(choice) } });
  return fill("chip-group", { label, chips: choices.map(chip) });
}

/** Asks in a dialog, which stays open for as long as `submit` throws. */
export function ask({ title, fields = [], confirm = tr("Save"), cancel = tr("Cancel"), isDanger = false, canCancel = true }, submit) {
  const dialog = fill("dialog", {
    title,
    fields,
    cancel: canCancel ? { content: cancel, on: { click: () => dialog.close() } } : null,
    confirm: confirm && { content: confirm, class: isDanger ? "danger" : "primary" },
  });
  onSubmit(dialog.firstElementChild, async (values) => {
    await submit(values);
    dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("dialog")?.close();
  document.body.append(dialog);
  dialog.showModal();
}

export const askToRemove = (name, remove) => ask({ title: tr("Remove “{0}”?", name), confirm: tr("Remove"), isDanger: true }, remove);

/** The reminder gets only what is in the field. `about` goes there if the user asks for that. */
export function askForReminder(about, submit) {
  const field = input(tr("What to be reminded of, and when"), "text", "", { required: true, placeholder: tr("Tomorrow at 9") });
  const control = field.lastElementChild;
  function mention() {
    control.value = `"${about.replaceAll('"', "'")}" ${control.value}`;
    control.focus();
  }
  ask({ title: tr("Remind me"), fields: [field, about ? button(tr("Call it “{0}”", about), mention, { class: "bare" }) : null], confirm: tr("Add") }, ({ text: words }) => submit(words));
}

export function offerSignIn(address) {
  const go = link(tr("Go on in a new tab"), address, { target: "_blank", rel: "noreferrer", class: "button primary" });
  ask({ title: tr("Sign in"), fields: [go], confirm: tr("Done") }, () => {});
}

/** What a badge says of true, false and unknown. */
export const truth = (value) =>
  value === null
    ? { content: tr("not known"), class: "badge doubt" }
    : { content: value ? tr("yes") : tr("no"), class: value ? "badge good" : "badge" };
