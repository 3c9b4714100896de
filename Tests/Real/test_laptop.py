"""What a laptop brings: GeoClue, NetworkManager, a full disk, a clock and a zone that change, and a CalDAV server."""
# rigs: rigs/with-laptop rigs/with-caldav

import base64
import functools
import glob
import os
import socket
import ssl
import subprocess
import threading
import time
import urllib.request
from datetime import datetime, timedelta, timezone
from pathlib import Path

from harness import PREFIX, Foreground, eventually, objects, publish, retained, run, status


def titles():
    return [alert["title"] for alert in objects(run("opp", "alerts", "--json"))]


class Receiver:
    """Serves NMEA, as a phone that shares its GPS does."""

    def __init__(self):
        self.position = "4825.704,N,12321.936,W"
        self.server = socket.socket(socket.AF_UNIX)
        self.server.bind(os.environ["RIG_NMEA"])
        self.server.listen()
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        while True:
            with self.server.accept()[0] as client:
                try:
                    while True:
                        body = f"GPGGA,{time.strftime('%H%M%S', time.gmtime())},{self.position},1,08,0.9,10,M,0,M,,"
                        client.sendall(f"${body}*{functools.reduce(int.__xor__, body.encode()):02X}\r\n".encode())
                        time.sleep(0.2)
                except OSError:
                    pass


