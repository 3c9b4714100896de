"""Two-way sync with a real Radicale, and with todoman and vdirsyncer as the other client."""
# rigs: rigs/with-caldav

import os
import random
import shutil
import subprocess
import time
import unittest

from machines import PROGRAMS, Case, Machine, eventually, free_port, is_listening


class Phone:
    """todoman on a folder that vdirsyncer keeps in step with the server."""

    def __init__(self, case):
        self.folder = case.folder / "phone"
        self.tasks = self.folder / "lists/calendar"
        self.tasks.mkdir(parents=True)
        (self.folder / "vdirsyncer").write_text(
            f'[general]\nstatus_path = "{self.folder}/status"\n'
            '[pair p]\na = "here"\nb = "there"\ncollections = null\nconflict_resolution = "a wins"\n'
            f'[storage here]\ntype = "filesystem"\npath = "{self.tasks}"\nfileext = ".ics"\n'
            f'[storage there]\ntype = "caldav"\nurl = "{os.environ["CALDAV_URL"]}"\n'
            f'verify = "{os.environ["CALDAV_CA"]}"\n'
            f'username = "{os.environ["CALDAV_USER"]}"\npassword = "{os.environ["CALDAV_PASSWORD"]}"\n'
        )
        (self.folder / "todoman.py").write_text(
            f'path = "{self.folder}/lists/*"\ndefault_list = "calendar"\ndefault_due = 0\n'
            f'date_format = "%Y-%m-%d"\ntime_format = "%H:%M"\ncache_path = "{self.folder}/cache"\n'
        )
        self.run("vdirsyncer", "discover")
        self.sync()

    def run(self, *words):
        settings = {"VDIRSYNCER_CONFIG": f"{self.folder}/vdirsyncer", "TODOMAN_CONFIG": f"{self.folder}/todoman.py"}
        environment = {**os.environ, **settings, "HOME": str(self.folder), "TZ": "UTC"}
        result = subprocess.run(words, env=environment, text=True, capture_output=True, timeout=90)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def sync(self):
        self.run("vdirsyncer", "sync", "--force-delete")

    def todo(self, *words):
        self.sync()
        output = self.run("todoman", *words)
        self.sync()
        return output

    def number(self, title):
        self.sync()
        line = next(line for line in self.run("todoman", "list").splitlines() if title in line)
        return next(word for word in line.split() if word.isdigit())

    def write(self, uid, *lines):
        body = [
            "BEGIN:VCALENDAR",
            "VERSION:2.0",
            "PRODID:test",
            "BEGIN:VTODO",
            f"UID:{uid}",
            "DTSTAMP:20270101T000000Z",
        ]
        (self.tasks / f"{uid}.ics").write_text("\r\n".join([*body, *lines, "END:VTODO", "END:VCALENDAR", ""]))

    def texts(self):
        self.sync()
        return [path.read_text().replace("\n ", "") for path in sorted(self.tasks.glob("*.ics"))]

    def clear(self):
        self.sync()
        for path in self.tasks.glob("*.ics"):
            path.unlink()
        self.sync()


def rules(machine):
    return sorted(line.split("; list")[0] for line in machine.opp("export").splitlines())


