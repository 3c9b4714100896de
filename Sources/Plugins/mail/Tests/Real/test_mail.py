"""Mail against Dovecot and an SMTP server."""
# rigs: rigs/with-mail

import email
import email.policy
import http.server
import imaplib
import json
import os
import socket
import ssl
import struct
import threading
import urllib.parse
from pathlib import Path

from machines import Cable, Case, Machine, eventually, fetch, free_port

USER, PASSWORD, CA, SINK = (os.environ[f"MAIL_{name}"] for name in ("USER", "PASSWORD", "CA", "SINK"))
PORTS = {name: int(os.environ[f"{name.upper()}_PORT"]) for name in "imap imaps pop3 pop3s smtp smtps".split()}
MAILDIR = Path(os.environ["MAIL_HOME"]) / "Maildir"


def other_client(folder="INBOX"):
    client = imaplib.IMAP4_SSL("127.0.0.1", PORTS["imaps"], ssl_context=ssl.create_default_context(cafile=CA))
    client.login(USER, PASSWORD)
    client.select(folder)
    return client


def deliver(*subjects, headers=""):
    with other_client() as client:
        for subject in subjects:
            text = f"From: Bo <bo@example.test>\r\nSubject: {subject}\r\n"
            text += f"Message-ID: <{subject}@x>\r\n{headers}\r\n.Hej\r\n"
            client.append("INBOX", None, None, text.encode())


def subjects(folder="INBOX", which="ALL"):
    with other_client(folder) as client:
        numbers = client.search(None, which)[1][0].split()
        return [email.message_from_bytes(client.fetch(number, "BODY.PEEK[]")[1][0][1])["Subject"] for number in numbers]


def remove(which, folder="INBOX", expunge=True):
    with other_client(folder) as client:
        for number in client.search(None, which)[1][0].split():
            client.store(number, "+FLAGS", "\\Deleted")
        if expunge:
            client.expunge()


def sent():
    paths = sorted(Path(SINK).glob("*.eml"), key=lambda path: int(path.stem))
    return [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in paths]


class Mail(Case):
    def setUp(self):
        super().setUp()
        for folder in ("INBOX", "Trash", "Sent", "Archive"):
            remove("ALL", folder)
        for path in Path(SINK).iterdir():
            path.unlink()
        self.pc = Machine(self, "pc", mail_autoconfig="http://127.0.0.1:9", mail_dns="127.0.0.1:9")

    def try_setup(self, incoming, outgoing, *flags, password=PASSWORD):
        return self.pc.attempt(
            "mail", "setup", USER, "--incoming", incoming, "--outgoing", outgoing, *flags, stdin=password
        )

    def sign_in(self, incoming="imaps", outgoing="smtp"):
        self.inward, self.outward = (Cable(self, PORTS[incoming]), Cable(self, PORTS[outgoing]))
        urls = (f"{incoming}://127.0.0.1:{self.inward.port}", f"{outgoing}://127.0.0.1:{self.outward.port}")
        self.assertEqual(self.try_setup(*urls, "--ca", CA).stderr, "")

    def mail(self, *words):
        return self.pc.objects("mail", *words)[0]


