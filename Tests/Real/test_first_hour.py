"""What a newcomer meets: the set-up, the doctor, the manuals, the shells' completion, and taking it all away."""
# rigs: rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

import os
import subprocess
from pathlib import Path

from harness import HOME, PREFIX, Case, Installed, dunst_log, eventually, objects, run, systemctl


def faults(**environment):
    result = subprocess.run(
        ["opp", "doctor", "--json"], env={**os.environ, **environment}, capture_output=True, text=True
    )
    found = {row["check"]: f"{row['detail']} {row['fix']}" for row in objects(result.stdout) if not row["ok"]}
    assert result.returncode == bool(found), result
    return found


class FirstHour(Installed):
    def set_up(self):
        run("opp", "config", "set", "weather.provider", "openweathermap")
        run("opp", "config", "set", "weather.key", "hush")
        (HOME / "work.ics").write_text("BEGIN:VCALENDAR\nEND:VCALENDAR\n")
        return run("opp", "setup", stdin=f"48.4,-123.3\n\n{HOME}/work.ics\nimperial\n4\n")

    def test_setup_starts_the_units_and_the_doctor_follows_them(self):
        self.assertIn("enable --now opportunity.target", faults()["pipeline"])
        output = self.set_up()
        self.assertIn("A test alert has been delivered.", output)
        self.assertNotIn("mended", output)
        eventually("the notification", lambda: "This is how you will be told." in dunst_log())
        self.assertEqual(systemctl("is-enabled", "opportunity.target"), "enabled")
        self.assertEqual(faults(), {})

        systemctl("stop", "opportunity-calendar")
        self.assertIn('"systemctl --user restart opportunity-calendar"', faults()["pipeline"])
        systemctl("restart", "opportunity-calendar")
        systemctl("disable", "opportunity.target")
        self.assertIn("will not start at your next login", faults()["pipeline"])
        self.assertIn("dbus-user-session", faults(DBUS_SESSION_BUS_ADDRESS="unix:path=/nonexistent")["alerts"])

    def test_uninstall_stops_it_and_leaves_only_the_data(self):
        def install(*words):
            environment = {**os.environ, "PREFIX": f"{HOME}/.local"}
            subprocess.run(
                [PREFIX / "source/scripts/install", *words], env=environment, check=True, capture_output=True
            )

        install(PREFIX / "libexec/opportunity", "opportunity")
        self.assertIn("A test alert has been delivered.", self.set_up())
        install("--remove")
        self.addCleanup(systemctl, "daemon-reload")
        self.assertEqual(systemctl("list-units", "--no-legend", "--state=active", "opportunity*"), "")
        left = {str(path.relative_to(HOME)) for path in HOME.glob(".*/**/*opp*") if "/opportunity/" not in str(path)}
        self.assertEqual(left, {".config/opportunity", ".local/share/opportunity"})
        self.assertIn("Bins out", run("opp", "export"))
        self.setUp()


class Shells(Case):
    def test_the_manuals_are_sound_and_have_every_command(self):
        pages = list(PREFIX.glob("share/man/man1/*"))
        self.assertEqual(len(pages), len([p for p in PREFIX.glob("libexec/opportunity/*") if "." not in p.name]))
        for page in pages:
            result = subprocess.run(["man", "--warnings", "-l", page], capture_output=True, text=True)
            self.assertEqual((result.returncode, result.stderr), (0, ""), page)
        text = run("man", "-l", str(PREFIX / "share/man/man1/opp.1"))
        for words in ("opp pomodoro interrupt", "--estimate N", "near any supermarket"):
            self.assertIn(words, text)

    def test_each_shell_completes_and_keeps_a_name_as_text(self):
        home = Path(run("mktemp", "-d").strip())
        name = "Go $(touch hit) & it's: `on`"
        run("env", f"OPP_HOME={home}", "opp", "add", name, "dry")
        share = PREFIX / "share"
        shells = {
            "bash --norc": f". {share}/bash-completion/completions/opp",
            "zsh -f": f"fpath+={share}/zsh/site-functions; autoload compinit; compinit -u -D",
            "fish -N": f"source {share}/fish/vendor_completions.d/opp.fish",
        }
        for shell, load in shells.items():
            tmux = ["tmux", "-S", str(home / shell.split()[0])]
            run(*tmux, "new", "-d", "-c", str(home), "-e", f"OPP_HOME={home}", f"exec {shell}")
            self.addCleanup(run, *tmux, "kill-server")
            (out := home / "out").unlink(missing_ok=True)
            run(*tmux, "send", load, "Enter", "opp sho", "Tab", " --js", "Tab", " G", "Tab", " >out", "Enter")
            eventually(shell, lambda out=out: out.exists() and out.read_text())
            self.assertEqual(objects(out.read_text())[0]["name"], name, shell)
        self.assertFalse((home / "hit").exists())
