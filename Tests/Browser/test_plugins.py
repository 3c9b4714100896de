"""The tabs of the account, mail and messages, with a real server, Dovecot and ModemManager."""

import imaplib
import json
import os
import re
import socket
import ssl
import subprocess
import time
from pathlib import Path

from browser import PROGRAMS, Case, eventually
from playwright.sync_api import expect

MODEM, SAM = Path(os.environ["RIG_MODEM_DIR"]), "+12025550123"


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
        self.go("Account")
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


class Mail(Case):
    def test_set_up_reply_and_delete(self):
        user, password, authority = (os.environ[f"MAIL_{name}"] for name in ("USER", "PASSWORD", "CA"))
        for key, value in (("ca", authority), ("autoconfig", "http://127.0.0.1:9"), ("dns", "127.0.0.1:9")):
            self.opp("config", "set", f"mail.{key}", value)

        def deliver(text):
            with imaplib.IMAP4_SSL(
                "127.0.0.1", os.environ["IMAPS_PORT"], ssl_context=ssl.create_default_context(cafile=authority)
            ) as client:
                client.login(user, password)
                client.append("INBOX", None, None, text.encode())

        deliver(
            "From: Bo <bo@example.test>\r\nSubject: <i>Lunch</i>\r\n"
            "Content-Type: text/html\r\n\r\n<img src=/x>At &lt;b&gt;noon?"
        )
        deliver("From: reject@example.test\r\nSubject: Second\r\n\r\nHello")
        self.go("Mail")
        self.field("Mail address").fill(user)
        self.press("Next")
        self.field("Incoming server").fill(f"imaps://127.0.0.1:{os.environ['IMAPS_PORT']}")
        self.field("Outgoing server").fill(f"smtps://127.0.0.1:{os.environ['SMTPS_PORT']}")
        self.field("Password").fill("wrong")
        self.press("Sign in")
        self.see("refuses the password")
        self.look("mail-setup")
        self.field("Password").fill(password)
        self.press("Sign in")
        self.see("<i>Lunch</i>")
        self.see("At <b>noon?")
        self.press("Reply")
        self.field("Your reply").fill("Gladly")
        self.look("mail")
        self.press("Send")
        self.see("Second")
        self.assertIn("Gladly", (Path(os.environ["MAIL_SINK"]) / "1.eml").read_text())
        self.press("Reply")
        self.field("Your reply").fill("Kept")
        self.press("Send")
        self.see("SMTP 550")
        self.page.reload()
        expect(self.field("Your reply")).to_have_value("Kept")
        self.press("Delete")
        self.see("The inbox is empty.")
        deliver("From: bo@example.test\r\nSubject: Pushed\r\n\r\nHello")
        self.see("Pushed")


class Messages(Case):
    system_bus = os.environ["DBUS_SYSTEM_BUS_ADDRESS"]

    def setUp(self):
        super().setUp()
        (MODEM / "sent").write_text("")
        self.addCleanup((MODEM / "fail").unlink, missing_ok=True)
        self.card = self.home / ".contacts/sam.vcf"
        self.card.parent.mkdir()
        self.card.write_text("BEGIN:VCARD\nFN:Sam Lee\nTEL;TYPE=CELL:(202) 555-0123\nX-KEEP:me\nEND:VCARD\n")
        self.go("Messages")
        self.press("Use this machine's modem")
        eventually(lambda: '"messages","state":"ok"' in self.opp("status", "--json"))

    def receive(self, number, text):
        (MODEM / "next").write_text(json.dumps({"from": number, "text": text}))
        (MODEM / "next").rename(MODEM / f"incoming/{time.time_ns()}")

    def attach(self, label, name, kind, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(label)
        chooser.value.set_files({"name": name, "mimeType": kind, "buffer": content})

    def test_compose_to_several_keep_a_draft_fail_and_resend(self):
        self.go("+ New message")
        to, message = (self.page.get_by_label("To", exact=True), self.page.get_by_label("Message", exact=True))
        to.fill("le")
        expect(self.page.locator("mark")).to_have_text("Le")
        self.look("sms-suggest")
        self.page.locator(".suggestions button").click()
        to.press_sequentially("202-555-0123;2025550124;")
        self.see("3 recipients")
        message.fill("a" * 1531)
        self.see("greatest length")
        expect(self.page.get_by_role("button", name="Send", exact=True)).to_be_disabled()
        message.fill("word " * 33)
        self.see("141/2")
        self.attach("Attach", "big.mp4", "video/mp4", bytes(1_200_000))
        self.see("too large")
        self.press("OK")
        self.attach("Attach", "map.png", "image/png", self.page.screenshot())
        self.see("This is now a multimedia message.")
        self.look("sms-compose")
        self.press("Back")
        self.press("Save as a draft")
        self.see("attachment")
        self.go(re.compile("Sam Lee"))
        self.press("map.png")
        self.attach("Replace", "other.png", "image/png", self.page.screenshot())
        self.press("other.png")
        self.press("View")
        eventually(lambda: self.page.get_by_alt_text("other.png").evaluate("image => image.naturalWidth"))
        self.press("OK")
        self.press("other.png")
        self.press("Remove")
        self.see("141/2")
        (MODEM / "fail").touch()
        self.press("Send")
        self.press("not sent")
        (MODEM / "fail").unlink()
        self.press("Send it again")
        self.see("· sent")
        self.assertEqual(len((MODEM / "sent").read_text().split()), 4)
        self.press("Sam Lee, +12025550124")
        self.see("2 recipients")

    def test_links_contacts_and_deleting(self):
        self.receive("+12025550199", "<img src=x> Call 202-555-0188, bo@example.org or example.org/menu.")
        self.receive(SAM, "Second")
        expect(self.page.get_by_text("unread")).to_have_count(2)
        self.look("sms-list")
        self.page.get_by_role("link", name="+12025550199").click()
        self.see("<img src=x> Call")
        links = self.page.locator(".bubble a")
        expect(links).to_have_count(3)
        self.assertEqual(
            [one.get_attribute("href") for one in links.all()],
            ["tel:2025550188", "mailto:bo@example.org", "https://example.org/menu"],
        )
        links.nth(1).click(button="right")
        self.press("Add to an existing contact")
        self.press("Save")
        eventually(lambda: "X-KEEP:me\nEMAIL:bo@example.org\nEND" in self.card.read_text())
        self.press("+12025550199")
        self.press("Create a new contact")
        self.field("Name").fill("Café; Bo")
        self.press("Save")
        expect(self.page.get_by_role("heading", name="Café; Bo")).to_be_visible()
        self.page.get_by_label("Message", exact=True).fill("See you")
        self.press("Send")
        self.see("· sent")
        self.look("sms-thread")
        self.press("Back")
        self.page.get_by_role("link", name="New message").wait_for()
        self.press("Edit")
        self.field("Café; Bo").check()
        self.press("Delete")
        self.press("Delete")
        eventually(lambda: [thread["title"] for thread in self.objects("sms")] == ["Sam Lee"])
        self.page.evaluate("location.hash = '#/sms/message/1'")
        self.see("This message has been deleted.")
