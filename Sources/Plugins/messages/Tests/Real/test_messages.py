"""SMS against ModemManager on a simulated modem, and MMS against mmsd-tng and a stand-in for it."""
# rigs: env -u RIG_KEEP_BUS rigs/with-desktop rigs/with-modem

import json
import os
import random
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

from machines import Case, Machine, eventually

MODEM, SAM, BO = Path(os.environ["RIG_MODEM_DIR"]), "+12025550123", "+12025550124"
GSM = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞ\x1bÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
GSM += "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà"


def run(*words):
    return subprocess.run(words, text=True, capture_output=True, check=True).stdout


def arrive(**sms):
    (MODEM / "next").write_text(json.dumps(sms))
    (MODEM / "next").rename(MODEM / f"incoming/{time.time_ns()}")


def text_from(number, text):
    arrive(**{"from": number, "text": text})


def notice(expiry=b"\x05\x81\x03\x03\xf4\x80"):
    mms = b"\x8c\x82\x98%d\0\x8d\x92\x89\x18\x80%b/TYPE=PLMN\0" % (time.time_ns(), SAM.encode())
    mms += b"\x8a\x80\x8e\x02\x10\x00\x88" + expiry + b"\x83http://127.0.0.1:9/\0"
    data = bytes.fromhex("0605040B8423F0010603BEAF84") + mms
    arrive(pdu=f"00440B912120550521F3000462215211000000{len(data):02X}{data.hex().upper()}")


def on_modem():
    return json.loads(run("mmcli", "-m", "0", "--messaging-list-sms", "-J"))["modem.messaging.sms"]


