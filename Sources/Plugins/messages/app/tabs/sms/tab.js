import { get, post } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { button, empty, link, text } from "/scripts/parts.js";
import { setting, showSettings } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";
import { call, editMode, page, tell } from "./common.js";
import { openNew, openThread } from "./thread.js";

function row(thread, mode) {
  const marks = [
    [thread.unread, tr("unread"), "good"], [thread.draft, tr("draft"), "doubt"], [thread.failed, tr("not sent"), "bad"],
    [thread.attachment, tr("attachment"), ""], [thread.group, tr("group"), ""],
  ];
  return fill("sms-thread", {
    box: mode.box(thread.id, thread.title),
    link: { href: mode.ticked ? null : `#/sms/${thread.id}`, "data-key": thread.id },
    title: thread.title,
    time: thread.time,
    text: thread.text,
    marks: marks.filter(([isSet]) => isSet).map(([, word, style]) => text(word, `badge ${style}`)),
  });
}

function openList() {
  const [element, list] = [page(tr("Messages"), { isTop: true }), fill("sms-list")];
  const notes = fill("setting", { field: { class: "stack" } });
  const mode = editMode(element, refresh, (action, threads) => call(action, { threads }), [[tr("Mark as read"), "read"]]);
  show(slot(element, "content"), [notes, list]);
  async function refresh() {
    const { threads, is_on: isOn, trouble } = await call("threads");
    const turnOn = button(tr("Use this machine's modem"), () => post("setting", { key: "messages", value: "on" }), { class: "primary" });
    const off = text(tr("Messages are taken off the modem, so do not run another program for them beside this."), "muted");
    show(slot(notes, "field"), isOn ? trouble && text(trouble, "note") : [off, turnOn]);
    const none = fill("item", { self: empty(tr("No messages yet"), tr("SMS and MMS go through this machine's modem.")) });
    show(list, threads.length ? threads.map((thread) => row(thread, mode)) : none);
    const usual = [link(tr("Settings"), "#/sms/settings", { class: "button", "aria-label": tr("Message settings") }), link(`+ ${tr("New message")}`, "#/sms/new", { class: "button primary" })];
    mode.draw(threads.map(({ id }) => id), usual);
  }
  return { element, refresh };
}

function openSettings() {
  const element = page(tr("Message settings"));
  const region = slot(element, "content");
  region.classList.add("card");
  const onOff = { choices: [["off", tr("Off")], ["on", tr("On")]] };
  async function refresh() {
    const { values } = await get("settings");
    const one = (key, label, more) => setting(values, `messages${key}`, label, more);
    showSettings(region, [
      one("", tr("Use this machine's modem"), onOff),
      one(".delivery-reports", tr("Delivery reports"), onOff),
      one(".auto-retrieve", tr("Fetch multimedia messages by themselves"), { choices: [["off", tr("Off")], ["home", tr("On, but not when roaming")], ["roaming", tr("On, also when roaming")]] }),
      one(".apn", "APN"),
      one(".mmsc", "MMSC", { type: "url" }),
      one(".proxy", tr("MMS proxy")),
      one(".contacts", tr("Folder of contacts")),
      one(".owner", tr("Your other phone, for alerts by SMS"), { type: "tel" }),
    ]);
  }
  return { element, refresh };
}

export default {
  title: tr("Messages"),
  order: 70,
  icon: "M4 5h16v11H9l-5 4z",
  async open([where, value]) {
    if (where === "new") return openNew(value ? [value] : []);
    if (where === "settings") return openSettings();
    if (where !== "message") return where ? openThread(Number(where)) : openList();
    const { thread } = await call("find", { id: Number(value) });
    return thread ? openThread(thread) : { ...openList(), shown: () => tell(tr("This message has been deleted.")) };
  },
};
