import { get } from "/scripts/api.js";
import { alertCard } from "/scripts/deeds.js";
import { fill, show, slot } from "/scripts/dom.js";
import { waiting } from "/scripts/outbox.js";
import { empty, link } from "/scripts/parts.js";
import { quickAdd } from "/scripts/quick-add.js";
import { capitalised, tr } from "/scripts/text.js";
import { welcomeCards } from "/scripts/welcome.js";
import { doneRow, habitRow, keptRow, thingRow, timelineRow } from "./rows.js";

function section(title, rows, { more = 0, text } = {}) {
  if (!rows.length) return null;
  const rest = more ? link(tr("{0} more", more), "#/opps") : null;
  return fill("today-section", { self: { "aria-label": title }, title, text: text || null, rows, more: rest });
}

function openToday(app) {
  const adder = quickAdd();
  const element = fill("today", { "quick-add": adder.element });

  async function refresh() {
    const data = await get("today");
    const kept = waiting();
    // What has been done offline is shown among what waits to be sent, and nowhere else.
    const isLeft = (name) => !kept.some((entry) => entry.path === "do" && !entry.problem && entry.name === name);
    const left = (rows) => rows.filter((row) => isLeft(row.name));
    // A thing that fits now is not listed again further down.
    const elsewhere = [...data.overdue.rows, ...data.habits, ...data.timeline].map((row) => row.name);
    // A habit that is in the day's plan is on the screen twice already.
    const isShownTwice = (row) => [data.habits, data.timeline].every((rows) => rows.some(({ name }) => name === row.name));
    const fitting = left(data.fits.rows).filter((row) => !isShownTwice(row));
    const isOnlyHere = (row) => !elsewhere.includes(row.name);
    const other = left(data.other.rows).filter((row) => !fitting.some(({ name }) => name === row.name));
    const first = [
      section(tr("Waiting to be sent"), kept.map((entry) => keptRow(entry, adder))),
      section(tr("Overdue"), left(data.overdue.rows).map((row) => thingRow(row)), data.overdue),
      section(tr("Your day"), left(data.timeline).map((row) => timelineRow(row, data))),
    ];
    const second = [
      section(tr("Habits"), left(data.habits).map(habitRow)),
      section(tr("What fits now"), fitting.map((row) => thingRow(row, { hasButtons: isOnlyHere(row) })), data.fits),
      section(tr("Also today"), other.map((row) => thingRow(row)), data.other),
      section(tr("Done today"), data.done.rows.map(doneRow), data.done),
    ];
    const alerts = data.alerts.filter((alert) => isLeft(alert.opp));
    const isEmpty = data.welcome.has_opps && !alerts.length && ![...first, ...second].some(Boolean);
    show(slot(element, "date"), data.is_kept ? tr("As it was on {0} at {1}", data.date_text, data.time) : capitalised(data.date_text));
    show(slot(element, "alerts"), alerts.map((alert) => alertCard(alert, data.snooze_s)));
    show(slot(element, "first"), [...first, isEmpty && empty(tr("Nothing for today"), link(tr("See what the week has."), "#/week"))]);
    show(slot(element, "second"), second);
    show(slot(element, "welcome"), welcomeCards(data.welcome, app, refresh));
    show(slot(element, "credit"), data.credit);
  }

  return { element, refresh };
}

/** Where a tap on a notification leads. */
function openAlert(id) {
  const element = fill("answer-page");

  async function refresh() {
    const data = await get("today");
    const alert = data.alerts.find((candidate) => candidate.id === id && !waiting().some((entry) => entry.body.data?.alert === id));
    const unknown = data.is_kept && !waiting().some((entry) => entry.body.data?.alert === id);
    const none = unknown ? empty(tr("The app cannot be reached."), tr("You can still mark it as done under Today.")) : empty(tr("Nothing to answer"), tr("It has been answered, or its time has passed."));
    show(slot(element, "alert"), alert ? alertCard(alert, data.snooze_s) : none);
  }

  return { element, refresh };
}

export default {
  title: tr("Today"),
  order: 0,
  icon: "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM8 12.5l3 3 5-6",
  open: ([alert], app) => (alert ? openAlert(alert) : openToday(app)),
};
