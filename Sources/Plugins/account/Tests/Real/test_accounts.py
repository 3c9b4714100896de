"""The server, with real devices, a generic API tester, and Glewlwyd as an OpenID Connect provider."""

import http.client
import http.server
import json
import os
import random
import shutil
import signal
import sqlite3
import struct
import subprocess
import threading
import time
import unittest
import urllib.parse
import urllib.request
from datetime import datetime, timedelta, timezone

from glewlwyd import Glewlwyd
from machines import PROGRAMS, Case, Machine, eventually, fetch, free_port, is_listening

PASSWORD = "correct horse "
SPECIFICATION = PROGRAMS / "Opportunity_Resources.resources/Plugins/server/site/openapi.json"


@unittest.skipUnless((PROGRAMS / "server").exists(), "the plugin of the server is not there")
class WithServer(Case):
    def setUp(self):
        super().setUp()
        self.port, self.data = free_port(), self.folder / "data"
        self.url = f"http://127.0.0.1:{self.port}"
        self.data.mkdir()

    def serve(self, *settings):
        (self.data / "config").write_text("\n".join(settings))
        self.server = self.spawn(PROGRAMS / "server", "--listen", f"127.0.0.1:{self.port}", "--data", self.data)
        eventually("the server", lambda: is_listening(self.port))

    def crash(self):
        self.server.kill()
        self.server.wait()

    def call(self, method, path, body=None, token=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}
        try:
            connection.request(method, f"/v1/{path}", None if body is None else json.dumps(body), headers)
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read())
        finally:
            connection.close()

    def token(self, name, route="accounts"):
        return self.call("POST", route, {"email": f"{name}@example.org", "password": PASSWORD})[1]["token"]

    def sql(self, statement):
        database = sqlite3.connect(self.data / "server.db")
        with database:
            rows = database.execute(statement).fetchall()
        database.close()
        return rows

    def sign(self, machine, verb, user="ana", url=None):
        flags = ["--server", url or self.url, "--email", f"{user}@example.org", "--password-stdin"]
        machine.opp("account", verb, *flags, stdin=PASSWORD + "\n")
        return machine

    def device(self, name, verb="login", *programs, user="ana", url=None):
        return self.sign(Machine(self, name, *programs), verb, user, url)


def everything(machine):
    activities = machine.opp("activity", "list", "--json") + machine.opp("activity", "list", "--list", "done", "--json")
    return machine.opp("export") + activities + machine.opp("config", "get", "snooze")


def sync(*machines):
    return [machine.objects("sync")[0] for machine in machines][-1]


