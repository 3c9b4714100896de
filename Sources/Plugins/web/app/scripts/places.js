import { command, post } from "./api.js";
import { toast } from "./dom.js";
import { ask, chips, text } from "./parts.js";
import { tr } from "./text.js";

/** Looks `where` up, and has the user choose if several match. `found` gets the match, with the credit for it. */
export async function findPlace(where, found) {
  const { matches, credit } = await post("find", { text: where });
  if (matches.length === 1) return found({ ...matches[0], credit });
  const choices = matches.map((match, index) => [String(index), match.label]);
  ask({ title: tr("Which one?"), fields: [chips(where, "match", "0", choices), text(credit, "muted")] }, ({ match }) => found({ ...matches[match], credit }));
}

export const savePlace = ({ name, where, radius, hours }, done = () => {}) =>
  findPlace(where, async ({ lat, lon, label, credit }) => {
    await command("place/set", { name, lat, lon, radius_m: Number(radius), hours: hours || undefined });
    toast([tr("Saved."), label, credit].filter(Boolean).join(" "));
    done();
  });
