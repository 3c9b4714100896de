import { get, post } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { button, empty, icon, icons, link, text } from "/scripts/parts.js";
import { setting, showSettings } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";
import { avatar, call, editMode, page, searchField, tell } from "./common.js";
import { openContacts } from "./contacts.js";
import { openNew, openThread } from "./thread.js";

const WARNING = "M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM12 7v6M12 16.5v.5";

function row(thread, mode) {
  const marks = [
    [thread.unread, tr("unread"), "good"],
    [thread.attachment, tr("attachment"), ""], [thread.group, tr("group"), ""],
  ];
  const sign = (label, path, style) => fill("sms-sign", { self: { content: icon(path), "aria-label": label, title: label, class: style } });
  const signs = [thread.failed && sign(tr("not sent"), WARNING, "bad"), thread.draft && sign(tr("draft"), icons.edit)].filter(Boolean);
  return fill("sms-thread", {
    avatar: avatar(thread.title),
    signs: signs.length ? signs : null,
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
  const search = searchField(refresh);
  show(slot(element, "content"), [notes, search, list]);

  async function turnOn(route) {
    await post("setting", { key: "messages.via", value: route });
    await post("setting", { key: "messages", value: "on" });
  }

  const ways = () => [
    text(tr("An Android phone that is paired in KDE Connect can send and receive for you."), "muted"),
    button(tr("Use my Android phone"), () => turnOn("kdeconnect"), { class: "primary" }),
    text(tr("Messages are taken off the modem, so do not run another program for them beside this."), "muted"),
    button(tr("Use this machine's modem"), () => turnOn("modem")),
  ];

  async function refresh() {
    const words = search.value.trim();
    const { is_on: isOn, trouble, threads: all } = await call("threads");
    const threads = words ? (await call("search", { words })).threads : all;
    if (words !== search.value.trim()) return;
    show(slot(notes, "field"), isOn ? trouble && text(trouble, "note") : ways());
    search.hidden = !all.length;
    const none = words ? empty(tr("Nothing matches"), tr("Try other words.")) : empty(tr("No messages yet"), tr("Your SMS and MMS will be here."));
    show(list, threads.length ? threads.map((thread) => row(thread, mode)) : fill("item", { self: none }));
    const usual = [
      link(tr("Contacts"), "#/sms/contacts", { class: "button" }),
      link(tr("Settings"), "#/sms/settings", { class: "button", "aria-label": tr("Message settings") }),
      link(`+ ${tr("New message")}`, "#/sms/new", { class: "button primary" }),
    ];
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
      one("", tr("Messages"), onOff),
      one(".via", tr("They go through"), { choices: [[values["messages.via"].is_set && values["messages.via"].value === "modem" ? "modem" : "", tr("This machine's modem")], ["kdeconnect", tr("My Android phone")]] }),
      one(".remind", tr("Offer “Remind me”"), onOff),
      one(".number", tr("Your own number"), { type: "tel" }),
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
    if (where === "contacts") return openContacts();
    if (where === "settings") return openSettings();
    if (where !== "message") return where ? openThread(Number(where)) : openList();
    const { thread } = await call("find", { id: Number(value) });
    return thread ? openThread(thread) : { ...openList(), shown: () => tell(tr("This message has been deleted.")) };
  },
};
