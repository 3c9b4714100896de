// What a tap does to a thing. Each is told in a toast that can undo it.
import { command, post } from "./api.js";
import { fill, toast } from "./dom.js";
import { discard, sendOrKeep } from "./outbox.js";
import { ask, button, chips } from "./parts.js";
import { tr } from "./text.js";

const SETTLING_MS = 700;

// The next row slides into the place of one that is done, where the second half of a double tap would hit it.
addEventListener("click", ({ target, detail }) => {
  if (!detail || !target.closest("[data-deed]")) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
});

const undoing = (change) => post("undo", { change });

/** Tells of a command's outcome. `more` are further buttons. */
export function tell(words, { change, kept }, more = []) {
  if (kept) return toast(tr("It is kept, and will be sent when the app can be reached."), [button(tr("Undo"), () => discard(kept))]);
  const undo = async () => toast((await undoing(change)).text);
  toast(words, change ? [button(tr("Undo"), undo), ...more] : []);
}

/** By its `key`, a Done that is sent late finds an Opp that has been renamed. */
export async function markDone(name, topic = "opp/done", key = undefined) {
  tell(tr("“{0}” is done.", name), await sendOrKeep("do", { topic: `do/${topic}`, data: { name }, key }, name));
}

/** Offers another length for what has just been put off. */
function otherTime(title, change, putOff) {
  const lengths = [["10min", tr("10 minutes")], ["1h", tr("An hour")], ["3h", tr("3 hours")], ["tomorrow", tr("Tomorrow")], ["next week", tr("Next week")]];
  const choose = async ({ length }) => {
    await undoing(change);
    await putOff(length);
  };
  return button(tr("Another time"), () => ask({ title, fields: [chips(tr("Remind me"), "length", "1h", lengths)] }, choose));
}

/** `from` is when it would have come, so that later is never earlier than that. */
export async function putOff(thing, length = "1h") {
  const { time, words } = await post("time", { text: length, after: thing.from });
  const result = await command("opp/postpone", { name: thing.name, until: time });
  tell(tr("“{0}” is put off, and gives no alert until {1}.", thing.name, words), result, [otherTime(thing.name, result.change, (other) => putOff(thing, other))]);
}

/** One that never asks has no alert to skip, so it is the day that is let go. */
export async function skip(thing) {
  if (thing.never_asks) return putOff({ name: thing.name }, "tomorrow");
  tell(tr("“{0}” is skipped this time.", thing.name), await command("opp/skip", { name: thing.name }));
}

async function snooze(alert, length) {
  const { in_s: seconds, words } = await post("time", { text: length });
  const result = await command("answer", { alert: alert.id, action: "snooze", for_s: seconds });
  tell(tr("“{0}” is put off until {1}.", alert.title, words), result, [otherTime(alert.title, result.change, (other) => snooze(alert, other))]);
}

async function answer(alert, { action, label }, snoozeSeconds) {
  if (action === "snooze") return snooze(alert, `${snoozeSeconds}s`);
  const data = { alert: alert.id, action };
  const isDone = action === "accept" && alert.opp;
  const result = isDone ? await sendOrKeep("do", { topic: "do/answer", data, key: alert.key }, alert.opp) : await command("answer", data);
  tell(isDone && alert.is_about_things ? tr("“{0}” is done.", alert.opp) : `${alert.title}: ${label}`, result);
}

export function alertCard(alert, snoozeSeconds = 600) {
  const control = (choice, index) =>
    button(choice.label, () => answer(alert, choice, snoozeSeconds), { class: index === 0 ? "primary" : null, "data-key": alert.id + choice.action, "data-deed": "" });
  return fill("alert-card", { time: alert.time, title: alert.title, body: alert.body, actions: alert.actions.map(control) });
}
