"""The Messages tab, with a real ModemManager."""

import json
import os
import re
import time
from pathlib import Path

from browser import Case, eventually
from playwright.sync_api import expect

MODEM = Path(os.environ["RIG_MODEM_DIR"])
SAM = "+12025550123"


class Messages(Case):
    system_bus = os.environ["DBUS_SYSTEM_BUS_ADDRESS"]

    def setUp(self):
        super().setUp()
        (MODEM / "sent").write_text("")
        self.addCleanup((MODEM / "fail").unlink, missing_ok=True)
        self.card = self.home / ".contacts/sam.vcf"
        self.card.parent.mkdir()
        self.card.write_text("BEGIN:VCARD\nFN:Sam Lee\nTEL;TYPE=CELL:(202) 555-0123\nX-KEEP:me\nEND:VCARD\n")
        self.go("Settings", "Messages")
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
        self.press("Send")
        self.see("longer than 10 parts")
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
        self.press("Options for map.png")
        self.attach("Replace", "other.png", "image/png", self.page.screenshot())
        expect(message).to_be_focused()
        self.press("other.png")
        eventually(lambda: self.page.get_by_alt_text("other.png").last.evaluate("image => image.naturalWidth"))
        self.press("OK")
        # The dialog's copy of the picture goes a moment after the dialog has closed.
        expect(self.page.get_by_alt_text("other.png")).to_have_count(1)
        self.page.get_by_alt_text("other.png").click(button="right")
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
        self.receive("+12025550199", "<img src=x> Call 202-555-0188, bo@example.org or example.org/menu. See you.Bye")
        self.receive(SAM, "Second")
        expect(self.page.get_by_text("unread")).to_have_count(2)
        self.look("sms-list")
        self.page.get_by_role("link", name="+12025550199").click()
        self.see("<img src=x> Call")
        links = self.page.locator(".bubble a")
        expect(links).to_have_count(3)
        self.assertEqual(
            [one.get_attribute("href") for one in links.all()],
            ["tel:2025550188", "#/mail/to/bo%40example.org", "https://example.org/menu"],
        )
        links.nth(1).click(button="right")
        self.press("Add to an existing contact")
        self.press("Next")
        expect(self.field("A number or a mail address")).to_have_value("bo@example.org")
        self.look("sms-contact-editor")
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
        self.walk_by_keyboard("thread")
        self.press("Back")
        self.page.get_by_role("link", name="New message").wait_for()
        self.press("Edit")
        self.field("Café; Bo").check()
        self.press("Delete")
        self.press("Delete")
        eventually(lambda: [thread["title"] for thread in self.objects("sms")] == ["Sam Lee"])
        self.page.evaluate("location.hash = '#/sms/message/1'")
        self.see("This message has been deleted.")

    def test_a_long_thread_opens_at_its_end_and_is_found_and_put_off(self):
        for number in range(14):
            self.receive(SAM, f"Line {number} " + "and so on " * 5)
        self.receive("+12025550199", "Ärende")
        expect(self.page.get_by_text("unread")).to_have_count(2)
        self.field("Search").fill("äREN")
        expect(self.page.locator(".thread-link")).to_have_count(1)
        self.field("Search").fill("sam")
        self.page.set_viewport_size({"width": 390, "height": 780})
        self.opp("config", "set", "messages.remind", "on")
        self.go(re.compile("Sam Lee"))
        expect(self.page.locator(".bubble").last).to_be_in_viewport()
        expect(self.page.locator(".bubble").first).not_to_be_in_viewport()
        expect(self.page.get_by_role("button", name="Back")).to_be_in_viewport()
        self.press("Remind me")
        self.field("What to be reminded of").fill("tomorrow at 9")
        self.press("Add")
        expect(self.page.get_by_text("unread")).to_have_count(1)
        self.assertNotIn("Sam", self.opp("export"))
        self.opp("rm", "Answer a message")
        expect(self.page.get_by_text("unread")).to_have_count(2)
        self.go("Contacts")
        self.press("+ New contact")
        self.field("Name").fill("Bo")
        self.field("A number or a mail address").fill("202 555 0199")
        self.press("Save")
        self.see("mobile +12025550199")
        self.look("sms-contacts")
        self.walk_by_keyboard("contacts")
        self.press("Edit: Sam Lee")
        self.field("Name").fill("Sam Leigh")
        self.field("A number or a mail address").fill("")
        self.press("+ Another")
        self.field("A number or a mail address").fill("202 555 0177")
        self.press("Save")
        self.see("Sam Leigh")
        self.assertEqual(
            self.card.read_text(), "BEGIN:VCARD\nX-KEEP:me\nFN:Sam Leigh\nTEL;TYPE=CELL:+12025550177\nEND:VCARD\n"
        )
