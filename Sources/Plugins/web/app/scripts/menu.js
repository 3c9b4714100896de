// The tabs. On a phone the first four stand by themselves, and the rest are behind the fifth.
import { fill, show } from "./dom.js";
import { icon } from "./parts.js";

const ON_PHONE = 4;
const OVERFLOW = "more";

export const menu = { tabs: [], unused: [], unread: {}, current: null };

const listed = () => menu.tabs.filter((tab) => tab.name !== OVERFLOW && (!menu.unused.includes(tab.name) || tab.name === menu.current));

export const overflowTabs = () => listed().slice(ON_PHONE);
export const unusedTabs = () => menu.tabs.filter((tab) => menu.unused.includes(tab.name));

export const tabLink = (tab, { count = menu.unread[tab.name], ...attributes } = {}) =>
  fill("tab-link", {
    self: { href: `#/${tab.name}`, "data-key": tab.name, ...attributes },
    icon: icon(tab.icon),
    title: tab.title,
    count: count > 0 ? String(count) : null,
  });

export function showMenu(changes) {
  Object.assign(menu, changes);
  const rest = overflowTabs();
  const current = (...tabs) => (tabs.some((tab) => tab.name === menu.current) ? "page" : null);
  const links = listed().map((tab) => tabLink(tab, { class: rest.includes(tab) ? "wide-only" : null, "aria-current": current(tab) }));
  const more = menu.tabs.find((tab) => tab.name === OVERFLOW);
  const count = rest.reduce((sum, tab) => sum + (menu.unread[tab.name] ?? 0), 0);
  if (more) links.push(tabLink(more, { class: "narrow-only", count, "aria-current": current(more, ...rest) }));
  show(document.getElementById("tabs"), links);
}
