import { tr } from "./text.js";

/** The request did not get to the app, or its answer did not get back. */
export class Unreachable extends Error {
  constructor() {
    super(tr("The app cannot be reached."));
  }
}

async function call(path, options) {
  const response = await fetch(path, options).catch(() => null);
  if (!response || response.status >= 502) throw new Unreachable();
  // The first page tells a device that has been removed what to do.
  if (response.status === 401) location.reload();
  const isJSON = response.headers.get("Content-Type") === "application/json";
  const body = isJSON ? await response.json() : { error: await response.text() };
  if (body.error) throw new Error(body.error);
  return response.headers.has("X-Kept") ? { ...body, is_kept: true } : body;
}

export const get = (path, query = {}) => call(`/api/${path}?${new URLSearchParams(query)}`);

/** With `patience`, in milliseconds, it gives up after that long. */
export const post = (path, body, patience) =>
  call(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: patience && AbortSignal.timeout(patience),
  });

/** Publishes do/TOPIC on the bus, and gives the reply. */
export const command = (topic, data = {}) => post("do", { topic: `do/${topic}`, data });

/** Asks the program opp-NAME. Nothing of it passes the bus. */
export const plugin = (name) => (action, data = {}) => post(`plugin/${name}`, { ...data, action });

/** The retained lines that match an MQTT-style filter. */
export const retained = async (topic) => (await get("state", { topic })).lines.filter((line) => line.data);
