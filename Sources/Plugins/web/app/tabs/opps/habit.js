import { fill } from "/scripts/dom.js";
import { tr, weekdays } from "/scripts/text.js";

/** A habit's progress, its streak, and a calendar with a column for each week. */
export function habitCard({ words, streak, calendar }) {
  const date = (day, options) => new Date(`${day}T12:00`).toLocaleDateString(document.documentElement.lang, options);
  const label = ({ day }) => date(day, { day: "numeric", month: "long" });
  const kept = calendar.filter(({ times }) => times > 0);
  const heading = (content) => fill("habit-label", { self: content });
  // A month is named over the week that has its first Monday.
  const month = ({ day }) => heading(Number(day.slice(-2)) <= 7 ? date(day, { month: "short" }) : "");
  const cell = (entry) => fill("habit-day", { self: { class: entry.times ? "kept" : null, title: label(entry) } });
  const cells = calendar.flatMap((entry, index) => (index % 7 ? [cell(entry)] : [month(entry), cell(entry)]));
  return fill("habit", {
    words,
    streak,
    days: { content: ["", ...weekdays()].map(heading).concat(cells), "aria-label": kept.length ? tr("Done on {0}", kept.map(label).join(", ")) : tr("none yet") },
  });
}
