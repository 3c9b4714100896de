"""The Debian packages, in a root that has no Swift toolchain."""

import os
import subprocess

from clean_root import CHECKOUT, InCleanRoot

APT = "apt-get install -y --no-install-recommends"
RESOURCES = "/usr/libexec/opportunity/Opportunity_Resources.resources"


class Packages(InCleanRoot):
    def build(self, revision, *packages):
        command = [CHECKOUT / "scripts/deb", os.environ["BUILT"], self.root / f"dist{revision}", *packages]
        subprocess.run(command, env={**os.environ, "DEB_REVISION": revision}, check=True, stdout=subprocess.DEVNULL)

    def test_the_core_runs_alone_is_upgraded_gains_plugins_and_is_removed(self):
        self.build("1", "opportunity")
        self.shell(f"{APT} /dist1/*.deb")
        self.assertNotRegex(self.shell("dpkg-query -W"), "mosquitto|gmime|gumbo|phonenumber")
        self.shell("opp config set snow.hill 50,-122,1850; opp config set snow.url http://127.0.0.1:9", "ana")
        self.assertIn("Install the package opportunity-sensors.", self.shell("! opp doctor", "ana"))
        self.assertIn("it is in the package opportunity-mail", self.shell("! opp mail 2>&1", "ana"))
        self.assertIn("is running", self.shell("timeout 5 opp up || test $? = 124", "ana"))
        self.shell("opp config unset snow.hill", "ana")
        self.do_the_main_job()
        stored = self.shell("opp export; opp alerts --json; opp calendar list --json", "ana")

        self.build("2")
        self.shell(f"{APT} /dist2/opportunity_* /dist2/opportunity-web_*")
        self.assertEqual(self.shell("opp export; opp alerts --json; opp calendar list --json", "ana"), stored)
        self.assertEqual(self.shell(f"ls {RESOURCES}/web/tabs").split(), "opps places pomodoro settings week".split())
        self.shell(f"{APT} /dist2/*.deb")
        programs = {main.parent.name for main in CHECKOUT.glob("Sources/**/main.swift")}
        installed = self.shell("find /usr/libexec/opportunity -maxdepth 1 -type f -executable -printf '%f\\n'")
        self.assertEqual(programs, set(installed.split()))
        for program in programs:
            self.shell(f"/usr/libexec/opportunity/{program} --help", "ana")
        for source, folder in (("deploy/systemd", "/usr/lib/systemd/user"), ("Sources/Kit/Resources", RESOURCES)):
            wanted = {f"{folder}/{path.relative_to(CHECKOUT / source)}" for path in (CHECKOUT / source).rglob("*.*")}
            missing = {path.split("/")[-1] for path in wanted - self.files(folder)}
            self.assertLessEqual(missing, {"service.conf", "Resources.swift"})

        data = self.files("/home/ana")
        self.shell("apt-get purge -y 'opportunity*'")
        self.assertEqual(self.shell("find /usr /etc -path '*opportunity*' -o -name opp -o -name 'opp.*'"), "")
        self.assertEqual(self.files("/home/ana"), data)