class Radicale(Case):
    def setUp(self):
        super().setUp()
        os.environ["SSL_CERT_FILE"] = os.environ["CALDAV_CA"]
        self.addCleanup(os.environ.pop, "SSL_CERT_FILE")
        self.phone = Phone(self)
        self.addCleanup(self.phone.clear)

    def connect(self, machine):
        address, user = os.environ["CALDAV_ROOT"], os.environ["CALDAV_USER"]
        machine.opp("tasks", "add", "cloud", address, "--user", user, stdin=os.environ["CALDAV_PASSWORD"] + "\n")
        return machine

    def test_a_wrong_password_is_told_and_not_kept(self):
        machine = Machine(self, "one")
        result = machine.attempt("tasks", "add", "cloud", os.environ["CALDAV_ROOT"], "--user", "alice", stdin="hush\n")
        self.assertIn("401", result.stderr)
        self.assertNotIn("hush", result.stderr)
        self.assertEqual(machine.objects("tasks", "list"), [])

    def test_changes_go_both_ways_and_a_condition_survives_the_other_client(self):
        self.phone.todo("new", "--due", "2097-03-05 10:00", "Paint")
        self.phone.todo("new", "Call")
        self.phone.todo("new", "Sweep")
        one = self.connect(Machine(self, "one", "evaluator", "tasks"))
        one.opp("edit", "Paint", "dry and daylight")
        one.opp("done", "Call")
        eventually(
            "the changes", lambda: "when: dry" in "".join(self.phone.texts()) and "Call" not in self.phone.todo("list")
        )
        self.phone.todo("edit", self.phone.number("Paint"), "--due", "2097-03-09 11:00")
        self.phone.todo("delete", "--yes", self.phone.number("Sweep"))
        one.opp("tasks", "sync")
        self.assertEqual(rules(one), ["Paint: dry and daylight; by 2097-03-09 11:00"])
        self.phone.todo("done", self.phone.number("Paint"))
        one.opp("tasks", "sync")
        self.assertEqual(rules(one), [])
        one.await_status("tasks", "ok")

    def test_a_repeat_is_completed_by_todoman_and_here(self):
        self.phone.write("bins", "SUMMARY:Bins", "DUE:20970305T190000Z", "RRULE:FREQ=WEEKLY", "X-APPLE-SORT-ORDER:7")
        self.phone.sync()
        one = self.connect(Machine(self, "one"))
        one.opp("done", "Bins")
        one.opp("tasks", "sync")
        self.assertIn("DUE:20970312T190000Z", self.phone.texts()[0])
        self.assertIn("X-APPLE-SORT-ORDER:7", self.phone.texts()[0])
        self.phone.todo("done", self.phone.number("Bins"))
        one.opp("tasks", "sync")
        self.assertEqual(rules(one), ["Bins: on tue and at 19:00; each until done; from 2097-03-19"])
        self.assertEqual(len(one.objects("log")), 2)

    def test_kills_in_the_middle_lose_and_double_nothing(self):
        names = [f"T{number:02}" for number in range(24)]
        for name in names:
            self.phone.write(name, f"SUMMARY:{name}", "DUE:20970305T190000Z", "RRULE:FREQ=WEEKLY")
        self.phone.sync()
        one = self.connect(Machine(self, "one"))
        for name in names:
            one.opp("done", name)
            one.opp("edit", name, "--name", name + "x")
        chance, kills = random.Random(1), 0
        for attempt in range(30):
            process = one.start("opp-tasks", "sync")
            time.sleep(chance.uniform(0.01, 0.05 + 0.01 * attempt))
            kills += process.poll() is None
            process.kill()
            process.wait()
        one.opp("tasks", "sync")
        self.assertGreater(kills, 3)
        self.assertEqual(
            rules(one), [f"{name}x: on tue and at 19:00; each until done; from 2097-03-12" for name in names]
        )
        self.assertEqual(len(one.objects("log", "--all")), len(names))
        texts = self.phone.texts()
        self.assertEqual(
            [("DUE:20970312" in text, "DESCRIPTION" in text) for text in texts], [(True, False)] * len(names)
        )

    @unittest.skipUnless((PROGRAMS / "server").exists() and (PROGRAMS / "account").exists(), "there are no accounts")
    def test_two_devices_with_an_account_get_each_task_once(self):
        port, data = free_port(), self.folder / "data"
        data.mkdir()
        self.addCleanup(shutil.rmtree, data, True)
        self.spawn(PROGRAMS / "server", "--listen", f"127.0.0.1:{port}", "--data", data)
        eventually("the server", lambda: is_listening(port))
        self.phone.write("a", "SUMMARY:Call")
        self.phone.write("b", "SUMMARY:Bins", "DUE:20970305T190000Z", "RRULE:FREQ=WEEKLY")
        self.phone.sync()
        one = self.connect(Machine(self, "one"))
        self.phone.todo("edit", self.phone.number("Call"), "--due", "2097-03-09 11:00")
        two = self.connect(Machine(self, "two"))
        for machine, verb in ((one, "signup"), (two, "login")):
            flags = ["--server", f"http://127.0.0.1:{port}", "--email", "ana@example.org", "--password-stdin"]
            machine.opp("account", verb, *flags, stdin="correct horse battery\n")
        one.opp("done", "Bins")
        for machine in (one, two, one, two):
            machine.opp("tasks", "sync")
            self.assertEqual(sum("20970309T110000" in text for text in self.phone.texts()), 1)
            machine.opp("sync")
        for machine in (one, two):
            expected = [
                "Bins: on tue and at 19:00; each until done; from 2097-03-12",
                "Call: anytime; by 2097-03-09 11:00",
            ]
            self.assertEqual(rules(machine), expected)
            self.assertEqual(len(machine.objects("log")), 1)
        self.assertEqual(len(self.phone.texts()), 2)
