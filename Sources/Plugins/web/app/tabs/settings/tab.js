import { get, post } from "/scripts/api.js";
import { fill, show, slot } from "/scripts/dom.js";
import { ask, askToRemove, empty, iconButton, icons, input, text } from "/scripts/parts.js";
import { setting, showSettings } from "/scripts/settings.js";
import { capitalised, tr } from "/scripts/text.js";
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

function healthRow({ name, state, state_text: content, age, text: words }) {
  const names = { hub: tr("Bus"), evaluator: tr("Evaluator"), notifier: tr("Notifier"), weather: tr("Weather"), calendar: tr("Calendar"), location: tr("Location") };
  const style = { ok: "good", failing: "bad", stopped: "bad", waiting: "doubt", mocked: "doubt" }[state] ?? "";
  // What a process says of being unset names a command; here the fields are at hand.
  const detail = state === "idle" && words.includes('run "opp') ? tr("Not set up.") : name === "hub" ? null : words;
  return fill("health-row", { name: Object.hasOwn(names, name) ? names[name] : name, age, state: content ? { content, class: `badge ${style}` } : null, text: detail || null });
}

function sections(data) {
  const { values, places, languages } = data;
  const one = (key, label, more) => setting(values, key, label, more);
  const language = (code) => [code, capitalised(new Intl.DisplayNames(code.replace("_", "-"), { type: "language" }).of(code.replace("_", "-")))];
  const sources = [["", tr("Not set up.")], ["geoclue", tr("Ask the desktop (GeoClue)")], ["gpsd", tr("A GPS receiver (gpsd)")]];
  const wifiOnly = ["on", "yes", "true"].includes(values["wifi-only"].value.toLowerCase()) ? values["wifi-only"].value : "on";
  return {
    location: [
      one("location", tr("How you are located"), { choices: [...sources, ...places.map((name) => [name, tr("Always at {0}", name)])] }),
      values.location.value === "gpsd" && one("location.gpsd", tr("Where gpsd listens")),
      one("travel", tr("How you get to events"), { choices: [["walk", tr("On foot")], ["bike", tr("By bike")], ["transit", tr("By public transport")], ["car", tr("By car")]] }),
      one("geocoder.url", tr("Address server (Nominatim-compatible)"), { type: "url", placeholder: "https://" }),
    ],
    weather: [
      one("weather.provider", tr("Provider"), { choices: [["open-meteo", "Open-Meteo"], ["openweathermap", "OpenWeatherMap"], ["met-norway", "MET Norway"], ["off", tr("Off")]] }),
      values["weather.provider"].value === "met-norway" && one("weather.contact", tr("Your mail address or site, for MET Norway")),
      values["weather.provider"].value === "openweathermap" && one("weather.key", tr("API key"), { type: "password" }),
      one("wifi-only", tr("Fetch weather and calendars"), { choices: [["off", tr("On any connection")], [wifiOnly, tr("On Wi-Fi only")]] }),
    ],
    sources: sourceSettings(data),
    alerts: [
      one("quiet-hours", tr("Quiet hours (such as 22:00-07:00, or off)")),
      one("snooze", tr("Snooze for")),
      one("ntfy.url", tr("Your phone's ntfy topic (https://SERVER/TOPIC)"), { type: "password" }),
      one("notifier.to", tr("Alerts go to"), { choices: [["journal,desktop", tr("Desktop")], ["journal,ntfy", tr("Phone")], ["journal,desktop,ntfy", tr("Both")]] }),
    ],
    general: [
      one("language", tr("Language"), { choices: [["auto", tr("The system's")], ...languages.map(language)] }),
      one("units", tr("Units"), { choices: [["metric", tr("Metric")], ["imperial", tr("Imperial")]] }),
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
      show(slot(element, "problems"), data.problems.map((problem) => text(problem, "note")));
      await Promise.all(cards.map((card) => card.refresh()));
    }
    return { element, refresh };
  },
};
