// The service worker of a paired device. It keeps the app and Today for being offline, and shows the alerts that are pushed.
const CACHE = "app";
const KEPT_ANSWERS = ["/api/app", "/api/today", "/api/glance"];
const KEPT_FILES = /^\/$|\.(js|css|html|svg|png)$/;
// A phone with a poor signal would otherwise wait a minute or more.
const PATIENCE_MS = 5000;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

/** The network comes first, so a new version is used at once. A kept answer says so in a header. */
async function answer(request, path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path);
  const fresh = fetch(request).then(async (response) => {
    // A proxy says this when the app behind it is down.
    if (response.status >= 502) throw new Error(response.statusText);
    if (response.ok) await cache.put(path, response.clone());
    return response;
  });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const headers = new Headers(kept.headers);
  headers.set("X-Kept", "yes");
  return (await Promise.race([fresh.catch(() => null), late])) ?? new Response(kept.body, { headers });
}

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const isKept = KEPT_ANSWERS.includes(pathname) || KEPT_FILES.test(pathname);
  if (event.request.method === "GET" && origin === location.origin && isKept) event.respondWith(answer(event.request, pathname));
});

// Safari ends a subscription after three pushes that show nothing, so each one is shown.
addEventListener("push", (event) => {
  const alert = event.data.json();
  const options = { body: alert.body, tag: alert.tag, renotify: true, requireInteraction: alert.is_urgent, icon: "/icon-192.png", actions: alert.actions, data: alert };
  event.waitUntil(registration.showNotification(alert.title, options));
});

async function sendAnswer(alert, action) {
  const body = JSON.stringify({ id: `${alert.id} ${action}`, topic: "do/answer", data: { alert: alert.id, action, for_s: alert.snooze_s } });
  const response = await fetch("/api/do", { method: "POST", headers: { "Content-Type": "application/json" }, body, signal: AbortSignal.timeout(PATIENCE_MS) });
  const { error } = await response.json();
  if (error) throw new Error(error);
}

async function openAnswerPage(alert) {
  const address = alert.actions.length ? `/#/today/${encodeURIComponent(alert.id)}` : "/#/today";
  const [open] = await clients.matchAll({ type: "window" });
  if (!open) return clients.openWindow(address);
  await open.navigate(address);
  return open.focus();
}

// An iPhone shows no buttons, so a tap leads to a page that has them. So does a button whose answer does not get through.
addEventListener("notificationclick", (event) => {
  const { notification, action } = event;
  notification.close();
  const openPage = () => openAnswerPage(notification.data);
  event.waitUntil(action ? sendAnswer(notification.data, action).catch(openPage) : openPage());
});
