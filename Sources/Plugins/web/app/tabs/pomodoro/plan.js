import { command, get } from "/scripts/api.js";
import { fill, reporting, show, slot, toast } from "/scripts/dom.js";
import { ask, chips, empty, iconButton, icons, input, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { activityRow, lists } from "./activities.js";

export const figures = (pairs) => pairs.map(([label, value]) => fill("figure", { label, value }));

/** Pointer events, so that a finger can drag too. `drop` gets the new index. */
function drag(handle, start, drop) {
  const row = handle.closest("li");
  const rows = [...row.parentElement.children];
  const middles = rows.map((one) => one.getBoundingClientRect()).map((box) => box.top + box.height / 2);
  const from = rows.indexOf(row);
  const indexAt = ({ clientY }) => middles.filter((middle, index) => index !== from && middle < clientY).length;
  const mark = (to) => {
    rows.forEach((one, index) => {
      one.classList.toggle("before", index === to && to < from);
      one.classList.toggle("after", index === to && to > from);
    });
  };
  const listening = new AbortController();
  const on = (name, handler) => handle.addEventListener(name, reporting(handler), { signal: listening.signal });
  const end = (to) => {
    listening.abort();
    mark(from);
    row.classList.remove("lifted");
    row.removeAttribute("style");
    if (to !== from) return drop(to);
  };
  handle.setPointerCapture(start.pointerId);
  row.classList.add("lifted");
  on("pointermove", (event) => {
    row.style.translate = `0 ${event.clientY - start.clientY}px`;
    mark(indexAt(event));
  });
  on("pointerup", (event) => end(indexAt(event)));
  on("pointercancel", () => end(from));
}

function row(activity, index, all) {
  const { name } = activity;
  async function moveTo(place) {
    if (place < 0 || place >= all.length) return;
    // The list may begin with an activity that is in hand, so a number in it need not be one in To Do.
    const others = all.map((one) => one.name).filter((other) => other !== name);
    await command("plan", { activities: others.toSpliced(place, 0, name) });
    toast(tr("“{0}” is number {1}.", name, place + 1));
  }
  const handle = iconButton(icons.grip, tr("Reorder: {0}", name), () => {});
  handle.classList.add("handle");
  handle.setAttribute("aria-describedby", "reordering");
  handle.dataset.count = all.length;
  handle.addEventListener("pointerdown", (event) => drag(handle, event, moveTo));
  handle.addEventListener("keydown", reporting((event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    return moveTo(index + step);
  }));
  const putOff = iconButton(icons.remove, tr("Move to Inventory: {0}", name), () => command("activity/move", { name, list: "inventory" }));
  return activityRow(activity, putOff, handle);
}

/** `day` is undefined for today. */
function pick({ activities, plan }, day) {
  const names = (list) => activities.filter((activity) => activity.list === list).map(({ name }) => name);
  const groups = lists.filter(([list]) => names(list).length).map(([list, title]) => chips(title, "picked", plan.activities.map(({ name }) => name), names(list).map((name) => [name, name])));
  const fields = groups.length ? groups : [text(tr("Add some under Activities first."))];
  ask({ title: tr("Pick activities"), fields }, () => {
    const picked = groups.flatMap((group) => [...group.querySelectorAll(":checked")]).map((box) => box.value);
    return command("plan", { activities: picked, only: true, day });
  });
}

function addActivity(day) {
  const fields = [input(tr("New activity"), "name", "", { required: true }), input(tr("Estimate"), "estimate", "", { type: "number", min: 1 })];
  ask({ title: tr("Add to To Do"), fields, confirm: tr("Add") }, async ({ name, estimate }) => {
    await command("activity/add", { name, list: day ? "inventory" : "todo", estimate: Number(estimate) || undefined });
    if (day) await command("plan", { activities: [name], day });
  });
}

export function openPlan() {
  let desk;
  let isToday = true;
  const day = () => (isToday ? undefined : desk.plan.day);
  const element = fill("plan", {
    days: chips(tr("Plan for"), "day", "today", [["today", tr("Today")], ["tomorrow", tr("Tomorrow")]]),
    number: { on: { change: ({ target }) => target.reportValidity() && command("plan", { pomodoros: Number(target.value), day: day() }) } },
    add: { on: { click: () => addActivity(day()) } },
    pick: { on: { click: () => pick(desk, day()) } },
  });
  slot(element, "days").addEventListener("change", reporting(({ target }) => {
    isToday = target.value === "today";
    return refresh();
  }));

  async function refresh() {
    desk = await get("desk", isToday ? {} : { day: "tomorrow" });
    show(slot(element, "number-label"), isToday ? tr("Pomodoros today") : tr("Pomodoros tomorrow"));
    show(slot(element, "timetable-title"), isToday ? tr("The rest of the day") : tr("Tomorrow"));
    slot(element, "hint").hidden = !isToday;
    const { plan } = desk;
    const [number, list] = [slot(element, "number"), slot(element, "list")];
    if (document.activeElement !== number) number.value = plan.planned ?? "";
    show(slot(element, "figures"), figures([[tr("Planned"), plan.planned ?? "–"], [tr("Estimated"), plan.estimated], [tr("Pomodoros done"), plan.done]]));
    show(slot(element, "balance"), plan.balance);
    const none = fill("item", { self: empty(tr("Nothing here yet"), tr("What you mean to do today.")) });
    const rows = isToday ? plan.activities.map(row) : plan.activities.map((activity) => activityRow(activity, null));
    if (!list.querySelector(".lifted")) show(list, rows.length ? rows : none);
    const entry = ({ times, kind, text: words }) => fill("plan-entry", { self: { class: `entry ${kind}` }, times, text: words ?? tr("(nothing picked)") });
    show(slot(element, "timetable"), plan.timetable.map(entry));
    const left = plan.does_not_fit.map(({ activity, pomodoros }) => `${activity ?? tr("(nothing picked)")} (${pomodoros})`);
    show(slot(element, "notes"), [
      left.length > 0 && text(tr("No room before {0} for: {1}", plan.ends, left.join(", ")), "note"),
      !plan.timetable.length && !left.length && text(tr("Your Pomodoros will be laid out here, between your meetings."), "muted"),
      !plan.calendar_known && text(tr("Your calendar is not known for all of this time."), "muted"),
    ]);
  }

  return { element, refresh };
}
