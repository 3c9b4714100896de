import { chips, input, select } from "/scripts/parts.js";
import { capitalised, tr } from "/scripts/text.js";

const skies = [
  ["sunny", tr("sunny")], ["clear", tr("clear")], ["cloudy", tr("cloudy")], ["foggy", tr("foggy")],
  ["dry", tr("dry")], ["raining", tr("raining")], ["snowing", tr("snowing")],
];

const limit = (word, title, order, example, units) => ({
  title,
  order,
  example: (context) => `${word} ${example[context.units]}`,
  read: (words) => words.match(new RegExp(`^${word} (?<how>above|below) (?<amount>-?[\\d.]+)(?<unit>${units.join("|")})$`))?.groups,
  fields: ({ how, amount, unit }) => [
    select(tr("It is"), "how", how, [["above", tr("above")], ["below", tr("below")]]),
    input(title, "amount", amount, { type: "number", step: "any" }),
    select(tr("Unit"), "unit", unit, units.map((name) => [name, name])),
  ],
  write: ({ how, amount, unit }) => `${word} ${how} ${amount}${unit}`,
});

export default [
  {
    title: tr("Weather"),
    order: 20,
    example: () => "dry",
    read(words) {
      const match = words.match(/^(\w+)(?: (for the next|within the next|for the last) (\d+)h)?$/);
      return skies.some(([sky]) => sky === match?.[1]) && { sky: match[1], extent: match[2] ?? "", hours: match[3] ?? "2" };
    },
    fields: ({ sky, extent, hours }) => [
      chips(tr("Sky"), "sky", sky, skies.map(([value, label]) => [value, capitalised(label)])),
      select(tr("When"), "extent", extent, [
        ["", tr("now")], ["for the next", tr("for the next hours")],
        ["within the next", tr("at some time in the next hours")], ["for the last", tr("for the last hours")],
      ]),
      extent && input(tr("Hours"), "hours", hours, { type: "number", min: 1 }),
    ],
    write: ({ sky, extent, hours }) => (extent ? `${sky} ${extent} ${hours}h` : sky),
  },
  limit("temperature", tr("Temperature"), 21, { metric: "above 10°C", imperial: "above 50°F" }, ["°C", "°F"]),
  limit("wind", tr("Wind"), 22, { metric: "below 8m/s", imperial: "below 15mph" }, ["m/s", "km/h", "mph", "kn"]),
];
