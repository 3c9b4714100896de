import { fill, onSubmit, show, slot, toast } from "/scripts/dom.js";
import { ask, link } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { setUp } from "./setup.js";

/** A new mail to an address that was tapped on another screen, to which it then returns. An account is set up first. */
export async function openWriting(call, address) {
  const element = fill("mail");
  const replace = (content) => slot(element, "content").replaceChildren(content);
  const form = fill("mail-writing", { title: tr("To {0}", address), cancel: { on: { click: () => history.back() } } });
  const isUnsaved = () => Boolean(form.elements.text.value);
  onSubmit(form, async (values) => {
    await call("write", { ...values, to: address });
    form.reset();
    toast(tr("Sent."));
    history.back();
  });
  function leave(proceed) {
    if (!isUnsaved()) return proceed();
    ask({ title: tr("This mail has not been sent."), confirm: tr("Discard"), isDanger: true }, proceed);
  }
  const { state } = await call("view");
  show(slot(element, "account"), link(tr("Use another mail program"), `mailto:${address}`));
  replace(state === "unset" ? setUp(call, replace, () => replace(form), tr("Write the mail")) : form);
  return { element, leave, isUnsaved };
}
