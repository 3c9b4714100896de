import { command, post } from "./api.js";
import { toast } from "./dom.js";
import { ask, chips, text } from "./parts.js";
import { tr } from "./text.js";

/** Looks `where` up, has the user choose if several match, and stores the place. */
export async function savePlace({ name, where, radius, hours }, done = () => {}) {
  const { matches, credit } = await post("find", { text: where });
  async function store({ lat, lon, label }) {
    await command("place/set", { name, lat, lon, radius_m: Number(radius), hours: hours || undefined });
    toast([tr("Saved."), label, credit].filter(Boolean).join(" "));
    done();
  }
  if (matches.length === 1) return store(matches[0]);
  const choices = matches.map((match, index) => [String(index), match.label]);
  ask({ title: tr("Which one?"), fields: [chips(where, "match", "0", choices), text(credit, "muted")] }, ({ match }) => store(matches[match]));
}
