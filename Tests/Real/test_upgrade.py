"""These packages, installed over those of the first release while they run."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from clean_root import APT, CHECKOUT, InCleanRoot
from harness import MESSAGE_ID, Case, objects

FIRST_RELEASE = Path(os.environ.get("FIRST_RELEASE", ""))
PACKAGES = ["opportunity", "opportunity-web", "opportunity-sensors"]
STEPS = 40
START = r"""
await() { for _ in $(seq 900); do eval "$1" && return; sleep 0.1; done; echo "timed out: $1" >&2; return 1; }
fired() { opp alerts --json | grep -q "\"$1\""; }
printf 'BEGIN:VCALENDAR\nEND:VCALENDAR\n' >~/work.ics
opp config set units imperial
opp config set weather.url "$OPP_WEATHER_URL"
opp place add home 48.4,-123.3
opp config set location home
opp calendar add work ~/work.ics
opp activity add Report --estimate 3
opp add Door 'door.open is true; note "Shut it"'
opp add Window 'window.open is true'
"""
UNDER_SYSTEMD = rf"""
opp config set notifier.to journal
for step in $(seq {STEPS}); do opp add "Step $step" "meter.n above $step; once; urgent" >/dev/null; done
systemctl --user daemon-reload
systemctl --user enable --now opportunity.target
shown() {{ journalctl --user -o json MESSAGE_ID={MESSAGE_ID} "${{@/#/OPP_NAME=}}"; }}
echo '{{"topic": "door", "data": {{"open": true}}}}' | opp bus publish
await '[[ $(shown Door) ]]'

