"""The phone's channel against ntfy."""

import json

from machines import Case, Machine, eventually, fetch, free_port

CORE = ("evaluator", "notifier")


class Phone(Case):
    def setUp(self):
        super().setUp()
        self.port = free_port()
        self.server = self.ntfy(self.port)
        self.home = Machine(self, "home", *CORE)
        [self.phone] = self.home.objects("phone", f"http://127.0.0.1:{self.port}")
        self.home.await_status("notifier", "ok", "ntfy")

    def events(self, kind="message"):
        lines = fetch(f"{self.phone['server']}/{self.phone['topic']}/json?poll=1").splitlines()
        return [event for event in map(json.loads, lines) if event["event"] == kind]

    def fire(self, name, options=""):
        self.home.opp("add", name, f"door.open is true{options}")
        self.home.publish("door", {"open": True})
        [message] = eventually("the push", lambda: [one for one in self.events() if one["title"] == name])
        return {action["label"]: action for action in message["actions"]}

    def answers(self):
        return {alert["title"]: alert.get("answer") for alert in self.home.objects("alerts", "--all")}

    def test_buttons_answer_their_own_alert_once(self):
        self.home.opp("phone", "--test")
        seen, other, last = self.fire("Tvätt\\n ☔"), self.fire("B"), self.fire("C")
        url, signature = seen["Snooze"]["url"], seen["Snooze"]["body"].split()[1]
        self.home.running["notifier"].kill()
        for body in (f"accept {signature}", "accept x", "{}", seen["Snooze"]["body"], seen["Accept"]["body"]):
            fetch(url, body)
        self.home.restart("notifier")
        fetch(url, last["Accept"]["body"])
        eventually("the answer", lambda: self.answers()["C"])
        self.assertEqual(self.answers(), {"Tvätt\\n ☔": "snooze", "B": None, "C": "accept"})
        self.home.restart("notifier")
        fetch(url, other["Accept"]["body"])
        eventually("the answer", lambda: self.answers()["B"])
        self.assertEqual(self.answers()["Tvätt\\n ☔"], "snooze")
        self.assertEqual(len(self.events()), 4)

    def test_an_answer_elsewhere_clears_the_phone(self):
        self.fire("A")
        self.home.opp("accept", "A")
        eventually("the deletion", lambda: self.events("message_delete"))

    def test_a_failing_channel_delays_no_other_and_is_tried_again(self):
        self.server.kill()
        self.server.wait()
        self.home.opp("add", "A", "door.open is true")
        self.home.publish("door", {"open": True})
        eventually("the alert", self.home.shown)
        self.home.await_status("notifier", "failing", "cannot connect")
        self.ntfy(self.port)
        self.home.await_status("notifier", "ok")
        self.assertEqual(([one["title"] for one in self.events()], len(self.home.shown())), (["A"], 1))
