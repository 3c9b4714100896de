// The cards and the text are two views of one WHEN. The server turns whichever was changed last into the other.
import { command, get, post } from "/scripts/api.js";
import { tell } from "/scripts/deeds.js";
import { fill, onSubmit, reporting, show, slot } from "/scripts/dom.js";
import { ask, button, empty, items, text } from "/scripts/parts.js";
import { capitalised, tr } from "/scripts/text.js";
import { oppAddress } from "/scripts/welcome.js";
import { partCard } from "./cards.js";
import { controlsFor, valuesIn } from "./forms.js";
import { lackLinks } from "./list.js";

function mistakeNote({ before, after, message, suggestion, reading }, useReading) {
  const spot = after.match(/^\S*/)[0];
  const offer = reading ? button(tr("Read it as a sentence: {0}", reading), () => useReading(reading), { "data-key": reading }) : null;
  return fill("mistake-note", { offer, before, spot: spot || " … ", after: after.slice(spot.length), message: `${capitalised(message)}; ${suggestion}` });
}

const previewOf = (result) =>
  fill("preview", {
    notes: [...result.warnings.map((warning) => text(warning, "note")), ...lackLinks(result.lacks)],
    windows: items(result.windows),
    understood: items(result.understood),
    behaviour: result.behaviour.join(" "),
    credit: result.credit,
  });

export async function openEditor({ existing, name = existing, when }) {
  const isNew = existing === undefined;
  const start = await get("editor", isNew ? { example: when ?? "" } : { name: existing });
  if (!isNew && !start.when) return { element: empty(tr("This Opp is gone"), tr("It has been removed or renamed.")) };
  let isChanged = false;
  const pickerButtons = (isCommon) => start.pickers.filter((picker) => picker.is_common === isCommon).map((picker) => button(`+ ${picker.title}`, () => add(picker)));

  function goTo(address) {
    isChanged = false;
    location.hash = address;
  }

  async function remove() {
    tell(tr("“{0}” is removed.", existing), await command("opp/remove", { name: existing }));
    goTo("#/opps");
  }

  function leave(proceed) {
    if (!isChanged) return proceed();
    ask({ title: tr("Leave without saving?"), confirm: tr("Leave"), isDanger: true }, proceed);
  }

  const element = fill("editor", {
    title: isNew ? tr("New Opp") : tr("Edit Opp"),
    name: { value: name },
    when: start.when ?? when,
    options: controlsFor(start.options, "options"),
    more: { open: start.has_options },
    remove: isNew ? null : { on: { click: remove } },
    pickers: pickerButtons(true),
    "other-pickers": pickerButtons(false),
  });
  const source = slot(element, "when");
  const cardList = slot(element, "parts");
  let cards = [];
  let checks = 0;
  let drawnOptions = JSON.stringify(start.options.fields);
  /** Whether the user changed the text last, and not a card. */
  let isTextLeading = true;
  let areCardsOutdated = true;
  /** The text without the options that have been typed after it. */
  let bareWhen;

  // An Opp that is being edited keeps its options.
  function useReading(rule) {
    if (isNew) return goTo(oppAddress("new", slot(element, "name").value, rule));
    source.value = rule.split(";")[0];
    source.dispatchEvent(new Event("input"));
  }

  function followCards() {
    isTextLeading = false;
    isChanged = true;
    return check();
  }

  function removed(card) {
    cards = cards.filter((other) => other !== card);
    card.element.remove();
    slot(element, "pickers").firstElementChild.focus();
    return followCards();
  }

  const newCard = (part) => partCard(part, { changed: followCards, removed });

  async function add(picker) {
    if (areCardsOutdated) await check();
    if (areCardsOutdated) return source.focus();
    const card = newCard(picker);
    cards.push(card);
    cardList.append(card.element);
    await followCards();
    card.focus();
  }

  async function check() {
    const number = ++checks;
    const given = isTextLeading ? { when: source.value } : { parts: cards.map((card) => card.part) };
    const result = await post("preview", { ...given, options: valuesIn(slot(element, "options")) });
    // An answer to an older question would undo what the user has done since.
    if (number === checks) showResult(result);
    return result;
  }

  function showResult(result) {
    if (!isTextLeading) {
      source.value = result.when;
      cards.forEach((card, index) => card.update(result.parts[index]));
    } else if (areCardsOutdated && !result.mistake) {
      cards = result.parts.map(newCard);
      cards.forEach((card, index) => card.update(result.parts[index]));
      cardList.replaceChildren(...cards.map((card) => card.element));
      areCardsOutdated = false;
    }
    // The kind of thing to do decides which other fields there are.
    bareWhen = result.bare_when;
    if (bareWhen) slot(element, "more").open = true;
    if (bareWhen || drawnOptions !== JSON.stringify(result.options.fields)) show(slot(element, "options"), controlsFor(result.options, "options"));
    drawnOptions = JSON.stringify(result.options.fields);
    // Cards that are behind the text must not overwrite it.
    cardList.inert = areCardsOutdated;
    source.setAttribute("aria-invalid", Boolean(result.mistake));
    show(slot(element, "mistake"), result.mistake && mistakeNote(result.mistake, useReading));
    const hint = result.mistake ? tr("Mend the mistake to see when it will be time.") : tr("Add a condition to see when it will be time.");
    show(slot(element, "preview"), result.windows ? previewOf(result) : empty(tr("Coming windows"), hint));
  }

  source.addEventListener("input", reporting(() => {
    isTextLeading = true;
    areCardsOutdated = true;
    cardList.inert = true;
    return check();
  }));
  slot(element, "options").addEventListener("input", reporting(() => {
    // What was typed would otherwise overrule this change.
    if (bareWhen) source.value = bareWhen;
    return check();
  }));
  element.addEventListener("input", () => (isChanged = true));
  onSubmit(element, async () => {
    const result = await check();
    if (!result.when.trim()) throw new Error(tr("Add a condition to see when it will be time."));
    if (result.mistake) return source.focus();
    const isMeant = !result.is_past || source.value === start.when;
    if (isMeant) return save(result);
    ask({ title: tr("That time has passed. Save it anyway?") }, () => save(result));
  });

  async function save(result) {
    const newName = slot(element, "name").value;
    // A rule with ";" replaces all of the old options.
    const rule = result.rule + (start.is_disabled ? "; disabled" : ";");
    if (isNew) await command("opp/add", { name: newName, when: rule });
    else await command("opp/edit", { name: existing, new_name: newName, when: rule });
    goTo("#/opps");
  }

  return { element, refresh: check, leave, isUnsaved: () => isChanged };
}
