import { plugin } from "/scripts/api.js";
import { fill, onSubmit, reporting, show, slot, toast } from "/scripts/dom.js";
import { ask, button, empty, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { setUp } from "./setup.js";

const call = plugin("mail");

function letter(mail, act) {
  const stage = mail.reply?.stage;
  const notes = {
    typed: tr("Your reply has not been sent."),
    sending: tr("Sending was cut off, so the reply may or may not have gone."),
    sent: tr("The reply is sent. The message will be archived when the server can be reached."),
  };
  const form = fill("letter", {
    subject: mail.subject || tr("(no subject)"),
    from: mail.from_name ? `${mail.from_name} <${mail.from}>` : mail.from,
    facts: [mail.time, mail.reply_to !== mail.from && `${tr("Reply to:")} ${mail.reply_to}`, mail.attachments.length && `${tr("Attached:")} ${mail.attachments.join(", ")}`].filter(Boolean).join("\n"),
    body: mail.body,
    note: notes[stage],
  });
  const choice = (label, action, style) => button(label, () => {}, { type: "submit", value: action, class: style });
  function offer(isWriting) {
    slot(form, "editor").hidden = !isWriting;
    const writing = stage === "sending" ? [choice(tr("Send it again"), "reply"), choice(tr("It was sent"), "was-sent")] : [choice(tr("Send"), "reply", "primary")];
    const reply = button(tr("Reply"), () => offer(true).focus(), { class: "primary" });
    slot(form, "actions").replaceChildren(...(stage === "sent" ? [choice(tr("Try again"), "check")] : [...(isWriting ? writing : [reply]), choice(tr("Delete"), "delete", "danger")]));
    return form.elements.text;
  }
  offer(Boolean(stage) && stage !== "sent").value = mail.reply?.text ?? "";
  let action;
  form.addEventListener("submit", (event) => (action = event.submitter.value));
  onSubmit(form, ({ text: words }) => act(action, { id: mail.id, text: words, again: stage === "sending" }));
  return form;
}

export default {
  title: tr("Mail"),
  order: 60,
  icon: "M3 6h18v12H3zM3 7l9 7 9-7",
  open() {
    const element = fill("mail");
    const replace = (content) => slot(element, "content").replaceChildren(content);
    let shown;
    function draw(mail) {
      const forget = () => ask({ title: tr("Forget the mail account?"), confirm: tr("Remove"), isDanger: true }, () => act("reset"));
      const count = mail.waiting ? text(tr("Waiting: {0}", mail.waiting), "badge") : null;
      show(slot(element, "account"), mail.address ? [count, button(mail.address, forget, { class: "bare" })] : []);
      const key = `${mail.state} ${mail.id} ${mail.reply?.stage === "typed" ? undefined : mail.reply?.stage}`;
      if (key === shown) return;
      shown = key;
      const none = () => fill("mail-step", { title: null, text: null, actions: null, fields: empty(tr("The inbox is empty."), tr("New mail shows here by itself.")) });
      replace(mail.state === "unset" ? setUp(call, replace, () => act("check")) : mail.state === "full" ? letter(mail, act) : none());
    }
    async function act(action, values) {
      const mail = await call(action, values).catch(async (error) => {
        if (action === "reply") draw(await call("view").then((now) => (now.id === values.id ? now : Promise.reject(error))));
        throw error;
      });
      show(slot(element, "trouble"), mail.trouble && text(mail.trouble, "note"));
      draw(mail);
      if (action !== "reply" && action !== "delete") return;
      toast(action === "reply" ? tr("Sent.") : tr("Deleted."));
      slot(element, "subject")?.focus();
    }
    let isChecked = false;
    async function refresh() {
      // A message is not taken from under a reply that is being written.
      if (element.querySelector("textarea")?.value) return;
      draw(await call("view"));
      if (!isChecked) reporting(() => act("check"))();
      isChecked = true;
    }
    return { element, refresh };
  },
};
