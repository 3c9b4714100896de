"""The Debian packages, in a root that has no Swift toolchain."""

import json
import os
import subprocess

from clean_root import APT, CHECKOUT, InCleanRoot

RESOURCES = "/usr/libexec/opportunity/Opportunity_Resources.resources"
PLUGINS = CHECKOUT / "Sources/Plugins"
MANIFESTS = [json.loads(path.read_text()) for path in PLUGINS.glob("*/plugin.json")]


class Packages(InCleanRoot):
    def build(self, revision, *packages):
        command = [CHECKOUT / "scripts/deb", os.environ["BUILT"], self.root / f"dist{revision}", *packages]
        subprocess.run(command, env={**os.environ, "DEB_REVISION": revision}, check=True, stdout=subprocess.DEVNULL)

    def test_the_core_runs_alone_is_upgraded_gains_plugins_and_is_removed(self):
        self.build("1", "opportunity")
        self.shell(f"{APT} /dist1/*.deb")
        self.assertNotRegex(self.shell("dpkg-query -W"), "mosquitto|gmime|gumbo|phonenumber")
        for plugin in MANIFESTS:
            for command in plugin["commands"]:
                refusal = self.shell(f"! opp {command['name']} 2>&1", "ana")
                self.assertIn(f"it is in the package {plugin['package']}", refusal)
            for setting in plugin["settings"]:
                if setting.get("activates") and setting["type"] == "url":
                    self.shell(f"opp config set {setting['key']} http://127.0.0.1:9", "ana")
                    self.assertIn(f"Install the package {plugin['package']}.", self.shell("! opp doctor", "ana"))
                    self.assertIn("is running", self.shell("timeout 5 opp up || test $? = 124", "ana"))
                    self.shell(f"opp config unset {setting['key']}", "ana")
        self.do_the_main_job()
        stored = self.shell("opp export; opp alerts --json; opp calendar list --json", "ana")

        self.build("2")
        self.shell(f"{APT}  /dist2/opportunity_*")
        self.assertEqual(self.shell("opp export; opp alerts --json; opp calendar list --json", "ana"), stored)
        self.assertEqual(self.shell(f"find {RESOURCES} -name app -o -name site"), "")
        self.shell(f"{APT} /dist2/*.deb")
        programs = {main.parent.name for main in CHECKOUT.glob("Sources/**/main.swift")}
        installed = self.shell("find /usr/libexec/opportunity -maxdepth 1 -type f -executable -printf '%f\\n'")
        self.assertEqual(programs, set(installed.split()))
        for program in programs:
            self.shell(f"/usr/libexec/opportunity/{program} --help", "ana")
        units = [*CHECKOUT.glob("deploy/systemd/opportunity*"), *PLUGINS.glob("*/deploy/opportunity-*")]
        folder = "/usr/lib/systemd/user"
        self.assertLessEqual({f"{folder}/{unit.name}" for unit in units}, self.files(folder))
        patterns = ("*/plugin.json", "*/locale/*", "*/app/**/*.*", "*/site/**/*.*")
        own = [path.relative_to(PLUGINS) for pattern in patterns for path in PLUGINS.glob(pattern)]
        wanted = {f"{RESOURCES}/locale/sv.po", *(f"{RESOURCES}/Plugins/{path}" for path in own)}
        wanted |= {f"{RESOURCES}/Plugins/{site.parent.name}/site/opportunity.tar.gz" for site in PLUGINS.glob("*/site")}
        self.assertEqual(wanted, self.files(RESOURCES))
        self.use_a_plugin_and_the_app_in_swedish()

        data = self.files("/home/ana")
        self.shell("apt-get purge -y 'opportunity*'")
        self.assertEqual(self.shell("find /usr /etc -path '*opportunity*' -o -name opp -o -name 'opp.*'"), "")
        self.assertEqual(self.files("/home/ana"), data)
