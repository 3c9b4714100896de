import { command, get } from "/scripts/api.js";
import { alertCard, markDone, tell } from "/scripts/deeds.js";
import { fill, show, slot } from "/scripts/dom.js";
import { button, empty, link } from "/scripts/parts.js";
import { quickAdd } from "/scripts/quick-add.js";
import { tr } from "/scripts/text.js";
import { oppAddress, welcomeCards } from "/scripts/welcome.js";
import { arranged } from "./arranging.js";

const PAGE = 100;

export const lackLinks = (lacks) => lacks.map((lack) => link(lack.text, lack.page, { class: "note" }));

function badge(opp) {
  if (["overdue", "owed"].includes(opp.state)) return { content: opp.standing, class: "badge doubt" };
  if (opp.state !== "armed") return { content: opp.standing, class: "badge" };
  if (opp.value === null) return { content: tr("unknown"), class: "badge doubt" };
  return opp.value ? { content: tr("open now"), class: "badge good" } : { content: tr("waiting"), class: "badge" };
}

const deedButton = (opp, label, click) => ({ content: label, "data-deed": "", "aria-label": `${label}: ${opp.name}`, "data-key": `${label} ${opp.name}`, on: { click } });
const undo = async ({ name }) => tell(tr("“{0}” is not done after all.", name), await command("opp/undo", { name }));

function nextWords(opp) {
  if (opp.planned_text) return tr("Planned: {0}", opp.planned_text);
  return opp.next_text ? tr("Next window: {0}", opp.next_text) : null;
}

const row = (opp) =>
  fill("opp-row", {
    name: { content: opp.name, href: oppAddress("edit", opp.name), "data-key": `edit ${opp.name}` },
    state: badge(opp),
    words: opp.when === "anytime" ? null : opp.headline,
    next: nextWords(opp),
    thing: opp.thing_text,
    done: opp.open && opp.enabled ? deedButton(opp, tr("Done"), () => markDone(opp.name)) : null,
    undo: opp.is_done_today ? deedButton(opp, tr("Undo"), () => undo(opp)) : null,
    lacks: lackLinks(opp.live ? opp.lacks : []),
    why: { href: oppAddress("why", opp.name), "aria-label": `${tr("Why?")} ${opp.name}`, "data-key": `why ${opp.name}` },
    switch: opp.is_finished ? null : {
      "aria-checked": opp.live,
      "aria-label": opp.name,
      "data-key": `switch ${opp.name}`,
      on: { click: () => command(opp.live ? "opp/disable" : "opp/enable", { name: opp.name }) },
    },
  });

export function openList(app, { isAdding }) {
  const adder = quickAdd();
  const element = fill("opps", { "quick-add": adder.element });
  const tools = slot(element, "tools");
  const { search, order, grouping } = tools.elements;
  let opps = [];
  let limit = PAGE;
  order.value = localStorage.getItem("opps order") ?? "next";
  grouping.checked = localStorage.getItem("opps grouping") !== "false";

  function showList() {
    const { groups, hidden } = arranged(opps, { search: search.value, order: order.value, isGrouped: grouping.checked, limit });
    const none = opps.length ? empty(tr("Nothing matches"), tr("Try other words.")) : empty(tr("No Opps yet"), tr("An Opp is something that you want to do, and the conditions for it."));
    const showMore = () => {
      limit += PAGE;
      showList();
    };
    const lists = groups.map(({ title, members }) => fill("opp-group", { title, rows: members.map(row) }));
    show(slot(element, "list"), lists.length ? lists : none);
    show(slot(element, "rest"), hidden > 0 && button(tr("{0} more", hidden), showMore, { "data-key": "more" }));
    tools.hidden = opps.length < 2 && !search.value;
  }

  tools.addEventListener("submit", (event) => event.preventDefault());
  tools.addEventListener("input", () => {
    localStorage.setItem("opps order", order.value);
    localStorage.setItem("opps grouping", grouping.checked);
    showList();
  });

  async function refresh() {
    const data = await get("opps");
    opps = data.opps;
    show(slot(element, "alerts"), data.alerts.map((alert) => alertCard(alert, data.snooze_s)));
    show(slot(element, "welcome"), welcomeCards(data.welcome, app, refresh));
    showList();
    slot(element, "history").hidden = !data.earlier.length;
    const earlier = ({ title, body, time, answer }) => fill("earlier-alert", { title, body, time: answer ? `${time} · ${answer}` : time });
    show(slot(element, "earlier"), data.earlier.map(earlier));
    show(slot(element, "credit"), data.credit);
  }

  return { element, refresh, shown: isAdding ? adder.focus : undefined };
}
