import { input, link, select } from "/scripts/parts.js";
import { quoted, tr, unquoted } from "/scripts/text.js";

const NAME = '"(?:[^"\\\\]|\\\\.)*"|[^\\s"]+';
const written = (text) => (/^\p{L}[\p{L}\d_/=-]*$/u.test(text) ? text : quoted(text));
const pairs = (names) => names.map((name) => [name, name]);
const setUp = (isMissing) => isMissing && link(tr("Set it up under Settings first."), "#/settings", { class: "note" });

/** The names in the keys of the settings that match. */
const named = ({ sources }, pattern) => sources.flatMap((key) => key.match(pattern)?.[1] ?? []);

export default [
  {
    title: tr("Kind of place"),
    order: 41,
    example: () => "near any supermarket",
    read(words) {
      const match = words.match(new RegExp(`^(?:near|within (\\d+)m of) any (open )?(${NAME})$`));
      return match && { radius: match[1] ?? 100, open: match[2] ?? "", kind: unquoted(match[3]) };
    },
    fields: ({ radius, open, kind }, { sources }) => [
      input(tr("Kind, in English"), "kind", kind),
      input(tr("Radius in metres"), "radius", radius, { type: "number", min: 1, max: 2000 }),
      select(tr("It is"), "open", open, [["", tr("open or not")], ["open ", tr("open")]]),
      setUp(!sources.some((key) => key.startsWith("places."))),
    ],
    write: ({ radius, open, kind }) => `within ${radius}m of any ${open}${written(kind)}`,
  },
  {
    title: tr("Opening hours"),
    order: 42,
    example: ({ places }) => `${written(places[0] ?? "home")} is open`,
    read: (words) => words.match(new RegExp(`^(?<place>${NAME}) is open$`))?.groups,
    fields: ({ place }, { places }) => [select(tr("This place is open"), "place", place, places.map((name) => [written(name), name]))],
    write: ({ place }) => `${place} is open`,
  },
  {
    title: tr("Event"),
    order: 50,
    example: () => "at events/find/jazz.found_at",
    read(words) {
      const match = words.match(/^at ("events\/find\/.*"|events\/find\/\S*)\.found_at$/);
      return match && { keyword: unquoted(match[1]).slice("events/find/".length) };
    },
    fields: ({ keyword }, { sources }) => [
      input(tr("A new event matches"), "keyword", keyword),
      setUp(!sources.some((key) => key.startsWith("events."))),
    ],
    write: ({ keyword }) => `at ${written(`events/find/${keyword.toLowerCase()}`)}.found_at`,
  },
  {
    title: tr("Snow"),
    order: 51,
    example: (context) => `snow/${named(context, /^snow\.(.*)/)[0] ?? "resort"}.fresh_cm above 15`,
    read: (words) => words.match(/^snow\/(?<resort>[^.\s]+)\.(?<field>depth_cm|fresh_cm) above (?<amount>[\d.]+)$/)?.groups,
    fields: ({ resort, field, amount }, context) => [
      select(tr("Resort"), "resort", resort, pairs(named(context, /^snow\.(.*)/))),
      select(tr("Snow"), "field", field, [["fresh_cm", tr("new in 24 h")], ["depth_cm", tr("depth")]]),
      input(tr("Over, in cm"), "amount", amount, { type: "number", min: 0 }),
      setUp(!named(context, /^snow\.(.*)/).length),
    ],
    write: ({ resort, field, amount }) => `snow/${resort}.${field} above ${amount}`,
  },
  {
    title: tr("Product"),
    order: 52,
    example: (context) => `shop/${named(context, /^shop\.(.*)/)[0] ?? "product"}.in_stock is true`,
    read(words) {
      const match = words.match(/^shop\/([^.\s]+)\.(?:(in_stock|on_sale) is true|price below ([\d.]+))$/);
      return match && { product: match[1], field: match[2] ?? "price", amount: match[3] ?? 100 };
    },
    fields: ({ product, field, amount }, context) => [
      select(tr("Product"), "product", product, pairs(named(context, /^shop\.(.*)/))),
      select(tr("It is"), "field", field, [["in_stock", tr("in stock")], ["on_sale", tr("on sale")], ["price", tr("cheaper than")]]),
      field === "price" && input(tr("Price"), "amount", amount, { type: "number", min: 0, step: "any" }),
      setUp(!named(context, /^shop\.(.*)/).length),
    ],
    write: ({ product, field, amount }) => `shop/${product}.${field} ${field === "price" ? `below ${amount}` : "is true"}`,
  },
  {
    title: tr("Web value"),
    order: 53,
    example: (context) => `http/${named(context, /^http\.(.*\.(?!url$|every$).*)/)[0] ?? "source.value"} above 0`,
    read: (words) => words.match(/^http\/(?<path>\S+) (?<how>above|below|is) (?<value>.+)$/)?.groups,
    fields: ({ path, how, value }, context) => [
      select(tr("Web value"), "path", path, pairs(named(context, /^http\.(.*\.(?!url$|every$).*)/))),
      select(tr("It is"), "how", how, [["above", tr("above")], ["below", tr("below")], ["is", tr("exactly")]]),
      input(tr("Value"), "value", unquoted(value)),
      setUp(!named(context, /^http\.(.*)/).length),
    ],
    write: ({ path, how, value }) => `http/${path} ${how} ${/^(-?[\d.]+|true|false)$/.test(value) ? value : quoted(unquoted(value))}`,
  },
];