class Link(http.server.BaseHTTPRequestHandler):
    """Passes requests on, and now and then loses one, or its reply."""

    def carry(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fate = self.server.fate(self.command)
        if fate != "no request":
            connection = http.client.HTTPConnection("127.0.0.1", self.server.target)
            connection.request(self.command, self.path, body, dict(self.headers))
            reply = connection.getresponse()
            text = reply.read()
            connection.close()
        if fate == "whole":
            self.wfile.write(f"HTTP/1.0 {reply.status} X\r\nContent-Length: {len(text)}\r\n\r\n".encode() + text)

    do_GET = do_POST = do_DELETE = carry


class Sync(WithServer):
    def pair(self):
        self.serve()
        one = Machine(self, "one", "evaluator")
        one.opp("place", "add", "Hem ö", "48,2")
        one.opp("add", "Run", "dry; at most every 20h")
        return self.sign(one, "signup"), self.device("two")

    def test_three_devices_converge_and_lose_nothing(self):
        self.serve()
        link = self.serve_http(Link)
        link.target = self.port
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.folder / "clock.so", "set_clock.c"], check=True)
        for seed in range(3):
            with self.subTest(seed=seed):
                self.live_together(seed, link)

    def live_together(self, seed, link):
        chance, link.fate = random.Random(seed), lambda _: "whole"
        url, user = f"http://127.0.0.1:{link.server_port}", f"user{seed}"
        machines = [self.device(f"{seed}a", "signup", "evaluator", user=user, url=url)]
        for name, shift in (("b", -400), ("c", 400)):
            machine = Machine(self, f"{seed}{name}")
            (machine.home / "clock").write_bytes(struct.pack("q", int(time.time()) + shift * 86400))
            machine.environment.update(LD_PRELOAD=f"{self.folder}/clock.so", CLOCK_FILE=f"{machine.home}/clock")
            machines.append(self.sign(machine, "login", user, url))
        link.fate = lambda method: chance.choice(
            ["whole"] * (2 if method == "POST" else 12) + ["no request", "no reply"]
        )
        # Every value is a number of its own. One may go only if someone who saw it replaced or removed it.
        written, replaced, removed = set(), set(), set()
        for number in range(1000, 1110):
            machine = chance.choice(machines)
            opps = machine.objects("list")
            opp = chance.choice(opps) if opps else None
            step = chance.choice(["add", "when", "when", "note", "rename", "remove", "other", "sync", "sync", "sync"])
            if step == "sync":
                machine.attempt("sync")
            elif step == "other":
                name = chance.choice("PQR")
                edits = [["activity", "add", name], ["activity", "done", name], ["activity", "rm", name, "--yes"]]
                edits += [["activity", "edit", name, "--estimate", "3"], ["activity", "move", name, "--position", "1"]]
                edits += [
                    ["place", "add", name, f"1.{number},2"],
                    ["place", "rm", name],
                    ["add", f"At {name}", f"near {name}"],
                ]
                machine.attempt(*chance.choice([*edits, ["config", "set", "snooze", f"{number}s"]]))
            elif step == "add" or not opp or opp["name"].startswith("At "):
                machine.opp("add", f"n{number}", f"a.b is {number}")
                written.add(str(number))
            elif step == "rename":
                machine.opp("edit", opp["name"], "--name", f"r{number}")
            elif step == "remove":
                machine.opp("rm", opp["name"])
                replaced.update(word for word in written if word in json.dumps([opp["when"], opp["options"]]))
                removed.add(opp["name"])
            else:
                rule = f"a.b is {number}" if step == "when" else f'{opp["when"]}; note "{number}"'
                machine.opp("edit", opp["name"], rule)
                replaced.update(
                    word for word in written if word in json.dumps(opp["when" if step == "when" else "options"])
                )
                written.add(str(number))
        link.fate = lambda _: "whole"
        conflicts = sync(*machines, *machines)["conflicts"]
        self.assertEqual(sync(*machines)["sent"], 0)
        self.assertEqual(len({everything(machine) for machine in machines}), 1, [everything(one) for one in machines])
        opps = machines[0].objects("list")
        visible = json.dumps([[opp["when"], opp["options"]] for opp in opps] + [one.get("lost") for one in conflicts])
        self.assertEqual([word for word in written - replaced if word not in visible], [])
        self.assertEqual(removed & {opp["name"] for opp in opps}, set())
        self.assertTrue(conflicts and removed and opps)

    def test_edits_merge_field_by_field_and_a_true_conflict_is_kept(self):
        one, two = self.pair()
        one.opp("edit", "Run", "--name", "Jog")
        one.opp("disable", "Jog")
        one.opp("place", "rm", "Hem ö")
        two.opp("edit", "Run", "dry and near hem ö")
        self.assertEqual([one["cause"] for one in sync(one, two, one)["conflicts"]], ["needed"])
        self.assertEqual(
            one.opp("export"), 'place "Hem ö" = 48, 2\n\nJog: dry and near hem ö; at most every 20h; disabled\n'
        )
        one.opp("sync", "--clear-conflicts")
        one.opp("edit", "Jog", "sunny")
        two.opp("edit", "Jog", "cloudy")
        sync(one, two, one)
        self.assertIn('Its when is "sunny", and not "cloudy"', one.opp("account", "status"))

    def test_a_lost_device_is_restored_and_no_reading_or_secret_is_sent(self):
        one, two = self.pair()
        one.opp("config", "set", "weather.key", "hush-hush")
        one.opp("config", "set", "pomodoro.length", "1s")
        one.publish("location", {"lat": 12.3456, "lon": 2})
        one.opp("activity", "add", "Write")
        sync(one, two)
        for machine in (one, two):
            machine.opp("pomodoro", "start")
            eventually("its end", lambda machine=machine: machine.objects("activity", "list")[0]["executed"] == 1)
        sync(one, two, one)
        new = self.device("new")
        self.assertEqual((everything(new), new.objects("activity", "list")[0]["executed"]), (everything(one), 2))
        self.assertEqual(new.opp("stats", "--json"), one.opp("stats", "--json"))
        self.assertNotRegex(new.opp("account", "export"), "hush|12.3456")

    def test_going_back_to_a_backup_on_either_side_deletes_nothing_and_revives_nothing(self):
        one, two = self.pair()
        one.opp("backup", str(self.folder / "backup"))
        self.sql(f"VACUUM INTO '{self.folder}/old.db'")
        one.opp("rm", "Run")
        one.opp("add", "New", "dry")
        sync(one)
        one.opp("restore", str(self.folder / "backup"))
        sync(one, two)
        self.assertEqual([opp["name"] for opp in one.objects("list") + two.objects("list")], ["New", "New"])
        self.crash()
        for path in self.data.glob("server.db*"):
            path.unlink()
        (self.folder / "old.db").rename(self.data / "server.db")
        self.serve()
        sync(one)
        self.assertIn("New: dry", self.device("new").opp("export"))

    def go_back(self, backup, pattern):
        self.crash()
        for path in self.data.glob(pattern):
            path.unlink()
        shutil.copyfile(backup, self.data / "server.db")
        self.serve()

    def test_whoever_was_shut_out_stays_out_after_the_servers_restore(self):
        one, two = self.pair()
        sam, kim = (self.device(name, "signup", user=name) for name in ("sam", "kim"))
        for friend in (sam, kim):
            friend.opp("friend", "accept", one.objects("friend", "invite", friend.name)[0]["code"], "ana")
            one.opp("friend", "share", friend.name, "--location", "exact")
        self.sql(f"VACUUM INTO '{self.folder}/old.db'")
        one.opp("friend", "remove", "sam")
        one.opp("friend", "share", "kim", "--location", "off")
        one.opp("account", "revoke", next(row["id"] for row in one.objects("account", "devices") if not row["is_this"]))
        # First the server remembers by itself. Then it has lost all, and the device tells it.
        for lost, reminder in (("server.db*", []), ("*.db*", [one])):
            self.go_back(self.folder / "old.db", lost)
            for device in reminder:
                sync(device)
            self.assertIn("sign in again", two.attempt("sync").stderr)
            self.assertEqual(sam.objects("friend"), [])
            self.assertNotIn("exact", str(self.sql("SELECT share FROM friends")))

    def test_a_share_follows_its_opp_and_a_position_keeps_its_age(self):
        self.serve()
        ana, sam = self.device("ana", "signup", "evaluator"), self.device("sam", "signup", user="sam")
        sam.opp("friend", "accept", ana.objects("friend", "invite", "sam")[0]["code"], "ana")
        ana.opp("add", "Run", "dry")
        ana.opp("friend", "share", "sam", "--opp", "Run", "--location", "exact")
        ana.opp("edit", "Run", "clear", "--name", "Jog")
        ana.opp("add", "Run", "foggy")
        old = (datetime.now(timezone.utc) - timedelta(hours=11)).isoformat()
        ana.opp("bus", "publish", stdin=json.dumps({"at": old, "topic": "location", "data": {"lat": 1, "lon": 2}}))
        ana.start("account")
        seen = eventually("the report", lambda: sam.objects("friend")[0]["presence"])
        self.assertEqual(seen, {"opps": [{"name": "Run", "when": "clear"}]})
        ana.opp("rm", "Jog")
        eventually("its end", lambda: sam.objects("friend")[0]["presence"] == {})

    @unittest.skipUnless((PROGRAMS / "web").exists(), "the plugin of the app is not there")
    def test_a_server_that_hangs_does_not_hold_up_the_app(self):
        self.serve()
        ana = self.device("ana", "signup")
        ana.opp("config", "set", "http.timeout", "10min")
        ana.start("web", "--port", "0")
        address = eventually("the app", lambda: (self.folder / "ana.web").read_text().strip())
        browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        browser.open(address).close()
        self.server.send_signal(signal.SIGSTOP)
        [cookie] = next(one.cookiejar for one in browser.handlers if hasattr(one, "cookiejar"))
        headers = {"Content-Type": "application/json", "Cookie": f"{cookie.name}={cookie.value}"}
        for _ in range(5):
            click = http.client.HTTPConnection(urllib.parse.urlsplit(address).netloc)
            self.addCleanup(click.close)
            click.request("POST", "/api/plugin/account", '{"action":"view"}', headers)
        with browser.open(urllib.parse.urljoin(address, "/api/opps"), timeout=60) as page:
            self.assertEqual(page.status, 200)

    def test_a_token_goes_only_to_the_server_that_gave_it(self):
        self.serve()
        ana = self.device("ana", "signup")
        ana.opp("config", "set", "account.server", f"{self.url}/other")
        self.assertIn("you signed in at", ana.attempt("sync").stderr)

    def test_it_syncs_by_itself_and_an_expired_sign_in_keeps_the_edits(self):
        one, two = self.pair()
        two.running["evaluator"] = two.start("evaluator")
        for machine in (one, two):
            machine.start("account")
            machine.await_status("account", "ok")
        one.opp("add", "Walk", "sunny")
        eventually("the Opp", lambda: "Walk" in two.opp("export"))
        self.sql("UPDATE devices SET seen = 0 WHERE rowid = 2")
        two.opp("add", "Swim", "sunny")
        self.assertIn("sign in again", two.attempt("sync").stderr)
        two.await_status("account", "failing", "sign in again")
        self.sign(two, "login")
        eventually("the Opp", lambda: "Swim" in one.opp("export"))

    def test_friends_see_what_is_shared_for_as_long_as_it_is(self):
        self.serve()
        ana, sam = (
            self.device(name, "signup", "evaluator", "notifier", "account", user=name) for name in ("ana", "sam")
        )
        sam.opp("friend", "accept", ana.objects("friend", "invite", "Sam")[0]["code"], "ana")
        now = datetime.now(timezone.utc).replace(microsecond=0)
        hours = [(now + timedelta(hours=count)).isoformat() for count in (-2, 2, 3, 99)]
        for machine in (ana, sam):
            machine.publish("location", {"lat": 48.42841, "lon": 2, "accuracy_m": 5})
            event = {"title": "Therapy", "start": hours[1], "end": hours[2]}
            machine.publish("calendar/a", {"from": hours[0], "to": hours[3], "events": [event]})
        sam.opp("add", "Tennis", "free")
        sam.opp("add", "Private", "free")
        ana.opp("add", "Coffee", "within 1km of friend sam and friend sam is free and free for 1h")
        ana.opp("add", "Hike", "friend sam is free for 3h")
        self.assertIn("sam does not share that now", ana.opp("why", "Coffee"))
        self.assertEqual(ana.objects("friend")[0]["presence"], {})
        sam.opp("friend", "share", "ana", "--location", "coarse", "--calendar", "on", "--opp", "tennis")
        [alert] = eventually("the alert", ana.shown)
        self.assertRegex(alert["body"], r"^sam is 1\d\d m away, sam is free")
        self.assertEqual([opp["value"] for opp in ana.objects("list")], [True, False])
        self.assertEqual(ana.retained("friend/sam/opps"), {"Tennis": True})
        self.assertNotRegex(str(self.sql("SELECT * FROM presence")), "Therapy|Private|48.428")
        sam.opp("friend", "share", "ana", "--location", "off")
        self.assertEqual(self.sql("SELECT * FROM presence WHERE part = 'location'"), [])
        eventually("the position to go", lambda: "lat" not in ana.retained("friend/sam"))
        sam.opp("friend", "remove", "ana")
        eventually("the friend to go", lambda: ana.retained("friend/sam") is None)


