"""The Events tab."""

import http.server
import re
import threading
import time
from functools import partial

from browser import Case, eventually
from playwright.sync_api import expect


class Events(Case):
    def test_a_feed_is_added_searched_and_an_event_chosen(self):
        start = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(time.time() + 86400))
        event = f"BEGIN:VEVENT\nUID:1\nSUMMARY:<b>Jazz\nLOCATION:Town hall\nDTSTART:{start}\nEND:VEVENT\n"
        (self.home / "town.ics").write_text(f"BEGIN:VCALENDAR\n{event}END:VCALENDAR\n")
        server = http.server.HTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=self.home))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.go("Settings")
        self.page.get_by_text("Advanced").click()
        self.press("+ Calendar of events")
        self.field("A short name").fill("town")
        self.field("Its link").fill(f"http://127.0.0.1:{server.server_port}/town.ics")
        self.press("Add")
        eventually(lambda: '"events"' in self.opp("status", "--json"))
        self.go("Events")
        self.press("Search")
        self.see("Town hall")
        self.press("Remind me: <b>Jazz")
        self.see("going")
        self.go("Week")
        expect(self.page.get_by_role("link", name=re.compile("<b>Jazz")).first).to_be_visible()


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass
