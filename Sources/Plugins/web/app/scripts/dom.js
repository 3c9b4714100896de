// Pages are made only from templates, and values reach them only as text or attributes, never as markup.

/**
 * A copy of a template. Each value goes to the element with that data-slot, and "self" to the outermost:
 * text or nodes become its content, null removes it, and an object gives attributes, "content" and handlers in "on".
 */
export function fill(id, slots = {}) {
  const root = document.importNode(document.getElementById(id).content.firstElementChild, true);
  const targets = Object.keys(slots).map((name) => (name === "self" ? root : slot(root, name)));
  Object.values(slots).forEach((value, index) => set(targets[index], value));
  return root;
}

export const slot = (root, name) => root.querySelector(`[data-slot="${name}"]`);

function set(element, value) {
  if (value === null || value === undefined) return element.remove();
  if (value.constructor !== Object) return element.replaceChildren(...[value].flat().filter((part) => part !== null));
  const { content, on = {}, ...attributes } = value;
  if (content !== undefined) set(element, content ?? "");
  for (const [name, given] of Object.entries(attributes)) {
    if (given !== null && given !== undefined && (given !== false || name.startsWith("aria-"))) element.setAttribute(name, given);
  }
  for (const [name, handler] of Object.entries(on)) element.addEventListener(name, reporting(handler));
}

/** Gives a region new content. What is unchanged stays, and the focus goes back to the element with the same data-key. */
export function show(region, content) {
  const nodes = [content].flat().filter(Boolean).map((node) => (typeof node === "string" ? new Text(node) : node));
  const key = region.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  const old = [...region.childNodes];
  nodes.forEach((node, index) => {
    if (!old[index]) region.append(node);
    else if (!old[index].isEqualNode(node)) old[index].replaceWith(node);
  });
  old.slice(nodes.length).forEach((node) => node.remove());
  if (key) [...region.querySelectorAll("[data-key]")].find((element) => element.dataset.key === key)?.focus();
}

let toastTimer;
let isKeyboardInUse = false;
addEventListener("keydown", () => (isKeyboardInUse = true));
addEventListener("pointerdown", () => (isKeyboardInUse = false));

/** Says something briefly, also to a screen reader. With `buttons` it stays longer, and for as long as one has the focus. */
export function toast(text, buttons = []) {
  const element = document.getElementById("toast");
  const clear = () => element.replaceChildren();
  const clearLater = () => {
    toastTimer = setTimeout(() => (element.querySelector(":focus") ? clearLater() : clear()), (buttons.length ? 8000 : 3000) + 40 * text.length);
  };
  // The control that was pressed goes away with its row, and the keyboard would lose its place.
  const wasKeyboard = isKeyboardInUse && !document.activeElement.matches("input, textarea, select");
  for (const control of buttons) control.addEventListener("click", clear);
  element.replaceChildren(text, ...buttons);
  if (wasKeyboard) buttons[0]?.focus();
  clearTimeout(toastTimer);
  clearLater();
}

/** A handler whose failure is shown to the user. */
export const reporting = (handler) => async (event) => {
  try {
    await handler(event);
  } catch (error) {
    toast(error.message);
  }
};

/** Has a form call `submit` with its values, and show what that throws in its own .error. */
export function onSubmit(form, submit) {
  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    const error = [...form.querySelectorAll(".error")].pop();
    [isBusy, error.textContent] = [true, ""];
    try {
      await submit(Object.fromEntries(new FormData(form)));
    } catch (failure) {
      error.textContent = failure.message;
    }
    isBusy = false;
  });
}
