"""The README's own commands, from the packages in a clean root with a desktop, and with no account or key."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from clean_root import APT, CHECKOUT, InCleanRoot
from harness import objects
from open_meteo import OpenMeteo

DESKTOP = "systemd dbus-user-session dunst xvfb xauth fonts-dejavu-core"
TODO = "(A) Return the library books due:2099-01-31\nOil the gate +garden\n"
SET_UP = r"""
await() { for _ in $(seq 1500); do eval "$1" && return; sleep 0.1; done; echo "timed out: $1" >&2; return 1; }
cd
cp /todo.txt .
systemctl --user import-environment OPP_WEATHER_URL
printf 'Leeds\n\n\n\n\n\n' | opp setup >/out/setup
"""
AWAIT_ALERT = """
await 'grep -q "summary: .Stretch" "$RIG_DUNST_LOG"'
"""
# It speaks to the app as a proxy does. The socket's unit is active only if the port is its own.
PAIR = """
opp list --all --json >/out/opps
opp today --json >/out/today
opp config set web.url https://opp.example
await 'systemctl --user is-active -q opportunity-web.socket'
link=$(opp pair --json | sed -n 's|.*https://opp.example\\([^"]*\\).*|\\1|p')
ask() { curl -sS -H 'Host: opp.example' "http://127.0.0.1:8677$1" "${@:2}"; }
cookie=$(ask "$link" -i | sed -n 's/^set-cookie: \\([^;]*\\).*/\\1/ip')
ask /api/today -f -b "$cookie" >/out/paired
ask /api/today >/out/stranger
opp doctor --json >/out/doctor || true
cp "$RIG_DUNST_LOG" /out/shown
"""


class Readme(InCleanRoot):
    runs_systemd = True
    weather_service = OpenMeteo

    def out(self, name):
        return (self.root / "out" / name).read_text()

    def test_a_newcomer_says_three_sentences_imports_is_alerted_answers_and_pairs(self):
        packages = [CHECKOUT / "scripts/deb", os.environ["BUILT"], self.root / "dist", "opportunity", "opportunity-web"]
        subprocess.run(packages, check=True, stdout=subprocess.DEVNULL)
        self.shell(f"{APT} {DESKTOP} curl /dist/*.deb; systemd-machine-id-setup; install -d -o ana /out")
        for rig in ("with-systemd-user", "with-desktop"):
            shutil.copy(Path(__file__).parent / "rigs" / rig, self.root)
        (self.root / "todo.txt").write_text(TODO)
        use = re.search(r"## Use it\n\n```sh\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.DOTALL)[1]
        before, done, after = use.partition("opp done")
        noon = f"opp config set timezone Etc/GMT{time.gmtime().tm_hour - 12:+d}"
        (self.root / "script").write_text(noon + SET_UP + before + AWAIT_ALERT + done + after + PAIR)
        self.shell("RIG_UID=$(id -u ana) RIG_KEEP_BUS=1 /with-systemd-user /with-desktop bash -e /script")

        self.assertIn("A test alert has been delivered.", self.out("setup"))
        self.assertNotIn("mended", self.out("setup"))
        self.assertEqual(self.out("shown").count("summary: 'Stretch"), 1)
        names = {opp["name"] for opp in objects(self.out("opps"))}
        self.assertEqual(names, {"Stretch", "Run", "Pay the tax", "Return the library books", "Oil the gate"})
        states = {row["opp"]: row["state"] for row in objects(self.out("today"))}
        self.assertEqual(states["Stretch"], "done")
        self.assertIn("Oil the gate", json.dumps(json.loads(self.out("paired"))))
        self.assertIn("This device is not paired.", self.out("stranger"))
        self.assertEqual([row for row in objects(self.out("doctor")) if not row["ok"]], [])
