import { command, get, post } from "/scripts/api.js";
import { markDone, putOff, skip, tell } from "/scripts/deeds.js";
import { fill } from "/scripts/dom.js";
import { discard } from "/scripts/outbox.js";
import { ask, button, input, link } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { oppAddress } from "/scripts/welcome.js";

/** The key has all that the click uses, so that a row which has changed is drawn again. */
const deed = (thing, label, click, style = "bare") =>
  button(label, click, { class: style, "data-deed": "", "aria-label": `${label}: ${thing.name}`, "data-key": `${label} ${thing.name} ${thing.from ?? ""}` });

const done = (thing) => deed(thing, tr("Done"), () => markDone(thing.name, thing.is_activity ? "activity/done" : "opp/done", thing.key), "done");
const later = (thing) => deed(thing, tr("Later"), () => putOff(thing));
const skipping = (thing) => deed(thing, tr("Skip"), () => skip(thing));
const deeds = (thing) => (thing.is_activity ? [done(thing)] : [thing.is_thing ? done(thing) : null, later(thing), skipping(thing)]);
const nameOf = (thing) => link(thing.name, thing.is_activity ? "#/pomodoro/activities" : oppAddress("why", thing.name));

function row({ style = "", time = null, name, detail, meter = null, buttons = [] }) {
  return fill("today-row", { self: { class: `thing ${style}` }, time, name, detail: detail.filter(Boolean).join(" · ") || null, meter, buttons });
}

export const thingRow = (thing, { hasButtons = true } = {}) =>
  row({ name: nameOf(thing), detail: [thing.list, thing.because || thing.time], buttons: hasButtons ? deeds(thing) : [] });

export function doneRow(thing) {
  const undo = async () => tell(tr("“{0}” is not done after all.", thing.name), await command("opp/undo", { name: thing.name }));
  return row({ style: "finished", name: nameOf(thing), detail: [thing.time], buttons: thing.is_activity ? [] : [deed(thing, tr("Undo"), undo)] });
}

export const habitRow = (habit) =>
  row({
    name: nameOf(habit),
    detail: [habit.words, habit.streak],
    meter: { value: habit.done, max: habit.count, "aria-label": habit.name },
    buttons: habit.is_open ? deeds({ ...habit, is_thing: true }) : [],
  });

function move(slot, today) {
  const fields = [input(tr("Day"), "day", today, { type: "date", min: today, required: true }), input(tr("Time"), "clock", slot.time, { type: "time", required: true })];
  ask({ title: slot.name, fields, confirm: tr("Move") }, async ({ day, clock }) => {
    const { time, words } = await post("time", { text: `${day} ${clock}` });
    const result = await command("opp/pin", { name: slot.name, at: time, from: slot.from });
    const { warnings } = await get("pin", { name: slot.name, at: time });
    tell([tr("“{0}” is moved to {1}.", slot.name, words), ...warnings].join(" "), result);
  });
}

export function timelineRow(item, { date }) {
  const common = { style: item.kind, time: item.time, detail: [item.until && tr("until {0}", item.until)] };
  switch (item.kind) {
    case "event":
      return row({ ...common, name: item.name || tr("Busy") });
    case "trip":
      return row({ ...common, name: tr("On the way to {0}", item.name) });
    case "pomodoro":
      return row({ ...common, name: link(item.name || tr("Pomodoro"), "#/pomodoro") });
    case "slot":
      return row({ ...common, name: nameOf(item), buttons: [done(item), later(item), skipping(item), deed(item, tr("Move"), () => move(item, date))] });
    default:
      return row({ ...common, name: nameOf(item), buttons: deeds({ is_thing: true, ...item }) });
  }
}

/** What was tapped or typed while the app could not be reached. */
export function keptRow(entry, adder) {
  const thing = { name: entry.name, from: entry.id };
  const isSentence = entry.path === "sentence";
  function change() {
    adder.type(entry.name);
    discard(entry.id);
  }
  return row({
    style: entry.problem ? "refused" : "",
    name: entry.name,
    detail: [entry.problem ?? (isSentence ? tr("A new reminder") : tr("Done"))],
    buttons: [isSentence ? deed(thing, tr("Change"), change) : null, deed(thing, entry.problem ? tr("Remove") : tr("Undo"), () => discard(entry.id))],
  });
}