class Working(Mail):
    def work_to_empty(self):
        deliver("one", headers="Reply-To: list@example.test\r\nReferences: <root@x>\r\n")
        deliver("two", "three", "four")
        self.assertEqual([self.mail()[key] for key in ("subject", "body", "waiting")], ["one", ".Hej", 4])
        self.assertEqual(subjects(which="SEEN"), [])
        self.assertEqual(self.mail("reply", "Jaså ☕\n.\nBcc: x@example.test")["subject"], "two")
        [reply] = sent()
        headers = [reply[name] for name in ("To", "Subject", "In-Reply-To", "References", "Bcc")]
        self.assertEqual(headers, ["list@example.test", "Re: one", "<one@x>", "<root@x> <one@x>", None])
        self.assertEqual(
            reply.get_content().splitlines(), ["Jaså ☕", ".", "Bcc: x@example.test", "", "Bo wrote:", "> .Hej"]
        )
        remove("SUBJECT two")
        self.assertEqual(self.mail("delete")["subject"], "three")
        self.assertEqual(self.mail("delete")["subject"], "four")
        self.assertEqual(self.mail("delete"), {"state": "empty", "waiting": 0})

    def test_an_imap_inbox_is_worked_to_empty(self):
        self.sign_in("imap", "smtps")
        deliver("marked")
        remove("SUBJECT marked", expunge=False)
        deliver("first")
        self.assertEqual((self.mail()["subject"], self.mail("delete")["state"]), ("first", "empty"))
        self.assertEqual(subjects(), ["marked"])
        remove("ALL")
        self.work_to_empty()
        self.assertEqual(
            [subjects(name) for name in ("Sent", "Archive", "Trash")],
            [["Re: one"], ["one"], ["first", "three", "four"]],
        )

    def test_a_pop3_inbox_is_worked_to_empty(self):
        self.sign_in("pop3")
        self.work_to_empty()
        self.assertEqual((subjects(), len(list((self.pc.home / "mail/sent").iterdir()))), (["one"], 1))

    def cut_at_each_step(self, cable, *words):
        """Cuts after the first thing sent, then after the second, and so on, until the command gets through whole."""
        for step in range(1, 99):
            name = f"{words[0]}{cable.port}-{step}"
            deliver(name, "next")
            self.assertEqual(self.mail()["subject"], name)
            cable.carried, cable.cut_at = 0, step
            self.pc.attempt("mail", *words)
            was_cut, cable.cut_at = cable.carried >= step, -1
            now = self.mail()
            if now.get("reply", {}).get("stage") == "sending":
                self.assertIn("may or may not have gone", self.pc.attempt("mail", *words).stderr)
                self.mail("reply", "--was-sent" if f"Re: {name}" in [one["Subject"] for one in sent()] else "--again")
            elif now["subject"] == name:
                self.mail(*words[:1])
            self.assertEqual((self.mail()["subject"], self.mail()["waiting"]), ("next", 1))
            remove("SUBJECT next")
            yield name
            if not was_cut:
                return self.assertGreater(step, 5)

    def test_imap_with_the_connection_cut_at_each_step(self):
        self.sign_in()
        deleted = list(self.cut_at_each_step(self.inward, "delete"))
        answered = [
            name for cable in (self.inward, self.outward) for name in self.cut_at_each_step(cable, "reply", "Yes")
        ]
        replies = [f"Re: {name}" for name in answered]
        self.assertEqual([subjects(name) for name in ("Trash", "Archive", "Sent")], [deleted, answered, replies])
        self.assertEqual(
            [(one["Subject"], one.get_content()[:3]) for one in sent()], [(name, "Yes") for name in replies]
        )

    def test_pop3_with_the_connection_cut_at_each_step(self):
        self.sign_in("pop3s")
        list(self.cut_at_each_step(self.inward, "delete"))
        answered = list(self.cut_at_each_step(self.inward, "reply", "Yes"))
        self.assertEqual(
            (subjects(), [one["Subject"] for one in sent()]), (answered, [f"Re: {name}" for name in answered])
        )

    def test_a_refused_reply_is_kept_with_its_message(self):
        self.sign_in()
        for who, code in (("reject", "550"), ("defer", "451")):
            deliver(who, headers=f"Reply-To: {who}@example.test\r\n")
            self.mail()
            self.assertIn(f"(SMTP {code})", self.pc.attempt("mail", "reply", "My words").stderr)
            self.assertEqual((self.mail()["reply"], subjects()), ({"text": "My words", "stage": "typed"}, [who]))
            self.mail("delete")

    def test_a_renumbered_inbox_never_loses_the_wrong_message(self):
        self.sign_in()
        for is_still_there in (False, True):
            self.renumber(1000 + is_still_there)
            deliver("seen")
            self.mail()
            self.renumber(2000 + is_still_there)
            deliver("innocent", *["seen"] * is_still_there)
            self.assertEqual((self.mail("delete")["subject"], subjects()), ("innocent", ["innocent"]))

    def renumber(self, validity):
        remove("ALL")
        for path in MAILDIR.glob("dovecot.*index*"):
            path.unlink()
        (MAILDIR / "dovecot-uidlist").write_text(f"3 V{validity} N1\n")
        with other_client() as client:
            self.assertEqual(client.response("UIDVALIDITY")[1], [str(validity).encode()])

    def test_new_mail_is_pushed_and_waits_for_the_break(self):
        self.sign_in()
        for program in ("evaluator", "notifier", "mail"):
            self.pc.start(program)
            self.pc.await_status(program, "ok")
        self.pc.start("opp", "bus", "tail", "#")
        self.pc.opp("add", "Inbox", "mail.waiting above 0; urgent")
        self.pc.opp("pomodoro", "start", "Write")
        deliver("confidential")
        eventually("the Opp", self.pc.shown)
        self.pc.opp("add", "Mark", "mail.oldest_age_s below 600; urgent")
        eventually("the mark", lambda: len(self.pc.shown()) > 1)
        self.pc.opp("pomodoro", "abort")
        eventually("the notice", lambda: len(self.pc.shown()) > 2)
        self.assertEqual([alert["title"] for alert in self.pc.shown()], ["Inbox", "Mark", "Mail is waiting"])
        remove("ALL")
        eventually("the count", lambda: self.pc.retained("mail")["waiting"] == 0)
        self.assertNotRegex((self.folder / "pc.opp").read_text(), "confidential|Hej|bo@")


