// Loads every folder of /tabs, shows the one that the address names, and tells it when something has changed.
import { get } from "./api.js";
import { fill, reporting, show } from "./dom.js";
import { icon, text } from "./parts.js";
import { tr, useTexts } from "./text.js";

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

const tabs = (await Promise.all(app.tabs.map(load))).sort((left, right) => left.order - right.order);
let view = {};
let openings = 0;

async function open() {
  const [name, ...path] = location.hash.slice(2).split("/").map(decoded);
  const tab = tabs.find((candidate) => candidate.name === name) ?? tabs[0];
  const links = tabs.map((one) =>
    fill("tab-link", {
      self: { href: `#/${one.name}`, "aria-current": one === tab ? "page" : null, "data-key": one.name },
      icon: icon(one.icon),
      title: one.title,
    }),
  );
  show(document.getElementById("tabs"), links);
  const current = document.querySelector("#tabs [aria-current]");
  current.parentElement.scrollLeft = current.offsetLeft - (innerWidth - current.offsetWidth) / 2;
  document.querySelector("dialog")?.close();
  const opening = ++openings;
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
  document.title = `${main.querySelector("h1")?.textContent ?? tab.title} · Opportunity`;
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

let isRefreshing = false;
let isOutdated = false;

const refresh = reporting(async () => {
  isOutdated = true;
  if (isRefreshing || !view.element) return;
  isRefreshing = true;
  try {
    while (isOutdated) {
      isOutdated = false;
      await (view.hasFailed ? open() : view.refresh?.());
    }
  } finally {
    isRefreshing = false;
  }
});

let events;

// A browser allows few connections to one host, so a page that is out of sight gives up its own.
function listen() {
  events?.close();
  if (document.hidden) return;
  const say = (words) => show(document.getElementById("trouble"), words);
  events = new EventSource("/events");
  events.onerror = () => say(tr("The app cannot be reached."));
  events.onmessage = reporting(async ({ data }) => {
    const { watching, topics } = JSON.parse(data);
    say(watching ? "" : tr("Opportunity is not running, so no alerts will come. Your changes are still saved."));
    refresh();
    if (topics.includes("files") && (await get("app")).language !== app.language) location.reload();
  });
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
document.addEventListener("visibilitychange", listen);
listen();
open();
