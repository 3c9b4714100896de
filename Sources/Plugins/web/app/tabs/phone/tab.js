// Leads from nothing to a phone that buzzes. The computer shows the first steps, and the phone the rest.
import { get, post } from "/scripts/api.js";
import { canPush, turnAlertsOff, turnAlertsOn } from "/scripts/device.js";
import { fill, show, slot, toast } from "/scripts/dom.js";
import { ask, askToRemove, button, icon, iconButton, icons, input, link, text } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";

let installPrompt;
addEventListener("beforeinstallprompt", (event) => (installPrompt = event));

const keyed = (label, click, style) => button(label, click, { class: style, "data-key": label });

function showCode(title, { url, size, path }, words) {
  const code = fill("qr-code", { self: { viewBox: `0 0 ${size} ${size}` }, path: { d: path } });
  const copy = keyed(tr("Copy the link"), () => navigator.clipboard.writeText(url).then(() => toast(tr("Copied."))));
  const here = url.startsWith("owntracks:") ? link(tr("Open it on this device"), url, { class: "button" }) : null;
  ask({ title, fields: [text(words), code, copy, here], confirm: tr("Close"), canCancel: false }, () => {});
}

function setAddress({ url, port }) {
  const fields = [
    text(tr("Have your proxy, such as Tailscale or Caddy, pass an https address on to 127.0.0.1:{0} on this computer. The page “Your phone” in the manual has a recipe for each.", port), "muted"),
    input(tr("The proxy's address"), "value", url, { type: "url", placeholder: "https://" }),
  ];
  ask({ title: tr("An address for the app"), fields }, ({ value }) => post("setting", { key: "web.url", value }));
}

const pair = async () => showCode(tr("Pair a phone"), await post("phone/invite", {}), tr("Scan this with your phone's camera. The link works once, for five minutes."));

async function test(channel) {
  await post("phone/test", { channel });
  toast(tr("It is on its way."));
}

function computerSteps(data) {
  const browsers = data.devices.filter((device) => device.kind === "browser");
  const isPushing = browsers.some((device) => device.push === "on");
  const address = button(data.url ? tr("Change") : tr("Set the address"), () => setAddress(data), { class: data.url ? null : "primary", "data-key": `address ${data.url}` });
  return [
    [Boolean(data.url), tr("Give the app an address"), data.url ?? tr("A phone reaches it through a proxy of your own."), address],
    [browsers.length > 0, tr("Pair a phone"), tr("It scans a code, and gets a key of its own."), data.url && keyed(tr("Show the code"), pair, browsers.length ? null : "primary")],
    [isPushing, tr("Turn alerts on"), tr("The phone leads you through this once it is paired."), null],
    [false, tr("Try it"), tr("The phone should buzz within a few seconds."), isPushing && keyed(tr("Send a test alert"), () => test("push"), "primary")],
  ];
}

function phoneSteps(own) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const isOn = own.push === "on";
  const install = !isInstalled && installPrompt && keyed(tr("Install"), () => installPrompt.prompt());
  const alerts = isOn ? keyed(tr("Turn off"), turnAlertsOff) : keyed(tr("Turn on"), turnAlertsOn, "primary");
  return [
    [true, tr("Pair a phone"), tr("This one is paired, as “{0}”.", own.name), keyed(tr("Pair another"), pair)],
    [isInstalled, tr("Put the app on your home screen"), tr("Choose “Add to Home Screen” in the browser's menu. On an iPhone it is under Share."), install],
    [isOn, tr("Turn alerts on"), canPush() ? tr("They come even when the app is closed.") : tr("Open the app from your home screen first."), canPush() && alerts],
    [false, tr("Try it"), tr("The phone should buzz within a few seconds."), isOn && keyed(tr("Send a test alert"), () => test("push"), "primary")],
  ];
}

const step = ([isDone, title, words, control], index) => fill("phone-step", { tick: isDone ? icon(icons.check) : index + 1, title, text: words, control: control || null });

const deviceRow = (device) =>
  fill("calendar-row", {
    self: { "data-id": device.id },
    name: device.is_this ? `${device.name} (${tr("this device")})` : device.name,
    source: `${device.standing} · ${tr("paired {0}", device.paired)}`,
    remove: iconButton(icons.remove, tr("Remove: {0}", device.name), () => askToRemove(device.name, () => post("phone/remove", { id: device.id }))),
  });

function trackerTools({ url, devices }) {
  if (!url) return [text(tr("Give the app an address first."), "muted")];
  const setUp = async () => showCode("OwnTracks", await post("phone/owntracks", {}), tr("Install OwnTracks, and scan this with your phone's camera. It is shown only once."));
  if (!devices.some((device) => device.kind === "owntracks")) return [keyed(tr("Set up OwnTracks"), setUp)];
  const fields = [text(tr("The phone that gives your location now will be shut out."))];
  return [keyed(tr("Set it up anew"), () => ask({ title: "OwnTracks", fields, confirm: tr("Go on") }, setUp))];
}

function ntfyTools({ has_ntfy: hasTopic }) {
  const showTopic = async (request) => showCode("ntfy", await post("phone/ntfy", request), tr("Install ntfy, and subscribe to the topic at this address. Whoever knows it can read your alerts."));
  if (hasTopic) return [keyed(tr("Show the topic's code"), () => showTopic({})), keyed(tr("Send a test by ntfy"), () => test("ntfy"))];
  const fields = () => [input(tr("Server"), "server", "https://ntfy.sh", { type: "url", required: true }), text(tr("That server will see the text of your alerts."), "muted")];
  return [keyed(tr("Set up ntfy"), () => ask({ title: "ntfy", fields: fields(), confirm: tr("Go on") }, showTopic))];
}

export default {
  title: tr("Phone"),
  order: 80,
  icon: "M7 3h10v18H7zM11 18h2",
  open() {
    const element = fill("phone");
    let browsers;

    async function refresh() {
      const data = await get("phone");
      const own = data.devices.find((device) => device.is_this);
      const count = data.devices.filter((device) => device.kind === "browser").length;
      // The code that is on show has been used.
      if (count > browsers) document.querySelector("dialog:has(.qr-code)")?.close();
      browsers = count;
      show(slot(element, "steps"), (own ? phoneSteps(own) : computerSteps(data)).map(step));
      slot(element, "paired").hidden = !data.devices.length;
      show(slot(element, "devices"), data.devices.map(deviceRow));
      show(slot(element, "tracker"), trackerTools(data));
      show(slot(element, "ntfy"), ntfyTools(data));
    }

    return { element, refresh };
  },
};
