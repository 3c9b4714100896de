import { input, link, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

export default [
  {
    title: tr("Friend"),
    order: 90,
    example: ({ friends }) => `friend ${friends[0] ?? "sam"} is free`,
    read(words) {
      const near = words.match(/^within ([\d.]+)km of friend (\S+)$/);
      const state = words.match(/^friend (\S+) is (free|busy)$/);
      return (near && { how: "near", km: near[1], name: near[2] }) || (state && { how: state[2], km: 1, name: state[1] });
    },
    fields: ({ how, km, name }, { friends }) => [
      select(tr("Friend"), "name", name, friends.map((one) => [one, one])),
      select(tr("is"), "how", how, [["free", tr("free")], ["busy", tr("busy")], ["near", tr("within a radius of")]]),
      how === "near" && input("km", "km", km, { type: "number", min: 0, step: "any" }),
      !friends.length && link(tr("Invite a friend"), "#/account", { class: "note" }),
    ],
    write: ({ how, km, name }) => (how === "near" ? `within ${km}km of friend ${name}` : `friend ${name} is ${how}`),
  },
];
