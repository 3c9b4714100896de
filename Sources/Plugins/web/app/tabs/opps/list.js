import { command, get } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { alertCard, empty, icon, icons, link } from "/scripts/parts.js";
import { quickAdd } from "/scripts/quick-add.js";
import { tr } from "/scripts/text.js";

export const address = (...parts) => `#/opps/${parts.map(encodeURIComponent).join("/")}`;

export const lackLinks = (lacks) => lacks.map((lack) => link(lack.text, lack.page, { class: "note" }));

function badge(opp) {
  if (["overdue", "owed"].includes(opp.state)) return { content: opp.standing, class: "badge doubt" };
  if (opp.state !== "armed") return { content: opp.standing, class: "badge" };
  if (opp.value === null) return { content: tr("unknown"), class: "badge doubt" };
  return opp.value ? { content: tr("open now"), class: "badge good" } : { content: tr("waiting"), class: "badge" };
}

const deedButton = (opp, label, topic) => ({
  content: label,
  "aria-label": `${label}: ${opp.name}`,
  "data-key": `${topic} ${opp.name}`,
  on: { click: () => command(topic, { name: opp.name }) },
});

const row = (opp) =>
  fill("opp-row", {
    name: { content: opp.name, href: address("edit", opp.name), "data-key": `edit ${opp.name}` },
    state: badge(opp),
    words: opp.when === "anytime" ? null : `${tr("When")} ${opp.understood.join(" · ")}`,
    next: opp.next_text ? tr("Next window: {0}", opp.next_text) : null,
    thing: opp.thing_text,
    done: opp.open && opp.enabled ? deedButton(opp, tr("Done"), "opp/done") : null,
    undo: opp.is_done_today ? deedButton(opp, tr("Undo"), "opp/undo") : null,
    lacks: lackLinks(opp.live ? opp.lacks : []),
    why: { href: address("why", opp.name), "aria-label": `${tr("Why?")} ${opp.name}`, "data-key": `why ${opp.name}` },
    switch: opp.is_finished ? null : {
      "aria-checked": opp.live,
      "aria-label": opp.name,
      "data-key": `switch ${opp.name}`,
      on: { click: () => command(opp.live ? "opp/disable" : "opp/enable", { name: opp.name }) },
    },
  });

/** The first choice of all. Without an account everything but sync and friends works. */
function start(workOffline) {
  return fill("start", { offline: { on: { click: workOffline } } });
}

function welcome(data, hide) {
  const steps = [
    [data.has_home, "#/places", tr("Say where home is"), tr("For the weather and the sun's times.")],
    [data.has_location, "#/settings", tr("Choose how you are located"), tr("For Opps about being near a place.")],
    [data.has_calendar, "#/settings", tr("Connect a calendar"), tr("So that Opps can wait until you are free.")],
  ];
  return fill("welcome", {
    hide: data.opps.length ? { on: { click: hide } } : null,
    steps: steps.map(([isDone, href, title, text], index) =>
      fill("step", { tick: isDone ? icon(icons.check) : index + 1, title, text, go: isDone ? null : { href, "aria-label": `${tr("Set up")}: ${title}` } }),
    ),
    examples: data.examples.map(({ name, text, when }) => fill("example", { self: { href: address("new", name, when) }, name, text })),
  });
}

export function openList(app, { isAdding }) {
  const adder = quickAdd();
  const element = fill("opps", { "quick-add": adder.element });

  async function refresh() {
    const data = await get("opps");
    const isSetUp = data.has_home && data.has_location && data.has_calendar;
    const hide = () => {
      localStorage.setItem("welcomed", "yes");
      return refresh();
    };
    const isNew = !data.opps.length || !(isSetUp || localStorage.getItem("welcomed"));
    show(slot(element, "alerts"), data.alerts.map((alert) => alertCard(alert, data.snooze_s)));
    const isUndecided = app.tabs.includes("account") && !data.has_account && !data.opps.length && !localStorage.getItem("offline");
    const workOffline = () => {
      localStorage.setItem("offline", "yes");
      return refresh();
    };
    show(slot(element, "welcome"), [isUndecided && start(workOffline), isNew && welcome(data, hide)]);
    const none = fill("item", { self: empty(tr("No Opps yet"), tr("An Opp is something that you want to do, and the conditions for it.")) });
    show(slot(element, "list"), data.opps.length ? data.opps.map(row) : none);
    slot(element, "history").hidden = !data.earlier.length;
    const earlier = ({ title, body, time, answer }) => fill("earlier-alert", { title, body, time: answer ? `${time} · ${answer}` : time });
    show(slot(element, "earlier"), data.earlier.map(earlier));
    show(slot(element, "credit"), data.credit);
  }

  return { element, refresh, shown: isAdding ? adder.focus : undefined };
}
