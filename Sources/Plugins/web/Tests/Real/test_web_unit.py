"""The app under a real systemd."""
# rigs: rigs/with-systemd-user rigs/with-desktop rigs/with-gpsd

import re

from harness import (
    HOME,
    PREFIX,
    Installed,
    eventually,
    run,
    status,
)


class WebUnit(Installed):
    def test_the_launcher_starts_the_web_app_by_its_socket_and_the_pipeline_with_it(self):
        launcher = (PREFIX / "share/applications/opportunity.desktop").read_text()
        address = run("sh", "-c", re.search("Exec=(.*)", launcher)[1] + " --no-open").strip()
        curl = ["curl", "-sSf", "-b", str(HOME / "jar"), "-c", str(HOME / "jar")]
        self.assertIn("<title>Opportunity</title>", run(*curl, "-L", address))
        setting = '{"key":"weather.key","value":"hush"}'
        self.assertEqual(run(*curl, "--json", setting, address.split("?")[0] + "api/setting"), "{}")
        self.assertIn("hush", (HOME / ".config/opportunity/secrets").read_text())
        if (PREFIX / "libexec/opportunity/opp-sms").exists():
            contact = '{"action":"save-contact","name":"Sam","addresses":["sam@example.org"]}'
            self.assertEqual(run(*curl, "--json", contact, address.split("?")[0] + "api/plugin/sms"), "{}")
            self.assertEqual(len(list(HOME.glob(".contacts/*.vcf"))), 1)
        eventually("the pipeline", lambda: status("evaluator")["state"] == "ok")
        self.assertNotIn(address.split("=")[1], run("journalctl", "--user", "--all"))

    def test_with_an_address_the_app_is_ready_for_a_phone_though_nobody_has_opened_it(self):
        listening = ["systemctl", "--user", "show", "--value", "-p", "ActiveState", "opportunity-web.socket"]
        run("systemctl", "--user", "start", "opportunity.target")
        eventually("the pipeline", lambda: status("evaluator")["state"] == "ok")
        self.assertEqual(run(*listening).strip(), "inactive")
        run("opp", "config", "set", "web.url", "https://opp.example")
        eventually("the channel", lambda: "opp.example" in run("opp", "status"))
        eventually("the socket", lambda: run(*listening).strip() == "active")
