// The card that says when and where alerts come.
import { post } from "/scripts/api.js";
import { fill, reporting, toast } from "/scripts/dom.js";
import { chips, input, link } from "/scripts/parts.js";
import { minutes, setting } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";

const save = (key, value) => post("setting", { key, value }).then(() => toast(tr("Saved.")));

/** Two times that are one setting. With both empty it is `none`. */
function hours(values, key, label, none) {
  const ends = (values[key].value ?? "").match(/\d?\d:\d\d/g)?.map((time) => time.padStart(5, "0")) ?? [];
  const field = (words, name, value) => input(words, name, value, { type: "time", "aria-label": `${label}: ${words}`, "data-key": `${key} ${name}` });
  const element = fill("hours-setting", { label, fields: [field(tr("From"), "from", ends[0]), field(tr("Until"), "until", ends[1])] });
  element.addEventListener("change", reporting(() => {
    const times = [...element.querySelectorAll("input")].map((control) => control.value);
    if (times.every(Boolean)) return save(key, times.join("-"));
    if (!times.some(Boolean)) return save(key, none);
  }));
  return element;
}

/** Only the ways that are set up are offered. Those that have no box, such as the journal, stay as they are. */
function channels({ values, channels: offered }) {
  const present = values["notifier.to"].value.split(/[\s,]+/);
  const element = chips(tr("Alerts go to"), "channel", present, offered);
  element.addEventListener("change", reporting(({ target }) => {
    const chosen = [...element.querySelectorAll(":checked")].map((box) => box.value);
    if (!chosen.length) {
      target.checked = true;
      throw new Error(tr("Alerts must go somewhere."));
    }
    return save("notifier.to", [...present.filter((name) => !offered.some(([one]) => one === name)), ...chosen].join(","));
  }));
  return element;
}

export const alertSettings = (data) => [
  channels(data),
  link(tr("Get alerts on your phone"), "#/phone"),
  hours(data.values, "waking-hours", tr("Suggest things to do"), ""),
  hours(data.values, "quiet-hours", tr("Quiet hours"), "off"),
  setting(data.values, "snooze", tr("Snooze for"), { choices: minutes(5, 10, 15, 30, 60) }),
];
