"""The ways of GNOME and mako, at a stand-in for their notification servers."""
# rigs: dbus-run-session

import os
import sys
from pathlib import Path

from harness import PREFIX, Foreground, eventually, objects, publish, run

SERVER = ["org.freedesktop.Notifications", "/org/freedesktop/Notifications"]


def answers():
    return {alert["title"]: alert.get("answer") for alert in objects(run("opp", "alerts", "--json"))}


def click(note):
    run("busctl", "--user", "call", *SERVER, "test.Desktop", "Click", "u", str(note["number"]))


class Desktops(Foreground):
    def desktop(self, name, *opps):
        os.environ["OPP_NOTIFIER_TO"] = "desktop"
        eventually("the last server to go", lambda: SERVER[0] not in run("busctl", "--user", "list", "--acquired"))
        self.log = self.spawn(sys.executable, str(Path(__file__).parent / "rigs/notification_server.py"), name)
        eventually("the server", lambda: SERVER[0] in run("busctl", "--user", "list", "--acquired"))
        for opp in opps:
            run("opp", "add", opp, 'door.open is true; note "Keys"')
        self.up()
        publish("door", {"open": True})

    def notes(self, count):
        return eventually("the notifications", lambda: len(seen := objects(self.log.read_text())) >= count and seen)

    def test_on_gnome_a_click_snoozes_and_one_that_was_pushed_out_comes_back(self):
        self.desktop("gnome-shell", "A", "B", "C", "D")
        last = self.notes(4)[-1]
        self.assertTrue((PREFIX / f"share/applications/{last['hints']['desktop-entry']}.desktop").exists())
        self.assertTrue(last["body"].startswith("Keys · "))
        click(last)
        eventually("the snooze", lambda: answers()["D"] == "snooze")
        self.assertEqual([note["title"] for note in self.notes(5)], ["A", "B", "C", "D", "A"])

    def test_on_mako_a_click_accepts_and_says_so(self):
        self.desktop("mako", "A")
        [note] = self.notes(1)
        self.assertTrue(note["body"].endswith("\nClick: Accept"))
        click(note)
        eventually("the answer", lambda: answers()["A"] == "accept")

    def test_aplay_plays_the_chime_in_place_of_a_file_that_is_no_wav(self):
        player = self.home / "aplay"
        player.write_text(f'#!/bin/sh\necho "$1" >{self.home}/played\n')
        player.chmod(0o700)
        os.environ["PATH"] = f"{self.home}:{os.environ['PATH']}"
        sound = self.home / "bell.ogg"
        sound.touch()
        run("opp", "config", "set", "pomodoro.sound", str(sound))
        self.desktop("gnome-shell")
        publish("alert", {"id": "x", "kind": "break-over", "title": "Break over", "sound": True})
        played = self.home / "played"
        eventually("the chime", lambda: played.exists() and played.read_text().endswith("/chime.wav\n"))

    def test_an_alarm_is_played_here_though_the_server_has_sound(self):
        player = self.home / "pw-play"
        player.write_text(f"#!/bin/sh\ntouch {self.home}/played\n")
        player.chmod(0o700)
        os.environ["PATH"] = f"{self.home}:{os.environ['PATH']}"
        self.desktop("gnome-shell")
        publish("alert", {"id": "x", "kind": "break-over", "title": "Break over", "sound": True})
        eventually("the sound", (self.home / "played").exists)
        self.assertTrue(self.notes(1)[0]["hints"]["suppress-sound"])