class API(WithServer):
    def test_it_does_what_its_description_says(self):
        self.serve("attempts = 100000")
        token = self.token("ana")
        checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
        command = [
            f"{os.environ['TOOLS']}/schemathesis",
            "run",
            SPECIFICATION,
            "--url",
            self.url,
            "--seed",
            "1",
            "-n",
            "15",
        ]
        command += ["-H", f"Authorization: Bearer {token}", "--checks", f"{checks},ignored_auth,unsupported_method"]
        command += ["--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"]
        # That route may sign the tester out, so it comes last.
        for choice in ("--exclude-path", "--include-path"):
            self.assertEqual(self.call("GET", "account", token=token)[0], 200)
            result = subprocess.run(
                [*command, choice, "/v1/devices/{id}"], cwd=self.folder, text=True, capture_output=True
            )
            self.assertEqual(result.returncode, 0, result.stdout[-6000:] + result.stderr)

    def test_no_route_gives_anything_to_the_wrong_caller(self):
        self.serve()
        ana, sam, eve = map(self.token, ("ana", "sam", "eve"))
        expired, revoked = self.token("ana", "sessions"), self.token("ana", "sessions")
        self.sql("UPDATE devices SET seen = 0 WHERE rowid = 4")
        self.call("DELETE", "devices/this", token=revoked)
        code = self.call("POST", "invitations", {"name": "sam"}, ana)[1]["code"]
        self.call("POST", "friends", {"code": code, "name": "ana"}, sam)
        share = {"location": "exact", "calendar": True, "opps": []}
        self.call("PUT", "friends/sam", share, ana)
        self.call("PUT", "presence", {"location": {"lat": 12.3456, "lon": 1}}, ana)
        self.call("POST", "items", {"base": 0, "push": "p", "items": [{"key": "k", "value": {"x": "private"}}]}, ana)
        self.call("PUT", "feed", {"key": "k" * 32, "calendar": "BEGIN:VCALENDAR private"}, ana)
        before = self.call("GET", "account/export", token=ana)
        device = before[1]["devices"][0]["id"]
        body = {**share, "name": "ana", "code": code, "password": "wrong password", "base": 0, "push": "q"}
        body["items"] = [{"key": "k", "value": None}]
        body.update(opp="Run", ids=["any"], key="k" * 32, calendar="BEGIN:VCALENDAR")
        paths = json.loads(SPECIFICATION.read_text())["paths"]
        routes = [(method, path) for path in paths for method, one in paths[path].items() if "security" not in one]
        self.assertEqual(len(routes), 18)
        for method, path in routes:
            for name in ("sam", "ana"):
                route = path[4:].format(id=device, name=name)
                for token in (None, "made-up", expired, revoked, eve):
                    status, reply = self.call(method.upper(), route, None if method == "get" else body, token)
                    self.assertEqual(status == 401, token != eve, route)
                    self.assertNotRegex(json.dumps(reply), f"private|12.3456|(ana|sam)@|{device}")
        self.assertEqual(self.call("GET", "account/export", token=ana), before)
        self.assertEqual(self.call("GET", "news", token=sam)[1]["friends"][0]["presence"]["location"]["lat"], 12.3456)
        self.assertNotIn("private", json.dumps(self.call("GET", "account/export", token=sam)))
        stored = str(self.sql("SELECT * FROM accounts, devices"))
        self.assertTrue("$2b$12$" in stored and ana not in stored and PASSWORD not in stored)

    def test_sign_in_is_limited_and_the_same_for_strangers(self):
        self.serve("attempts = 3")
        self.token("ana")
        replies = [
            [self.call("POST", "sessions", {"email": email, "password": "not this one"}) for _ in range(4)]
            for email in ("ana@example.org", "nobody@example.org")
        ]
        self.assertEqual([[status for status, _ in tries] for tries in replies], [[401, 401, 401, 429]] * 2)
        self.assertEqual(replies[0][0], replies[1][0])

    def test_a_right_password_is_no_failed_try(self):
        self.serve("attempts = 3")
        token = self.token("ana")
        changes = [{"email": f"ana{number}@example.org", "password": PASSWORD} for number in range(5)]
        self.assertEqual([self.call("PATCH", "account", change, token=token)[0] for change in changes], [200] * 5)

    def test_the_user_and_the_operator_manage_an_account(self):
        self.serve()
        one, other = self.device("one", "signup"), self.token("ana", "sessions")
        refusal = one.attempt("account", "login", "--server", "http://example.org", "--email", "a@b", stdin="password")
        self.assertIn("only over https", refusal.stderr)
        one.opp("account", "edit", "--name", "Ana", "--new-password", stdin=f"{PASSWORD}\nanother one\n")
        self.assertEqual(
            (self.call("GET", "account", token=other)[0], len(one.objects("account", "devices"))), (401, 1)
        )
        operator = [PROGRAMS / "server", "--data", self.data]
        for flags in (["--reset-password", "ANA@example.org"], ["--signup", "closed"]):
            subprocess.run([*operator, *flags], input=PASSWORD, text=True, check=True, capture_output=True)
        self.assertFalse(one.objects("account", "status")[0]["signed_in"])
        eventually("the closing", lambda: self.call("GET", "server")[1]["signup"] == "closed")
        self.assertEqual(self.call("POST", "accounts", {"email": "b@c", "password": PASSWORD})[0], 403)
        self.sign(one, "login").opp("add", "Run", "dry")
        sync(one)
        self.assertIn("the password is wrong", one.attempt("account", "delete", "--yes", stdin="not this one").stderr)
        one.opp("account", "delete", "--yes", stdin=PASSWORD)
        self.assertEqual(
            [self.sql(f"SELECT * FROM {table}") for table in ("accounts", "items", "devices")], [[], [], []]
        )
        self.assertEqual(one.opp("export"), "Run: dry\n")

    def test_pushes_that_arrive_together_succeed_or_fail_each_by_itself(self):
        self.serve()
        tokens = {name: self.token(name) for name in ("ana", "full", "sam")}
        self.sql(f"UPDATE accounts SET bytes = {64 << 20} WHERE email LIKE 'full@%'")
        self.server.send_signal(signal.SIGSTOP)
        self.addCleanup(self.server.send_signal, signal.SIGCONT)
        pushes = []
        for key, name in enumerate(("ana", "full", "ana", "sam")):
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
            self.addCleanup(connection.close)
            body = json.dumps({"base": 0, "push": "p", "items": [{"key": str(key), "value": {}}]})
            headers = {"Content-Type": "application/json", "Authorization": f"Bearer {tokens[name]}"}
            connection.request("POST", "/v1/items", body, headers)
            pushes.append((name, str(key), connection))
        self.server.send_signal(signal.SIGCONT)
        results = [(name, key, connection.getresponse().status) for name, key, connection in pushes]
        statuses = sorted((name, status) for name, _, status in results)
        self.assertEqual(statuses, [("ana", 200), ("ana", 409), ("full", 413), ("sam", 200)])
        accepted = [(key,) for _, key, status in results if status == 200]
        self.assertEqual(self.sql("SELECT key FROM items ORDER BY key"), accepted)

    def test_a_kill_loses_nothing_that_was_acknowledged(self):
        self.serve()
        token, acknowledged, chance = self.token("ana"), [], random.Random(1)
        for _ in range(20):
            base = self.call("GET", "news", token=token)[1]["revision"]
            killer = threading.Timer(chance.uniform(0.01, 0.1), self.crash)
            killer.start()
            try:
                while True:
                    items = [{"key": f"{base + index}", "value": {"text": "x" * 999}} for index in range(20)]
                    base = self.call("POST", "items", {"base": base, "push": "p", "items": items}, token)[1]["revision"]
                    acknowledged += [item["key"] for item in items]
            except (OSError, http.client.HTTPException):
                killer.join()
            self.serve()
        kept = {item["key"] for item in self.call("GET", "account/export", token=token)[1]["items"]}
        self.assertTrue(acknowledged and kept >= set(acknowledged) and len(kept) % 20 == 0)


