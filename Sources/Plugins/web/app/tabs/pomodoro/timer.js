import { command, get, post } from "/scripts/api.js";
import { alertCard, markDone } from "/scripts/deeds.js";
import { fill, show, slot, toast } from "/scripts/dom.js";
import { ask, button, chips, input, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { counts, lists } from "./activities.js";

const isWork = ({ state }) => state === "focusing" || state === "paused";

const keyed = (label, click, style) => button(label, click, { class: style, "data-key": label });

function interruptAndAdd() {
  const fields = [
    chips(tr("Interruption"), "kind", "internal", [["internal", tr("Internal")], ["external", tr("External")]]),
    input(tr("New activity"), "add", "", { required: true, autofocus: true }),
    chips(tr("List"), "list", "unplanned", lists.slice(1)),
  ];
  ask({ title: tr("Report and add an activity"), fields, confirm: tr("Add") }, (values) => command("pomodoro/interrupt", values));
}

function whileFocusing({ timer, current, allows_pause: allowsPause }) {
  const interrupt = (kind, label) => keyed(`${label} (${timer[kind]})`, () => command("pomodoro/interrupt", { kind }));
  const [internal, external] = [interrupt("internal", tr("Internal")), interrupt("external", tr("External"))];
  [internal.dataset.key, external.dataset.key] = ["internal", "external"];
  const abort = () => ask({ title: tr("Give up this Pomodoro?"), confirm: tr("Abort"), isDanger: true }, () => command("pomodoro/abort"));
  const pause = timer.state === "paused" ? keyed(tr("Go on"), () => command("pomodoro/resume"), "primary") : allowsPause && keyed(tr("Pause"), () => command("pomodoro/pause"));
  return fill("timer-controls", {
    activity: timer.activity ?? "",
    counts: current ? counts(current) : null,
    choice: null,
    warning: null,
    buttons: [internal, external, pause || null, keyed(tr("Abort"), abort, "danger")],
    more: keyed(tr("Report and add an activity"), interruptAndAdd, "bare"),
  });
}

async function start(request) {
  const { news } = await post("start", request);
  if (news) toast(news);
}

function startOther(name, seconds) {
  const fields = [input(tr("Activity"), "activity", name, { required: true }), input(tr("Minutes"), "minutes", Math.ceil(seconds / 60), { type: "number", min: 1, max: 720, required: true })];
  ask({ title: tr("Start a Pomodoro"), fields, confirm: tr("Start") }, ({ activity, minutes }) => start({ activity, minutes: Number(minutes) }));
}

function whileReady({ timer, activities, next, warning, in_hand: inHand, length_s: length }) {
  const names = activities.filter(({ list, name }) => list === "todo" || name === next).map(({ name }) => [name, name]);
  const choice = next ? select(tr("Activity"), "activity", next, names) : input(tr("What will you work on?"), "activity");
  const control = choice.lastElementChild;
  control.dataset.key = "activity";
  const startChosen = () => (control.value.trim() ? start({ activity: control.value }) : control.focus());
  return fill("timer-controls", {
    activity: null,
    counts: null,
    choice,
    warning,
    buttons: [keyed(tr("Start"), startChosen, "primary"), timer.state === "idle" ? null : keyed(tr("End the break"), () => command("pomodoro/abort"))],
    more: [
      inHand ? keyed(tr("“{0}” is finished", inHand), () => markDone(inHand, "activity/done"), "bare") : null,
      keyed(tr("Another activity or length"), () => startOther(control.value, length), "bare"),
    ],
  });
}

export function openTimer() {
  const element = fill("timer");
  let [desk, second] = [null, null];

  function tick() {
    clearTimeout(second);
    const { state, since, until, paused_at: pausedAt } = desk.timer;
    const [begin, end, now] = [Date.parse(since), Date.parse(until), pausedAt ? Date.parse(pausedAt) : Date.now()];
    const running = isWork(desk.timer) ? Math.ceil((end - now) / 1000) : Math.floor((now - begin) / 1000);
    const seconds = state === "idle" ? desk.length_s : running;
    const parts = [Math.floor(Math.max(0, seconds) / 60), Math.max(0, seconds) % 60];
    slot(element, "clock").textContent = parts.map((part) => String(part).padStart(2, "0")).join(":");
    const passed = Math.min(1, (now - begin) / (end - begin));
    slot(element, "ring").style.strokeDashoffset = state === "idle" ? 1 : isWork(desk.timer) ? passed : 1 - passed;
    if (state !== "idle" && !pausedAt) second = setTimeout(tick, 1000 - (now % 1000));
  }

  async function refresh() {
    desk = await get("desk");
    slot(element, "face").dataset.state = desk.timer.state;
    show(slot(element, "phase"), desk.title);
    show(slot(element, "day"), desk.day_text);
    show(slot(element, "alarm"), desk.alarm && alertCard(desk.alarm));
    show(slot(element, "controls"), isWork(desk.timer) ? whileFocusing(desk) : whileReady(desk));
    tick();
  }

  return { element, refresh, close: () => clearTimeout(second) };
}
