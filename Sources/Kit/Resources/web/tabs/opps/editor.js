// The WHEN's text is the one source. The server splits it at "and", and each part gets the first picker that reads it.
import { command, get, post } from "/scripts/api.js";
import { fill, onSubmit, reporting, show, slot } from "/scripts/dom.js";
import { askToRemove, button, empty, iconButton, icons, input, items, text } from "/scripts/parts.js";
import { capitalised, tr } from "/scripts/text.js";
import { lackLinks } from "./list.js";
import { optionFields, optionTexts } from "./options.js";

const asText = {
  title: tr("Condition"),
  read: (words) => ({ words }),
  fields: ({ words }) => [input(tr("As text"), "words", words, { class: "code", spellcheck: "false" })],
  write: ({ words }) => words,
};

async function loadPickers(app) {
  const modules = await Promise.all(app.pickers.map((name) => import(`/pickers/${name}`)));
  return modules.flatMap((module) => module.default).sort((left, right) => left.order - right.order);
}

function valuesIn(card) {
  const values = {};
  for (const control of card.querySelectorAll("[data-name]")) {
    const { name } = control.dataset;
    if (control.type === "checkbox") values[name] = [...(values[name] ?? []), ...(control.checked ? [control.value] : [])];
    else if (control.type !== "radio" || control.checked) values[name] = control.value;
  }
  return values;
}

function mistakeNote({ before, after, message, suggestion }) {
  const spot = after.match(/^\S*/)[0];
  return fill("mistake-note", { before, spot: spot || " … ", after: after.slice(spot.length), message: `${capitalised(message)}; ${suggestion}` });
}

const previewOf = (result) =>
  fill("preview", {
    notes: [...result.warnings.map((warning) => text(warning, "note")), ...lackLinks(result.lacks)],
    windows: items(result.windows),
    understood: items(result.understood),
    behaviour: result.behaviour.join(" "),
    credit: result.credit,
  });

export async function openEditor(app, { existing, name = existing, when }) {
  const [pickers, context] = await Promise.all([loadPickers(app), get("opps")]);
  const opp = context.opps.find((candidate) => candidate.name === existing);
  if (existing !== undefined && !opp) return { element: empty(tr("This Opp is gone"), tr("It has been removed or renamed.")) };
  const leave = () => (location.hash = "#/opps");
  const remove = () => askToRemove(existing, () => command("opp/remove", { name: existing }).then(leave));
  const element = fill("editor", {
    title: opp ? tr("Edit Opp") : tr("New Opp"),
    name: { value: name },
    when: opp?.when ?? when,
    options: optionFields(opp?.options ?? []),
    more: { open: opp?.options.some((option) => option !== "disabled") },
    remove: opp ? { on: { click: remove } } : null,
    pickers: pickers.map((picker) => button(`+ ${picker.title}`, () => add(picker))),
  });
  const [source, cards] = [slot(element, "when"), slot(element, "parts")];
  const rule = () => [source.value, ...optionTexts(element)].join("; ");
  let [serial, checks, isAheadOfCards] = [0, 0, true];

  function card(words, only) {
    const picker = only ?? [...pickers, asText].find((candidate) => candidate.read(words, context));
    const section = fill("part", {
      self: { "aria-label": picker.title },
      title: picker.title,
      remove: iconButton(icons.remove, tr("Remove: {0}", picker.title), () => {
        section.remove();
        slot(element, "pickers").firstElementChild.focus();
        return joinCards();
      }),
    });
    const group = ++serial;
    const draw = (values) => {
      const fields = picker.fields(values, context).filter(Boolean);
      for (const control of fields.flatMap((field) => [...field.querySelectorAll("[name]")])) {
        Object.assign(control.dataset, { name: control.name, key: control.name + (control.closest(".chip") ? control.value : "") });
        control.name = `${group}-${control.name}`;
      }
      show(slot(section, "fields"), fields);
    };
    const first = picker.read(words, context);
    section.dataset.words = words;
    section.addEventListener("input", reporting(({ target }) => {
      const values = { ...first, ...valuesIn(section) };
      section.dataset.words = picker.write(values, context);
      // A choice can decide which other fields there are.
      if (target.tagName === "SELECT") draw(values);
      return joinCards();
    }));
    draw(first);
    return section;
  }

  async function add(picker) {
    if (isAheadOfCards) await check();
    if (isAheadOfCards) return source.focus();
    cards.append(card(picker.example(context), picker));
    cards.lastElementChild.querySelector(".fields :is(:checked:not(option), select, input)")?.focus();
    await joinCards();
  }

  function joinCards() {
    source.value = [...cards.children].map((section) => section.dataset.words).filter(Boolean).join(" and ");
    return check();
  }

  async function check() {
    const number = ++checks;
    const result = source.value.trim() ? await post("preview", { rule: rule() }) : { parts: [] };
    if (number !== checks) return;
    source.setAttribute("aria-invalid", Boolean(result.mistake));
    show(slot(element, "mistake"), result.mistake && mistakeNote(result.mistake));
    // Cards that are behind the text must not overwrite it.
    cards.inert = isAheadOfCards && Boolean(result.mistake);
    if (isAheadOfCards && !result.mistake) {
      cards.replaceChildren(...result.parts.map((words) => card(words)));
      isAheadOfCards = false;
    }
    const hint = result.mistake ? tr("Mend the mistake to see when it will be time.") : tr("Add a condition to see when it will be time.");
    show(slot(element, "preview"), result.windows ? previewOf(result) : empty(tr("Coming windows"), hint));
  }

  source.addEventListener("input", reporting(() => {
    isAheadOfCards = true;
    return check();
  }));
  slot(element, "options").addEventListener("input", reporting(check));
  onSubmit(element, async () => {
    await check();
    if (!source.value.trim()) throw new Error(tr("Add a condition to see when it will be time."));
    if (source.getAttribute("aria-invalid") === "true") return source.focus();
    const newName = slot(element, "name").value;
    // A rule with ";" replaces all of the old options.
    const when = rule() + (opp && !opp.enabled ? "; disabled" : ";");
    await (opp ? command("opp/edit", { name: existing, new_name: newName, when }) : command("opp/add", { name: newName, when }));
    leave();
  });
  return { element, refresh: check };
}
