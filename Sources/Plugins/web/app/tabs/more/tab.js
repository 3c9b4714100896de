import { fill, show, slot } from "/scripts/dom.js";
import { overflowTabs, tabLink } from "/scripts/menu.js";
import { tr } from "/scripts/text.js";

/** The tabs that a phone's bar has no room for. */
export default {
  title: tr("More"),
  order: 1000,
  icon: "M4 7h16M4 12h16M4 17h16",
  open() {
    const element = fill("more");
    const refresh = () => show(slot(element, "tabs"), overflowTabs().map((tab) => fill("item", { self: tabLink(tab) })));
    return { element, refresh };
  },
};
