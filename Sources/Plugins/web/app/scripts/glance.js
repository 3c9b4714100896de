// What shows from every tab: an alert that waits, the Pomodoro's countdown, and both in the window's title.
import { show } from "./dom.js";
import { link } from "./parts.js";
import { tr } from "./text.js";

const bar = document.getElementById("glance");
let glance = { alerts: [], timer: { state: "idle" } };
let page = { name: "", title: "" };
let second;

function countdown() {
  const seconds = Math.ceil((Date.parse(glance.timer.until) - Date.now()) / 1000);
  if (["idle", "paused"].includes(glance.timer.state) || !(seconds > 0)) return null;
  return [Math.floor(seconds / 60), seconds % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

function draw() {
  clearTimeout(second);
  const clock = countdown();
  const count = glance.alerts.length;
  const words = count > 1 ? tr("{0}, and {1} more", glance.latest, count - 1) : glance.latest;
  show(bar, [
    count > 0 && page.name !== "today" && link(tr("Answer: {0}", words), "#/today", { class: "asking", "data-key": "alert" }),
    clock && page.name !== "pomodoro" && link(`${glance.timer.title} ${clock}`, "#/pomodoro", { "data-key": "timer" }),
  ]);
  document.title = [count > 0 && `(${count})`, clock, `${page.title} · Opportunity`].filter(Boolean).join(" ");
  if (clock) second = setTimeout(draw, 1000 - (Date.now() % 1000));
}

/** Either may be left as it is. */
export function showGlance(changes) {
  glance = changes.glance ?? glance;
  page = changes.page ?? page;
  draw();
}
