import { get } from "/scripts/api.js";
import { fill, reporting, show, slot } from "/scripts/dom.js";
import { chips, input } from "/scripts/parts.js";
import { tr, weekdays } from "/scripts/text.js";
import { addPomodoro, pomodoroRow } from "./corrections.js";
import { figures } from "./plan.js";

/** Each row is a column, named by `name`, with a part for each of `kinds`. Every `step`th has its label. */
function chart(title, rows, kinds, { name, label = name, step = 1 }) {
  const total = (row) => kinds.reduce((sum, kind) => sum + row[kind], 0);
  const most = Math.max(...rows.map(total));
  // An even number, so that the line halfway up is a whole one.
  const ceiling = Math.max(2, most + (most % 2));
  const column = (row, index) => {
    const parts = kinds.map((kind) => {
      const part = fill("chart-part", { self: { class: kind } });
      part.style.height = `${(100 * row[kind]) / ceiling}%`;
      return part;
    });
    return fill("chart-column", { self: { title: `${name(row, index)}: ${total(row)}` }, parts, label: index % step ? "" : label(row, index) });
  };
  const spoken = rows.flatMap((row, index) => (total(row) ? [`${name(row, index)}: ${total(row)}`] : [])).join(", ");
  const top = most ? tr("highest: {0}", most) : tr("none yet");
  return fill("chart", { title, most: top, top: ceiling, middle: ceiling / 2, key: kinds.length > 1 ? {} : null, columns: { content: rows.map(column), "aria-label": spoken || top } });
}

const tableRow = (cells) => fill("table-row", { 2: null, 3: null, 4: null, 5: null, ...cells });

export function openStatistics() {
  let query = { days: "30" };
  let all;
  const ranges = ["7", "30", "90"].map((count) => [count, tr("Last {0} days", count)]);
  const ends = [input(tr("From"), "from", "", { type: "date" }), input(tr("Until"), "to", "", { type: "date" })];
  const [from, to] = ends.map((field) => field.lastElementChild);
  const element = fill("statistics", { range: [chips(tr("Show"), "days", query.days, ranges), ...ends], add: { on: { click: () => addPomodoro(all) } } });
  slot(element, "range").addEventListener("change", reporting(({ target }) => {
    // A year that is half typed is no date yet.
    if (target.type === "date" && !(from.value > "2" && to.value > "2")) return;
    query = target.type === "date" ? { from: from.value, to: to.value } : { days: target.value };
    if (!query.days) element.querySelectorAll('[name="days"]').forEach((radio) => (radio.checked = false));
    return refresh();
  }));
  const date = (row) => new Date(`${row.day}T12:00`).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short" });
  const byHour = { name: (row) => `${String(row.hour).padStart(2, "0")}:00`, step: 6 };
  const both = ["internal", "external"];

  async function refresh() {
    all = await get("stats", query);
    if (query.days) [from.value, to.value] = [all.from, all.to];
    const days = all.days.length;
    const byDay = { name: date, step: Math.ceil(days / 4) };
    const totals = [[tr("Today"), all.today], [query.days ? tr("Last {0} days", days) : tr("These days"), all.executed], [tr("All time"), all.total], [tr("Activities done"), all.activities_done]];
    show(slot(element, "figures"), figures(totals));
    show(slot(element, "estimates"), all.estimates_text);
    show(slot(element, "charts"), [
      chart(tr("Internal interruptions by hour"), all.hours, ["internal"], byHour),
      chart(tr("External interruptions by hour"), all.hours, ["external"], byHour),
      chart(tr("Interruptions by weekday"), all.weekdays, both, { name: (_, index) => weekdays()[index] }),
      chart(tr("Interruptions by day"), all.days, both, byDay),
      chart(tr("Pomodoros by day"), all.days, ["pomodoros"], byDay),
      chart(tr("Pomodoros by hour"), all.hours, ["pomodoros"], byHour),
    ]);
    show(slot(element, "activities"), all.activities.map((one) => tableRow([one.activity ?? "", one.pomodoros, one.minutes])));
    show(slot(element, "lists"), all.lists.map((one) => tableRow([one.list ?? tr("In no list"), one.pomodoros, one.minutes])));
    show(slot(element, "judged"), all.estimates.toReversed().map((one) => tableRow([one.name, one.first_estimate, one.estimate ?? "–", one.executed])));
    show(slot(element, "latest"), all.latest.map((one) => pomodoroRow(one, () => all.names)));
    slot(element, "latest").hidden = !all.latest.length;
    show(slot(element, "days"), all.days.toReversed().map((day) => tableRow([date(day), day.pomodoros, day.planned ?? "–", day.activities_done, day.internal, day.external])));
  }

  return { element, refresh };
}
