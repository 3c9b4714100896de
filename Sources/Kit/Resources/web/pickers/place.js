import { input, link, select } from "/scripts/parts.js";
import { quoted, tr, unquoted } from "/scripts/text.js";

const written = (name) => (/^\p{L}[\p{L}\d_-]*$/u.test(name) && !/^(and|or|for|within|any|friend)$/i.test(name) ? name : quoted(name));

export default [
  {
    title: tr("Place"),
    order: 40,
    example: ({ places }) => `near ${written(places[0] ?? "home")}`,
    read(words) {
      const match = words.match(/^(near|not near|arriving at|leaving|within ([\d.]+)(m|km|mi|ft) of) ("(?:[^"\\]|\\.)*"|\p{L}\S*)$/u);
      return match && { how: match[2] ? "within" : match[1], radius: match[2] ?? 500, unit: match[3] ?? "m", place: unquoted(match[4]) };
    },
    fields: ({ how, radius, unit, place }, { places }) => [
      select(tr("I am"), "how", how, [
        ["near", tr("near")], ["within", tr("within a radius of")], ["not near", tr("away from")],
        ["arriving at", tr("arriving at")], ["leaving", tr("leaving")],
      ]),
      select(tr("Place"), "place", place, places.map((name) => [name, name])),
      how === "within" && input(tr("Radius"), "radius", radius, { type: "number", min: 0, step: "any" }),
      how === "within" && select(tr("Unit"), "unit", unit, ["m", "km", "ft", "mi"].map((name) => [name, name])),
      !places.length && link(tr("Add a place first."), "#/places", { class: "note" }),
    ],
    write: ({ how, radius, unit, place }) => `${how === "within" ? `within ${radius}${unit} of` : how} ${written(place)}`,
  },
];
