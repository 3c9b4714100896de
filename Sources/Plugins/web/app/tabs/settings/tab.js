import { get, post } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { unusedTabs } from "/scripts/menu.js";
import { ask, askToRemove, empty, iconButton, icons, input, link, text } from "/scripts/parts.js";
import { setting, showSettings } from "/scripts/settings.js";
import { capitalised, tr } from "/scripts/text.js";
import { alertSettings } from "./alerts.js";
import { importFile } from "./import.js";
import { sourceAdders, sourceRows, sourceSettings } from "./sources.js";

function addCalendar() {
  const fields = [
    input(tr("Its link, a CalDAV server, or a file's path"), "source", "", { required: true }),
    text(tr("In Google Calendar the link is the secret address, under Settings, “Integrate calendar”."), "muted"),
    input(tr("A short name (optional)"), "name"),
    input(tr("User name (only for CalDAV)"), "user"),
    input(tr("Password (only for CalDAV)"), "password", "", { type: "password" }),
  ];
  ask({ title: tr("Add a calendar"), fields, confirm: tr("Add") }, (values) => post("calendar/add", values));
}

const calendarRow = ({ name, source, events }) =>
  fill("calendar-row", {
    name,
    source: `${source} · ${events === undefined ? tr("not read") : tr("events: {0}", events)}`,
    remove: iconButton(icons.remove, tr("Remove: {0}", name), () => askToRemove(name, () => post("calendar/remove", { name }))),
  });

function partName(name) {
  const names = { hub: tr("Connections"), evaluator: tr("Reminders"), notifier: tr("Alerts"), weather: tr("Weather"), calendar: tr("Calendar"), location: tr("Location"), web: tr("Phone") };
  return Object.hasOwn(names, name) ? names[name] : capitalised(name);
}

function healthRow({ name, state, state_text: content, age, text: words }) {
  const style = { ok: "good", failing: "bad", stopped: "bad", waiting: "doubt", mocked: "doubt" }[state] ?? "";
  const detail = name === "hub" ? null : words;
  return fill("health-row", { name: partName(name), age, state: content ? { content, class: `badge ${style}` } : null, text: detail || null });
}

function sections(data) {
  const { values, places, languages } = data;
  const one = (key, label, more) => setting(values, key, label, more);
  const language = (code) => [code, capitalised(new Intl.DisplayNames(code.replace("_", "-"), { type: "language" }).of(code.replace("_", "-")))];
  const sources = [["", values["web.owntracks"].is_set ? tr("By your phone") : tr("Not set up.")], ["geoclue", tr("Ask this computer")], ["gpsd", tr("A GPS receiver")]];
  const wifiOnly = ["on", "yes", "true"].includes(values["wifi-only"].value.toLowerCase()) ? values["wifi-only"].value : "on";
  return {
    location: [
      one("location", tr("How you are located"), { choices: [...sources, ...places.map((name) => [name, tr("Always at {0}", name)])] }),
      one("travel", tr("How you get to events"), { choices: [["walk", tr("On foot")], ["bike", tr("By bike")], ["transit", tr("By public transport")], ["car", tr("By car")]] }),
    ],
    weather: [
      one("weather.provider", tr("Provider"), { choices: [["open-meteo", "Open-Meteo"], ["openweathermap", "OpenWeatherMap"], ["met-norway", "MET Norway"], ["off", tr("Off")]] }),
      values["weather.provider"].value === "met-norway" && one("weather.contact", tr("Your mail address or site, for MET Norway")),
      values["weather.provider"].value === "openweathermap" && one("weather.key", tr("API key"), { type: "password" }),
      one("wifi-only", tr("Fetch weather and calendars"), { choices: [["off", tr("On any connection")], [wifiOnly, tr("On Wi-Fi only")]] }),
    ],
    sources: sourceSettings(data),
    alerts: alertSettings(data),
    general: [
      one("language", tr("Language"), { choices: [["auto", tr("The system's")], ...languages.map(language)] }),
      one("units", tr("Units"), { choices: [["metric", tr("Metric")], ["imperial", tr("Imperial")]] }),
      one("web.map", tr("The map under Places"), { choices: [["off", tr("Off")], ["on", tr("On")]] }),
    ],
    advanced: [
      values.location.value === "gpsd" && one("location.gpsd", tr("Where gpsd listens")),
      one("geocoder.url", tr("Address server (Nominatim-compatible)"), { type: "url", placeholder: "https://" }),
      one("web.tiles", tr("Where the map's pictures come from")),
      one("ntfy.url", tr("Your phone's ntfy topic (https://SERVER/TOPIC)"), { type: "password" }),
      one("sensing", tr("Sensors work"), { choices: [["on-demand", tr("When an Opp needs them")], ["always", tr("Always")]] }),
      one("history", tr("Keep readings for (such as 30d, or off)")),
    ],
  };
}

export default {
  title: tr("Settings"),
  order: 100,
  icon: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  async open(path, app) {
    const cards = await Promise.all(app.settings_cards.map(async (name) => (await import(`/settings/${name}.js`)).default()));
    const element = fill("settings", {
      add: { on: { click: addCalendar } },
      file: { on: { change: importFile } },
      cards: cards.length ? cards.map((card) => card.element) : null,
    });
    async function refresh() {
      const data = await get("settings");
      for (const [name, settings] of Object.entries(sections(data))) showSettings(slot(element, name), settings);
      const none = fill("item", { self: empty(tr("No calendar yet"), tr("With one, Opps can wait until you are free.")) });
      show(slot(element, "calendars"), data.calendars.length ? data.calendars.map(calendarRow) : none);
      show(slot(element, "named"), sourceRows(data));
      show(slot(element, "adders"), sourceAdders(data));
      show(slot(element, "health"), data.health.map(healthRow));
      const failures = data.health.filter(({ state }) => state === "failing").map(({ name, text: words }) => `${partName(name)}: ${words ?? ""}`);
      show(slot(element, "problems"), [...data.problems, ...failures].map((problem) => text(problem, "note")));
      slot(element, "extras").hidden = !unusedTabs().length;
      show(slot(element, "unused"), unusedTabs().map((tab) => link(tab.title, `#/${tab.name}`, { class: "button" })));
      await Promise.all(cards.map((card) => card.refresh()));
    }
    return { element, refresh };
  },
};
