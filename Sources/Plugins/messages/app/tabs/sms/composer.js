import { fill, onSubmit, show, slot, toast } from "/scripts/dom.js";
import { button, iconButton } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { call, choose, tell } from "./common.js";
import { encoded, player, prepared, stored, thumbnail } from "./media.js";

const PAPERCLIP = "M8 12l6-6a3 3 0 0 1 4 4l-8 8a5 5 0 0 1-7-7l7-7";

/** The message field and its buttons. `recipients` gives the numbers, and `sent` is given the message. */
export async function composer({ draft, sizeLimit, recipients, sent }) {
  const form = fill("sms-composer", { attach: iconButton(PAPERCLIP, tr("Attach"), () => pick(files.length)) });
  const [field, picker] = [form.elements.text, form.querySelector("[type=file]")];
  let files = await Promise.all((draft?.attachments ?? []).map(stored));
  let [length, place, isChanged] = [{ parts: 1 }, 0, false];
  field.value = draft?.text ?? "";

  const pick = (index) => ((place = index), picker.click());
  function update() {
    const isTooLong = !files.length && length.too_long;
    slot(form, "send").disabled = !recipients().length || !(field.value || files.length);
    show(slot(form, "count"), files.length ? "MMS" : length.parts > 1 && `${length.left}/${length.parts}`);
    show(slot(form, "note"), isTooLong && tr("The message has reached its greatest length."));
    const options = (file, index) => [
      [tr("View"), () => tell(file.name, [player(file)])],
      [tr("Replace"), () => pick(index)],
      [tr("Remove"), () => setFiles(files.filter((other) => other !== file))],
    ];
    function offerOptions(event, file, index) {
      event.preventDefault();
      choose(file.name, options(file, index));
    }
    // A long press, or the other mouse button, gives the options too.
    const attached = (file, index) =>
      fill("sms-attached", {
        self: { on: { contextmenu: (event) => offerOptions(event, file, index) } },
        preview: file.blob.type.startsWith("image/") ? thumbnail(file) : null,
        options: button(file.name, (event) => offerOptions(event, file, index), { "aria-label": tr("Options for {0}", file.name) }),
      });
    slot(form, "files").replaceChildren(...files.map(attached));
  }
  function setFiles(all) {
    if (!all.length !== !files.length) toast(all.length ? tr("This is now a multimedia message.") : tr("This is now a text message."));
    [files, isChanged] = [all, true];
    update();
  }
  async function count() {
    const text = field.value;
    const counted = await call("count", { text });
    if (text !== field.value) return;
    if (counted.parts > length.parts && !files.length) toast(tr("You have started another SMS."));
    length = counted;
    update();
  }
  let counting;
  field.addEventListener("input", () => {
    isChanged = true;
    form.querySelector(".error").textContent = "";
    update();
    clearTimeout(counting);
    counting = setTimeout(count, 120);
  });
  picker.addEventListener("change", async () => {
    const room = files.reduce((left, { blob }, index) => (index === place ? left : left - blob.size), sizeLimit - new Blob([field.value]).size);
    const file = await prepared(picker.files[0], room);
    picker.value = "";
    if (!file) return tell(tr("Only a picture, a sound or a video can be attached."));
    if (file.blob.size > room) return tell(tr("The file is too large. A message can have {0} kB.", sizeLimit / 1000));
    setFiles(files.toSpliced(place, 1, file));
    (recipients().length ? field : document.querySelector(".to input")).focus();
  });
  async function store(action) {
    const attachments = await Promise.all(files.map(async ({ name, blob }) => ({ name, type: blob.type, bytes: await encoded(blob) })));
    const message = await call(action, { to: recipients(), text: field.value, attachments, draft: draft?.id });
    isChanged = false;
    return message;
  }
  onSubmit(form, async () => {
    const message = await store("send");
    [field.value, files, length, draft] = ["", [], { parts: 1 }, null];
    update();
    await sent(message);
  });
  if (field.value) count();
  update();

  /** Asks first if something would be lost. */
  function leave(proceed) {
    const discard = async () => (draft && (await call("delete", { messages: [draft.id] })), (isChanged = false), proceed());
    if (!field.value && !files.length) return discard();
    if (!isChanged) return proceed();
    choose(tr("This message has not been sent."), [[tr("Save as a draft"), () => store("draft").then(proceed)], [tr("Discard"), discard]]);
  }
  return { form, update, leave, isUnsaved: () => isChanged && Boolean(field.value || files.length) };
}
