"""The main job, with every part real."""
# rigs: rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

import os
import re
import shutil
from datetime import datetime, timedelta, timezone

from harness import (
    HOME,
    PREFIX,
    SERVICES,
    Installed,
    dunst_log,
    eventually,
    journal,
    objects,
    on_screen,
    press,
    publish,
    receiver,
    run,
    status,
    systemctl,
)
from machines import fetch, free_port, is_listening


class Pipeline(Installed):
    def test_the_run_opp_fires_is_snoozed_and_returns(self):
        self.start()
        now = datetime.now(timezone.utc)
        # A zone in which it is about noon at the longitude where it is noon, so that the sun is up.
        offset = 12 - now.hour
        lon = offset * 15 - (0.5 if offset > 0 else -0.5)
        calendar = HOME / "work.ics"
        start = datetime.fromtimestamp(now.timestamp() + 7200, timezone.utc)
        calendar.write_text(
            f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:1\nDTSTART:{start:%Y%m%dT%H%M%SZ}\nDURATION:PT1H\n"
            "END:VEVENT\nEND:VCALENDAR\n"
        )
        settings = {"timezone": f"Etc/GMT{-offset:+d}", "weather.provider": "openweathermap", "location": "gpsd"}
        for key, value in {**settings, "snooze": "2s"}.items():
            run("opp", "config", "set", key, value)
        run("opp", "config", "set", "weather.key", stdin="hush\n")
        run("opp", "calendar", "add", "work", str(calendar))
        run("opp", "place", "add", "home", f"10,{lon}")
        receiver(f"3d 10.01 {lon}")
        when = "dry and temperature above 10 and near home and free for 45min and between 07:00 and sunset"
        run("opp", "add", "Go for a run", when)
        eventually("a fix away from home", lambda: "m from home" in run("opp", "show", "Go for a run"))
        self.assertEqual(run("opp", "alerts", "--json"), "")

        receiver(f"3d 10 {lon}")
        [entry] = eventually("the journal entry", lambda: journal("Go for a run"))
        [alert] = objects(run("opp", "alerts", "--json"))
        self.assertEqual((entry["OPP_KIND"], entry["OPP_ALERT_ID"]), ("opp", alert["id"]))
        self.assertIn(f"dry, 12 °C, near home, free until 14:{now:%M}, before sunset", entry["MESSAGE"])
        self.assertIn("OpenWeather", entry["MESSAGE"])

        eventually("the notification", on_screen)
        press("Snooze")
        eventually("its return", lambda: len(journal("Go for a run")) == 2 and on_screen() == 1)
        press("Accept")
        eventually("the answer", lambda: "accept" in [a.get("answer") for a in objects(run("opp", "alerts", "--json"))])
        self.assertEqual([a["answer"] for a in objects(run("opp", "alerts", "--json"))], ["snooze", "accept"])
        eventually("the notification to go", lambda: on_screen() == 0)
        self.assertNotIn("hush", run("journalctl", "--user", "--all"))

    def test_the_units_start_idle_and_come_back(self):
        self.start()
        self.assertEqual(systemctl("is-active", *SERVICES).split(), ["active"] * 6)
        self.assertEqual([status(name)["state"] for name in ("weather", "calendar", "location")], ["idle"] * 3)
        self.assertEqual(systemctl("show", "--value", "-p", "NRestarts", *SERVICES).split(), ["0"] * 6)

        run("opp", "add", "Door", "door.open is true")
        systemctl("kill", "-s", "KILL", *SERVICES)
        eventually("the restarts", lambda: systemctl("show", "--value", "-p", "NRestarts", *SERVICES).count("1") == 6)
        publish("door", {"open": True})
        eventually("the alert", lambda: journal("Door"))


    def test_a_users_plugin_starts_when_it_is_set_up_and_is_a_channel(self):
        self.start()
        folder = HOME / ".config/opportunity/plugins/disk"
        shutil.copytree(PREFIX / "examples/plugins/disk", folder)
        unit = ("show", "--value", "-p", "ActiveState", "opportunity-plugin@disk")
        self.assertEqual(systemctl(*unit), "inactive")
        # The channel writes where the notifier's own sandbox could not.
        run("opp", "config", "set", "disk.diary", str(HOME / "diary"))
        run("opp", "config", "set", "disk.path", "/")
        run("opp", "add", "Room", "disk.used_pct below 101; via diary")
        eventually("the diary", lambda: (HOME / "diary").exists() and "Room" in (HOME / "diary").read_text())
        self.assertEqual((systemctl(*unit), status("disk")["state"]), ("active", "ok"))
        self.assertTrue((HOME / ".local/share/opportunity/plugin-data/disk/last").exists())

    def test_a_plugin_starts_at_the_one_change_that_sets_it_up(self):
        self.start()
        for units in ("imperial", "metric"):
            eventually("the plugins' starts", lambda: not systemctl("list-jobs", "--no-legend"))
            run("opp", "config", "set", "units", units)
        eventually("the plugins' starts", lambda: not systemctl("list-jobs", "--no-legend"))
        run("opp", "config", "set", "places.url", self.weather_url)
        eventually("the plugin", lambda: status("places").get("state") == "idle")

    def test_a_sensor_is_swapped_for_a_mock(self):
        self.start()
        run("opp", "add", "Rain", "raining")
        run("opp", "mock", "weather", "precipitation=rain", "--for", "1s")
        eventually("the alert", lambda: journal("Rain"))
        eventually("the real sensor's status", lambda: status("weather")["state"] == "idle")

    def test_the_hardening_takes_effect(self):
        self.start()
        for service in SERVICES:
            pid = systemctl("show", "--value", "-p", "MainPID", service)
            self.assertRegex(run("cat", f"/proc/{pid}/status"), r"(?s)CapBnd:\s0+\n.*NoNewPrivs:\s1.*Seccomp:\s2")
            self.assertRegex(run("findmnt", "-N", pid, "-no", "OPTIONS", "/"), "^ro")
            run("systemd-analyze", "--user", "verify", "--recursive-errors=no", f"{service}.service")
        for service in SERVICES[:2]:
            pid = systemctl("show", "--value", "-p", "MainPID", service)
            self.assertNotEqual(os.readlink(f"/proc/{pid}/ns/net"), os.readlink("/proc/self/ns/net"))

    def test_the_template_runs_a_confined_third_party_sensor(self):
        sensors = HOME / ".config/opportunity/sensors"
        sensors.mkdir()
        (sensors / "probe").write_text(
            '#!/bin/sh\ntouch /run/user/$(id -u)/x && may=true\necho "{\\"topic\\":\\"probe\\",'
            '\\"data\\":{\\"may_write\\":${may:-false}}}"\n'
        )
        (sensors / "probe").chmod(0o700)
        self.start()
        run("opp", "add", "Confined", "probe.may_write is false")
        systemctl("start", "opportunity-sensor@probe")
        eventually("the alert", lambda: journal("Confined"))
        self.assertEqual(status("probe")["state"], "ok")

    def test_a_silent_receiver_is_no_fresh_fix(self):
        run("opp", "config", "set", "location", "gpsd")
        run("opp", "config", "set", "location.timeout", "2s")
        receiver("3d 10 10")
        run("opp", "add", "Edge", "near 10.001,10")
        self.start()
        eventually("a fix", lambda: status("location")["state"] == "ok")
        receiver("silent")
        before = eventually("the silence", lambda: (row := status("location"))["state"] == "failing" and row)
        receiver("nofix")
        eventually("the lack of a fix", lambda: "with no fix" in status("location")["detail"])
        self.assertEqual(status("location")["reading_at"], before["reading_at"])

    def test_an_answer_on_the_phone_clears_the_screen_and_a_command_is_not_confined(self):
        port = free_port()
        self.spawn("ntfy", "serve", "--config=/dev/null", f"--listen-http=127.0.0.1:{port}")
        eventually("ntfy", lambda: is_listening(port))
        [phone] = objects(run("opp", "phone", f"http://127.0.0.1:{port}", "--json"))
        run("opp", "config", "set", "notifier.command", 'tee "~/got $USER"')
        self.start()
        run("opp", "add", "Both", "door.open is true; via desktop, ntfy, command")
        publish("door", {"open": True})
        [push] = eventually("the push", lambda: objects(fetch(f"{phone['server']}/{phone['topic']}/json?poll=1")))
        eventually("the notification and the command", lambda: on_screen() and (HOME / "got $USER").exists())
        eventually("the alert in its file", lambda: '"title":"Both"' in (HOME / "got $USER").read_text())
        fetch(push["actions"][0]["url"], push["actions"][0]["body"])
        eventually("the notification to go", lambda: on_screen() == 0)

    def test_an_opp_can_choose_the_desktop_though_it_is_not_a_usual_way(self):
        run("opp", "config", "set", "notifier.to", "journal")
        self.start()
        run("opp", "add", "Door", "door.open is true; via desktop")
        publish("door", {"open": True})
        eventually("the notification", on_screen)

    def test_names_stay_text_and_an_answer_elsewhere_clears_the_screen(self):
        self.start()
        name = "<b>散歩</b> & tea"
        run("opp", "add", name, 'door.open is true; note "<i>1 & 2</i>"')
        publish("door", {"open": True})
        eventually("the notification", lambda: on_screen() and journal(name))
        self.assertIn(f"summary: '{name}'", dunst_log())
        self.assertIn("&lt;i&gt;1 &amp; 2&lt;/i&gt;", dunst_log())
        self.assertIn("Middle-click: Accept", dunst_log())
        run("opp", "accept", name)
        eventually("the notification to go", lambda: on_screen() == 0)

    def test_a_deadline_is_told_and_its_done_button_finishes_the_task(self):
        self.start()
        soon = datetime.now(timezone.utc) + timedelta(minutes=30)
        run("opp", "config", "set", "timezone", "UTC")
        run("opp", "config", "set", "briefing", "off")
        run("opp", "add", "Pay the tax", f"anytime; by {soon:%Y-%m-%d %H:%M}")
        eventually("the notification", on_screen)
        press("Done")
        eventually("the completion", lambda: objects(run("opp", "log", "--json")))
        self.assertEqual(objects(run("opp", "list", "--json")), [])
        eventually("the notification to go", lambda: on_screen() == 0)

    def test_a_passed_chance_leaves_the_screen_and_a_moment_stays(self):
        self.start()
        run("opp", "add", "Chance", "door.open is true")
        run("opp", "add", "Moment", "door.open is true and arriving at 1,1")
        publish("location", {"lat": 2, "lon": 2})
        publish("door", {"open": True})
        publish("location", {"lat": 1, "lon": 1})
        eventually("both notifications", lambda: on_screen() == 2)
        systemctl("stop", "opportunity-notifier")
        publish("door", {"open": False})
        systemctl("start", "opportunity-notifier")
        eventually("one to go", lambda: on_screen() == 1)
        run("opp", "dismiss", "Moment")
        eventually("the other to go", lambda: on_screen() == 0)

    def test_the_buttons_work_after_the_notifier_has_restarted(self):
        self.start()
        run("opp", "add", "Again", "door.open is true")
        publish("door", {"open": True})
        eventually("the notification", on_screen)
        systemctl("restart", "opportunity-notifier")
        eventually("its renewal", lambda: dunst_log().count("summary: 'Again'") == 2)
        self.assertEqual(on_screen(), 1)
        press("Accept")
        eventually("the answer", lambda: objects(run("opp", "alerts", "--json"))[0].get("answer") == "accept")

    def test_a_desktop_that_starts_late_gets_what_still_holds(self):
        bus = f"unix:path={os.environ['XDG_RUNTIME_DIR']}/late-bus"
        config = HOME / "late.conf"
        config.write_text(
            f'<busconfig><listen>{bus}</listen><policy context="default"><allow own="*"/>'
            '<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>'
        )
        self.spawn("dbus-daemon", "--nofork", f"--config-file={config}")
        eventually("the bus", lambda: os.path.exists(bus.split("=")[1]))
        on_it = ["env", f"DBUS_SESSION_BUS_ADDRESS={bus}"]
        systemctl("start", "opportunity-evaluator")
        socket = f"{os.environ['XDG_RUNTIME_DIR']}/opportunity/bus.sock"
        self.spawn(*on_it, str(PREFIX / "libexec/opportunity/notifier"), "--bus", socket)
        for name in ("Passed", "Holds"):
            run("opp", "add", name, f"{name}.is is true")
            publish(name, {"is": True})
            eventually("the journal entry", lambda name=name: journal(name))
        publish("Passed", {"is": False})
        eventually("the chance to pass", lambda: objects(run("opp", "list", "--json"))[0]["value"] is False)
        log = self.spawn(*on_it, "stdbuf", "-oL", "dunst", "-print")
        eventually("the notification", lambda: "summary: 'Holds'" in log.read_text())
        self.assertNotIn("Passed", log.read_text())
        self.assertEqual(len(journal("Holds")), 1)

    def test_a_feed_keeps_its_copy_under_the_hardening(self):
        (HOME / "a.ics").write_text("BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        log = self.spawn("python3", "-um", "http.server", "-b", "127.0.0.1", "-d", str(HOME), "0")
        port = eventually("the server", lambda: re.search(r"port (\d+)", log.read_text()))[1]
        run("opp", "calendar", "add", "web", f"http://127.0.0.1:{port}/a.ics")
        self.start()
        eventually("the calendar", lambda: status("calendar").get("detail") == "web: 0 events")
        systemctl("restart", "opportunity-calendar")
        eventually("a conditional request", lambda: '" 304 ' in log.read_text())

    def test_with_no_desktop_it_still_journals(self):
        alert = '{"topic":"alert","data":{"id":"x","kind":"opp","opp":"Headless","title":"Headless"}}'
        notifier = str(PREFIX / "libexec/opportunity/notifier")
        run("env", f"DBUS_SESSION_BUS_ADDRESS=unix:path={HOME}/none", notifier, "--to", "journal,desktop", stdin=alert)
        eventually("the journal entry", lambda: journal("Headless"))
