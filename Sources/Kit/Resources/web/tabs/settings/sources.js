import { post } from "/scripts/api.js";
import { fill } from "/scripts/dom.js";
import { ask, askToRemove, button, iconButton, icons, input } from "/scripts/parts.js";
import { setting } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";

const set = (key, value) => post("setting", { key, value });

/** A button that asks for a name and some values, and stores the settings that `entries` makes of them. */
function adder(title, labels, entries) {
  const fields = () => [tr("A short name"), ...labels].map((label, index) => input(label, String(index), "", { required: true }));
  async function store(values) {
    const [name, ...rest] = Object.values(values);
    for (const [key, value] of entries(name.trim().replace(/[\s.]+/g, "-"), ...rest)) await set(key, value);
  }
  return button(`+ ${title}`, () => ask({ title, fields: fields(), confirm: tr("Add") }, store));
}

export const sourceAdders = () => [
  adder(tr("Calendar of events"), [tr("Its link")], (name, url) => [[`events.feed.${name}`, url]]),
  adder(tr("Resort"), [tr("Latitude, longitude, and height in metres")], (name, where) => [[`snow.${name}`, where]]),
  adder(tr("Product"), [tr("Its link")], (name, url) => [[`shop.${name}`, url]]),
  adder(tr("Web value"), [tr("Its link"), tr("The value's JSON Pointer")], (name, url, pointer) => [
    [`http.${name}.value`, pointer],
    [`http.${name}.url`, url],
  ]),
];

export const sourceSettings = (values) => [
  setting(values, "places.url", tr("Overpass server, for kinds of places"), { type: "url", placeholder: "https://" }),
  setting(values, "events.key", tr("Ticketmaster API key, for events"), { type: "password" }),
];

export const sourceRows = ({ named, values }) =>
  named.map((key) =>
    fill("calendar-row", {
      name: key,
      source: values[key].value ?? tr("(hidden)"),
      remove: iconButton(icons.remove, tr("Remove: {0}", key), () => askToRemove(key, () => set(key, ""))),
    }),
  );
