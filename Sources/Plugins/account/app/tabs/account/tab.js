import { plugin } from "/scripts/api.js";
import { fill, onSubmit, show, slot, toast } from "/scripts/dom.js";
import { ask, button, input, link, offerSignIn, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { friendsCard } from "./friends.js";

const call = plugin("account");
const password = (label, name, more) => input(label, name, "", { type: "password", ...more });

function signIn(data, act) {
  const form = fill("sign-in", {
    trouble: data.trouble,
    offline: { on: { click: () => localStorage.setItem("offline", "yes") } },
    fields: [
      input(tr("Server"), "server", data.server, { required: true, placeholder: "https://" }),
      input(tr("Mail address"), "email", "", { type: "email", required: true, autocomplete: "username" }),
      password(tr("Password"), "password", { required: true, autocomplete: "current-password" }),
      input(tr("Your name (for a new account)"), "name", "", { autocomplete: "name" }),
    ],
  });
  let choice;
  form.addEventListener("submit", (event) => (choice = event.submitter.value));
  onSubmit(form, async (values) => {
    if (!form.elements.server.reportValidity()) return;
    if (choice === "login") return act(choice, values);
    if (choice === "signup") return act(choice, values).then(() => values.name.trim() && act("edit", { name: values.name }));
    const { address } = await call("browser", { server: values.server, provider: choice });
    offerSignIn(address);
  });
  return form;
}

function profile(data, act) {
  const hasPassword = data.account && !data.account.provider;
  function edit() {
    const fields = [input(tr("Your name"), "name", data.account.name)];
    if (hasPassword) {
      fields.push(input(tr("A new mail address"), "email", "", { type: "email" }), password(tr("New password"), "new_password"));
      fields.push(password(tr("Your password, to change either"), "password"));
    }
    ask({ title: tr("Account"), fields }, (values) => act("edit", values));
  }
  async function download() {
    const file = new Blob([JSON.stringify(await call("export"), null, 2)], { type: "application/json" });
    link("", URL.createObjectURL(file), { download: "opportunity-account.json" }).click();
  }
  function remove() {
    const fields = [text(tr("What is on your devices stays.")), ...(hasPassword ? [password(tr("Password"), "password")] : [])];
    ask({ title: tr("Delete the account {0}?", data.person), fields, confirm: tr("Delete"), isDanger: true }, (values) => act("delete", values));
  }
  const online = [button(tr("Edit"), edit), button(tr("Export"), download), button(tr("Delete"), remove, { class: "danger" })];
  return fill("account-card", {
    title: data.person ?? tr("Account"),
    texts: [data.account?.name ? text(data.account.name) : null, text(data.server, "muted"), data.trouble ? text(data.trouble, "note") : null],
    actions: [button(tr("Sign out"), () => act("logout")), ...(data.account ? online : [])],
  });
}

const syncCard = (data, act) =>
  fill("account-card", {
    title: tr("Sync"),
    texts: [text(data.unsent ? tr("Changes that wait to be sent: {0}", data.unsent) : tr("All is sent.")), ...data.conflicts.map((words) => text(words, "note"))],
    actions: [
      data.conflicts.length ? button(tr("Clear the conflicts"), () => act("sync", { clear: true })) : null,
      button(tr("Sync now"), () => act("sync").then(() => toast(tr("All is sent."))), { "data-key": "sync" }),
    ],
  });

const devicesCard = ({ devices }, act) =>
  fill("account-card", {
    title: tr("Devices"),
    rows: devices.map(({ id, name, seen, is_this: isThis }) =>
      fill("account-row", {
        name,
        facts: isThis ? tr("this device") : seen,
        actions: isThis ? null : button(tr("Sign out"), () => act("revoke", { id }), { "aria-label": `${tr("Sign out")}: ${name} ${id}` }),
      }),
    ),
  });

export default {
  title: tr("Account"),
  order: 90,
  icon: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 20c1-4 4-5 8-5s7 1 8 5",
  open() {
    const element = fill("account");
    let shown;
    async function act(action, values) {
      const result = await call(action, values);
      await refresh();
      return result;
    }
    async function refresh() {
      const data = await call("view");
      const isOut = data.unsent === undefined || data.is_expired;
      const state = isOut ? "out" : JSON.stringify(data);
      if (state === shown) return;
      shown = state;
      const cards = () => [profile(data, act), syncCard(data, act), data.account && friendsCard(data, act), data.account && devicesCard(data, act)];
      slot(element, "content").replaceChildren();
      show(slot(element, "content"), isOut ? signIn(data, act) : cards());
    }
    return { element, refresh };
  },
};
