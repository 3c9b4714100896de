import { input, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

export default [
  {
    title: tr("Availability"),
    order: 30,
    example: () => "free for 45min",
    read(words) {
      if (words === "free" || words === "busy") return { how: words, minutes: 45 };
      const match = words.match(/^(free for|event begins in) (?:(\d+)h)?(?:(\d+)min)?$/);
      return match && { how: match[1], minutes: 60 * (match[2] ?? 0) + Number(match[3] ?? 0) };
    },
    fields: ({ how, minutes }) => [
      select(tr("My calendar"), "how", how, [
        ["free for", tr("is free for a while")], ["free", tr("is free")], ["busy", tr("is busy")], ["event begins in", tr("has an event soon")],
      ]),
      how.includes(" ") && input(tr("Minutes"), "minutes", minutes, { type: "number", min: 1 }),
    ],
    write: ({ how, minutes }) => (how.includes(" ") ? `${how} ${minutes}min` : how),
  },
];
