import { get } from "/scripts/api.js";
import { fill, show } from "/scripts/dom.js";
import { empty, items, text, truth } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { oppAddress } from "/scripts/welcome.js";
import { habitCard } from "./habit.js";

const node = (part) =>
  fill("why-node", {
    label: part.label,
    value: truth(part.value),
    detail: part.detail,
    origin: part.origin,
    fix: part.fix,
    parts: part.conditions?.map(node),
  });

/** The engine's own words for these two name a command. */
const hold = ({ kind, text: words }) =>
  text(["disabled", "retired"].includes(kind) ? tr("It is switched off. Its switch is in the list.") : words, "note");

export function openWhy(name) {
  const element = fill("region");

  async function refresh() {
    const why = await get("why", { name });
    if (why.gone) return show(element, empty(tr("This Opp is gone"), tr("It has been removed or renamed.")));
    const page = fill("why", {
      name,
      value: why.habit ? null : truth(why.value),
      edit: { href: oppAddress("edit", name), "data-key": "edit" },
      holds: why.held_by.map(hold),
      habit: why.habit && habitCard(why.habit),
      tree: why.conditions.map(node),
      windows: items(why.windows),
      credit: why.credit,
    });
    show(element, page);
  }

  return { element, refresh };
}
