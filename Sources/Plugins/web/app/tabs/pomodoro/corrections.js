// Adding, voiding and moving a Pomodoro. Each is told in a toast that can undo it.
import { post } from "/scripts/api.js";
import { tell } from "/scripts/deeds.js";
import { fill } from "/scripts/dom.js";
import { ask, button, input, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

const activityField = (names) => (names.length ? select(tr("Activity"), "activity", names[0], [...new Set(names)].map((name) => [name, name])) : input(tr("Activity"), "activity", "", { required: true }));

async function correct(request, words) {
  const result = await post("correct", request);
  tell([words, result.news].filter(Boolean).join(" "), result);
}

export function addPomodoro({ names, date, length_s: length }) {
  const fields = [
    activityField(names),
    input(tr("Day"), "day", date, { type: "date", max: date, required: true }),
    input(tr("It began at"), "clock", "", { type: "time", required: true }),
    input(tr("Minutes"), "minutes", Math.ceil(length / 60), { type: "number", min: 1, max: 720, required: true }),
  ];
  ask({ title: tr("Add a Pomodoro that was not timed"), fields, confirm: tr("Add") }, ({ activity, day, clock, minutes }) =>
    correct({ activity, at: `${day} ${clock}`, minutes: Number(minutes) }, tr("The Pomodoro is added.")),
  );
}

/** `names` gives the activities that it can be moved to. */
export function pomodoroRow({ id, activity, times, outcome, outcome_text: outcomeText, internal, external }, names) {
  const named = (label) => ({ class: "bare", "aria-label": `${label}: ${times}`, "data-key": `${label} ${id}` });
  function move() {
    const fields = [activityField(names().filter((name) => name !== activity))];
    ask({ title: times, fields, confirm: tr("Move") }, (values) => correct({ id, ...values }, tr("The Pomodoro is now on “{0}”.", values.activity)));
  }
  const makeVoid = () => correct({ id }, tr("The Pomodoro no longer counts."));
  return fill("activity-row", {
    lead: null,
    name: activity ?? "",
    counts: outcome === "finished" ? times : `${times} · ${outcomeText}`,
    details: internal + external ? tr("Interruptions: {0} internal, {1} external", internal, external) : null,
    tools: outcome === "void" ? null : [button(tr("Move"), move, named(tr("Move"))), button(tr("Void"), makeVoid, named(tr("Void")))],
  });
}
