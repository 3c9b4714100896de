import { toast } from "/scripts/dom.js";
import { ask, button, input } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { call } from "./common.js";

/** Without an `id` it makes a new contact. `more` are addresses to fill in beside those that it has. */
export function editContact({ id, name = "", phones = [], emails = [] }, more, saved = () => {}) {
  let count = 0;
  const field = (value) => input(tr("A number or a mail address"), `address-${count++}`, value);
  const fields = [...phones.map(({ number }) => number), ...emails, ...more].map(field);
  function addField() {
    const added = field("");
    adder.before(added);
    added.lastElementChild.focus();
  }
  const adder = button(`+ ${tr("Another")}`, addField, { class: "bare" });
  async function save({ name: newName, ...addresses }) {
    await call("save-contact", { id, name: newName, addresses: Object.values(addresses) });
    toast(tr("Saved."));
    await saved();
  }
  ask({ title: id ? name : tr("Create a new contact"), fields: [input(tr("Name"), "name", name, { required: true }), ...fields, adder] }, save);
}
