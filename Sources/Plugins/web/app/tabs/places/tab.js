import { command, get, post } from "/scripts/api.js";
import { tell } from "/scripts/deeds.js";
import { fill, onSubmit, reporting, show, slot } from "/scripts/dom.js";
import { empty, iconButton, icons } from "/scripts/parts.js";
import { findPlace, savePlace } from "/scripts/places.js";
import { tr } from "/scripts/text.js";
import { createMap } from "./map.js";

function row(place, edit) {
  const remove = async () => tell(tr("“{0}” is removed.", place.name), await command("place/remove", { name: place.name }));
  return fill("place-row", {
    self: { "data-radius": place.radius_m },
    name: place.name,
    where: [`${place.lat}, ${place.lon}`, place.radius, place.hours].filter(Boolean).join(" · "),
    tools: [iconButton(icons.edit, tr("Edit: {0}", place.name), () => edit(place)), iconButton(icons.remove, tr("Remove: {0}", place.name), remove)],
  });
}

/** The browser knows best where its user is. The app's own location is for one that will not say. */
async function presentPosition() {
  const options = { enableHighAccuracy: true, timeout: 8000 };
  const own = await new Promise((resolve) => navigator.geolocation.getCurrentPosition(resolve, () => resolve(null), options));
  return own ? { lat: own.coords.latitude, lon: own.coords.longitude } : (await post("find", {})).matches[0];
}

/** The page's security policy names the server of the tiles, so it must be loaded again. */
async function agreeToMap() {
  await post("setting", { key: "web.map", value: "on" });
  location.reload();
}

function openPlaces() {
  const element = fill("places", {
    here: { on: { click: async () => choose(await presentPosition(), { isSought: true }) } },
    find: { on: { click: () => form.elements.where.reportValidity() && findPlace(form.elements.where.value, (match) => choose(match, { isSought: true })) } },
    agree: { on: { click: agreeToMap } },
    cancel: { on: { click: () => edit(null) } },
  });
  const form = element.querySelector("form");
  const { name, where, radius, hours } = form.elements;
  let data;
  let map;
  let chosen;
  let edited;

  function choose(position, options) {
    chosen = position;
    if (position) where.value = [position.lat, position.lon].map((degrees) => Number(degrees.toFixed(6))).join(", ");
    map?.showPin(position, Number(radius.value), options);
  }

  /** With no place, the form is for a new one. */
  function edit(place) {
    edited = place;
    form.reset();
    name.readOnly = Boolean(place);
    slot(element, "cancel").hidden = !place;
    show(slot(element, "heading"), place ? tr("Edit: {0}", place.name) : tr("Add a place"));
    show(slot(element, "save"), place ? tr("Save") : tr("Add"));
    if (!place) return choose(null);
    name.value = place.name;
    radius.value = place.radius_m;
    hours.value = place.hours ?? "";
    choose(place, { isSought: true });
    where.focus();
  }

  radius.addEventListener("input", () => map?.showPin(chosen, Number(radius.value)));
  onSubmit(form, (values) => {
    const isTaken = data.places.some((place) => place.name.toLowerCase() === values.name.trim().toLowerCase());
    if (isTaken && !edited) throw new Error(tr("There is already a place with that name."));
    return savePlace(values, () => edit(null));
  });

  async function refresh() {
    data = await get("places");
    const none = fill("item", { self: empty(tr("No places yet"), tr("Begin with “home”. The weather and the sun's times are for there until you are located.")) });
    show(slot(element, "list"), data.places.length ? data.places.map((place) => row(place, edit)) : none);
    show(slot(element, "forms"), data.finds_addresses ? tr("An address, coordinates or a map link") : tr("A town, coordinates or a map link"));
    show(slot(element, "terms"), tr("The map's pictures come from {0}, which then sees what parts of the world you look at.", data.tile_host));
    slot(element, "hint").hidden = data.finds_addresses;
    slot(element, "consent").hidden = Boolean(data.tiles);
    for (const part of ["map", "how"]) slot(element, part).hidden = !data.tiles;
    slot(element, "find").hidden = !data.tiles;
    name.defaultValue = data.places.some((place) => place.name.toLowerCase() === "home") ? "" : "home";
    map?.showPlaces(data.places);
  }

  // Leaflet measures its element, which must be on the page by then.
  const shown = reporting(async () => {
    if (!data.tiles) return;
    map = await createMap(slot(element, "map"), data.tiles, choose);
    map.showPlaces(data.places);
  });

  edit(null);
  return { element, refresh, shown, close: () => map?.remove() };
}

export default {
  title: tr("Places"),
  order: 40,
  icon: "M12 21c4-4 7-7.5 7-11a7 7 0 0 0-14 0c0 3.5 3 7 7 11zM12 12.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5z",
  open: openPlaces,
};
