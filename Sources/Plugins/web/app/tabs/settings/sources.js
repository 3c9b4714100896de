import { post } from "/scripts/api.js";
import { fill } from "/scripts/dom.js";
import { ask, askToRemove, button, iconButton, icons, input } from "/scripts/parts.js";
import { findPlace } from "/scripts/places.js";
import { setting } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";

const NUMBERS = /^[-\d\s.,]+m?$/;

const set = (key, value) => post("setting", { key, value });

/** A button that asks for a name and some values, and stores the settings that have that name in their keys. */
function adder({ title, fields }) {
  const controls = () => [
    input(tr("A short name"), "name", "", { required: true }),
    ...fields.map(({ key, label }) => input(label, key, "", { required: true })),
  ];
  async function store(values) {
    const name = values.name.trim().replace(/[\s.]+/g, "-");
    // The first setting is the one that makes a source fetch, so it is stored last.
    for (const { key } of [...fields].reverse()) await set(key.replace("FIELD", "value").replace("NAME", () => name), values[key]);
  }
  function locateAndStore(values) {
    const key = fields.find((field) => field.is_position)?.key;
    if (!key || NUMBERS.test(values[key])) return store(values);
    return findPlace(values[key], ({ lat, lon }) => store({ ...values, [key]: `${lat},${lon}` }));
  }
  return button(`+ ${title}`, () => ask({ title, fields: controls(), confirm: tr("Add") }, locateAndStore), { "data-key": title });
}

export const sourceAdders = (data) => data.plugin_adders.map(adder);

function attributesOf({ is_secret: isSecret, is_url: isURL, choices }) {
  if (isSecret) return { type: "password" };
  return isURL ? { type: "url", placeholder: "https://" } : { choices };
}

export const sourceSettings = ({ plugin_fields: fields, values }) =>
  fields.map((field) => setting(values, field.key, field.label, attributesOf(field)));

export const sourceRows = ({ named, values }) =>
  named.map((key) =>
    fill("calendar-row", {
      name: key,
      source: values[key].value ?? tr("(hidden)"),
      remove: iconButton(icons.remove, tr("Remove: {0}", key), () => askToRemove(key, () => set(key, ""))),
    }),
  );
