"""The Account tab, with a real server."""

import socket
import subprocess
import unittest

from browser import PROGRAMS, Case, eventually
from playwright.sync_api import expect


@unittest.skipUnless((PROGRAMS / "server").exists(), "the plugin of the server is not there")
class Account(Case):
    def test_work_offline_then_sign_up_and_share_with_a_friend(self):
        self.press("Work offline")
        expect(self.page.get_by_role("heading", name="Welcome")).to_have_count(0)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            address = f"127.0.0.1:{probe.getsockname()[1]}"
        server = subprocess.Popen(
            [PROGRAMS / "server", "--listen", address, "--data", self.home / "server"], stdout=subprocess.PIPE
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        server.stdout.readline()
        self.opp("add", "Run", "dry")
        self.go("Settings", "Account")
        for label, value in (
            ("Server", f"http://{address}"),
            ("Mail address", "ana@example.org"),
            ("Password", "correct horse"),
        ):
            self.field(label).fill(value)
        self.press("Sign in")
        self.see("the address or the password is wrong")
        self.press("Make an account")
        self.see("All is sent.")
        self.press("+ Invite a friend")
        self.field("What you call them").fill("sam")
        self.press("Invite")
        code = self.page.locator(".invitation").inner_text()
        self.press("Done")
        mine, self.environment = (self.environment, {**self.environment, "OPP_HOME": str(self.home / "sam")})
        self.opp(
            "account", "signup", "--server", f"http://{address}", "--email", "sam@example.org", stdin="correct horse"
        )
        self.opp("friend", "accept", code, "ana")
        self.press("What sam sees")
        self.page.get_by_role("checkbox", name="Run").check()
        self.press("Save")
        self.see('They see: "Run"')
        eventually(lambda: self.objects("friend")[0]["presence"].get("opps"))
        self.environment = mine
        self.look("account")
        self.page.goto(f"http://{address}/")
        self.see("Reminders that wait for the right moment")
        self.look("site")
