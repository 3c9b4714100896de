import { fill, show, slot } from "/scripts/dom.js";
import { button, empty, iconButton, icons, link } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { avatar, call, page, searchField } from "./common.js";
import { editContact } from "./contact-editor.js";

export const kinds = () => ({ cell: tr("mobile"), home: tr("home"), work: tr("work") });

const MOST_SHOWN = 200;

export async function openContacts() {
  const element = page(tr("Contacts"));
  const list = fill("sms-list");
  const search = searchField(draw);
  let contacts = [];

  const row = (contact) =>
    fill("sms-contact", {
      self: { "data-contact": contact.id },
      avatar: avatar(contact.name),
      name: contact.name,
      numbers: contact.phones.map(({ number, kind }) => link([kinds()[kind], number].filter(Boolean).join(" "), `#/sms/new/${encodeURIComponent(number)}`)),
      emails: contact.emails.join(", ") || null,
      edit: iconButton(icons.edit, tr("Edit: {0}", contact.name), () => editContact(contact, [], refresh)),
    });

  function draw() {
    const words = search.value.trim().toLowerCase();
    const found = contacts.filter(({ name, phones }) => name.toLowerCase().includes(words) || phones.some(({ number }) => number.includes(words)));
    const none = contacts.length ? empty(tr("Nothing matches"), tr("Try other words.")) : empty(tr("No contacts yet"), tr("Add one, or choose their folder under Settings."));
    show(list, found.length ? found.slice(0, MOST_SHOWN).map(row) : fill("item", { self: none }));
  }

  async function refresh() {
    ({ contacts } = await call("contacts"));
    draw();
  }

  show(slot(element, "actions"), button(`+ ${tr("New contact")}`, () => editContact({}, [""], refresh)));
  show(slot(element, "content"), [search, list]);
  return { element, refresh };
}