class Outside(http.server.BaseHTTPRequestHandler):
    """A database of autoconfig, and an OAuth server whose access token is the password."""

    def do_GET(self):
        query = dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(self.path).query))
        if "state" in query:
            return self.reply(302, "", f"Location: {query['redirect_uri']}?code=c&state={query['state']}\r\n")
        servers = [("incoming", "imap", "plain"), ("incoming", "pop3s", "SSL"), ("outgoing", "smtp", "STARTTLS")]
        xml = "".join(
            f'<{side}Server type="{kind[:4]}"><hostname>127.0.0.1</hostname><port>{PORTS[kind]}</port>'
            f"<socketType>{tls}</socketType><username>%EMAILLOCALPART%@%EMAILDOMAIN%</username></{side}Server>"
            for side, kind, tls in servers
        )
        self.reply(200 if self.path == self.server.known else 404, f"<clientConfig>{xml}</clientConfig>")

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.reply(200, json.dumps({"access_token": PASSWORD, "refresh_token": "grant"}))

    def reply(self, status, body, headers=""):
        self.wfile.write(f"HTTP/1.0 {status} X\r\n{headers}\r\n{body}".encode())


class SettingUp(Mail):
    def serve_dns(self, records):
        server = socket.socket(type=socket.SOCK_DGRAM)
        server.bind(("127.0.0.1", 0))
        self.addCleanup(server.close)

        def name(text):
            return b"".join(bytes([len(label)]) + label.encode() for label in text.split(".")) + b"\0"

        def serve():
            while True:
                query, peer = server.recvfrom(999)
                question = query[12 : query.index(0, 12) + 5]
                found = [numbers + name(target) for key, numbers, target in records if name(key) == question[:-4]]
                answers = [b"\xc0\x0c" + question[-4:] + struct.pack(">IH", 0, len(data)) + data for data in found]
                server.sendto(
                    query[:2] + struct.pack(">5H", 0x8180, 1, len(found), 0, 0) + question + b"".join(answers), peer
                )

        threading.Thread(target=serve, daemon=True).start()
        self.pc.opp("config", "set", "mail.dns", f"127.0.0.1:{server.getsockname()[1]}")

    def test_the_servers_are_found_and_shown_before_the_password_is_used(self):
        outside, records = (self.serve_http(Outside), [("example.test", struct.pack(">H", 1), "in.mx.host.test")])
        self.pc.opp("config", "set", "mail.autoconfig", f"http://127.0.0.1:{outside.server_port}")
        self.serve_dns(records)
        for outside.known in ("/example.test", "/host.test"):
            declined = self.pc.attempt("mail", "setup", USER, stdin="n\n")
            self.assertIn(
                f"  pop3s://127.0.0.1:{PORTS['pop3s']}\n  smtp://127.0.0.1:{PORTS['smtp']}\n", declined.stderr
            )
            self.assertEqual(declined.returncode, 1)
        outside.known = None
        self.assertIn("could not be found", self.pc.attempt("mail", "setup", USER).stderr)
        for service, priority, port in (
            ("imaps", 9, 9),
            ("imaps", 1, PORTS["imaps"]),
            ("submission", 1, PORTS["smtp"]),
        ):
            records.append((f"_{service}._tcp.example.test", struct.pack(">3H", priority, 0, port), "localhost"))
        self.pc.opp("mail", "setup", USER, "--ca", CA, stdin=f"y\n{PASSWORD}\n")
        self.assertEqual(self.mail()["state"], "empty")
        self.pc.opp("mail", "reset", "--yes")
        self.assertNotIn(PASSWORD, (self.pc.home / "secrets").read_text())

    def test_a_failure_says_what_it_was(self):
        incoming, outgoing = (f"{kind}://127.0.0.1:{PORTS[kind]}" for kind in ("imaps", "smtps"))
        self.assertIn("refuses the password", self.try_setup(incoming, outgoing, "--ca", CA, password="no").stderr)
        self.assertIn("certificate", self.try_setup(incoming, outgoing).stderr)
        self.assertIn(
            "the network failed", self.try_setup(incoming, f"smtp://127.0.0.1:{free_port()}", "--ca", CA).stderr
        )
        port = free_port()
        self.spawn("/usr/bin/python3", "-m", "aiosmtpd", "-n", "-l", f"127.0.0.1:{port}")
        eventually(
            "no TLS", lambda: "offers no TLS" in self.try_setup(incoming, f"smtp://127.0.0.1:{port}", "--ca", CA).stderr
        )
        self.assertIn("no mail is set up", self.pc.attempt("mail").stderr)

    def test_xoauth2(self):
        url = f"http://127.0.0.1:{self.serve_http(Outside).server_port}"
        for provider in ("google", "microsoft"):
            self.pc.opp("config", "set", f"{provider}.url", url)
            self.pc.opp("config", "set", f"{provider}.client-id", "id")
            servers = [
                f"--{side}={kind}://127.0.0.1:{PORTS[kind]}"
                for side, kind in (("incoming", "imaps"), ("outgoing", "smtp"))
            ]
            child = self.pc.start("opp", "mail", "setup", USER, *servers, "--ca", CA, "--sign-in", provider, "--json")
            log = self.folder / "pc.opp"
            fetch(json.loads(eventually("the address", log.read_text))["address"])
            self.assertEqual(child.wait(60), 0, log.read_text())
            log.unlink()
            deliver(provider)
            self.assertEqual((self.mail()["subject"], self.mail("reply", "Yes")["state"]), (provider, "empty"))
        self.assertIn("method=XOAUTH2", Path(os.environ["MAIL_LOG"]).read_text())
