"""Messages through the real KDE Connect. It broadcasts, so this runs only inside a rig with a network of its own."""

import json
import os
import random
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from machines import Case, Machine, eventually

PHONE = Path(os.environ["RIG_PHONE_DIR"])
assert [name for _, name in socket.if_nameindex()] == ["lo"]
serials = count(100)


def happen(event):
    (PHONE / "next").write_text(json.dumps(event))
    (PHONE / "next").rename(PHONE / f"incoming/{time.time_ns()}")
    eventually("the phone", lambda: not list((PHONE / "incoming").iterdir()))


def requests(number):
    packets = [json.loads(line) for line in (PHONE / "packets").read_text().splitlines()]
    bodies = [packet["body"] for packet in packets if packet["type"] == "kdeconnect.sms.request"]
    return [body for body in bodies if {"address": number} in body["addresses"]]


class Phone(Case):
    def setUp(self):
        super().setUp()
        self.sam, self.bo = (f"+12025550{next(serials)}" for _ in range(2))
        self.pc = Machine(self, "pc", messages_country="US", messages_contacts=str(self.folder))

    def connect(self):
        self.pc.opp("config", "set", "messages.via", "kdeconnect")
        self.pc.running["messages"] = self.pc.start("messages")
        self.pc.await_status("messages", "ok")

    def thread(self, who=None):
        return [
            json.loads(line) for line in self.pc.attempt("sms", "show", who or self.sam, "--json").stdout.splitlines()
        ]

    def texts(self):
        return [message["text"] for message in self.thread()]

    def announced(self):
        """There is no desktop here, so what is news stays to be announced."""
        sql = "SELECT text FROM messages WHERE NOT is_announced AND sender = ? ORDER BY phone_ms"
        with closing(sqlite3.connect(self.pc.home / "messages/messages.db")) as database:
            return [text for (text,) in database.execute(sql, [self.sam])]

    def test_it_is_not_called_until_it_is_chosen(self):
        with (self.folder / "calls").open("w") as log:
            command = ["busctl", "--user", "monitor", "--json=short"]
            monitor = subprocess.Popen(["stdbuf", "-oL", *command], stdout=log, stderr=subprocess.DEVNULL)
        self.addCleanup(monitor.wait)
        self.addCleanup(monitor.terminate)
        self.pc.opp("config", "set", "messages", "on")
        self.pc.environment["DBUS_SYSTEM_BUS_ADDRESS"] = os.environ["DBUS_SESSION_BUS_ADDRESS"]
        self.pc.start("messages")
        self.pc.await_status("messages", "failing", "ModemManager")
        self.assertNotIn("deviceNames", (self.folder / "calls").read_text())
        self.pc.opp("config", "set", "messages.via", "kdeconnect")
        eventually("the call", lambda: "deviceNames" in (self.folder / "calls").read_text())

    def test_history_is_no_news_and_all_that_came_meanwhile_is_found(self):
        old = [f"old {number}" for number in range(40)]
        for text in old:
            happen({"from": self.sam, "text": text})
        self.connect()
        eventually("the history", lambda: sorted(self.texts()) == sorted(old))
        self.assertEqual((self.texts(), self.announced()), (old, []))
        time.sleep(1)
        self.pc.running["messages"].kill()
        for text in ("one", "two"):
            happen({"from": self.sam, "text": text})
        self.pc.restart("messages")
        eventually("both", lambda: self.announced() == ["one", "two"])
        self.pc.opp("sms", "delete", self.sam, "--yes")
        self.pc.restart("messages")
        happen({"from": self.sam, "text": "three"})
        eventually("the last", lambda: "three" in self.texts())
        self.assertEqual(self.texts(), ["three"])

    def test_a_text_a_picture_and_a_group_are_sent_once_the_phone_echoes_them(self):
        self.connect()
        (self.folder / "map.png").write_bytes(b"PNG")
        self.assertEqual(self.pc.opp("sms", "send", self.sam, "Hej ☕"), "sent\n")
        self.pc.opp("sms", "send", f"{self.sam},{self.bo}", "Look", str(self.folder / "map.png"))
        eventually("the echo", lambda: [one["state"] for one in self.thread(f"{self.sam},{self.bo}")] == ["sent"])
        text, picture = requests(self.sam)
        self.assertEqual((text["messageBody"], self.texts()), ("Hej ☕", ["Hej ☕"]))
        self.assertEqual((len(picture["addresses"]), picture["attachments"][0]["base64EncodedFile"]), (2, "UE5H"))

    def test_a_message_that_the_phone_does_not_echo_is_in_doubt_and_is_not_sent_again(self):
        self.connect()
        happen({"from": self.sam, "text": "first"})
        eventually("it", self.texts)
        call = ["org.kde.kdeconnect", os.environ["RIG_PHONE"], "org.kde.kdeconnect.device.conversations"]
        answer = subprocess.check_output(["busctl", "--user", "--json=short", "call", *call, "activeConversations"])
        (latest,) = [one["data"] for one in json.loads(answer)["data"][0] if one["data"][2] == [[self.sam]]]
        # The daemon drops a message whose id it knows, so this one takes the id that the echo will have.
        message = {"_id": latest[7] + 1, "event": 1, "body": "same millisecond", "date": latest[3], "type": 1}
        message |= {"read": 0, "addresses": [{"address": self.sam}], "thread_id": latest[6]}
        happen({"type": "sms.messages", "body": {"version": 2, "messages": [message]}})
        eventually("the second", lambda: "same millisecond" in self.texts())
        self.assertEqual(self.pc.opp("sms", "send", self.sam, "Unheard"), "sending\n")
        (doubt,) = eventually("the doubt", lambda: [one for one in self.thread() if one["state"] == "failed"])
        self.assertIn("it may have gone", doubt["problem"])
        self.assertEqual(len(requests(self.sam)), 1)

    def test_a_groups_picture_comes_to_the_groups_thread(self):
        self.connect()
        file = {"part_id": 7, "mime_type": "image/jpg", "encoded_thumbnail": "UE5H\n", "unique_identifier": "PART_7"}
        message = {"_id": 9000, "event": 3, "body": "Look", "date": int(time.time() * 1000), "type": 1, "read": 0}
        message |= {"addresses": [{"address": self.bo}, {"address": self.sam}], "thread_id": 900, "attachments": [file]}
        happen({"type": "sms.messages", "body": {"version": 2, "messages": [message]}})
        (got,) = eventually("it", lambda: self.thread(f"{self.sam},{self.bo}"))
        self.assertEqual((got["from"], got["attachments"][0]["name"]), (self.bo, "PART_7.jpg"))
        eventually("the whole file to be asked for", lambda: "request_attachment" in (PHONE / "packets").read_text())

    def test_kills_lose_nothing_and_send_nothing_twice(self):
        self.connect()
        chance, texts = random.Random(3), [str(number) for number in range(16)]
        for text in texts:
            happen({"from": self.bo, "text": text})
            self.pc.running["messages"].kill()
            self.pc.running["messages"].wait()
            self.pc.opp("sms", "send", self.sam, text)
            self.pc.restart("messages")
            time.sleep(chance.uniform(0, 0.15))
        eventually("all", lambda: sorted(one["text"] for one in self.thread(self.bo)) == sorted(texts))

        def is_settled():
            gone = sorted(request["messageBody"] for request in requests(self.sam))
            states = {one["text"]: one["state"] for one in self.thread()}
            is_true = gone == sorted(text for text, state in states.items() if state == "sent")
            return is_true and set(states.values()) <= {"sent", "failed"}

        eventually("each to be sent once, or to be told of", is_settled)
        self.assertEqual(sorted(self.texts()), sorted(texts))
