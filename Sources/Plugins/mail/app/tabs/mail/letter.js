// One message, and what can be done with it.
import { fill, onSubmit, slot } from "/scripts/dom.js";
import { button, link } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

// The second half of a double click must not hit the message that has taken the first one's place.
const SETTLING_MS = 1000;

/** A long address is shown as its host, which is the part that says where it leads. */
function withLinks(body) {
  return body.split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/).map((piece, index) => {
    if (index % 2 === 0 || !URL.canParse(piece)) return piece;
    const { host, username } = new URL(piece);
    return link(piece.length > 50 || username ? `${host}/…` : piece, piece, { target: "_blank", rel: "noreferrer" });
  });
}

const facts = (mail) =>
  [
    mail.time,
    mail.to?.length && `${tr("To:")} ${mail.to.join(", ")}`,
    mail.cc?.length && `${tr("Cc:")} ${mail.cc.join(", ")}`,
    mail.reply_to !== mail.from && `${tr("Reply to:")} ${mail.reply_to}`,
    mail.attachments.length && `${tr("Attached:")} ${mail.attachments.join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n");

/** `act` sends an action to the plugin, and `remind` asks when the message is to come back. */
export function letter(mail, { act, remind, isSuccessor }) {
  const stage = mail.reply?.stage;
  const notes = {
    typed: tr("Your reply has not been sent."),
    sending: tr("Sending was cut off, so the reply may or may not have gone."),
    sent: tr("The reply is sent. The message will be archived when the server can be reached."),
  };
  const form = fill("letter", {
    subject: mail.subject || tr("(no subject)"),
    from: mail.from_name ? `${mail.from_name} <${mail.from}>` : mail.from,
    facts: facts(mail),
    body: withLinks(mail.body),
    note: notes[stage],
    everyone: mail.others.length ? {} : null,
  });
  const { text: field, all } = form.elements;
  const choice = (label, action, style) => button(label, () => {}, { type: "submit", value: action, class: style });

  function choices(isWriting) {
    if (stage === "sent") return [choice(tr("Try again"), "check")];
    if (stage === "sending") return [choice(tr("Send it again"), "reply"), choice(tr("It was sent"), "was-sent"), choice(tr("Delete"), "delete", "danger")];
    if (isWriting) return [choice(tr("Send"), "reply", "primary"), button(tr("Cancel"), () => offer(false).firstElementChild.focus())];
    return [
      button(tr("Reply"), () => offer(true) && field.focus(), { class: "primary" }),
      choice(tr("Delete"), "delete", "danger"),
      mail.can_unsubscribe && choice(tr("Unsubscribe and delete"), "unsubscribe"),
      mail.has_reminders && button(tr("Remind me"), () => remind(mail)),
    ].filter(Boolean);
  }

  /** What has been written stays in the field when it is put away. */
  function offer(isWriting) {
    slot(form, "editor").hidden = !isWriting;
    slot(form, "actions").replaceChildren(...choices(isWriting));
    return slot(form, "actions");
  }

  field.value = mail.reply?.text ?? "";
  if (all) all.checked = Boolean(mail.reply?.to_all);
  const buttons = [...offer(Boolean(stage) && stage !== "sent").children];
  if (isSuccessor) {
    for (const control of buttons) control.disabled = true;
    setTimeout(() => buttons.forEach((control) => (control.disabled = false)), SETTLING_MS);
  }
  let action;
  form.addEventListener("submit", (event) => (action = event.submitter.value));
  onSubmit(form, () => act(action, { id: mail.id, text: field.value, all: Boolean(all?.checked), again: stage === "sending" }));
  return form;
}
