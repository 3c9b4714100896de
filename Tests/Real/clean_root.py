"""A Debian root with nothing in it but the base system, and the main job as a user does it there."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from harness import Case

CHECKOUT = Path(os.environ["CHECKOUT"])
APT = "apt-get install -y --no-install-recommends"
MAIN_JOB = """
printf 'BEGIN:VCALENDAR\\nEND:VCALENDAR\\n' >work.ics
opp config set weather.provider openweathermap
echo hush | opp config set weather.key
printf '10,{lon}\\n\\nwork.ics\\n' | opp setup
opp add "Go for a run" "dry and temperature above 10 and near home and free for 45min and between 07:00 and sunset"
opp up >log &
for _ in $(seq 600); do grep -q "Go for a run" log && break; sleep 0.1; done
opp doctor
kill $!
wait
"""
BEYOND_THE_CORE = """
opp config set language sv
opp config set http.air.url "$OPP_WEATHER_URL/weather?appid=hush"
opp config set http.air.celsius /main/temp
opp add Mild "http/air.celsius above 10"
opp up >log &
opp web --port 0 --no-open >address &
for _ in $(seq 600); do grep -q Mild log && [[ -s address ]] && break; sleep 0.1; done
curl -sSfL -c cookies "$(<address)" >page
for path in tabs/today/tab.js tabs/mail/tab.js api/today; do
    curl -sSf -b cookies "$(cut -d? -f1 address)$path" >>page
done
kill $(jobs -p)
wait
"""


def base() -> Path:
    folder = CHECKOUT / ".build/debian-root"
    if not folder.exists():
        suite = subprocess.check_output(". /etc/os-release; echo $VERSION_CODENAME", shell=True, text=True).strip()
        draft = folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        subprocess.run(["debootstrap", "--variant=minbase", suite, draft], check=True, stdout=subprocess.DEVNULL)
        draft.rename(folder)
    return folder


class InCleanRoot(Case):
    runs_systemd = False

    def setUp(self) -> None:
        self.root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.root)
        subprocess.run(["cp", "-aT", base(), self.root], check=True)
        for name in ("etc/hosts", "etc/resolv.conf"):
            shutil.copy(Path("/") / name, self.root / name)
        self.toolchain = ""
        self.serve_weather()
        self.shell("useradd -m ana; apt-get update")

    def shell(self, script: str, user: str = "root") -> str:
        """What it mounts and starts ends with it."""
        mounts = 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; '
        if self.runs_systemd:
            # The units' sandbox needs user namespaces, which the kernel refuses inside a mere chroot.
            mounts = f'mount --bind "$0" "$0"; {mounts} mount --rbind /sys "$0/sys"; '
            mounts += 'cd "$0"; pivot_root . mnt; hash -r; umount -l /mnt; '
        if self.toolchain:
            mounts += 'mkdir -p "$0/opt/toolchain"; mount --bind -o ro "$TOOLCHAIN" "$0/opt/toolchain"; '
        home = "/root" if user == "root" else f"/home/{user}"
        environment = {
            "HOME": home,
            "PATH": f"{home}/.local/bin:/usr/local/bin:/usr/sbin:/usr/bin:/opt/toolchain/bin",
            "TOOLCHAIN": self.toolchain,
            "DEBIAN_FRONTEND": "noninteractive",
            "OPP_WEATHER_URL": self.weather_url,
        }
        enter = f'cd "$0"; {mounts} exec chroot --userspec={user}:{user} . bash -ec "cd; $1"'
        command = ["unshare", "--mount", "--pid", "--fork", "sh", "-ec", enter, str(self.root), script]
        result = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout[-3000:] + result.stderr[-3000:])
        return result.stdout

    def do_the_main_job(self) -> None:
        offset = 12 - time.gmtime().tm_hour
        self.shell(f"opp config set timezone Etc/GMT{-offset:+d}; opp config set notifier.to stdout", "ana")
        self.shell(MAIN_JOB.format(lon=offset * 15 - (0.5 if offset > 0 else -0.5)), "ana")
        alert = json.loads(self.shell("opp alerts --json", "ana"))
        self.assertRegex(alert["body"], "^dry, 12 °C, near home, free for the rest of the day, before sunset")

    def use_a_plugin_and_the_app_in_swedish(self) -> None:
        self.shell(f"{APT} curl")
        self.shell(BEYOND_THE_CORE, "ana")
        self.assertIn("Mild", self.shell("opp alerts", "ana"))
        self.assertIn("Avdelningar", self.shell("cat page", "ana"))
        self.assertRegex(self.shell("opp today", "ana"), "LÄGE +NAMN +NÄR")

    def files(self, *folders: str) -> set[str]:
        return set(self.shell(f"find {' '.join(folders)} ! -type d").splitlines())
