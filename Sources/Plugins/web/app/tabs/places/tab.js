import { command, get, post } from "/scripts/api.js";
import { fill, onSubmit, show, slot } from "/scripts/dom.js";
import { ask, askToRemove, empty, iconButton, icons, input } from "/scripts/parts.js";
import { savePlace } from "/scripts/places.js";
import { tr } from "/scripts/text.js";

function row(place) {
  const position = `${place.lat}, ${place.lon}`;
  const fields = () => [
    input(tr("Where"), "where", position, { required: true }),
    input(tr("Radius in metres"), "radius", place.radius_m, { type: "number", min: 1, step: "any" }),
    input(tr("Opening hours"), "hours", place.hours, { placeholder: "Mo-Fr 10:00-18:00; Sa 10:00-14:00" }),
  ];
  return fill("place-row", {
    name: place.name,
    where: [position, place.radius, place.hours].filter(Boolean).join(" · "),
    tools: [
      iconButton(icons.edit, tr("Edit: {0}", place.name), () => ask({ title: place.name, fields: fields() }, (values) => savePlace({ ...values, name: place.name }))),
      iconButton(icons.remove, tr("Remove: {0}", place.name), () => askToRemove(place.name, () => command("place/remove", { name: place.name }))),
    ],
  });
}

export default {
  title: tr("Places"),
  order: 40,
  icon: "M12 21c4-4 7-7.5 7-11a7 7 0 0 0-14 0c0 3.5 3 7 7 11zM12 12.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5z",
  open() {
    async function useHere() {
      const [{ lat, lon }] = (await post("find", {})).matches;
      form.elements.where.value = `${lat}, ${lon}`;
    }
    const element = fill("places", { here: { on: { click: useHere } }, where: { required: true } });
    const form = element.querySelector("form");
    let names = [];
    onSubmit(form, (values) => {
      if (names.includes(values.name.trim().toLowerCase())) throw new Error(tr("There is already a place with that name."));
      return savePlace(values, () => form.reset());
    });

    async function refresh() {
      const { places, finds_addresses: findsAddresses } = await get("places");
      names = places.map((place) => place.name.toLowerCase());
      const none = fill("item", { self: empty(tr("No places yet"), tr("Begin with “home”. The weather and the sun's times are for there until you are located.")) });
      show(slot(element, "list"), places.length ? places.map(row) : none);
      show(slot(element, "forms"), findsAddresses ? tr("An address, coordinates or a map link") : tr("A town, coordinates or a map link"));
      slot(element, "hint").hidden = findsAddresses;
      form.elements.name.defaultValue = names.includes("home") ? "" : "home";
    }
    return { element, refresh };
  },
};
