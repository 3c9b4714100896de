"""The Mail tab, with a real Dovecot."""

import imaplib
import os
import ssl
from pathlib import Path

from browser import Case
from playwright.sync_api import expect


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
        self.page.evaluate("location.hash = '#/mail/to/bo%40example.test'")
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
        self.press("Write the mail")
        self.field("Subject").fill("Hello")
        self.field("Message").fill("Unasked")
        self.look("mail-writing")
        self.press("Send")
        expect(self.page.get_by_role("heading", name="Opps")).to_be_visible()
        self.assertRegex((Path(os.environ["MAIL_SINK"]) / "1.eml").read_text(), "(?s)To: bo@example.test.*Unasked")
        self.go("Mail")
        self.see("<i>Lunch</i>")
        self.see("At <b>noon?")
        self.press("Reply")
        self.field("Your reply").fill("Gladly")
        self.look("mail")
        self.walk_by_keyboard("mail")
        self.press("Send")
        self.see("Second")
        self.assertIn("Gladly", (Path(os.environ["MAIL_SINK"]) / "2.eml").read_text())
        self.press("Reply")
        self.field("Your reply").fill("Kept")
        self.press("Send")
        self.see("SMTP 550")
        self.page.reload()
        expect(self.field("Your reply")).to_have_value("Kept")
        expect(self.page.get_by_role("button", name="Delete")).to_have_count(0)
        self.press("Cancel")
        self.press("Delete")
        self.see("The inbox is empty.")
        for subject in ("Pushed", "Spared"):
            deliver(f"From: bo@example.test\r\nSubject: {subject}\r\n\r\nSee https://example.test/{'x' * 50}.")
        self.see("Pushed")
        expect(self.page.get_by_role("link", name="example.test/…")).to_be_visible()
        self.see("Waiting: 2")
        # A second click comes just as the next message does.
        self.page.evaluate(
            """new MutationObserver((_, observer) => {
                observer.disconnect();
                document.querySelector("[value=delete]").click();
            }).observe(document.querySelector("[data-slot=content]"), { childList: true })"""
        )
        self.press("Delete")
        self.see("Spared")
        self.press("Undo")
        self.see("Pushed")
        self.see("Waiting: 2")
        self.opp("config", "set", "mail.remind", "on")
        self.press("Remind me")
        self.field("What to be reminded of").fill("tomorrow at 9")
        self.press("Call it “Pushed”")
        self.look("mail-remind")
        self.press("Add")
        self.see("Spared")
        self.assertEqual([opp["name"] for opp in self.objects("list")], ["Pushed"])
