"""The plan on several devices, and its feed on the server."""

import urllib.error
import urllib.request

import test_accounts
from machines import eventually
from test_accounts import sync


def fetch(url):
    try:
        with urllib.request.urlopen(url, timeout=10) as reply:
            return reply.headers.get_content_type(), reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, ""


def pins(machine):
    return [row["from"] for row in machine.objects("week", "--days", "14") if row.get("pinned")]


class Plan(test_accounts.WithServer):
    def test_a_pin_reaches_the_other_devices_and_what_is_learnt_does_not(self):
        self.serve()
        one, two = self.device("one", "signup"), self.device("two")
        one.opp("add", "Tax", "anytime; until done; takes 1h; priority high; prefer on sat; prefer after 12:00")
        one.opp("move", "tax", "tomorrow", "15:00")
        sync(one, two)
        self.assertEqual(two.opp("export"), one.opp("export"))
        self.assertEqual(len(pins(one)), 1)
        self.assertEqual(pins(two), pins(one))
        self.assertEqual((len(one.objects("learned")), two.objects("learned")), (1, []))
        self.assertNotIn("trials", str(self.sql("SELECT value FROM items")))

    def test_the_feed_follows_the_plan_until_it_is_ended(self):
        self.serve()
        one = self.device("one", "signup")
        one.opp("add", "Tax", 'anytime; until done; takes 1h; note "private"')
        one.opp("move", "tax", "tomorrow", "15:00")
        url = one.objects("account", "feed")[0]["url"]
        self.assertEqual(fetch(url), ("text/calendar", one.opp("week", "--ics").replace("\n", "\r\n")))
        self.assertNotIn("private", fetch(url)[1])
        self.assertEqual(one.objects("account", "feed")[0]["url"], url)
        one.opp("add", "Bread", "anytime; until done; takes 1h")
        one.start("account")
        eventually("the new slot", lambda: "SUMMARY:Bread" in fetch(url)[1])
        one.opp("account", "feed", "--off")
        self.assertEqual(fetch(url)[0], 404)
        again = one.objects("account", "feed")[0]["url"]
        self.assertNotEqual(again, url)
        one.opp("account", "logout")
        self.assertEqual(fetch(again)[0], 404)