class Laptop(Foreground):
    def test_geoclue_is_a_source_of_fixes(self):
        run("opp", "config", "set", "location", "geoclue")
        run("opp", "add", "Edge", "near 48.4294,-123.3656")
        self.up()
        eventually("the lack of GeoClue", lambda: "not installed" in status("location").get("detail", ""))
        receiver = Receiver()
        self.spawn("/usr/libexec/geoclue")
        eventually("the lack of an agent", lambda: "demos/agent" in status("location").get("detail", ""))
        self.spawn("dbus-run-session", "/usr/libexec/geoclue-2.0/demos/agent")
        eventually("a fix", lambda: status("location")["state"] == "ok")
        self.assertIn("48.4284,-123.3656", run("opp", "place", "add", "home", "--here"))
        run("opp", "add", "Keys", "leaving home")
        receiver.position = "4835.704,N,12321.936,W"
        eventually("the alert", lambda: titles() == ["Keys"])

    def test_nothing_is_fetched_over_a_metered_connection(self):
        run("opp", "config", "set", "wifi-only", "on")
        run("opp", "config", "set", "weather.place", "1,2")
        run("opp", "add", "Walk", "dry and free")
        run("opp", "calendar", "add", "web", self.weather_url + "/a.ics")
        self.up()
        for name in ("weather", "calendar"):
            eventually("no connection", lambda name=name: "no connection" in status(name).get("detail", ""))
        settings = "ipv4.method manual ipv4.addresses 192.0.2.2/24 ipv4.gateway 192.0.2.1 connection.metered yes"
        run("nmcli", *f"connection add type ethernet ifname wire con-name wire {settings}".split())
        self.addCleanup(run, "nmcli", "connection", "delete", "wire")
        run("nmcli", "connection", "up", "wire")
        eventually("a metered connection", lambda: "metered" in status("weather")["detail"])
        tunnel = "ipv4.method manual ipv4.addresses 198.51.100.2/24 ipv4.gateway 198.51.100.1 ipv4.route-metric 1"
        run("nmcli", *f"connection add type tun ifname tunnel con-name tunnel mode tun {tunnel}".split())
        self.addCleanup(run, "nmcli", "connection", "delete", "tunnel")
        run("nmcli", "connection", "up", "tunnel")
        name = "org.freedesktop.NetworkManager"
        manager = [name, "/org/freedesktop/NetworkManager", name]
        eventually("the tunnel", lambda: "tun" in run("busctl", "get-property", *manager, "PrimaryConnectionType"))
        # A sensor that starts now has seen nothing but the tunnel.
        late = self.spawn(str(PREFIX / "libexec/opportunity/sensor-weather"), "--at", "1,2")
        eventually("the link beneath", lambda: "the connection is metered" in late.read_text())
        self.assertEqual(self.requests, [])
        run("nmcli", "device", "modify", "wire", "connection.metered", "no")
        eventually("the weather", lambda: status("weather")["state"] == "ok")
        eventually("the calendar's request", lambda: "/a.ics" in self.requests)

    def test_alerts_go_on_while_the_disk_is_full(self):
        run("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", str(self.home))
        self.addCleanup(run, "umount", "--lazy", str(self.home))
        run("opp", "add", "Door", "door.open is true")
        output = self.up()
        subprocess.run(["dd", "if=/dev/zero", f"of={self.home}/filler", "bs=4096"], capture_output=True)
        publish("door", {"open": True})
        eventually("the alert", lambda: "  Door\n" in output.read_text())
        self.assertIn("the disk is full", status("evaluator")["detail"])
        for words in (["add", "B", "dry"], ["config", "set", "units", "imperial"]):
            refused = subprocess.run(["opp", *words], capture_output=True, text=True)
            self.assertRegex(refused.stderr, "the disk is full|No space left")
        eventually("the warning", lambda: "Opportunity cannot save" in output.read_text())
        (self.home / "filler").unlink()
        eventually("the recovery", lambda: status("evaluator")["state"] == "ok")
        self.assertEqual(titles(), ["Door"])
        self.assertEqual([row["name"] for row in objects(run("opp", "list", "--json"))], ["Door"])

    def test_the_pipeline_starts_on_a_full_disk(self):
        run("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", str(self.home))
        self.addCleanup(run, "umount", "--lazy", str(self.home))
        run("opp", "add", "Door", "door.open is true")
        subprocess.run(["dd", "if=/dev/zero", f"of={self.home}/filler", "bs=4096"], capture_output=True)
        # Readers that come at once each need the file to themselves.
        exports = run("bash", "-c", "for _ in {1..40}; do for _ in 1 2 3 4; do opp export & done; wait; done")
        self.assertEqual(exports.count("Door"), 160)
        output = self.up()
        publish("door", {"open": True})
        eventually("the alert", lambda: "  Door\n" in output.read_text())
        run("opp", "accept", "Door")
        eventually("the warning", lambda: "Opportunity cannot save" in output.read_text())
        (self.home / "filler").unlink()
        eventually("the recovery", lambda: status("evaluator")["state"] == "ok")
        self.assertEqual([alert["answer"] for alert in objects(run("opp", "alerts", "--json"))], ["accept"])

    def test_a_new_time_zone_is_followed(self):
        def move_to(zone):
            run("ln", "-sfn", f"/usr/share/zoneinfo/{zone}", "/etc/localtime")

        self.addCleanup(move_to, "UTC")
        move_to("UTC")
        day = f"{datetime.now(timezone.utc) + timedelta(days=2):%Y%m%d}"
        (self.home / "a.ics").write_text(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:{day}\nEND:VEVENT\nEND:VCALENDAR\n")
        run("opp", "calendar", "add", "a", str(self.home / "a.ics"))
        there = datetime.now(timezone(timedelta(hours=9)))
        run("opp", "add", "There", f"between {there:%H:%M} and {there + timedelta(hours=1):%H:%M}")
        self.up()
        eventually("the calendar", lambda: status("calendar")["state"] == "ok")
        self.assertEqual(titles(), [])
        move_to("Asia/Tokyo")
        eventually("the alert", lambda: titles() == ["There"])
        eventually("the day's start", lambda: retained("calendar/a")["events"][0]["start"].endswith("T15:00:00Z"))

    def test_a_jump_of_the_clock_is_a_gap(self):
        offset = self.home / "offset"
        offset.write_text("+0")
        library = glob.glob("/usr/lib/*/faketime/libfaketime.so.1")[0]
        clock = [f"LD_PRELOAD={library}", f"FAKETIME_TIMESTAMP_FILE={offset}", "FAKETIME_NO_CACHE=1"]
        self.spawn("env", *clock, "FAKETIME_DONT_FAKE_MONOTONIC=1", str(PREFIX / "libexec/opportunity/bus-hub"))
        self.spawn(str(PREFIX / "libexec/opportunity/evaluator"), "--bus", str(self.home / "bus.sock"))
        eventually("the evaluator", lambda: status("evaluator")["state"] == "ok")
        now = datetime.now()
        run("opp", "add", "Pills", f"at {now + timedelta(hours=1):%H:%M}")
        run("opp", "add", "Chance", f"between {now + timedelta(hours=1):%H:%M} and {now + timedelta(hours=2):%H:%M}")
        offset.write_text("+3h")
        [alert] = eventually("the late alert", lambda: status("hub") and objects(run("opp", "alerts", "--json")))
        self.assertEqual((alert["title"], alert["late"]), ("Pills", True))
        offset.write_text("+0")
        run("opp", "add", "After", "door.open is true")
        publish("door", {"open": True})
        after = eventually("an alert", lambda: objects(run("opp", "alerts", "--json"))[1:])
        self.assertLess(after[0]["at"], alert["at"])


class CalDAV(Foreground):
    def send(self, method, path, body=""):
        login = base64.b64encode(f"{os.environ['CALDAV_USER']}:{os.environ['CALDAV_PASSWORD']}".encode()).decode()
        url = f"{os.environ['CALDAV_ROOT']}{os.environ['CALDAV_USER']}/{path}"
        request = urllib.request.Request(url, body.encode(), {"Authorization": f"Basic {login}"}, method=method)
        urllib.request.urlopen(request, context=ssl.create_default_context(cafile=os.environ["CALDAV_CA"])).close()

    def put(self, path, title, days, more=""):
        start = datetime.now(timezone.utc) + timedelta(days=days)
        event = f"UID:{title}\nSUMMARY:{title}\nDTSTART:{start:%Y%m%dT%H%M%SZ}\nDURATION:PT1H\n{more}"
        self.send("PUT", path, f"BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\n{event}END:VEVENT\nEND:VCALENDAR\n")

    def add(self, name, url, password=None):
        secret = password or os.environ["CALDAV_PASSWORD"]
        run("opp", "calendar", "add", name, url, "--user", os.environ["CALDAV_USER"], stdin=secret + "\n")

    def test_calendars_are_discovered_and_read(self):
        self.send("MKCALENDAR", "second/")
        self.put("calendar/a.ics", "Möte <&>", 1)
        self.put("calendar/b.ics", "Long ago", -300)
        self.put("second/c.ics", "Weekly", -68, "RRULE:FREQ=WEEKLY;COUNT=12\n")
        self.add("all", os.environ["CALDAV_ROOT"])
        self.add("one", os.environ["CALDAV_URL"])
        self.add("known", os.environ["CALDAV_ROOT"] + ".well-known/caldav")
        os.environ["SSL_CERT_FILE"] = os.environ["CALDAV_CA"]
        self.addCleanup(os.environ.pop, "SSL_CERT_FILE")
        output = self.up()
        eventually("the calendars", lambda: status("calendar")["state"] == "ok")
        names = ("all", "one", "known")
        events = {name: [event["title"] for event in retained(f"calendar/{name}")["events"]] for name in names}
        both = ["Möte <&>", "Weekly", "Weekly"]
        self.assertEqual(events, {"all": both, "known": both, "one": ["Möte <&>"]})
        self.add("wrong", os.environ["CALDAV_ROOT"], "not-it")
        eventually("the refusal", lambda: "wrong: 127.0.0.1" in status("calendar")["detail"])
        self.assertIn("HTTP 401", status("calendar")["detail"])
        shown = output.read_text() + run("opp", "calendar") + run("opp", "bus", "tail", "--once")
        self.assertNotIn(os.environ["CALDAV_PASSWORD"], shown)
        self.assertFalse(Path(self.home / "config").read_text().count("calendar"))

    def test_an_untrusted_certificate_is_refused(self):
        self.add("all", os.environ["CALDAV_ROOT"])
        self.up()
        eventually("the refusal", lambda: "is not trusted" in status("calendar").get("detail", ""))
