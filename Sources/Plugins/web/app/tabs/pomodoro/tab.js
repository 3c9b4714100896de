import { get } from "/scripts/api.js";
import { fill } from "/scripts/dom.js";
import { link } from "/scripts/parts.js";
import { minutes, setting, showSettings } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";
import { openActivities } from "./activities.js";
import { openPlan } from "./plan.js";
import { openStatistics } from "./statistics.js";
import { openTimer } from "./timer.js";

function openSettings() {
  const element = fill("pomodoro-settings");
  async function refresh() {
    const { values } = await get("settings");
    const one = (key, label, more) => setting(values, `pomodoro.${key}`, label, more);
    showSettings(element, [
      one("length", tr("Length of a Pomodoro"), { choices: minutes(15, 20, 25, 30, 35, 40, 45, 50) }),
      one("long-break-every", tr("Pomodoros to a long break"), { type: "number", min: 1 }),
      one("short-break", tr("Short break"), { choices: minutes(3, 4, 5, 10) }),
      one("long-break", tr("Long break"), { choices: minutes(15, 20, 25, 30) }),
      one("new-set-after", tr("A new set starts after a rest of"), { choices: [...minutes(45), ["1h", tr("An hour")], ...minutes(90), ["2h", tr("2 hours")]] }),
      one("pause", tr("Allow a pause"), { choices: [["off", tr("Off")], ["on", tr("On")]] }),
      one("lunch", tr("Keep lunch free"), { choices: [["off", tr("Off")], ...["11:30-12:30", "12:00-13:00", "12:30-13:30", "13:00-14:00"].map((hours) => [hours, hours])] }),
      one("work-starts", tr("Plan tomorrow from"), { type: "time" }),
      one("work-ends", tr("Plan until"), { type: "time" }),
      one("day-ends", tr("A day of statistics ends at"), { type: "time" }),
      one("sound", tr("The alarm's sound"), { choices: [["on", tr("Play it")], ["off", tr("Off")]] }),
    ]);
  }
  return { element, refresh };
}

const views = [
  ["timer", tr("Timer"), openTimer],
  ["activities", tr("Activities"), openActivities],
  ["plan", tr("Plan"), openPlan],
  ["statistics", tr("Statistics"), openStatistics],
  ["settings", tr("Settings"), openSettings],
];

export default {
  title: tr("Pomodoro"),
  order: 30,
  icon: "M12 21a8 8 0 1 0 0-16 8 8 0 0 0 0 16zM12 9v4l3 2M9 2h6",
  open([name]) {
    const chosen = views.find(([id]) => id === name) ?? views[0];
    const view = chosen[2]();
    const links = views.map((one) => link(one[1], `#/pomodoro/${one[0]}`, { "aria-current": one === chosen ? "page" : null }));
    return { ...view, element: fill("pomodoro", { views: links, view: view.element }) };
  },
};
