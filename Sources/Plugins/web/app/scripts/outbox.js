// Keeps a Done or a new reminder until the app has it. Each has an id, so one that is sent twice takes effect once.
import { post, Unreachable } from "./api.js";

const PREFIX = "outbox ";
const PATIENCE_MS = 8000;
const underWay = new Set();
const announce = () => dispatchEvent(new Event("outbox"));

// An entry has a key of its own, so that two open pages cannot overwrite each other's.
const keep = (entry) => localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));

export function discard(id) {
  localStorage.removeItem(PREFIX + id);
  announce();
}

/** What waits to be sent, oldest first. One with a `problem` has been refused, and waits for the user. */
export const waiting = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage.getItem(key)))
    .filter((entry) => !underWay.has(entry.id))
    .sort((left, right) => left.tappedAt - right.tappedAt);

/** Gives the app's answer, or `kept` with the entry's id if it cannot be reached. `name` is what the user knows it by. */
export async function sendOrKeep(path, body, name) {
  const entry = { id: crypto.randomUUID(), tappedAt: Date.now(), path, body, name };
  // It is stored first, since the page may be closed while the request hangs.
  keep(entry);
  underWay.add(entry.id);
  let isKept = false;
  try {
    return await post(path, { ...body, id: entry.id }, PATIENCE_MS);
  } catch (error) {
    isKept = error instanceof Unreachable;
    if (isKept) return { kept: entry.id };
    throw error;
  } finally {
    underWay.delete(entry.id);
    if (isKept) announce();
    else localStorage.removeItem(PREFIX + entry.id);
  }
}

let isSending = false;

export async function sendWhatWaits() {
  if (isSending) return;
  isSending = true;
  for (const entry of waiting().filter(({ problem }) => !problem)) {
    const age = Math.max(0, Date.now() - entry.tappedAt) / 1000;
    const answer = await post(entry.path, { ...entry.body, id: entry.id, age_s: age }, PATIENCE_MS).catch((error) => error);
    if (answer instanceof Unreachable) break;
    // A sentence may need the answer to a question before it can be added.
    const problem = answer instanceof Error ? answer.message : answer.ask;
    if (problem) keep({ ...entry, problem });
    else localStorage.removeItem(PREFIX + entry.id);
    announce();
  }
  isSending = false;
}
