import { fill, onSubmit } from "/scripts/dom.js";
import { button, chips, input, offerSignIn } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

function step(title, text, fields, label, submit, others = []) {
  const form = fill("mail-step", { title, text, fields, actions: [button(label, () => {}, { type: "submit", class: "primary" }), ...others] });
  onSubmit(form, submit);
  return form;
}

/** The password is asked for only once the user has seen where it will go. */
export function setUp(call, replace, done) {
  const welcome = () =>
    step(
      tr("One message at a time"),
      tr("You see only the oldest message in your inbox. The next comes when you have answered or deleted it."),
      [input(tr("Mail address"), "address", "", { type: "email", required: true })],
      tr("Next"),
      async ({ address }) => replace(servers(address, await call("find", { address }).catch((error) => ({ problem: error.message })))),
    );
  const servers = (address, found) =>
    step(
      address,
      found.problem ?? tr("{0} says that the servers are:", found.source),
      [
        input(tr("Incoming server"), "incoming", found.incoming, { required: true, placeholder: "imaps://" }),
        input(tr("Outgoing server"), "outgoing", found.outgoing, { required: true, placeholder: "smtps://" }),
        chips(tr("Sign in with"), "sign_in", found.sign_in ?? "password", [["password", tr("A password")], ["google", "Google"], ["microsoft", "Microsoft"]]),
        input(tr("Password"), "password", "", { type: "password" }),
      ],
      tr("Sign in"),
      async (values) => {
        const result = await call("setup", { ...values, address });
        return result.address ? offerSignIn(result.address) : done();
      },
      [button(tr("Back"), () => replace(welcome()))],
    );
  return welcome();
}