class StandInForX(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        query = dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(self.path).query))
        if "state" in query:
            target = f"{query['redirect_uri']}?code=c&state={query['state']}"
            return self.wfile.write(f"HTTP/1.0 302 X\r\nLocation: {target}\r\n\r\n".encode())
        self.reply(self.headers["Authorization"] == "Bearer t", {"data": {"id": "7", "name": "Ana X"}})

    def do_POST(self):
        form = self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(
            self.headers["Authorization"] == "Basic aWQ6aHVzaA==" and b"code_verifier" in form, {"access_token": "t"}
        )

    def reply(self, is_allowed, body):
        self.wfile.write(f"HTTP/1.0 {200 if is_allowed else 401} X\r\n\r\n{json.dumps(body)}".encode())


class Providers(WithServer):
    def sign_in(self, machine, provider, browse):
        child = machine.start("opp", "account", "login", "--server", self.url, "--with", provider, "--json")
        log = self.folder / f"{machine.name}.opp"
        browse(json.loads(eventually("the address", log.read_text).split("\n")[0])["address"])
        child.wait(60)
        return machine.objects("account", "status")[0]

    def test_the_google_flow_with_a_real_provider(self):
        provider = Glewlwyd(self, f"{self.url}/v1/oauth/callback")
        self.serve(
            f"url = {self.url}",
            f"google.issuer = {provider.issuer}",
            "google.client-id = opp",
            "google.client-secret = hush-hush",
        )
        first = self.sign_in(Machine(self, "one"), "google", provider.browse)
        self.assertEqual((first["signed_in"], first["provider"]), (True, "google"))
        self.assertEqual(self.sign_in(Machine(self, "two"), "google", provider.browse)["id"], first["id"])
        self.assertEqual(self.call("GET", "oauth/callback?state=x&code=y")[0], 400)
        stolen = f"client_id=google&state=s&code_challenge={'c' * 43}&redirect_uri=http://127.0.0.1:1@example.org"
        self.assertEqual(self.call("GET", f"oauth/authorize?{stolen}")[0], 400)

    def test_the_x_flow_with_a_stand_in(self):
        provider = self.serve_http(StandInForX)
        self.serve(
            f"url = {self.url}",
            f"x.url = http://127.0.0.1:{provider.server_port}",
            "x.client-id = id",
            "x.client-secret = hush",
        )
        self.assertEqual(self.sign_in(Machine(self, "one"), "x", fetch)["name"], "Ana X")
