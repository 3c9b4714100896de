// What a newcomer is shown until they are set up, or have hidden it.
import { fill } from "./dom.js";
import { icon, icons } from "./parts.js";
import { tr } from "./text.js";

export const oppAddress = (...parts) => `#/opps/${parts.map(encodeURIComponent).join("/")}`;

function steps(data, hide) {
  const all = [
    [data.has_home, "#/places", tr("Say where home is"), tr("For the weather and the sun's times.")],
    [data.has_location, "#/settings", tr("Choose how you are located"), tr("For Opps about being near a place.")],
    [data.has_calendar, "#/settings", tr("Connect a calendar"), tr("So that Opps can wait until you are free.")],
  ];
  return fill("welcome", {
    hide: data.has_opps ? { on: { click: hide } } : null,
    steps: all.map(([isDone, href, title, text], index) =>
      fill("step", { tick: isDone ? icon(icons.check) : index + 1, title, text, go: isDone ? null : { href, "aria-label": `${tr("Set up")}: ${title}` } }),
    ),
    examples: data.examples.map(({ name, text, when }) => fill("example", { self: { href: oppAddress("new", name, when) }, name, text })),
  });
}

/** `redraw` is called when the user has put a card away. */
export function welcomeCards(data, app, redraw) {
  const remember = (key) => () => {
    localStorage.setItem(key, "yes");
    return redraw();
  };
  const isSetUp = data.has_home && data.has_location && data.has_calendar;
  const isNew = !data.has_opps || !(isSetUp || app.is_paired || localStorage.getItem("welcomed"));
  // Without an account everything but sync and friends works.
  const isUndecided = app.tabs.includes("account") && !data.has_account && !data.has_opps && !localStorage.getItem("offline");
  return [isUndecided && fill("start", { offline: { on: { click: remember("offline") } } }), isNew && steps(data, remember("welcomed"))];
}
