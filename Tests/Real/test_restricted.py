"""The units on a system that gives no capabilities in a user namespace."""
# rigs: rigs/as-ubuntu rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

import shutil
import subprocess

from harness import HOME, SERVICES, Installed, dunst_log, eventually, journal, publish, run, systemctl


class Restricted(Installed):
    def test_the_units_start_with_the_sandbox_that_works(self):
        self.start()
        self.assertEqual(systemctl("is-active", *SERVICES).split(), ["active"] * 6)
        self.assertEqual(systemctl("show", "--value", "-p", "NRestarts", *SERVICES).split(), ["0"] * 6)
        self.assertEqual(systemctl("show", "--value", "-p", "PrivateUsers", *SERVICES).split(), ["no"] * 6)
        for service in SERVICES:
            pid = systemctl("show", "--value", "-p", "MainPID", service)
            self.assertRegex(run("cat", f"/proc/{pid}/status"), r"(?s)NoNewPrivs:\s1.*Seccomp:\s2")
        run("opp", "add", "Door", "door.open is true")
        publish("door", {"open": True})
        eventually("the alert", lambda: journal("Door"))

    def test_a_unit_that_cannot_start_is_given_up_and_named(self):
        folder = HOME / ".config/systemd/user/opportunity-weather.service.d"
        folder.mkdir(parents=True)
        self.addCleanup(shutil.rmtree, folder)
        (folder / "z.conf").write_text("[Service]\nPrivateUsers=yes\nCapabilityBoundingSet=\nRestartSec=10ms\n")
        systemctl("daemon-reload")
        self.start()
        eventually("the notice", lambda: "Opportunity has stopped working" in dunst_log())
        self.assertEqual(systemctl("show", "--value", "-p", "ActiveState", "opportunity-weather"), "failed")
        doctor = subprocess.run(["opp", "doctor", "--json"], capture_output=True, text=True)
        self.assertIn("weather: this system does not allow its sandbox (status 218)", doctor.stdout)
