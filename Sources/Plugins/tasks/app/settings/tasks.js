import { plugin } from "/scripts/api.js";
import { fill, show, slot, toast } from "/scripts/dom.js";
import { ask, askToRemove, button, chips, empty, iconButton, icons, input, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

const call = plugin("tasks");

function tell({ name, sent, received, problems, question }) {
  toast([tr("Sent: {0}. Received: {1}.", sent, received), ...problems].join(" "));
  if (!question) return;
  const fields = [text(question), chips(tr("What should happen?"), "removals", "keep", [["keep", tr("Keep them")], ["remove", tr("Remove them")]])];
  ask({ title: tr("Should these tasks be removed?"), fields }, ({ removals }) => call("sync", { name, removals }).then(tell));
}

function connect() {
  const fields = [
    input(tr("A short name"), "name", "", { required: true }),
    input(tr("A CalDAV server, or a folder's path"), "address", "", { required: true }),
    input(tr("User name (only for CalDAV)"), "user"),
    input(tr("Password (only for CalDAV)"), "password", "", { type: "password" }),
    text(tr("iCloud's own reminder lists cannot be reached in this way."), "muted"),
  ];
  ask({ title: tr("Connect task lists"), fields, confirm: tr("Add") }, (values) => call("add", values).then(tell));
}

const row = ({ name, source }) =>
  fill("calendar-row", {
    name,
    source,
    remove: [
      button(tr("Sync now"), () => call("sync", { name }).then(tell), { "aria-label": `${tr("Sync now")}: ${name}`, "data-key": `sync ${name}` }),
      iconButton(icons.remove, tr("Remove: {0}", name), () => askToRemove(name, () => call("remove", { name }))),
    ],
  });

export default function open() {
  const element = fill("settings-card", { title: tr("Task lists"), add: { content: `+ ${tr("Connect task lists")}`, on: { click: connect } } });
  async function refresh() {
    const { sources } = await call("list");
    const none = fill("item", { self: empty(tr("Nothing is connected"), tr("Tasks from your phone's app become Opps, and what you do here goes back.")) });
    show(slot(element, "rows"), sources.length ? sources.map(row) : none);
  }
  return { element, refresh };
}
