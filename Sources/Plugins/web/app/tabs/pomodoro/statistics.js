import { get } from "/scripts/api.js";
import { fill, reporting, show, slot } from "/scripts/dom.js";
import { chips } from "/scripts/parts.js";
import { tr, weekdays } from "/scripts/text.js";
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

const tableRow = (cells) => fill("table-row", { 2: null, 3: null, 4: null, ...cells });

export function openStatistics() {
  let days = "30";
  const ranges = ["7", "30", "90"].map((count) => [count, tr("Last {0} days", count)]);
  const element = fill("statistics", { range: chips(tr("Show"), "days", days, ranges) });
  slot(element, "range").addEventListener("change", reporting(({ target }) => {
    days = target.value;
    return refresh();
  }));
  const date = (row) => new Date(`${row.day}T12:00`).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short" });
  const byHour = { name: (row) => `${String(row.hour).padStart(2, "0")}:00`, step: 6 };
  const both = ["internal", "external"];

  async function refresh() {
    const all = await get("stats", { days });
    const byDay = { name: date, step: Math.ceil(days / 4) };
    const totals = [[tr("Today"), all.days.at(-1).pomodoros], [tr("Last {0} days", days), all.executed], [tr("All time"), all.total], [tr("Activities done"), all.activities_done]];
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
    show(slot(element, "activities"), all.by_activity.map((one) => tableRow([one.activity, one.pomodoros])));
    show(slot(element, "latest"), all.latest.map((one) => tableRow([one.times, one.activity ?? "", one.outcome_text, one.internal, one.external])));
    show(slot(element, "days"), all.days.toReversed().map((day) => tableRow([date(day), day.pomodoros, day.activities_done, day.internal, day.external])));
  }

  return { element, refresh };
}
