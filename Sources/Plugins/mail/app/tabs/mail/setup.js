import { fill, onSubmit } from "/scripts/dom.js";
import { button, chips, input, offerSignIn } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

function step(title, text, fields, label, submit, others = []) {
  const form = fill("mail-step", { title, text, fields, actions: [button(label, () => {}, { type: "submit", class: "primary" }), ...others] });
  onSubmit(form, submit);
  return form;
}

/** The password is asked for only once the user has seen where it will go. */
export function setUp(call, replace, done, lastLabel = tr("Get mail")) {
  const welcome = () =>
    step(
      tr("One message at a time"),
      tr("You see only the oldest message in your inbox. The next comes when you have answered or deleted it."),
      [input(tr("Mail address"), "address", "", { type: "email", required: true })],
      tr("Next"),
      async ({ address }) => replace(servers(address, await call("find", { address }).catch((error) => ({ problem: error.message })))),
    );

  function success(address, warning) {
    const form = step(tr("{0} is set up", address), warning ?? tr("Your inbox is ready."), [], lastLabel, done);
    form.dataset.holds = "";
    return form;
  }

  function servers(address, found) {
    const details = [
      input(tr("Incoming server"), "incoming", found.incoming, { required: true, placeholder: "imaps://" }),
      input(tr("Outgoing server"), "outgoing", found.outgoing, { required: true, placeholder: "smtps://" }),
      chips(tr("Sign in with"), "sign_in", found.sign_in ?? "password", [["password", tr("A password")], ["google", "Google"], ["microsoft", "Microsoft"]]),
    ];
    const words = found.problem ?? [tr("Your password will go to {0}, as {1} says.", found.hosts.join(", "), found.source), found.hint].filter(Boolean).join(" ");
    async function signIn(values) {
      form.dataset.holds = "";
      const result = await call("setup", { ...values, address });
      if (!result.address) return replace(success(address, result.warning));
      delete form.dataset.holds;
      offerSignIn(result.address);
    }
    const fields = [fill("mail-servers", { self: { open: Boolean(found.problem) }, fields: details }), input(tr("Password"), "password", "", { type: "password" })];
    const form = step(address, words, fields, tr("Sign in"), signIn, [button(tr("Back"), () => replace(welcome()))]);
    return form;
  }

  return welcome();
}
