import { get } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { text } from "/scripts/parts.js";
import { capitalised, tr } from "/scripts/text.js";
import { oppAddress } from "/scripts/welcome.js";

function placed(element, from, to) {
  Object.assign(element.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%` });
  return element;
}

/** The lane of an Opp leads to it. */
function lane(day, name, bars, kind) {
  const isOpp = kind === "window" || kind === "slot";
  const href = isOpp ? oppAddress("why", name) : null;
  const bar = ({ from, to, text: words, sure }) => placed(fill("week-bar", { self: { class: `bar ${sure ? kind : "unsure"}`, title: words } }), from, to);
  const times = bars.map((one) => (isOpp ? one.times : one.text)).join(", ");
  const caption = kind === "slot" ? tr("Planned: {0}", times) : times;
  const past = day.now === undefined ? null : placed(fill("week-past"), 0, day.now);
  return fill("week-lane", { self: { href, "data-key": day.title + name }, name, bars: [...bars.map(bar), past], caption: caption || null });
}

const dayCard = (day) =>
  fill("week-day", {
    title: capitalised(day.title),
    weather: day.has_forecast ? day.temperatures : tr("No forecast"),
    lanes: [
      day.has_forecast ? lane(day, tr("Rain or snow"), day.wet, "wet") : null,
      lane(day, tr("Calendar"), day.events, "event"),
      ...day.lanes.map(({ name, bars, is_planned }) => lane(day, name, bars, is_planned ? "slot" : "window")),
    ],
  });

export default {
  title: tr("Week"),
  order: 20,
  icon: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4M8 14h4M11 17h5",
  open() {
    const element = fill("week");
    async function refresh() {
      const week = await get("week");
      const hasWindows = week.any_time.length || week.days.some((day) => day.lanes.length);
      const none = !hasWindows && text(tr("No Opp has a window in sight. Those that do will be drawn here."), "note");
      slot(element, "subscribe").href = week.calendar;
      show(slot(element, "days"), [none, ...week.days.map(dayCard)]);
      show(slot(element, "notes"), [...week.any_time, week.credit].filter(Boolean).map((note) => text(note)));
    }
    return { element, refresh };
  },
};
