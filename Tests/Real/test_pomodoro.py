"""The Pomodoro's alarms on a real desktop."""
# rigs: rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

import io
import wave

from harness import HOME, PREFIX, Installed, dunst_log, eventually, objects, on_screen, press, retained, run, systemctl


class Pomodoro(Installed):
    def test_the_buttons_finish_the_activity_and_start_the_next(self):
        self.start()
        run("opp", "config", "set", "pomodoro.length", "1s")
        for name in ("Write", "Read"):
            run("opp", "activity", "add", name)
        run("opp", "pomodoro", "start")
        eventually("the alarm", lambda: on_screen() and 'Is "Write" finished?' in dunst_log())
        press("Finished")
        eventually("the archive", lambda: "Write" in run("opp", "activity", "list", "--list", "done"))
        eventually("the alarm to go", lambda: on_screen() == 0)

        run("opp", "config", "set", "language", "sv")
        run("opp", "pomodoro", "start")
        eventually("the alarm in Swedish", lambda: on_screen() and 'Är "Read" klar?' in dunst_log())
        run("opp", "config", "set", "pomodoro.length", "25min")
        press("Starta nästa")
        eventually("the next", lambda: retained("pomodoro")["state"] == "focusing")
        [timer] = objects(run("opp", "pomodoro", "status", "--json"))
        self.assertEqual((timer["activity"], timer["executed"]), ("Read", 1))

    def test_the_alarm_plays_a_sound(self):
        player = HOME / "players/aplay"
        player.parent.mkdir(exist_ok=True)
        player.write_text(f'#!/bin/sh\ncp "$1" {HOME}/draft && mv {HOME}/draft {HOME}/played\n')
        player.chmod(0o700)
        alert = '{"topic":"alert","data":{"id":"x","kind":"pomodoro-done","title":"Done","sound":true}}'
        notifier = str(PREFIX / "libexec/opportunity/notifier")
        run("env", f"PATH={player.parent}:/usr/bin", notifier, "--to", "desktop", stdin=alert)
        eventually("the sound", (HOME / "played").exists)
        with wave.open(io.BytesIO((HOME / "played").read_bytes())) as sound:
            self.assertEqual(sound.getnframes() / sound.getframerate(), 1.5)

    def test_the_example_holds_back_notifications_while_focusing(self):
        self.start()
        self.spawn(str(PREFIX / "examples/do-not-disturb"))
        run("opp", "pomodoro", "start", "Write")
        eventually("the pause", lambda: run("dunstctl", "is-paused").strip() == "true")
        systemctl("restart", "opportunity-evaluator")
        run("opp", "pomodoro", "abort")
        eventually("its end", lambda: run("dunstctl", "is-paused").strip() == "false")
