// Searches, sorts and groups the list of Opps.
import { tr } from "/scripts/text.js";

const NEVER = 8.64e15;
const byName = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const time = (text) => (text ? Date.parse(text) : NEVER);

/** What presses comes first, and what is finished or switched off comes last. */
function nextTime(opp) {
  if (!opp.live) return NEVER + 1;
  if (["overdue", "owed"].includes(opp.state)) return 0;
  return time(opp.slots?.[0]?.from ?? opp.next?.from ?? opp.next_day ?? opp.due);
}

const orders = {
  next: (opps) => opps.toSorted((left, right) => nextTime(left) - nextTime(right)),
  due: (opps) => opps.toSorted((left, right) => time(left.due) - time(right.due)),
  name: (opps) => opps.toSorted((left, right) => byName(left.name, right.name)),
  newest: (opps) => opps.toReversed(),
};

/** At most `limit` are given, and `hidden` says how many more there are. */
export function arranged(opps, { search, order, isGrouped, limit }) {
  const words = folded(search).split(/\s+/);
  const textOf = (opp) => folded([opp.name, opp.headline, opp.when, ...opp.options].join(" "));
  const found = (orders[order] ?? orders.next)(opps.filter((opp) => words.every((word) => textOf(opp).includes(word))));
  const listOf = (opp) => (isGrouped ? (opp.list ?? "") : "");
  const shown = found.toSorted((left, right) => byName(listOf(left), listOf(right))).slice(0, limit);
  const names = [...new Set(shown.map(listOf))];
  const groups = names.map((name) => ({
    title: name || (names.length > 1 ? tr("In no list") : null),
    members: shown.filter((opp) => listOf(opp) === name),
  }));
  return { groups, hidden: found.length - shown.length };
}
