import { fill, show, slot, toast } from "/scripts/dom.js";
import { askForReminder, button, link } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { call, choose, editMode, go, page } from "./common.js";
import { composer } from "./composer.js";
import { stored, thumbnail } from "./media.js";
import { linked, offer, target } from "./people.js";
import { recipientField } from "./recipients.js";

export async function openNew(numbers, draft) {
  const { contacts, size_limit: sizeLimit } = await call("contacts");
  const to = recipientField(contacts, numbers, () => {
    const count = to.count();
    show(slot(element, "title"), count === 0 ? tr("New message") : count === 1 ? tr("1 recipient") : tr("{0} recipients", count));
    writing.update();
  });
  const writing = await composer({ draft, sizeLimit, recipients: to.numbers, sent: ({ thread }) => go(thread) });
  const element = page("", { composer: writing.form });
  show(slot(element, "content"), to.element);
  to.draw();
  return { element, leave: writing.leave, isUnsaved: writing.isUnsaved, shown: to.focus };
}

/** The text and the files, in the order in which they were put together. */
async function partsOf(message, words) {
  const letters = [...message.text];
  const files = await Promise.all(message.attachments.map(stored));
  const piece = (from, to) => letters.slice(from, to).join("").trim();
  const edges = [0, ...message.attachments.map(({ position }) => position)];
  const parts = edges.flatMap((edge, index) => [piece(edge, edges[index + 1]), files[index]]).filter(Boolean);
  return parts.map((part) => (typeof part === "string" ? fill("sms-words", { self: words(part) }) : thumbnail(part)));
}

async function bubble(message, isGroup, mode) {
  const retry = () => call("retry", { id: message.id });
  const actions = {
    failed: () => button(tr("not sent"), () => choose(message.problem ?? tr("not sent"), [[tr("Send it again"), retry]]), { class: "danger", "data-key": message.id }),
    "not-downloaded": () => button(tr("Download"), retry, { "data-key": message.id }),
    "download-failed": () => button(tr("Try again"), retry, { "data-key": message.id }),
  };
  const notice = message.expiry && (message.state === "expired" ? tr("This multimedia message has expired.") : tr("A multimedia message, kept until {0}.", message.expiry));
  return fill("sms-message", {
    self: { class: message.name === undefined ? "row own" : "row" },
    box: mode.box(message.id, message.text || message.time),
    parts: notice ? fill("sms-words", { self: notice }) : await partsOf(message, (words) => (mode.ticked ? words : linked(words))),
    spinner: ["sending", "waiting", "downloading"].includes(message.state) ? {} : null,
    facts: [isGroup && message.name, message.time, message.state !== "failed" && message.word].filter(Boolean).join(" · "),
    action: mode.ticked ? null : actions[message.state]?.(),
  });
}

export async function openThread(id) {
  let limit = 50;
  let thread = await call("thread", { id, limit });
  if (!thread.messages) return go(), { element: page("") };
  const draft = thread.messages.findLast(({ state }) => state === "draft");
  if (draft && thread.messages.length === 1) return openNew(thread.numbers, draft);
  const { size_limit: sizeLimit } = await call("contacts");
  const toEnd = () => scrollTo(0, document.body.scrollHeight);
  const writing = await composer({ draft, sizeLimit, recipients: () => thread.numbers, sent: () => refresh().then(toEnd) });
  const element = page("", { composer: writing.form });
  const [list, earlier] = [fill("sms-bubbles"), button(tr("Earlier messages"), () => ((limit += 200), refresh()))];
  const mode = editMode(element, draw, (action, messages) => call(action, { messages }));
  show(slot(element, "content"), [earlier, list]);

  function showPeople() {
    const person = ({ name, number }) => [name ? `${name}, ${number}` : number, () => offer(number)];
    return thread.group ? choose(tr("{0} recipients", thread.people.length), thread.people.map(person)) : offer(thread.numbers[0]);
  }
  function heading() {
    const [{ name, number }] = thread.people;
    if (mode.ticked) return thread.title;
    return name && !thread.group ? link(name, target(number), { title: tr("Call") }) : button(thread.title, showPeople);
  }
  async function remind(text) {
    toast((await call("remind", { id, text })).said);
    go();
  }
  async function draw() {
    const messages = thread.messages.filter(({ state }) => state !== "draft");
    show(slot(element, "title"), heading());
    show(list, await Promise.all(messages.map((message) => bubble(message, thread.group, mode))));
    mode.draw(messages.map((message) => message.id), [thread.has_reminders && button(tr("Remind me"), () => askForReminder(thread.title, remind))]);
    [earlier.hidden, writing.form.hidden] = [thread.messages.length < limit, Boolean(mode.ticked)];
  }
  async function refresh() {
    const now = await call("thread", { id, limit });
    if (!now.messages) return go();
    thread = now;
    await draw();
  }

  // The end stays in sight as pictures load, messages come and the reply grows, unless the user has scrolled up.
  let height = 0;
  const growing = new ResizeObserver(() => {
    if (innerHeight + scrollY >= height - 40) toEnd();
    height = document.body.scrollHeight;
  });
  const shown = () => growing.observe(element);
  return { element, refresh, leave: writing.leave, isUnsaved: writing.isUnsaved, shown, close: () => growing.disconnect() };
}
