import base64
import json
import subprocess
import time
from datetime import datetime
from urllib.parse import parse_qs, urlsplit

from browser import eventually
from phone import NAME, PhoneCase
from playwright.sync_api import expect


class Phone(PhoneCase):
    def status(self):
        return next((row for row in self.objects("status") if row["name"] == "web"), {})

    def turn_alerts_on(self):
        eventually(lambda: self.status().get("state") == "ok")
        self.press("Turn on")
        self.see("gets alerts")

    def test_a_certificate_that_is_only_waved_through_is_named_as_the_cause(self):
        self.opp("config", "set", "web.url", self.origin)
        self.page = self.browser.new_page(ignore_https_errors=True)
        self.page.goto(self.objects("pair")[0]["url"])
        self.see("need a certificate that this device trusts")

    def test_from_nothing_to_a_phone_that_buzzes_and_back(self):
        self.look("phone-nothing")
        self.press("Set the address")
        self.field("The proxy's address").fill(self.origin)
        self.press("Save")
        expect(self.page.get_by_role("dialog")).to_have_count(0)
        self.press("Show the code")
        url = self.scan(self.page.get_by_role("img", name="QR code"))
        self.look("phone-code")
        phone = self.pair(url)
        expect(self.computer.get_by_role("dialog")).to_have_count(0)
        installability = self.phone.new_cdp_session(phone).send("Page.getInstallabilityErrors")
        self.assertEqual(installability["installabilityErrors"], [])
        expect(phone.locator("#tabs a:visible")).to_have_count(5)
        self.turn_alerts_on()
        self.press("Send a test alert")
        self.assertEqual(self.receive()["title"], "Opportunity")
        self.see("It is on its way.")
        self.look("phone-paired")

        self.page = self.computer
        self.press("Remove: Android Chrome")
        self.press("Remove")
        expect(phone.get_by_text("This device is not paired")).to_be_visible()
        self.assertEqual(phone.evaluate("caches.keys()"), [])
        self.assertNotIn("push", self.opp("config", "get", "notifier.to"))
        self.opp("add", "Later on", "anytime; via push")
        eventually(lambda: self.objects("alerts"))
        self.assertTrue(self.push.requests.empty())

    def test_a_push_is_answered_by_its_button_or_on_the_page_that_a_tap_opens(self):
        self.pair()
        self.turn_alerts_on()
        for name, topic in (("Bins", "one"), ("Post", "two")):
            self.opp("add", name, f'{topic}.state is "on"; each until done; note "{"😀" * 1500}"')
        self.publish("one", {"state": "on"})
        notification = self.receive()
        self.assertEqual((notification["title"], notification["buttons"]), ("Bins", ["Done", "Later"]))
        self.see("Answer: Bins")
        self.tap_notification("accept")
        eventually(lambda: [row["opp"] for row in self.objects("log")] == ["Bins"])

        self.publish("two", {"state": "on"})
        self.receive()
        self.tap_notification()
        self.see("Your answer")
        self.press("Skip")
        self.see("Nothing to answer")
        self.assertEqual([alert["answer"] for alert in self.objects("alerts")], ["accept", "next-time"])

    def test_an_expired_subscription_is_shown_and_the_alert_comes_once_it_is_renewed(self):
        self.pair()
        self.turn_alerts_on()
        self.push.statuses["/0"] = 410
        self.opp("add", "Bins", 'door.state is "open"')
        self.publish("door", {"state": "open"})
        self.push.requests.get(timeout=60)
        eventually(lambda: "Android Chrome has expired" in self.status().get("detail", ""))
        self.page.reload()
        self.assertEqual(self.receive()["title"], "Bins")
        eventually(lambda: self.status()["state"] == "ok")

    def test_offline_it_shows_today_and_keeps_what_is_done_and_added(self):
        self.opp("add", "Swim", "anytime; 3 times a day")
        self.opp("add", "Tax", "anytime; by 2020-01-01")
        self.pair()
        self.go("Today")
        self.field("What to be reminded of").fill("call mum tomorrow at 5pm")
        self.page.get_by_role("button", name="Remind me").tap()
        self.see("Added “Call mum”.")

        self.proxy.kill()
        self.proxy.wait()
        self.page.reload()
        self.see("As it was on")
        self.see("The app cannot be reached.")
        tapped_at = time.time()
        self.page.get_by_role("button", name="Done: Swim").first.tap()
        for sentence in ("water the ferns in 3 days at 9", "buy milk"):
            self.field("What to be reminded of").fill(sentence)
            self.press("Remind me")
            expect(self.page.get_by_role("region", name="Waiting to be sent")).to_contain_text(sentence)
        self.page.reload()
        expect(self.page.locator("#tabs a:visible")).to_have_count(5)
        self.look("today-offline")
        kept = self.page.evaluate("JSON.stringify(localStorage)")
        self.assertEqual(self.objects("log"), [])

        # The phone's clock goes on by a minute, and its first answers are lost.
        self.phone.clock.set_fixed_time(time.time() + 60)
        self.start_proxy()
        for _ in range(2):
            self.page.evaluate("kept => Object.assign(localStorage, JSON.parse(kept))", kept)
            self.page.reload()
            self.see("When do you want to be reminded?")
            expect(self.page.get_by_role("region", name="Waiting to be sent").get_by_role("listitem")).to_have_count(1)
        (done,) = self.objects("log")
        self.assertLess(datetime.fromisoformat(done["at"]).timestamp(), tapped_at)
        self.assertEqual([opp["name"] for opp in self.objects("list")], ["Swim", "Tax", "Call mum", "Water the ferns"])
        self.press("Change: buy milk")
        expect(self.field("What to be reminded of")).to_have_value("buy milk")

    def test_owntracks_is_set_up_by_a_code_and_gets_the_places_back(self):
        self.opp("config", "set", "web.url", self.origin)
        self.opp("place", "add", "home", "48,2")
        self.opp("add", "Slippers", "near home")
        self.press("Set up OwnTracks")
        link = urlsplit(self.scan(self.page.get_by_role("img", name="QR code")))
        settings = json.loads(base64.b64decode(parse_qs(link.query)["inline"][0]))

        def post(message, url=settings["url"]):
            options = f'user = "{settings["username"]}:{settings["password"]}"'
            command = ["curl", "-skK-", "--noproxy", "*", "--resolve", f"{NAME}:{self.port}:127.0.0.1", url]
            return subprocess.check_output([*command, "--json", json.dumps(message)], input=options, text=True)

        def regions():
            fix = {"_type": "location", "lat": 48, "lon": 2, "acc": 10, "tst": int(time.time())}
            return [
                (region["desc"], region["lat"])
                for command in json.loads(post(fix))
                for region in command["waypoints"]["waypoints"]
            ]

        self.assertEqual(regions(), [("home", 48)])
        eventually(lambda: self.objects("alerts"))
        self.assertEqual(regions(), [])
        self.opp("place", "add", "gym", "49,2")
        self.assertEqual(regions(), [("home", 48), ("gym", 49)])
        self.opp("place", "rm", "gym")
        self.assertEqual(regions(), [("home", 48), ("gym", -1000)])
        self.assertEqual(post({"_type": "encrypted"}), "[]")
        self.see("its messages are encrypted")
        self.assertIn("not paired", post({}, self.origin + "/api/phone/invite"))
        self.opp("pair", "rm", "owntracks")
        self.assertIn("not paired", post({}))

    def test_ntfy_gets_a_topic_and_a_code(self):
        self.press("Set up ntfy")
        self.field("Server").fill(self.push.origin)
        self.press("Go on")
        url = self.scan(self.page.get_by_role("img", name="QR code"))
        self.press("Close")
        self.press("Send a test by ntfy")
        self.assertEqual(f"{self.push.origin}/{json.loads(self.push.requests.get(timeout=60)[2])['topic']}", url)
