// Hears from the app when something has changed, and says when it cannot.
import { reporting, show } from "./dom.js";
import { sendWhatWaits } from "./outbox.js";
import { tr } from "./text.js";

const RETRY_MS = 5000;

/** `changed` gets the topics that have news. */
export function followNews(changed) {
  const say = (words) => show(document.getElementById("trouble"), words);
  let events;
  let retry;

  // A browser allows few connections to one host, so a page that is out of sight gives up its own.
  function listen() {
    events?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    // `navigator.onLine` cannot tell, since the app on this machine is reached with no network too.
    events = new EventSource("/events");
    events.onerror = () => {
      say(tr("The app cannot be reached."));
      // The browser tries again by itself, but not after a refusal.
      if (events.readyState !== EventSource.CLOSED) return;
      retry = setTimeout(listen, RETRY_MS);
      changed([]);
    };
    events.onmessage = reporting(({ data }) => {
      const { watching, topics } = JSON.parse(data);
      say(watching ? "" : tr("Opportunity is not running, so no alerts will come. Your changes are still saved."));
      sendWhatWaits();
      return changed(topics);
    });
  }

  document.addEventListener("visibilitychange", listen);
  addEventListener("online", listen);
  addEventListener("offline", listen);
  listen();
}
