"""The source, cloned into a root that has only the toolchain. Each test compiles it all, so they are run on request."""

import os
import subprocess
from pathlib import Path

from clean_root import APT, CHECKOUT, InCleanRoot

# What the toolchain itself needs on Debian 12, and make.
PREREQUISITES = "make git binutils gcc libc6-dev libstdc++-12-dev libcurl4 libxml2 sudo"
PREREQUISITES += " libsqlite3-0 libncurses6 libedit2 libpython3.11 libuuid1"


class Fresh(InCleanRoot):
    def setUp(self):
        super().setUp()
        self.shell(f"{APT} {PREREQUISITES}; rm -r /var/lib/apt/lists/*")
        self.shell("echo 'ana ALL=NOPASSWD: ALL' >/etc/sudoers.d/ana")
        subprocess.run(["git", "clone", "-q", "--bare", "--no-local", CHECKOUT, self.root / "origin.git"], check=True)
        self.shell("chown -R ana /origin.git")
        self.shell("git clone file:///origin.git opportunity", "ana")
        self.toolchain = os.environ["TOOLCHAIN"]

    def test_make_run_then_install_and_uninstall(self):
        self.assertIn("That was the real hub", self.shell("make -C opportunity run", "ana"))
        self.shell("make -C opportunity install", "ana")
        toolchain, self.toolchain = self.toolchain, ""
        self.do_the_main_job()
        self.use_a_plugin_and_the_app_in_swedish()
        self.toolchain = toolchain
        self.shell("make -C opportunity install", "ana")
        self.assertIn("Go for a run", self.shell("opp alerts", "ana"))
        self.shell("make -C opportunity uninstall", "ana")
        self.assertEqual({Path(path).parts[5] for path in self.files("/home/ana/.local")}, {"opportunity"})

    def test_make_test(self):
        self.assertRegex(self.shell("make -C opportunity test", "ana"), r"Test run with \d+ tests .* passed")

    def test_the_core_builds_and_runs_with_the_plugins_deleted(self):
        self.shell("rm -r opportunity/Sources/Plugins; make -C opportunity PLUGINS=no install", "ana")
        self.assertNotRegex(self.shell("dpkg-query -W"), "mosquitto|gmime|gumbo|phonenumber")
        self.toolchain = ""
        self.do_the_main_job()
