// Draws the forms that the server describes, and reads what has been entered in them.
import { chips, input, link, select } from "/scripts/parts.js";

function control({ type, name, label, choices, min, max, page }, value) {
  if (type === "menu") return select(label, name, value ?? "", choices);
  if (type === "chips") return chips(label, name, value ?? "", choices);
  if (type === "checkboxes") return chips(label, name, value ?? [], choices);
  if (type === "code") return input(label, name, value, { class: "code", spellcheck: "false" });
  if (type === "number") return input(label, name, value, { type, min, max, step: "any" });
  if (type === "link") return link(label, `#/${page}`, { class: "note" });
  return input(label, name, value, { type });
}

/** The controls of one form. `group` keeps its radio buttons apart from those of the other forms on the page. */
export function controlsFor({ fields, values }, group) {
  const controls = fields.map((field) => control(field, values[field.name]));
  for (const element of controls.flatMap((one) => [...one.querySelectorAll("[name]")])) {
    element.dataset.name = element.name;
    element.dataset.key = element.name + (element.closest(".chip") ? element.value : "");
    element.name = `${group}-${element.name}`;
  }
  return controls;
}

export function valuesIn(region) {
  const values = {};
  for (const element of region.querySelectorAll("[data-name]")) {
    const { name } = element.dataset;
    if (element.type === "checkbox") {
      values[name] ??= [];
      if (element.checked) values[name].push(element.value);
    } else if (element.type !== "radio" || element.checked) {
      values[name] = element.value;
    }
  }
  return values;
}
