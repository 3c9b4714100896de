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

/** Says something briefly, also to a screen reader. */
export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 3000 + 40 * text.length);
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
