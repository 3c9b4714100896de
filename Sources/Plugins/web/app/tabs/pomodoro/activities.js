import { command, get, post } from "/scripts/api.js";
import { markDone, tell } from "/scripts/deeds.js";
import { fill, onSubmit, reporting, show, slot } from "/scripts/dom.js";
import { ask, askToRemove, button, chips, empty, iconButton, icons, input, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

export const lists = [["todo", tr("To Do")], ["inventory", tr("Inventory")], ["unplanned", tr("Unplanned")]];

export function counts({ executed, estimate, internal, external }) {
  const progress = tr("Pomodoros: {0}", estimate ? tr("{0} of {1}", executed, estimate) : executed);
  return internal + external ? `${progress} · ${tr("Interruptions: {0} internal, {1} external", internal, external)}` : progress;
}

function merge({ name }, others) {
  const fields = [select(tr("Into"), "into", others[0], others.map((other) => [other, other]))];
  ask({ title: tr("Merge “{0}”", name), fields, confirm: tr("Merge") }, async ({ into }) => {
    tell(tr("“{0}” is now part of “{1}”.", name, into), await command("activity/merge", { name, into }));
  });
}

function edit(activity, others) {
  const { name, estimate, list } = activity;
  const details = { project: activity.project ?? "", note: activity.note ?? "", deadline: activity.deadline?.slice(0, 10) ?? "", repeats: activity.repeats ?? "" };
  const fields = [
    input(tr("Name"), "name", name, { required: true }),
    input(tr("Estimate"), "estimate", estimate, { type: "number", min: 1, max: 999 }),
    chips(tr("List"), "list", list, lists),
    input(tr("A list of your own"), "project", details.project),
    input(tr("Deadline"), "deadline", details.deadline, { type: "date" }),
    input(tr("Repeat"), "repeats", details.repeats, { placeholder: tr("every Monday") }),
    input(tr("Note"), "note", details.note),
    others.length ? button(tr("Merge into another"), () => merge(activity, others), { class: "bare" }) : null,
  ];
  ask({ title: tr("Edit: {0}", name), fields }, async (values) => {
    const changed = Object.fromEntries(Object.keys(details).filter((key) => values[key] !== details[key]).map((key) => [key, values[key]]));
    await post("activity", { name, new_name: values.name, estimate: Number(values.estimate), ...changed });
    if (values.list !== list) await command("activity/move", { name: values.name, list: values.list });
  });
}

export const activityRow = (activity, tools, lead = null) =>
  fill("activity-row", { lead, name: activity.name, counts: counts(activity), details: activity.details?.join(" · ") || null, tools });

function row(activity, names) {
  const { name } = activity;
  const remove = async () => tell(tr("“{0}” is removed.", name), await command("activity/remove", { name }));
  const editing = iconButton(icons.edit, tr("Edit: {0}", name), () => edit(activity, names.filter((other) => other !== name)));
  // A row is drawn again only if it differs, so it must show all that its dialog starts from.
  editing.dataset.from = JSON.stringify([activity.list, activity.when, names.length]);
  const open = () => [
    iconButton(icons.check, tr("Mark as done: {0}", name), () => markDone(name, "activity/done")),
    editing,
    iconButton(icons.remove, tr("Remove: {0}", name), () => askToRemove(name, remove)),
  ];
  const reopen = () => button(tr("Reopen"), () => command("activity/move", { name, list: "todo" }));
  return activityRow(activity, activity.done ? reopen() : open());
}

const orders = {
  priority: () => 0,
  name: (left, right) => left.name.localeCompare(right.name),
  estimate: (left, right) => (left.estimate ?? 1000) - (right.estimate ?? 1000),
  executed: (left, right) => right.executed - left.executed,
};

export function openActivities() {
  const columns = [["priority", tr("Priority")], ["name", tr("Name")], ["estimate", tr("Estimate")], ["executed", tr("Pomodoros done")]];
  const element = fill("activities", {
    lists: chips(tr("List"), "shown", "todo", [...lists, ["done", tr("Done")]]),
    sort: select(tr("Sort by"), "sort", "priority", columns),
  });
  const form = element.querySelector("form");
  const shown = () => element.querySelector('[name="shown"]:checked').value;
  const clear = () => ask({ title: tr("Remove all that are done?"), confirm: tr("Remove"), isDanger: true }, () => command("activity/clear-done"));

  async function refresh() {
    const { activities, archive } = await get("desk");
    const isArchive = shown() === "done";
    const chosen = isArchive ? archive : activities.filter(({ list }) => list === shown());
    const hints = {
      todo: tr("What you mean to do today."), inventory: tr("What you mean to do some other day."),
      unplanned: tr("What turns up while you work."), done: tr("What you have finished."),
    };
    chosen.sort(orders[element.querySelector('[name="sort"]').value]);
    const names = [...new Set([...activities, ...archive.slice(0, 20)].map(({ name }) => name))];
    form.hidden = isArchive;
    show(slot(element, "list"), chosen.length ? chosen.map((activity) => row(activity, names)) : fill("item", { self: empty(tr("Nothing here yet"), hints[shown()]) }));
    show(slot(element, "clear"), isArchive && chosen.length > 0 && button(tr("Remove completed activities"), clear, { class: "danger" }));
  }

  element.querySelector(".head").addEventListener("change", reporting(refresh));
  onSubmit(form, async ({ name, estimate }) => {
    await command("activity/add", { name, list: shown(), estimate: Number(estimate) });
    form.reset();
    form.elements.name.focus();
  });
  return { element, refresh };
}
