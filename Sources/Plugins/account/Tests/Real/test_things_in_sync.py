"""Things to do on several devices, and between friends."""

import os
import unittest
from pathlib import Path

import test_accounts
from machines import Machine, eventually
from test_accounts import sync


def states(machine):
    return {row["opp"]: row["state"] for row in machine.objects("today")}


class Things(test_accounts.WithServer):
    def test_done_on_one_device_is_done_on_all_and_counts_once(self):
        self.serve()
        one, two = self.device("one", "signup"), self.device("two")
        one.opp(
            "import", "-", stdin="Run: anytime; 3 times a week\nTax: anytime; until done\nOil: anytime; until done\n"
        )
        sync(one, two)
        one.opp("done", "run")
        two.opp("done", "run")
        two.opp("done", "tax")
        one.opp("postpone", "oil", "3d")
        self.assertEqual(sync(one, two, one)["conflicts"], [])
        three = self.device("three")
        sync(three)
        for machine in (one, two, three):
            self.assertEqual(states(machine), {"Run": "done", "Tax": "done"})
            self.assertEqual(sorted(row["opp"] for row in machine.objects("log")), ["Run", "Tax"])
        one.opp("undo", "tax")
        sync(one, two)
        self.assertEqual(states(two), {"Run": "done", "Tax": "anytime"})
        self.assertEqual([row["opp"] for row in two.objects("log")], ["Run"])
        self.assertEqual([(row["sent"], row["received"]) for row in (sync(one), sync(two))], [(0, 0), (0, 0)])

    def test_what_was_done_before_two_devices_met_is_kept(self):
        self.serve()
        one, two = Machine(self, "one"), Machine(self, "two")
        for machine, day in ((one, "9d ago"), (two, "20d ago")):
            machine.opp("add", "Run", "anytime; 3 times a week")
            machine.opp("done", "Run", "--on", day)
        sync(self.sign(one, "signup"), self.sign(two, "login"), one)
        self.assertEqual([len(machine.objects("log", "Run")) for machine in (one, two)], [2, 2])

    def test_an_answer_on_one_device_takes_the_alert_off_the_other(self):
        self.serve()
        one = self.device("one", "signup", "evaluator", "notifier", "account")
        two = self.device("two", "login", "evaluator", "notifier", "account")
        one.opp("add", "Door", "door.open is true; until done; urgent")
        eventually("the Opp", lambda: two.objects("list"))
        for machine in (one, two):
            machine.publish("door", {"open": True})
            eventually("the alert", machine.shown)
        one.opp("accept", "Door")
        eventually("the answer", lambda: states(two) == {"Door": "done"})
        self.assertNotIn("open_alert", two.objects("show", "Door")[0])

    def test_a_friend_can_do_what_is_shared_and_nothing_else(self):
        self.serve()
        ana, sam = (self.device(name, "signup", "evaluator", "account", user=name) for name in ("ana", "sam"))
        sam.opp("friend", "accept", ana.objects("friend", "invite", "sam")[0]["code"], "ana")
        ana.opp("add", "Buy milk", "anytime; until done")
        ana.opp("add", "Private", "anytime; until done")
        ana.opp("friend", "share", "sam", "--opp", "Buy milk")
        eventually("the share", lambda: sam.objects("friend")[0]["presence"].get("opps"))
        self.assertIn("shares no Opp of that name", sam.attempt("friend", "done", "ana", "Private").stderr)
        sam.opp("friend", "done", "ana", "milk")
        eventually("the favour", lambda: states(ana) == {"Buy milk": "done", "Private": "anytime"})
        self.assertEqual([(row["opp"], row["by"]) for row in ana.objects("log")], [("Buy milk", "sam")])
        eventually("the receipt", lambda: self.sql("SELECT * FROM favours") == [])
        eventually("the friend to see it", lambda: sam.objects("friend")[0]["presence"]["opps"][0].get("done"))


class OldMachine(Machine):
    programs = Path(os.environ.get("FIRST_RELEASE", ""))


@unittest.skipUnless(os.environ.get("FIRST_RELEASE"), "make test-first-release runs this")
class FirstRelease(test_accounts.WithServer):
    def test_an_old_device_stays_silent_and_neither_loses_anything(self):
        self.serve()
        new = self.device("new", "signup")
        old = self.sign(OldMachine(self, "old", "evaluator", "notifier"), "login")
        door = "door.open is true"
        for name in ("Plain", "Habit", "Later", "Gone"):
            old.opp("add", name, door)
        sync(old, new)
        new.opp("edit", "Habit", f"{door}; 3 times a week; list Sport")
        new.opp("edit", "Later", f"{door} and on workdays")
        new.opp("edit", "Gone", f"{door}; until done")
        new.opp("add", "Limited", f"{door}; repeat every 1h up to 2 times")
        new.opp("done", "Habit")
        new.opp("done", "Gone")
        sync(new, old)
        old.publish("door", {"open": True})
        eventually("the alert", old.shown)
        self.assertEqual([alert["title"] for alert in old.objects("alerts")], ["Plain"])

        old.opp("edit", "Habit", "--name", "Run")
        old.opp("edit", "Limited", "door.open is false")
        old.opp("rm", "Gone")
        self.assertEqual(sync(old, new, old, new)["conflicts"], [])
        self.assertEqual(
            new.opp("export").splitlines(),
            [
                f"Plain: {door}",
                f'Run: {door}; 3 times a week; list "Sport"',
                f"Later: {door} and on workdays",
                "Limited: door.open is false; repeat every 1h up to 2 times",
            ],
        )
        self.assertEqual({row["when"] for row in old.objects("list")}, {door, "on 1970-01-01"})
        other = self.device("other")
        sync(other)
        self.assertEqual(other.opp("export"), new.opp("export"))
        self.assertEqual(sorted(row["opp"] for row in other.objects("log")), ["Gone", "Run"])
