import { command, get } from "/scripts/api.js";
import { alertCard, markDone } from "/scripts/deeds.js";
import { fill, show, slot } from "/scripts/dom.js";
import { ask, button, chips, input, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { counts, lists } from "./activities.js";

const keyed = (label, click, style) => button(label, click, { class: style, "data-key": label });

function interruptAndAdd() {
  const fields = [
    chips(tr("Interruption"), "kind", "internal", [["internal", tr("Internal")], ["external", tr("External")]]),
    input(tr("New activity"), "add", "", { required: true, autofocus: true }),
    chips(tr("List"), "list", "unplanned", lists.slice(1)),
  ];
  ask({ title: tr("Report and add an activity"), fields, confirm: tr("Add") }, (values) => command("pomodoro/interrupt", values));
}

function whileFocusing({ timer, current }) {
  const interrupt = (kind, label) => keyed(`${label} (${timer[kind]})`, () => command("pomodoro/interrupt", { kind }));
  const [internal, external] = [interrupt("internal", tr("Internal")), interrupt("external", tr("External"))];
  [internal.dataset.key, external.dataset.key] = ["internal", "external"];
  const abort = () => ask({ title: tr("Give up this Pomodoro?"), confirm: tr("Abort"), isDanger: true }, () => command("pomodoro/abort"));
  return fill("timer-controls", {
    activity: timer.activity ?? "",
    counts: current ? counts(current) : null,
    choice: null,
    warning: null,
    buttons: [internal, external, keyed(tr("Abort"), abort, "danger")],
    more: keyed(tr("Report and add an activity"), interruptAndAdd, "bare"),
  });
}

function whileReady({ timer, activities, next, warning, in_hand: inHand }) {
  const names = activities.filter(({ list, name }) => list === "todo" || name === next).map(({ name }) => [name, name]);
  const choice = names.length ? select(tr("Activity"), "activity", next, names) : input(tr("What will you work on?"), "activity");
  const control = choice.lastElementChild;
  control.dataset.key = "activity";
  const start = () => (control.value.trim() ? command("pomodoro/start", { activity: control.value }) : control.focus());
  return fill("timer-controls", {
    activity: null,
    counts: null,
    choice,
    warning,
    buttons: [keyed(tr("Start"), start, "primary"), timer.state === "idle" ? null : keyed(tr("End the break"), () => command("pomodoro/abort"))],
    more: inHand ? keyed(tr("“{0}” is finished", inHand), () => markDone(inHand, "activity/done"), "bare") : null,
  });
}

export function openTimer() {
  const element = fill("timer");
  let [desk, second] = [null, null];

  function tick() {
    clearTimeout(second);
    const { state, since, until } = desk.timer;
    const [start, end, now] = [Date.parse(since), Date.parse(until), Date.now()];
    const seconds = state === "idle" ? desk.length_s : state === "focusing" ? Math.ceil((end - now) / 1000) : Math.floor((now - start) / 1000);
    const parts = [Math.floor(Math.max(0, seconds) / 60), Math.max(0, seconds) % 60];
    slot(element, "clock").textContent = parts.map((part) => String(part).padStart(2, "0")).join(":");
    const passed = Math.min(1, (now - start) / (end - start));
    slot(element, "ring").style.strokeDashoffset = state === "idle" ? 1 : state === "focusing" ? passed : 1 - passed;
    if (state !== "idle") second = setTimeout(tick, 1000 - (now % 1000));
  }

  async function refresh() {
    desk = await get("desk");
    slot(element, "face").dataset.state = desk.timer.state;
    show(slot(element, "phase"), desk.title);
    show(slot(element, "alarm"), desk.alarm && alertCard(desk.alarm));
    show(slot(element, "controls"), desk.timer.state === "focusing" ? whileFocusing(desk) : whileReady(desk));
    tick();
  }

  return { element, refresh, close: () => clearTimeout(second) };
}
