import { get, plugin } from "/scripts/api.js";
import { fill, reporting, show, slot, toast } from "/scripts/dom.js";
import { ask, askForReminder, button, empty, link, text } from "/scripts/parts.js";
import { setting } from "/scripts/settings.js";
import { tr } from "/scripts/text.js";
import { letter } from "./letter.js";
import { setUp } from "./setup.js";
import { openWriting } from "./writing.js";

const call = plugin("mail");

async function showAccount(address, forget) {
  const { values } = await get("settings");
  const confirmForgetting = () => ask({ title: tr("Forget the mail account?"), confirm: tr("Remove"), isDanger: true }, forget);
  const fields = [
    setting(values, "mail.name", tr("Your name")),
    setting(values, "mail.signature", tr("Signature")),
    setting(values, "mail.remind", tr("Offer “Remind me”"), { choices: [["off", tr("Off")], ["on", tr("On")]] }),
    button(tr("Forget the account"), confirmForgetting, { class: "danger" }),
  ];
  ask({ title: address, fields, confirm: tr("Close"), canCancel: false }, () => {});
}

export default {
  title: tr("Mail"),
  order: 60,
  icon: "M3 6h18v12H3zM3 7l9 7 9-7",
  open([where, address]) {
    if (where === "to") return openWriting(call, address);
    const element = fill("mail");
    const replace = (content) => slot(element, "content").replaceChildren(content);
    const remind = (mail) => askForReminder(mail.subject, (words) => act("remind", { id: mail.id, text: words }));
    let shown;
    let shownID;
    let trouble;

    function draw(mail) {
      const count = mail.waiting ? text(tr("Waiting: {0}", mail.waiting), "badge") : null;
      const account = button(mail.address, () => showAccount(mail.address, () => act("reset")), { class: "bare" });
      show(slot(element, "account"), mail.address ? [count, account] : []);
      show(slot(element, "trouble"), [trouble, ...(mail.notes ?? [])].filter(Boolean).map((words) => text(words, "note")));
      const key = `${mail.state} ${mail.id} ${mail.has_reminders} ${mail.reply?.stage === "typed" ? undefined : mail.reply?.stage}`;
      if (key === shown) return;
      const isSuccessor = Boolean(shownID) && shownID !== mail.id;
      shown = key;
      shownID = mail.id;
      if (mail.state === "unset") return replace(setUp(call, replace, () => act("check")));
      if (mail.state === "full") return replace(letter(mail, { act, remind, isSuccessor }));
      replace(fill("mail-step", { title: null, text: null, actions: null, fields: empty(tr("The inbox is empty."), tr("New mail shows here by itself.")) }));
    }

    function tell(action, mail) {
      const undo = button(tr("Undo"), () => act("undo"));
      if (action === "reply") return toast(tr("Sent."));
      if (action === "remind") return toast(mail.said);
      if (action === "delete") return toast(tr("Deleted."), [undo]);
      if (!mail.page) return toast(tr("The list has been asked to stop, and the message is deleted."), [undo]);
      const page = link(new URL(mail.page).host, mail.page, { target: "_blank", rel: "noreferrer", class: "button primary" });
      ask({ title: tr("Unsubscribe on this page"), fields: [page], confirm: tr("Close"), canCancel: false }, () => {});
    }

    async function act(action, values) {
      const mail = await call(action, values).catch(async (error) => {
        if (action === "reply") draw(await call("view").then((now) => (now.id === values.id ? now : Promise.reject(error))));
        throw error;
      });
      trouble = mail.trouble;
      draw(mail);
      if (!["reply", "delete", "unsubscribe", "remind"].includes(action)) return;
      slot(element, "subject")?.focus();
      tell(action, mail);
    }

    const isUnsaved = () => Boolean(element.querySelector("textarea")?.value);
    let isChecked = false;
    async function refresh() {
      // A message is not taken from under a reply that is being written, nor the last step of setting up from its reader.
      if (isUnsaved() || element.querySelector("[data-holds]")) return;
      draw(await call("view"));
      if (!isChecked) reporting(() => act("check"))();
      isChecked = true;
    }
    return { element, refresh };
  },
};
