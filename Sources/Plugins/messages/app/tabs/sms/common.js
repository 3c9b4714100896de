import { plugin } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { ask, button, iconButton } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

export const call = plugin("sms");
/** Opens the page afresh, even if it is the present one: a draft and the thread that it starts have one address. */
export function go(...parts) {
  const hash = ["#/sms", ...parts.map(encodeURIComponent)].join("/");
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange", { oldURL: location.href, newURL: location.href }));
  else location.hash = hash;
}

export const closeDialog = () => document.querySelector("dialog")?.close();
export const tell = (title, fields = []) => ask({ title, fields, confirm: tr("OK"), canCancel: false }, () => {});

/** A dialog of buttons, each a label and what it does. */
export function choose(title, choices, heading = []) {
  const buttons = choices.filter(Boolean).map(([label, act]) => button(label, () => (closeDialog(), act())));
  ask({ title, fields: [...heading, ...buttons], confirm: null }, () => {});
}

export const page = (title, { composer = null, isTop = false } = {}) =>
  fill("sms-page", { title, composer, back: isTop ? null : iconButton("M15 5l-7 7 7 7", tr("Back"), () => go()) });

/** The edit mode of a list. `act` is given an action and the ids that are ticked. */
export function editMode(element, redraw, act, more = []) {
  const mode = { ticked: null };
  const set = (ticked) => ((mode.ticked = ticked), redraw());
  const run = (action) => act(action, [...mode.ticked]).then(() => set(null));
  const remove = () => mode.ticked.size && ask({ title: tr("Delete what is selected?"), confirm: tr("Delete"), isDanger: true }, () => run("delete"));
  mode.box = (id, label) =>
    mode.ticked && fill("sms-box", { self: { checked: mode.ticked.has(id), "aria-label": label, "data-id": id } });
  element.addEventListener("change", ({ target }) => target.dataset.id && mode.ticked[target.checked ? "add" : "delete"](Number(target.dataset.id)));
  mode.draw = (ids, usual = []) => {
    mode.ids = ids;
    const editing = [
      button(tr("Select all"), () => set(new Set(mode.ids))),
      ...more.map(([label, action]) => button(label, () => run(action))),
      button(tr("Delete"), remove, { class: "danger" }),
      button(tr("Done"), () => set(null), { "data-key": "edit" }),
    ];
    show(slot(element, "actions"), mode.ticked ? editing : [ids.length && button(tr("Edit"), () => set(new Set()), { "data-key": "edit" }), ...usual]);
  };
  return mode;
}

/** A circle with the first letter of a name. */
export const avatar = (name) => fill("sms-avatar", { self: name.match(/\p{L}/u)?.[0].toUpperCase() ?? "#" });

export const searchField = (changed) => fill("sms-search", { self: { on: { input: changed } } });
