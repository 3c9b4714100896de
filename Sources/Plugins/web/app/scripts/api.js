import { tr } from "./text.js";

async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error(tr("The app cannot be reached."));
  });
  const isJSON = response.headers.get("Content-Type") === "application/json";
  const body = isJSON ? await response.json() : { error: await response.text() };
  if (body.error) throw new Error(body.error);
  return body;
}

export const get = (path, query = {}) => call(`/api/${path}?${new URLSearchParams(query)}`);

export const post = (path, body) =>
  call(`/api/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** Publishes do/TOPIC on the bus, and gives the reply. */
export const command = (topic, data = {}) => post("do", { topic: `do/${topic}`, data });

/** Asks the program opp-NAME. Nothing of it passes the bus. */
export const plugin = (name) => (action, data = {}) => post(`plugin/${name}`, { ...data, action });

/** The retained lines that match an MQTT-style filter. */
export const retained = async (topic) => (await get("state", { topic })).lines.filter((line) => line.data);
