import { post } from "./api.js";
import { fill, show, toast } from "./dom.js";
import { input, select } from "./parts.js";
import { tr } from "./text.js";

/**
 * The control for one setting, which saves each change at once and shows a refusal beside itself.
 * `values` are those of /api/settings. With `choices` it is a menu.
 */
export function setting(values, key, label, { choices, ...attributes } = {}) {
  const { value = "", is_set: isSet, fixed_by: variable } = values[key];
  const placeholder = attributes.type === "password" && isSet ? tr("(hidden)") : null;
  const field = choices ? select(label, key, value, choices) : input(label, key, value, { placeholder, ...attributes });
  const control = field.lastElementChild;
  Object.assign(control, { disabled: Boolean(variable), title: variable ? tr("{0} is set, and overrides this", variable) : "" });
  control.dataset.key = key;
  const element = fill("setting", { field });
  control.addEventListener("change", async () => {
    const refusal = await post("setting", { key, value: control.value }).then(() => toast(tr("Saved.")), (error) => error.message);
    element.lastElementChild.textContent = refusal ?? "";
    if (refusal) control.setAttribute("aria-invalid", true);
    else control.removeAttribute("aria-invalid");
  });
  return element;
}

/** Shows settings, unless that would take away what the user is typing or has still to mend. */
export function showSettings(region, settings) {
  const isTyping = region.contains(document.activeElement) && document.activeElement.tagName === "INPUT";
  if (!isTyping && !region.querySelector("[aria-invalid]")) show(region, settings);
}

/** The choices of a menu of lengths. */
export const minutes = (...counts) => counts.map((count) => [`${count}min`, tr("{0} minutes", count)]);
