import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from browser import Case, eventually
from playwright.sync_api import expect

PICTURE = (Path(__file__).parents[2] / "app/icon-192.png").read_bytes()


class Places(Case):
    first_page = "places"

    def test_no_tile_is_fetched_until_the_user_agrees_and_then_a_pin_sets_a_place(self):
        referers = []

        class Tiles(BaseHTTPRequestHandler):
            def do_GET(self):
                referers.append(self.headers["Referer"])
                self.send_response(200)
                self.end_headers()
                self.wfile.write(PICTURE)

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Tiles)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.opp("config", "set", "web.tiles", f"http://127.0.0.1:{server.server_port}/{{z}}/{{x}}/{{y}}.png")
        self.opp("place", "add", "<b>gym</b>", "48,2")
        self.see(f"come from 127.0.0.1:{server.server_port}")
        self.assertEqual(referers, [])
        self.press("Show the map")
        # A label that is drawn again fades out beside the new one. A list waits until there is only one.
        expect(self.page.locator(".leaflet-tooltip")).to_have_text(["<b>gym</b>"])
        eventually(lambda: referers)
        self.assertEqual(set(referers), {self.address.split("?")[0]})
        self.page.get_by_role("application", name="Map").click(position={"x": 100, "y": 250})
        self.field("Radius in metres").fill("250")
        self.look("map")
        self.press("Add")
        self.see("Saved.")
        home = self.objects("place", "list")[-1]
        self.assertEqual((home["name"], home["radius_m"]), ("home", 250))
        self.assertTrue(47.99 < home["lat"] < 48 and 1.98 < home["lon"] < 2, home)

    def test_the_browser_gives_the_position_and_an_address_gets_no_terminal_advice(self):
        self.field("A town, coordinates").fill("12 High Street, Lund")
        self.press("Add")
        expect(self.page.get_by_role("alert")).to_have_text(
            '"12 High Street, Lund" was not found. Give only its town, and then move the pin on the map.'
        )
        self.page.context.grant_permissions(["geolocation"])
        self.page.context.set_geolocation({"latitude": 55.7, "longitude": 13.2})
        self.press("Use where I am")
        expect(self.field("A town, coordinates")).to_have_value("55.7, 13.2")
        self.press("Add")
        self.press("Remove: home")
        self.press("Undo")
        eventually(lambda: self.objects("place", "list"))
