// One field that takes a sentence. The server reads it, and this only shows what it has made of it.
import { command, post, Unreachable } from "./api.js";
import { fill, onSubmit, reporting, show, slot, toast } from "./dom.js";
import { sendOrKeep } from "./outbox.js";
import { ask, button, input, link, text } from "./parts.js";
import { savePlace } from "./places.js";
import { tr } from "./text.js";

const PAUSE_MS = 120;

export function quickAdd() {
  const element = fill("quick-add");
  const field = slot(element, "field");
  let answers = [];
  let requests = 0;
  let timer;

  // The marks are a copy of the text that lies behind the field.
  function mark(stretches) {
    const piece = ({ text: words, is_understood: isUnderstood }) => (isUnderstood ? fill("marked", { self: words }) : words);
    slot(element, "marks").replaceChildren(...stretches.map(piece), " ");
  }

  function answer(index) {
    answers.push(index);
    field.focus();
    return read();
  }

  function offerPlace(name) {
    const fields = [input(tr("A town, coordinates or a map link"), "where", "", { required: true })];
    ask({ title: name, fields }, ({ where }) => savePlace({ name, where, radius: 100 }, reporting(() => read())));
  }

  function describe(result, tools) {
    return fill("understood", {
      name: result.added ? tr("Added “{0}”.", result.added) : result.name,
      headline: result.headline,
      behaviour: result.behaviour?.join(" "),
      next: result.next?.length ? tr("Next: {0}", result.next.join(" · ")) : null,
      lacks: (result.lacks ?? []).map((lack) => link(lack.text, lack.page, { class: "note" })),
      ask: result.ask,
      tools: tools.length ? tools : null,
    });
  }

  function showAdded(result) {
    async function undo() {
      await command("opp/remove", { name: result.added });
      field.value = result.stretches.map((stretch) => stretch.text).join("");
      field.focus();
      return read();
    }
    clear(describe(result, [button(tr("Undo"), undo, { "data-key": `undo ${result.added}` })]));
  }

  function clear(outcome) {
    field.value = "";
    answers = [];
    mark([]);
    show(slot(element, "reading"), outcome);
  }

  async function read({ save = false } = {}) {
    clearTimeout(timer);
    const request = ++requests;
    if (!field.value.trim()) return show(slot(element, "reading"), null);
    const body = { text: field.value, answers, save };
    const result = await (save ? sendOrKeep("sentence", body, field.value) : post("sentence", body)).catch((error) => ({ error }));
    if (result.added) return showAdded(result);
    if (result.kept) {
      toast(tr("It is kept, and will be sent when the app can be reached."));
      return clear(null);
    }
    if (result.is_repeat) return clear(null);
    if (request !== requests) return;
    if (result.error instanceof Unreachable) return show(slot(element, "reading"), text(tr("It will be read when the app can be reached."), "muted"));
    if (result.error) return show(slot(element, "reading"), text(result.error.message, "error"));
    mark(result.stretches);
    const choices = (result.choices ?? []).map((words, index) => button(words, () => answer(index)));
    const place = result.place ? [button(tr("Save this place"), () => offerPlace(result.place), { "data-key": result.place })] : [];
    const isTimeless = result.ask && !result.when && !choices.length && !place.length && !result.stretches.some((stretch) => stretch.is_understood);
    const days = isTimeless ? [tr("Today"), tr("Tomorrow"), tr("Next week")].map((day) => button(day, () => type(`${field.value.trim()} ${day.toLowerCase()}`))) : [];
    show(slot(element, "reading"), describe(result, [...choices, ...place, ...days]));
    if (save) slot(element, "reading").querySelector("button")?.focus();
  }

  field.addEventListener("input", () => {
    answers = [];
    requests += 1;
    mark([{ text: field.value }]);
    clearTimeout(timer);
    timer = setTimeout(read, PAUSE_MS);
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  });
  onSubmit(element, () => read({ save: true }));

  function type(words) {
    field.value = words;
    field.focus();
    field.dispatchEvent(new Event("input"));
  }

  return { element, type, focus: () => field.focus() };
}
