// A Leaflet map with the saved places, and a pin with a circle for the one that is being set.
import { tr } from "/scripts/text.js";

const WORLD = { centre: [30, 0], zoom: 1 };
const STREET_ZOOM = 15;
let loading;

/** Leaflet is large, and only this screen needs it. */
function leaflet() {
  loading ??= new Promise((resolve, reject) => {
    const sheet = Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/leaflet/leaflet.css" });
    const script = Object.assign(document.createElement("script"), { src: "/leaflet/leaflet.min.js" });
    script.onload = () => resolve(window.L);
    script.onerror = () => reject(new Error(tr("The map needs Leaflet, which is not installed.")));
    document.head.prepend(sheet, script);
  });
  return loading;
}

/** `picked` is called with the position that the user has chosen. */
export async function createMap(element, tiles, picked) {
  const L = await leaflet();
  const map = L.map(element, { worldCopyJump: true }).setView(WORLD.centre, WORLD.zoom);
  const attribution = '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">OpenStreetMap</a>';
  // OpenStreetMap's servers refuse a tile that is asked for without a Referer.
  const layer = L.tileLayer(tiles, { attribution, maxZoom: 19 }).on("tileloadstart", ({ tile }) => (tile.referrerPolicy = "strict-origin"));
  const saved = L.featureGroup().addTo(map);
  const pin = L.marker(WORLD.centre, { draggable: true, keyboard: false, icon: L.divIcon({ className: "pin", iconSize: [22, 22] }) });
  const circle = L.circle(WORLD.centre, { className: "chosen", interactive: false });
  const pick = (point) => picked({ lat: point.wrap().lat, lon: point.wrap().lng });
  map.on("click", ({ latlng }) => pick(latlng));
  map.on("keypress", ({ originalEvent }) => originalEvent.key === "Enter" && originalEvent.target === element && pick(map.getCenter()));
  pin.on("dragend", () => pick(pin.getLatLng()));

  function showPlaces(places) {
    saved.clearLayers();
    for (const { name, lat, lon, radius_m: radius } of places) {
      // Leaflet would read a text as markup.
      const label = Object.assign(document.createElement("span"), { textContent: name });
      L.circle([lat, lon], { radius, className: "saved", interactive: false }).bindTooltip(label, { permanent: true, direction: "top" }).addTo(saved);
    }
    if (map.hasLayer(layer)) return;
    if (places.length) map.fitBounds(saved.getBounds(), { maxZoom: STREET_ZOOM, animate: false });
    layer.addTo(map);
  }

  /** Without a position it takes the pin away. */
  function showPin(position, radius, { isSought = false } = {}) {
    if (!position) return [pin, circle].forEach((part) => part.remove());
    const point = [position.lat, position.lon];
    pin.setLatLng(point).addTo(map);
    circle.setLatLng(point).setRadius(radius || 1).addTo(map);
    if (isSought) map.setView(point, STREET_ZOOM, { animate: false });
  }

  return { showPlaces, showPin, remove: () => map.remove() };
}
