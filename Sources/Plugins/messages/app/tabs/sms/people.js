import { fill, reporting } from "/scripts/dom.js";
import { menu } from "/scripts/menu.js";
import { ask, link, select } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { call, choose, go } from "./common.js";
import { editContact } from "./contact-editor.js";
import { decoded } from "./media.js";

export function target(address) {
  if (!address.includes("@")) return `tel:${address.replace(/[^+\d]/g, "")}`;
  return menu.tabs.some((tab) => tab.name === "mail") ? `#/mail/to/${encodeURIComponent(address)}` : `mailto:${address}`;
}

/** What can be done with a number or a mail address. */
export async function offer(address) {
  const [{ name, photo }, isNumber] = [await call("who", { address }), !address.includes("@")];
  const create = () => editContact({}, [address]);
  async function add() {
    const { contacts } = await call("contacts");
    if (!contacts.length) return choose(tr("Cannot add to a contact, as your contact list is empty."), [[tr("OK"), () => offer(address)]]);
    ask({ title: address, fields: [select(tr("Contact"), "id", contacts[0].id, contacts.map(({ id, name }) => [id, name]))], confirm: tr("Next") }, ({ id }) => editContact(contacts.find((contact) => contact.id === id), [address]));
  }
  const portrait = /^[\w+/]+=*$/.test(photo ?? "") && fill("sms-image", { self: { class: "media portrait" }, player: { src: URL.createObjectURL(decoded(photo, "image/jpeg")), alt: "" } });
  choose(
    name ? `${name}, ${address}` : address,
    [isNumber && [tr("Send a message"), () => go("new", address)], !name && [tr("Create a new contact"), create], !name && [tr("Add to an existing contact"), add]],
    [portrait || null, link(isNumber ? tr("Call") : tr("Write a mail"), target(address), { class: "button" })],
  );
}

const ADDRESS = /([\p{L}\d._%+-]{1,64}@[\p{L}\d.-]{1,200}\.\p{L}{2,})|((?:https?:\/\/|\b(?:[a-z\d-]{1,63}\.){1,9}[a-z]{2,6}\b(?![\p{L}\d]))[^\s<>"]*)|(?<![\p{L}\d])(?!\d{4}-\d\d-\d\d)(\+?\(?\d(?:[ ()-]{0,2}\d){6,14})(?!\d)/giu;

/** The text, with its addresses and numbers as links. A long press, or the other mouse button, offers more. */
export function linked(text) {
  const parts = [];
  let end = 0;
  for (const { 1: mail, 2: page, 3: number, index } of text.matchAll(ADDRESS)) {
    // "See you.Bye" lacks a space, and is no address.
    if (page && /^[^/]*[a-z\d]\.[A-Z][a-z]/.test(page) && !/^www\./i.test(page)) continue;
    const found = mail ?? number ?? page.replace(/[.,;:!?)]+$/, "");
    const more = { contextmenu: (event) => (event.preventDefault(), reporting(() => offer(found))()) };
    const href = page ? (/^https?:\/\//i.test(found) ? found : `https://${found}`) : target(found);
    parts.push(text.slice(end, index), link(found, href, page ? { target: "_blank", rel: "noreferrer" } : { on: more }));
    end = index + found.length;
  }
  return [...parts, text.slice(end)];
}
