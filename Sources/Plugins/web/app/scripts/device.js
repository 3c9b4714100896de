// What only a paired device does: it keeps the app for being offline, and takes alerts by Web Push.
import { get, post } from "./api.js";
import { tr } from "./text.js";

export const canPush = () => "PushManager" in window && "Notification" in window;

const pushManager = async () => (await navigator.serviceWorker.ready).pushManager;

async function subscribe({ isCheck }) {
  const { push_key: key, devices } = await get("phone");
  const state = devices.find((device) => device.is_this).push;
  if (isCheck && state === "off") return;
  const manager = await pushManager();
  if (state === "expired") await (await manager.getSubscription())?.unsubscribe();
  const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await post("phone/subscribe", { subscription, is_check: isCheck });
}

/** An iPhone asks for permission only on a tap, so nothing may be waited for before that. */
export async function turnAlertsOn() {
  if ((await Notification.requestPermission()) !== "granted") throw new Error(tr("Allow notifications for this app in the device's settings, and try again."));
  await subscribe({ isCheck: false });
}

export async function turnAlertsOff() {
  await post("phone/unsubscribe", {});
  await (await (await pushManager()).getSubscription())?.unsubscribe();
}

/** The notifications on show that wait for an answer. */
export async function askingNotifications() {
  if (!canPush() || !navigator.serviceWorker?.controller) return [];
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  return shown.filter((notification) => notification.data.actions.length);
}

/** On the first visit the worker has not seen the page load, so the page stores its own files. */
async function keepForOffline() {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname);
  const files = loaded.filter((path) => /\.(js|css|html|svg)$/.test(path));
  const cache = await caches.open("app");
  await cache.addAll([...new Set(["/", "/icon-192.png", "/api/app", "/api/today", "/api/glance", ...files])]);
}

/** A subscription can end unannounced, so it is sent again at each visit. */
export async function setUpDevice() {
  if (!("serviceWorker" in navigator)) return;
  if (!navigator.serviceWorker.controller) await keepForOffline();
  await navigator.serviceWorker.register("/worker.js").catch((error) => {
    if (error.name !== "SecurityError") throw error;
    throw new Error(tr("Alerts and offline use need a certificate that this device trusts. Check your proxy's."));
  });
  if (canPush() && Notification.permission === "granted") await subscribe({ isCheck: true });
}
