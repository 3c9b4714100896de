"""Mail against Dovecot behind a proxy that refuses what a test tells it to, as some providers do."""
# rigs: rigs/with-mail

import http.server
import re
import socket
import ssl
import threading
import time
from pathlib import Path

from machines import eventually
from test_mail import CA, PORTS, Mail, deliver, other_client, sent, subjects


class Meddler:
    """Answers NO to each IMAP command that matches `refused`, and passes all else on."""

    def __init__(self, case, certificate, key):
        self.refused, self.words = None, "[CANNOT] not here"
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(certificate, key)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        case.addCleanup(self.listener.close)
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self):
        try:
            while True:
                threading.Thread(target=self.talk, args=(self.listener.accept()[0],), daemon=True).start()
        except OSError:
            pass

    def talk(self, plain):
        far = ssl.create_default_context(cafile=CA).wrap_socket(
            socket.create_connection(("127.0.0.1", PORTS["imaps"])), server_hostname="127.0.0.1"
        )
        with far, self.tls.wrap_socket(plain, server_side=True) as near:
            commands, replies = near.makefile("rb"), far.makefile("rb")
            near.sendall(replies.readline())
            while command := commands.readline():
                tag = command.split()[0] + b" "
                if self.refused and re.search(self.refused, command.decode()):
                    near.sendall(tag + f"NO {self.words}\r\n".encode())
                    continue
                far.sendall(command)
                for reply in replies:
                    near.sendall(reply)
                    if reply.startswith(b"+"):
                        size = re.search(rb"\{(\d+)\}", command)
                        far.sendall((commands.read(int(size[1])) if size else b"") + commands.readline())
                    elif reply.startswith(tag):
                        break


