import { post } from "/scripts/api.js";
import { toast } from "/scripts/dom.js";
import { ask, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

const MOST_BYTES = 1_000_000;

/** Shows what the chosen file would bring, and imports it if the user agrees. */
export async function importFile({ target }) {
  const [file] = target.files;
  if (!file) return;
  const bytes = file.size <= MOST_BYTES ? new Uint8Array(await file.arrayBuffer()) : null;
  const { name } = file;
  target.value = "";
  if (!bytes) throw new Error(tr("The file is larger than 1 MB."));
  // The server works out how the text was saved, so it gets the bytes, a character for each.
  const request = { name, bytes: Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") };
  const { summary, count } = await post("import", request);
  const fields = summary.map((line) => text(line));
  ask({ title: name, fields, confirm: count ? tr("Import") : null }, async () => toast((await post("import", { ...request, save: true })).summary[0]));
}