# One alert has fired and is not shown yet, and others fire all through the upgrade.
systemctl --user stop opportunity-notifier
echo '{{"topic": "window", "data": {{"open": true}}}}' | opp bus publish
await 'fired Window'
opp pomodoro start Report
opp pomodoro status --json >/out/timer-before
opp export >/out/before
for step in $(seq 2 {STEPS + 1}); do
    until echo '{{"topic": "meter", "data": {{"n": '$step'}}}}' | opp bus publish; do sleep 0.1; done
    [[ $step != 5 ]] || {{ sudo {APT} /new/*.deb >/out/apt & }}
    sleep 0.5
done
wait $!
await '[[ $(shown "Step {STEPS}") ]]'
find /proc -mindepth 2 -maxdepth 2 -name exe -lname '*/opportunity/*' -printf '%l\n' >/out/programs || true
opp pomodoro status --json >/out/timer-after
opp export >/out/after
opp remind me to call mum tomorrow at 5pm
opp doctor --json >/out/doctor || true
shown >/out/shown
"""
IN_THE_FOREGROUND = rf"""
opp config set notifier.to stdout
opp up >/out/old-log &
await 'opp status --json | grep evaluator | grep -q ok'
echo '{{"topic": "door", "data": {{"open": true}}}}' | opp bus publish
await 'grep -q Door /out/old-log'
stored() {{ opp export; opp calendar list; opp config get units; opp alerts --json; }}
stored >/out/before
cp -r /usr/libexec/opportunity ~/old
sudo {APT} /new/*.deb >/out/apt
stored >/out/during
opp remind me to call mum tomorrow at 5pm 2>/out/refusal && exit 1
opp doctor --json >/out/doctor && exit 1
echo '{{"topic": "window", "data": {{"open": true}}}}' | opp bus publish
await 'grep -q Window /out/old-log'
stored >/out/last
kill $!
wait

opp up >/out/new-log &
await 'opp status --json | grep notifier | grep -q ok'
stored >/out/after
opp remind me to call mum tomorrow at 5pm
kill $!
wait

opp backup ~/all.backup
sha256sum ~/.local/share/opportunity/opportunity.db >~/sum
for words in "opp list" "opp add Late dry" "evaluator --bus $HOME/bus" "opp restore $HOME/all.backup"; do
    timeout 20 ~/old/$words </dev/null 2>>/out/old-refusals && exit 1
done
sha256sum --check ~/sum
"""


@unittest.skipUnless(os.environ.get("FIRST_RELEASE"), "make test-first-release runs this")
class Upgrade(InCleanRoot):
    runs_systemd = True

    def setUp(self):
        super().setUp()
        for source, programs, name in ((FIRST_RELEASE.parents[1], FIRST_RELEASE, "old"), (CHECKOUT, None, "new")):
            command = [source / "scripts/deb", programs or os.environ["BUILT"], self.root / name, *PACKAGES]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        self.shell(f"{APT} sudo /old/*.deb; install -d -o ana /out")
        self.shell("echo 'ana ALL=NOPASSWD: ALL' >/etc/sudoers.d/ana")

    def out(self, name):
        return (self.root / "out" / name).read_text()

    def pipeline_finding(self):
        return next(row for row in objects(self.out("doctor")) if row["check"] == "pipeline")

    def test_units_are_restarted_and_each_alert_comes_once(self):
        self.shell(f"{APT} systemd dbus-user-session; systemd-machine-id-setup")
        shutil.copy(Path(__file__).parent / "rigs/with-systemd-user", self.root)
        (self.root / "script").write_text(START + UNDER_SYSTEMD)
        self.shell("RIG_UID=$(id -u ana) /with-systemd-user bash -e /script")
        self.assertIn("Opportunity is restarted for ana.", self.out("apt"))
        self.assertNotIn("still running", self.out("apt"))
        self.assertIn("/usr/libexec/opportunity/evaluator\n", self.out("programs"))
        self.assertNotIn("deleted", self.out("programs"))
        self.assertTrue(self.pipeline_finding()["ok"])
        names = ["Door", "Window", *(f"Step {step + 1}" for step in range(STEPS))]
        self.assertEqual(Counter(line["OPP_NAME"] for line in objects(self.out("shown"))), Counter(names))
        # An Opp that has retired is exported as disabled.
        self.assertEqual(self.out("after"), self.out("before").replace("urgent", "urgent; disabled"))
        before, after = (json.loads(self.out(f"timer-{when}")) for when in ("before", "after"))
        for key in ("state", "activity", "since", "until"):
            self.assertEqual(after[key], before[key])

    def test_a_pipeline_in_the_foreground_goes_on_and_its_user_is_told(self):
        self.shell(START + IN_THE_FOREGROUND, "ana")
        self.assertIn("still running for ana", self.out("apt"))
        self.assertEqual(self.out("during"), self.out("before"))
        self.assertEqual(self.out("after"), self.out("last"))
        self.assertIn('stop "opp up" and run it again', self.out("refusal"))
        self.assertIn("Another release", self.pipeline_finding()["detail"])
        printed = (self.out("old-log") + self.out("new-log")).splitlines()
        shown = [json.loads(line)["data"]["opp"] for line in printed if line.startswith("{")]
        self.assertEqual(shown, ["Door", "Window"])
        refusals = self.out("old-refusals").splitlines()
        self.assertEqual(len(refusals), 4)
        for refusal in refusals:
            self.assertIn("newer", refusal)


@unittest.skipUnless(os.environ.get("FIRST_RELEASE"), "make test-first-release runs this")
class PluginDatabases(Case):
    def migrate_and_go_back(self, plugin, database, program, *words):
        home = Path(self.enterContext(tempfile.TemporaryDirectory())) / "home"
        shutil.copytree(CHECKOUT / f"Sources/Plugins/{plugin}/Tests/released/1/stored", home)

        def run_from(folder):
            environment = {"HOME": str(home), "OPP_HOME": str(home)}
            command = [folder / program, *words]
            return subprocess.run(
                command, input="a new password", cwd=home, env=environment, capture_output=True, text=True
            )

        self.assertEqual(run_from(FIRST_RELEASE).returncode, 0)
        self.assertEqual(run_from(Path(os.environ["BUILT"])).returncode, 0)
        migrated = (home / database).read_bytes()
        refusal = run_from(FIRST_RELEASE)
        self.assertEqual(refusal.returncode, 1)
        self.assertIn("newer", refusal.stderr)
        self.assertEqual((home / database).read_bytes(), migrated)

    def test_the_first_release_leaves_a_newer_messages_database_alone(self):
        self.migrate_and_go_back("messages", "messages/messages.db", "opp-sms", "show", "+12025550124")

    def test_the_first_release_leaves_a_newer_server_database_alone(self):
        self.migrate_and_go_back("server", "server.db", "server", "--data", ".", "--reset-password", "ana@example.org")