class Troubles(Mail):
    def setUp(self):
        super().setUp()
        self.own_certificate, self.own_key = self.certificate("meddler")
        self.server = Meddler(self, self.own_certificate, self.own_key)
        self.authorities = self.folder / "both.pem"
        self.authorities.write_text(Path(CA).read_text() + self.own_certificate.read_text())
        self.servers = (f"imaps://127.0.0.1:{self.server.port}", f"smtps://127.0.0.1:{PORTS['smtps']}")
        self.assertEqual(self.try_setup(*self.servers, "--ca", str(self.authorities)).stderr, "")

    def test_a_refused_step_is_told_and_locks_nothing(self):
        deliver("one", "two", "three")
        self.server.refused = "APPEND|MOVE|COPY|SEARCH"
        self.mail()
        second = self.mail("reply", "Yes")
        self.assertEqual((second["subject"], second["waiting"], len(second["notes"])), ("two", 2, 2))
        self.assertIn("not here", self.pc.opp("mail"))
        self.assertEqual(len(list((self.pc.home / "mail/sent").iterdir())), 1)
        self.assertEqual(self.mail("delete")["subject"], "three")
        self.assertEqual(subjects(), ["one", "two", "three"])
        self.assertEqual(self.mail("undo")["subject"], "two")
        self.server.refused = None
        third = self.mail("delete")
        self.assertEqual((third["subject"], "notes" in third, subjects("Trash")), ("three", False, ["two"]))

    def test_what_cannot_be_fetched_has_a_placeholder_until_it_can(self):
        deliver("one", "two")
        self.server.refused = r"BODY.PEEK\[\]"
        shown = self.mail()
        self.assertEqual(shown["subject"], "one")
        self.assertIn("cannot be fetched", shown["body"])
        self.assertEqual((self.mail("delete")["subject"], subjects("Trash")), ("two", ["one"]))
        self.server.refused = None
        self.assertEqual(self.mail()["body"], ".Hej")

    def test_delete_goes_to_a_trash_of_any_name_and_can_be_undone(self):
        with other_client() as client:
            client.create("Sk&AOQ-rpt")
        self.pc.opp("config", "set", "mail.trash", "Skärpt")
        deliver("one", "two")
        self.mail()
        self.mail("delete")
        self.assertEqual(subjects("Sk&AOQ-rpt"), ["one"])
        back = self.mail("undo")
        self.assertEqual((back["subject"], back["waiting"]), ("one", 2))
        self.assertEqual((subjects("Sk&AOQ-rpt"), self.mail()["subject"]), ([], "one"))
        self.assertEqual((self.mail("reply", "Yes")["subject"], subjects("Archive")), ("two", ["one"]))

    def test_an_unsent_reply_comes_back_with_its_message(self):
        deliver("one", headers="Reply-To: reject@example.test\r\n")
        self.mail()
        self.pc.attempt("mail", "reply", "My words")
        self.assertEqual(self.mail("delete")["state"], "empty")
        self.assertEqual(self.mail("undo")["reply"], {"text": "My words", "stage": "typed"})

    def test_pop3_has_its_trash_on_this_machine(self):
        self.sign_in("pop3s")
        deliver("one", "two")
        self.mail()
        self.mail("delete")
        self.assertEqual((subjects(), len(list((self.pc.home / "mail/trash").iterdir()))), (["two"], 1))
        self.assertEqual((self.mail("undo")["subject"], self.mail()["waiting"]), ("one", 2))
        self.assertEqual(self.mail("reply", "Yes")["subject"], "two")

    def test_a_refused_sign_in_has_the_servers_words_and_a_passing_one_is_tried_again_soon(self):
        self.server.refused, self.server.words = "AUTHENTICATE", "[ALERT] Use an app password"
        self.assertIn("Use an app password", self.pc.attempt("mail").stderr)
        self.server.words = "[UNAVAILABLE] busy"
        self.pc.start("mail")
        self.pc.await_status("mail", "failing", "busy")
        self.server.refused = "IDLE"
        self.pc.await_status("mail", "ok")

    def test_a_reply_to_all_has_a_name_and_a_signature_and_the_password_may_come_from_a_command(self):
        password = self.folder / "password"
        password.write_text(re.search(r"mail.password *= *(.*)", (self.pc.home / "secrets").read_text())[1] + "\nx\n")
        self.pc.opp("mail", "reset", "--yes")
        flags = ["--ca", str(self.authorities), "--password-command", f"cat {password}"]
        self.assertEqual(self.try_setup(*self.servers, *flags, password="").stderr, "")
        self.pc.opp("config", "set", "mail.name", "Åsa Berg")
        self.pc.opp("config", "set", "mail.signature", r"Åsa\nLund")
        own = self.pc.opp("config", "get", "mail.address").split()[0]
        deliver("one", headers=f"To: {own.upper()}, cy@example.test\r\nCc: Di <di@example.test>, bo@example.test\r\n")
        self.assertEqual(self.mail()["cc"], ["di@example.test", "bo@example.test"])
        self.mail("reply", "--all", "Yes")
        (reply,) = sent()
        self.assertEqual((reply["From"], reply["Cc"]), (f"Åsa Berg <{own}>", "cy@example.test, di@example.test"))
        self.assertEqual(reply.get_content().splitlines()[:5], ["Yes", "", "-- ", "Åsa", "Lund"])

    def test_a_list_is_left_in_the_way_that_it_offers(self):
        bodies = []

        class List(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n")

        site = http.server.HTTPServer(("127.0.0.1", 0), List)
        site.socket = self.server.tls.wrap_socket(site.socket, server_side=True)
        threading.Thread(target=site.serve_forever, daemon=True).start()
        self.addCleanup(site.server_close)
        self.addCleanup(site.shutdown)
        self.pc.environment["SSL_CERT_FILE"] = str(self.authorities)
        page = f"https://127.0.0.1:{site.server_port}/leave"
        deliver("click", headers=f"List-Unsubscribe: <{page}>\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n")
        deliver("write", headers=f"List-Unsubscribe: <{page}>,\r\n <mailto:list@example.test?subject=leave%2012>\r\n")
        deliver("browse", headers=f"List-Unsubscribe: <{page}>\r\n")
        deliver("plain")
        self.mail()
        self.assertEqual([self.mail("unsubscribe").get("page") for _ in range(3)], [None, None, page])
        self.assertEqual(bodies, [b"List-Unsubscribe=One-Click"])
        self.assertEqual([(one["To"], one["Subject"]) for one in sent()], [("list@example.test", "leave 12")])
        self.assertIn("no way to unsubscribe", self.pc.attempt("mail", "unsubscribe").stderr)
        self.assertEqual((subjects("Trash"), subjects()), (["click", "write", "browse"], ["plain"]))

    def test_remind_me_files_the_message_and_its_alert_brings_it_back(self):
        deliver("confidential", "two")
        self.mail()
        self.assertIn("switched off", self.pc.attempt("mail", "remind", "tomorrow").stderr)
        self.pc.opp("config", "set", "mail.remind", "on")
        self.assertEqual(self.mail("remind", "tomorrow at 9")["subject"], "two")
        self.assertRegex(self.pc.opp("export"), r"^Answer a mail: on \S+ and at 09:00; until done\n$")
        self.assertEqual((subjects("Archive"), self.mail()["subject"]), (["confidential"], "two"))
        # Things to do keep to the waking hours.
        self.pc.opp("config", "set", "timezone", f"Etc/GMT{time.gmtime().tm_hour - 12:+d}")
        self.pc.opp("edit", "Answer a mail", 'door.state is "open"; until done; urgent')
        self.pc.start("evaluator")
        self.pc.await_status("evaluator", "ok")
        self.pc.publish("door", {"state": "open"})
        eventually("the message", lambda: self.mail()["subject"] == "confidential")
        self.assertEqual((subjects("Archive"), self.mail("delete")["subject"]), ([], "two"))
