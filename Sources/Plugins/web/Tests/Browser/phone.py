"""A real Caddy with TLS in front of the app, a Chromium that is like a phone, and a stand-in for a push service."""

import base64
import json
import os
import queue
import shutil
import signal
import socket
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

import children
import http_ece  # type: ignore[import-untyped]
from browser import Case, eventually
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from playwright.sync_api import Locator, Page

NAME = "opp.localhost"
NOTE_SHOWING = """() => {
    registration.showNotification = async (...given) => {
        await ServiceWorkerRegistration.prototype.showNotification.apply(registration, given);
        self.hasShown = true;
    };
}"""


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


class PushService:
    """It holds the browser's keys too, so that it can show what a push says."""

    def __init__(self, case: Case) -> None:
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.auth = os.urandom(16)
        self.requests: queue.Queue[tuple[str, Any, bytes]] = queue.Queue()
        self.statuses: dict[str, int] = {}
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                body = self.rfile.read(int(self.headers["Content-Length"]))
                self.send_response(service.statuses.get(self.path, 201))
                self.send_header("Content-Length", "0")
                self.end_headers()
                service.requests.put((self.path, self.headers, body))

            def log_message(self, *_: Any) -> None:
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        case.addCleanup(server.server_close)
        case.addCleanup(server.shutdown)
        self.origin = f"http://127.0.0.1:{server.server_port}"

    def script(self) -> str:
        """Chromium would subscribe at Google's service. This gives the page a subscription here in its place."""
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = json.dumps({"p256dh": encoded(point), "auth": encoded(self.auth)})
        return f"""if (window.PushManager) {{
            const subscription = () => ({{
                toJSON: () => ({{ endpoint: `{self.origin}/${{localStorage.ended ?? 0}}`, keys: {keys} }}),
                unsubscribe: async () => (localStorage.ended = Number(localStorage.ended ?? 0) + 1),
            }});
            PushManager.prototype.getSubscription = async () => subscription();
            PushManager.prototype.subscribe = async (options) => {{
                localStorage.serverKey = options.applicationServerKey;
                return subscription();
            }};
        }}"""

    def take(self, server_key: str, contact: str) -> tuple[str, str]:
        """The path and the text of the next push, which must be as RFC 8030 and RFC 8292 say."""
        path, headers, body = self.requests.get(timeout=60)
        assert headers["Content-Encoding"] == "aes128gcm" and int(headers["TTL"]) > 0
        assert len(body) <= 4096 and len(headers["Topic"]) <= 32
        token, key = headers["Authorization"].removeprefix("vapid t=").split(", k=")
        signed, _, signature = token.rpartition(".")
        numbers = [int.from_bytes(half, "big") for half in (decoded(signature)[:32], decoded(signature)[32:])]
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(server_key))
        signer.verify(utils.encode_dss_signature(*numbers), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decoded(signed.split(".")[1]))
        assert (key, claims["aud"], claims["sub"]) == (server_key, self.origin, contact)
        assert 0 < claims["exp"] - time.time() <= 86400
        return path, http_ece.decrypt(body, private_key=self.key, auth_secret=self.auth).decode()


class PhoneCase(Case):
    """`computer` is the page on this machine. After `pair`, `page` is the phone's."""

    first_page = "phone"

    def setUp(self) -> None:
        super().setUp()
        self.make_it_noon()
        self.computer = self.page
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.origin = f"https://{NAME}:{self.port}"
        self.start_proxy()
        self.push = PushService(self)
        self.phone = self.playwright.chromium.launch_persistent_context(
            self.home / "phone",
            executable_path=shutil.which("chromium"),
            args=["--ignore-certificate-errors"],
            viewport={"width": 390, "height": 780},
            has_touch=True,
            is_mobile=True,
            user_agent="Mozilla/5.0 (Linux; Android 15) Chrome/140 Mobile",
            permissions=["notifications"],
        )
        self.addCleanup(self.phone.close)
        self.phone.add_init_script(self.push.script())

    def start_proxy(self) -> None:
        (self.home / "Caddyfile").write_text(
            "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
            f"{self.origin} {{\nbind 127.0.0.1\ntls internal\nreverse_proxy {urlsplit(self.address).netloc}\n}}\n"
        )
        log = self.home / "caddy.log"
        with log.open("w") as errors:
            options = {"cwd": self.home, "env": {"HOME": str(self.home), "PATH": "/usr/bin"}, "stderr": errors}
            self.proxy = children.start(self, ["caddy", "run"], signal.SIGKILL, **options)
        eventually(lambda: "serving initial configuration" in log.read_text())
        eventually(lambda: list(self.home.glob(f"**/{NAME}.json")))
        command = ["curl", "-sk", "--noproxy", "*", "--resolve", f"{NAME}:{self.port}:127.0.0.1", self.origin]
        eventually(lambda: subprocess.run(command, capture_output=True).returncode == 0)

    def scan(self, code: Locator) -> str:
        """Reads a QR code from the screen, as a camera would."""
        code.screenshot(path=self.home / "code.png")
        return subprocess.check_output(
            ["zbarimg", "-q", "--raw", "--nodbus", self.home / "code.png"], text=True
        ).strip()

    def pair(self, url: str = "") -> Page:
        if not url:
            self.opp("config", "set", "web.url", self.origin)
            url = self.objects("pair")[0]["url"]
        self.page = self.phone.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(url)
        self.see("This one is paired")
        eventually(lambda: self.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
        return self.page

    def receive(self) -> Any:
        """Hands the next push to the service worker, and gives the notification that it shows."""
        _, text = self.push.take(self.page.evaluate("localStorage.serverKey"), self.origin)
        session = self.phone.new_cdp_session(self.page)
        registrations: list[Any] = []
        session.on(
            "ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"])
        )
        session.send("ServiceWorker.enable")
        eventually(lambda: self.page.evaluate("true") and registrations)
        message = {"origin": self.origin, "registrationId": registrations[0]["registrationId"], "data": text}
        worker = self.phone.service_workers[-1]
        worker.evaluate(NOTE_SHOWING)

        def deliver() -> list[Any]:
            worker.evaluate("self.hasShown = false")
            session.send("ServiceWorker.deliverPushMessage", message)
            eventually(lambda: worker.evaluate("hasShown"))
            return [one for one in self.notifications() if one["id"] == json.loads(text)["id"]]

        # Chromium forgets a notification if they are listed while it is being shown, which the page may do at any time.
        return eventually(deliver)[0]

    def notifications(self) -> list[Any]:
        script = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
            .map(one => ({ id: one.data.id, title: one.title, buttons: one.actions.map(action => action.title) }))"""
        return list(self.page.evaluate(script))

    def tap_notification(self, action: str = "") -> None:
        self.phone.service_workers[0].evaluate(
            """async action => {
                const [notification] = await registration.getNotifications();
                const event = new NotificationEvent("notificationclick", { notification, action });
                // Only the browser's own events may keep the worker waiting.
                event.waitUntil = promise => promise.catch(() => {});
                dispatchEvent(event);
            }""",
            action,
        )