def submitted():
    """Each part that the network got, as its number and its text."""
    parts = []
    for pdu in map(bytes.fromhex, (MODEM / "sent").read_text().split()):
        flags, size = pdu[1], (pdu[3] + 1) // 2
        number = "+" + "".join(f"{byte:02x}"[::-1] for byte in pdu[5 : 5 + size]).rstrip("f")
        coding, rest = pdu[6 + size], pdu[7 + size + bool(flags & 0x18) :]
        header = rest[1] + 1 if flags & 0x40 else 0
        bits = int.from_bytes(rest[1:], "little")
        septets = "".join(GSM[bits >> 7 * index & 127] for index in range(-(-header * 8 // 7), rest[0]))
        parts.append((number, rest[1 + header :].decode("utf-16-be") if coding & 8 else septets.replace("\x1be", "€")))
    return parts


def desktop_log():
    return Path(os.environ["RIG_DUNST_LOG"]).read_text()


class WithModem(Case):
    def setUp(self):
        super().setUp()
        (MODEM / "sent").write_text("")
        self.addCleanup((MODEM / "fail").unlink, missing_ok=True)
        self.addCleanup(run, "dunstctl", "close-all")
        self.pc = Machine(
            self, "pc", "evaluator", "notifier", "messages", messages="on", messages_contacts=str(self.folder)
        )
        self.pc.await_status("messages", "ok")

    def thread(self, who=SAM):
        return [json.loads(line) for line in self.pc.attempt("sms", "show", who, "--json").stdout.splitlines()]

    def await_states(self, *states):
        try:
            eventually("them", lambda: tuple(message["state"] for message in self.thread()) == states)
        except AssertionError:
            self.fail(f"{self.thread()} are not {states}\n{self.pc.opp('status')}")
        return self.thread()


class SMS(WithModem):
    def test_texts_go_and_come_whole(self):
        texts = ["Hej på dig, 5€", "Kaffe? ☕😀", "long " * 70, "a" * 152 + "€" + "b" * 152, "x" + "😀" * 70]
        for text in texts:
            (MODEM / "sent").write_text("")
            self.assertEqual(self.pc.opp("sms", "send", "(202) 555-0123", text), "sent\n")
            self.assertEqual("".join(part for _, part in submitted()), text)
            self.assertEqual(len(submitted()), self.pc.objects("sms", "count", text)[0]["parts"])
            text_from("2025550123", text)
        eventually("all", lambda: [one["text"] for one in self.thread() if "from" in one] == texts)
        arrive(pdu="00040B912120550521F300006221521100000005E8329BFD06")
        eventually("one in GSM-7", lambda: self.thread()[-1]["text"] == "hello")
        self.assertEqual([thread["numbers"] for thread in self.pc.objects("sms")], [[SAM]])
        eventually("an empty modem", lambda: not on_modem())

    def test_a_failed_send_is_sent_again_to_each_once(self):
        (MODEM / "fail").touch()
        self.assertIn("opp sms retry 1", self.pc.attempt("sms", "send", f"{SAM};202-555-0123,{BO}", "Hi").stderr)
        self.assertEqual([(one["failed"], one["group"]) for one in self.pc.objects("sms")], [(True, True)])
        (MODEM / "fail").unlink()
        self.assertEqual(self.pc.opp("sms", "retry", "1"), "sent\n")
        self.assertEqual(submitted(), [(SAM, "Hi"), (BO, "Hi")])

    def test_a_message_waits_for_service_and_its_delivery_is_reported(self):
        self.pc.opp("config", "set", "messages.delivery-reports", "on")
        run("mmcli", "-m", "0", "--disable")
        self.pc.await_status("messages", "waiting")
        self.assertEqual(self.pc.opp("sms", "send", SAM, "Later"), "waiting for service\n")
        run("mmcli", "-m", "0", "--enable")
        self.await_states("sent")
        reference = int((MODEM / "at.log").read_text().split("+CMGS: ")[-1].split()[0])
        arrive(pdu=f"0006{reference:02X}0B912120550521F3622152110000006221521100100000")
        self.await_states("delivered")

    def test_kills_during_receipt_lose_and_double_nothing(self):
        chance, texts = (random.Random(2), [f"{number} " + "long " * (number % 3 * 15) for number in range(24)])
        for text in texts:
            text_from(SAM, text)
            time.sleep(chance.uniform(0.03, 0.25))
            self.pc.restart("messages")
        self.pc.running["messages"].kill()
        text_from(SAM, "while down")
        eventually("it to be on the modem", on_modem)
        self.pc.restart("messages")
        eventually("all", lambda: len(self.thread()) > len(texts) and not on_modem())
        self.assertEqual(sorted(one["text"] for one in self.thread()), sorted([*texts, "while down"]))

    def test_what_is_no_whole_text_is_shown_in_the_end_and_cleared(self):
        head = "0B912120550521F3"
        arrive(pdu=f"0004{head}0004622152210000000448656A21")
        arrive(pdu=f"0004{head}00046221522100010003FF0001")
        arrive(pdu=f"0044{head}000862215221000200080500030702010041")
        eventually("two of them", lambda: len(self.thread()) == 2 and len(on_modem()) == 1)
        self.assertEqual([(one["text"], len(one["attachments"])) for one in self.thread()], [("Hej!", 0), ("", 1)])
        with closing(sqlite3.connect(self.pc.home / "messages/messages.db", isolation_level=None)) as database:
            a_day_back = "UPDATE facts SET value = value - 86400 WHERE key LIKE 'seen %'"
            eventually("its first sight", lambda: database.execute(a_day_back).rowcount)
        self.pc.restart("messages")
        eventually("an empty modem", lambda: not on_modem())
        self.assertIn("Part of a message", self.thread()[-1]["text"])

    def test_a_notification_waits_for_the_break_and_tells_of_a_deletion(self):
        (self.folder / "sam.vcf").write_text("BEGIN:VCARD\nFN:Sam Lee\nTEL:202 555 0123\nEND:VCARD\n")
        self.pc.start("opp", "bus", "tail", "#")
        self.pc.opp("pomodoro", "start", "Write")
        text_from(SAM, "<b>secret</b>")
        eventually("the count", lambda: self.pc.retained("messages") == {"unread": 1})
        self.assertNotIn("secret", desktop_log())
        self.pc.opp("pomodoro", "abort")
        eventually("the notification", lambda: "&lt;b&gt;secret" in desktop_log() and "Sam Lee" in desktop_log())
        self.pc.opp("sms", "delete", "sam", "--yes")
        run("dunstctl", "action", "0")
        eventually("the word", lambda: "This message has been deleted." in desktop_log())
        self.assertNotRegex((self.folder / "pc.opp").read_text(), r"secret|555\D?0123")

    def test_an_alert_goes_by_sms_and_only_the_owner_can_answer_it(self):
        self.pc.opp("config", "set", "messages.owner", "202-555-0123")
        self.pc.restart("notifier")
        (MODEM / "fail").touch()
        self.pc.opp("add", "Door", "door.open is true; via sms")
        self.pc.publish("door", {"open": True})
        self.pc.await_status("notifier", "failing", "sms")
        (MODEM / "fail").unlink()
        self.await_states("sent")
        self.assertEqual(submitted(), [(SAM, "Door\ndoor.open is true\nReply ok or snooze.")])
        text_from(BO, "ok")
        text_from(SAM, " Snooze. ")
        self.assertEqual(
            eventually("the answer", lambda: self.pc.objects("alerts", "--all")[0].get("answer")), "snooze"
        )


class MMS(WithModem):
    def picture(self, size=100):
        (self.folder / "a b.png").write_bytes(b"P" * size)
        return str(self.folder / "a b.png")

    def test_the_real_service_takes_settings_a_notice_and_a_message(self):
        self.pc.opp("config", "set", "messages.auto-retrieve", "off")
        self.pc.opp("config", "set", "messages.apn", "mms.example")
        script = f"echo $RIG_MMS_DIR >{self.folder}/store; exec sleep 999"
        rig = subprocess.Popen(["env", "RIG_KEEP_BUS=1", "rigs/with-mmsd", "sh", "-c", script])
        self.addCleanup(rig.wait)
        self.addCleanup(rig.send_signal, signal.SIGTERM)
        store = Path(
            eventually(
                "mmsd-tng", lambda: (self.folder / "store").exists() and (self.folder / "store").read_text()
            ).strip()
        )
        eventually("the settings", lambda: "MMS" not in self.pc.status("messages")["detail"])
        # This is what mmsd-tng does itself when it sees a new SIM.
        manager = ["org.ofono.mms", "/org/ofono/mms", "org.ofono.mms.ModemManager"]
        run("busctl", "--user", "call", *manager, "ChangeSettings", "sv", "MMS_APN", "s", "apn.invalid")
        notice()
        [waiting] = self.await_states("not-downloaded")
        self.assertEqual(list(store.glob("*.status")), [])
        self.pc.opp("sms", "retry", str(waiting["id"]))
        eventually(
            "the notice", lambda: any("state=notification" in path.read_text() for path in store.glob("*.status"))
        )
        self.pc.opp("sms", "send", SAM, "Look", self.picture())
        [draft] = eventually(
            "the MMS", lambda: [path for path in store.glob("*.status") if "state=draft" in path.read_text()]
        )
        self.assertRegex(draft.with_suffix("").read_bytes(), b"(?s)P{100}.*Look")
        self.assertIn("MMS_APN=mms.example", (store / "mms").read_text())
        self.await_states("downloading", "sending")
        self.assertIn("too large", self.pc.attempt("sms", "send", SAM, "", self.picture(1_200_000)).stderr)
        self.pc.running["messages"].terminate()
        eventually("its own ways", lambda: "AutoProcessSMSWAP=true" in (store / "mms").read_text())

    def test_what_follows_a_transfer(self):
        calls = self.folder / "calls"
        with calls.open("w") as log:
            service = subprocess.Popen(
                ["/usr/bin/python3", "mms_stand_in.py", self.folder], stdin=subprocess.PIPE, stdout=log, text=True
            )
        self.addCleanup(service.communicate)
        self.addCleanup(service.kill)

        def happen(after, times, signal, **event):
            eventually(after, lambda: calls.read_text().count(after) == times)
            print(json.dumps({"signal": signal, **event}), file=service.stdin, flush=True)

        eventually("the service", lambda: "MMS" not in self.pc.status("messages")["detail"])
        self.pc.opp("sms", "send", SAM, "Look", self.picture())
        happen("SendMessage", 1, "MessageSendError")
        self.await_states("failed")
        self.pc.opp("sms", "retry", "1")
        happen("SendMessage", 2, "PropertyChanged", fields={"Status": "sent"})
        self.await_states("sent")
        happen("SendMessage", 2, "PropertyChanged", fields={"Delivery Status": f"{SAM}=retrieved"})
        notice()
        self.await_states("delivered", "downloading")
        happen("PushNotify", 1, "MessageReceiveError")
        self.pc.opp("sms", "retry", str(self.await_states("delivered", "download-failed")[1]["id"]))
        parts = [
            ["s", "application/smil", "<smil/>"],
            ["t", "text/plain", "Hallå"],
            ["<../../x.svg>", "image/svg+xml", "<svg/>"],
        ]
        fields = {"Status": "received", "Sender": SAM, "Recipients": ["+12025550100"]}
        happen("ProcessMessageQueue", 1, "MessageAdded", fields=fields, parts=parts)
        got = self.await_states("delivered", "received")[1]
        self.assertEqual(
            [got["text"], *(got["attachments"][0][key] for key in ("name", "type"))],
            ["Hallå", "x.svg", "application/octet-stream"],
        )
        self.assertEqual(
            Path(self.pc.opp("sms", "save", str(got["id"]), str(self.folder)).strip()).read_text(), "<svg/>"
        )
        notice(expiry=b"\x06\x80\x04\x50\0\0\0")
        self.assertIn(
            "expired",
            self.pc.attempt("sms", "retry", str(self.await_states("delivered", "received", "expired")[2]["id"])).stderr,
        )
        happen("PushNotify", 1, "MessageAdded", fields={**fields, "Recipients": ["+12025550100", BO]}, parts=parts[1:2])
        eventually("the group's", lambda: self.thread(f"{SAM},{BO}"))
        self.pc.opp("sms", "send", f"{SAM},{BO}", "To all")
        mixed = [parts[1], ["p", "image/jpg", "JPG"], ["u", "text/plain", "after"]]
        happen("SendMessage", 3, "MessageAdded", fields=fields, parts=mixed)
        self.assertEqual(submitted(), [])
        got = self.await_states("delivered", "received", "expired", "received")[3]
        self.assertEqual([got["attachments"][0][key] for key in ("name", "position")], ["p.jpg", len("Hallå")])
