// Loads every folder of /tabs, shows the one that the address names, and tells it when something has changed.
import { get, Unreachable } from "./api.js";
import { askingNotifications, setUpDevice } from "./device.js";
import { reporting } from "./dom.js";
import { showGlance } from "./glance.js";
import { menu, showMenu } from "./menu.js";
import { followNews } from "./news.js";
import { text } from "./parts.js";
import { askIfFinished } from "./question.js";
import { useTexts } from "./text.js";

const main = document.getElementById("main");
const app = await get("app");
useTexts(app.texts);
document.documentElement.lang = app.language;

async function load(name) {
  const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/tabs/${name}/tab.css` });
  document.head.append(sheet);
  const [module, templates] = await Promise.all([import(`/tabs/${name}/tab.js`), fetch(`/tabs/${name}/tab.html`)]);
  document.body.insertAdjacentHTML("beforeend", await templates.text());
  return { name, ...module.default };
}

const today = await load("today");
let loading;

/** Today is shown before the other tabs are fetched. They share templates, so they are loaded together. */
function allTabs() {
  loading ??= Promise.all(app.tabs.filter((name) => name !== today.name).map(load)).then((others) => {
    const tabs = [today, ...others].sort((left, right) => left.order - right.order);
    showMenu({ tabs });
    return tabs;
  });
  return loading;
}

let view = {};
let openings = 0;

async function open() {
  const opening = ++openings;
  const [name, ...path] = location.hash.slice(2).split("/").map(decoded);
  const tab = name === today.name || !app.tabs.includes(name) ? today : (await allTabs()).find((candidate) => candidate.name === name);
  if (opening !== openings) return;
  showMenu({ current: tab.name });
  document.querySelector("dialog")?.close();
  let opened;
  try {
    opened = await tab.open(path, app);
    await opened.refresh?.();
  } catch (error) {
    opened = { element: text(error.message, "card error"), hasFailed: true };
  }
  if (opening !== openings) return opened.close?.();
  view.close?.();
  view = opened;
  main.replaceChildren(view.element);
  showGlance({ page: { name: tab.name, title: main.querySelector("h1")?.textContent ?? tab.title } });
  if (opening > 1) main.focus({ preventScroll: true });
  scrollTo(0, 0);
  view.shown?.();
  // Whatever changed while it was loading.
  if (isOutdated) refresh();
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function refreshGlance() {
  // They are listed first, so that one which comes meanwhile is not taken for answered.
  const notifications = app.is_paired ? await askingNotifications() : [];
  const glance = await get("glance");
  showGlance({ glance });
  if (!glance.is_kept) askIfFinished(glance.question);
  showMenu({ unused: glance.unused_tabs, unread: { ...glance.unread, today: glance.alerts.length } });
  const answered = notifications.filter(({ data }) => !glance.is_kept && !glance.alerts.includes(data.id));
  for (const notification of answered) notification.close();
}

let isRefreshing = false;
let isOutdated = false;

const refresh = reporting(async () => {
  isOutdated = true;
  if (isRefreshing || !view.element) return;
  isRefreshing = true;
  try {
    while (isOutdated) {
      isOutdated = false;
      await Promise.all([view.hasFailed ? open() : view.refresh?.(), refreshGlance()]).catch(unlessUnreachable);
    }
  } finally {
    isRefreshing = false;
  }
});

/** The banner already says that. */
function unlessUnreachable(error) {
  if (!(error instanceof Unreachable)) throw error;
}

// A view with something unsaved is asked before it is left.
addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (!view.leave) return open();
  history.replaceState(null, "", oldURL);
  view.leave(() => {
    history.replaceState(null, "", newURL);
    open();
  });
});
addEventListener("beforeunload", (event) => view.isUnsaved?.() && event.preventDefault());
addEventListener("outbox", refresh);
showMenu({ tabs: [today], unused: app.unused_tabs });
await open();
// What follows would otherwise hold back the first paint. A page that is out of sight paints nothing.
if (!document.hidden) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
// The page asks for Today as it loads. An answer that is left unused would be stale when Today is opened later.
if (menu.current !== today.name) await get("today").catch(unlessUnreachable);
followNews(async (topics) => {
  refresh();
  if (topics.includes("files") && (await get("app")).language !== app.language) location.reload();
});
await allTabs();
if (app.is_paired) reporting(() => setUpDevice().catch(unlessUnreachable))();
