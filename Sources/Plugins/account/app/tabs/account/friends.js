import { fill } from "/scripts/dom.js";
import { ask, askToRemove, button, chips, iconButton, icons, input, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

export function friendsCard({ friends, opps }, act) {
  const nameField = () => input(tr("What you call them, in one word"), "name", "", { required: true });
  const invite = () =>
    ask({ title: tr("Invite a friend"), fields: [nameField()], confirm: tr("Invite") }, async (values) => {
      const { code } = await act("invite", values);
      const fields = [text(tr("Give them this code. It works once, within 14 days.")), text(code, "invitation")];
      ask({ title: tr("Invite a friend"), fields, confirm: tr("Done") }, () => {});
    });
  const accept = () =>
    ask({ title: tr("Accept an invitation"), fields: [input(tr("Code"), "code", "", { required: true }), nameField()], confirm: tr("Accept") }, (values) => act("accept", values));

  function choose({ name, share }) {
    const shared = chips(tr("Opps"), "opps", share.opps, [...new Set([...opps, ...share.opps])].map((opp) => [opp, opp]));
    const fields = [
      chips(tr("Location"), "location", share.location, [["off", tr("Off")], ["coarse", tr("To about 1 km")], ["exact", tr("Exact")]]),
      chips(tr("Calendar"), "calendar", share.calendar ? "on" : "off", [["off", tr("Off")], ["on", tr("free or busy")]]),
      ...(opps.length ? [shared] : []),
    ];
    ask({ title: tr("What {0} sees", name), fields }, ({ location, calendar }) =>
      act("share", { name, location, calendar: calendar === "on", opps: [...shared.querySelectorAll(":checked")].map((box) => box.value) }),
    );
  }
  const row = (friend) =>
    fill("account-row", {
      name: friend.name,
      facts: friend.share ? `${tr("They see: {0}", friend.they_see)}\n${tr("You see: {0}", friend.you_see)}` : tr("invited"),
      actions: [
        friend.share ? iconButton(icons.edit, tr("What {0} sees", friend.name), () => choose(friend)) : null,
        iconButton(icons.remove, tr("Remove: {0}", friend.name), () => askToRemove(friend.name, () => act("remove", { name: friend.name }))),
      ],
    });
  return fill("account-card", {
    title: tr("Friends"),
    texts: friends.length ? null : text(tr("With a friend, an Opp can wait until you are close by and both free. Nothing is shared until you choose it."), "muted"),
    actions: [button(tr("Accept an invitation"), accept), button(`+ ${tr("Invite a friend")}`, invite)],
    rows: friends.map(row),
  });
}
