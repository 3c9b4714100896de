import { plugin } from "/scripts/api.js";
import { fill, onSubmit, show, slot, toast } from "/scripts/dom.js";
import { button, empty, link, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

const ask = plugin("events");

function row(event) {
  const going = () => text(tr("going"), "badge good");
  async function choose({ target }) {
    await ask("choose", { id: event.id, title: event.title });
    toast(tr("You will be told an hour before, or if it is called off."));
    target.replaceWith(going());
  }
  const isWeb = /^https?:\/\//.test(event.url ?? "");
  return fill("event-row", {
    title: isWeb ? link(event.title, event.url, { target: "_blank", rel: "noreferrer" }) : event.title,
    facts: [event.time, event.venue].filter(Boolean).join(" · "),
    fit: event.fits === null ? null : { content: event.fits ? tr("free") : tr("busy"), class: event.fits ? "badge good" : "badge" },
    choose: event.chosen ? going() : button(tr("Remind me"), choose, { "aria-label": `${tr("Remind me")}: ${event.title}` }),
  });
}

export default {
  title: tr("Events"),
  order: 50,
  icon: "M3 7h18v3a2 2 0 0 0 0 4v3H3v-3a2 2 0 0 0 0-4zM15 7v10",
  open() {
    const element = fill("events");
    const say = (title, words) => show(slot(element, "list"), fill("item", { self: empty(title, words) }));
    // A search costs requests, so it is made only when asked for.
    say(tr("What is on?"), tr("Search for anything or for everything. What fits your free time is marked."));
    onSubmit(element.querySelector("form"), async ({ words, days }) => {
      const found = await ask("search", { words, days: Number(days) });
      if (!found.is_set_up) return say(tr("No source of events yet"), link(tr("Set it up under Settings first."), "#/settings"));
      const watch = () => ask("watch", { words }).then(() => toast(tr("Saved.")));
      show(slot(element, "notes"), [
        ...found.problems.map((problem) => text(problem, "note")),
        words.trim() && button(tr("Tell me of new events with “{0}”", words.trim()), watch),
      ]);
      if (found.events.length) show(slot(element, "list"), found.events.map(row));
      else say(tr("Nothing is on."), tr("Try other words, or more days."));
    });
    return { element };
  },
};
