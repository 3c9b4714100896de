"""Several machines on one, each a folder with a bus of its own, and the real servers between them."""

import http.server
import json
import os
import select
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import unittest
import urllib.request
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar

import children

Value = TypeVar("Value")
PROGRAMS = Path(os.environ["OPP_PREFIX"]) / "libexec/opportunity"


def eventually(what: str, probe: Callable[[], Optional[Value]]) -> Value:
    deadline = time.monotonic() + 60
    while not (value := probe()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.03)
    return value


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def fetch(url: str, body: Optional[str] = None) -> str:
    with urllib.request.urlopen(url, body.encode() if body else None) as reply:
        return str(reply.read().decode())


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.folder.chmod(0o755)
        self.addCleanup(shutil.rmtree, self.folder)

    def spawn(self, *words: object, name: str = "log", env: Any = None) -> "subprocess.Popen[bytes]":
        with (self.folder / name).open("ab") as log:
            return children.start(self, words, signal.SIGKILL, stdout=log, stderr=log, env=env)

    def serve_http(self, handler: Any) -> Any:
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server

    def mosquitto(self, port: int, *lines: str) -> "subprocess.Popen[bytes]":
        """It has no store, so a restart loses all that it held."""
        config = self.folder / "mosquitto.conf"
        config.write_text("\n".join([f"listener {port} 127.0.0.1", *(lines or ["allow_anonymous true"]), ""]))
        broker = self.spawn("mosquitto", "-c", config)
        eventually("the broker", lambda: is_listening(port))
        return broker

    def ntfy(self, port: int) -> "subprocess.Popen[bytes]":
        flags = [f"--listen-http=127.0.0.1:{port}", f"--cache-file={self.folder}/ntfy.db"]
        server = self.spawn("ntfy", "serve", "--config=/dev/null", *flags)
        eventually("ntfy", lambda: is_listening(port))
        return server

    def certificate(self, name: str, address: str = "127.0.0.1") -> tuple[Path, Path]:
        paths = self.folder / f"{name}.pem", self.folder / f"{name}.key"
        command = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={name} -addext subjectAltName=IP:{address}"
        subprocess.run([*command.split(), "-out", paths[0], "-keyout", paths[1]], check=True, capture_output=True)
        paths[1].chmod(0o644)
        return paths


class Machine:
    programs = PROGRAMS

    def __init__(self, case: Case, name: str, *programs: str, **settings: str) -> None:
        self.case, self.name, self.home = case, name, case.folder / name
        self.home.mkdir()
        self.environment = {
            **os.environ,
            "OPP_HOME": str(self.home),
            "OPP_BUS": str(self.home / "bus.sock"),
            "OPP_WEATHER_URL": "http://127.0.0.1:9",
            "TZ": "UTC",
        }
        for key, value in {"notifier_to": "stdout", "mqtt_machine": name, **settings}.items():
            self.opp("config", "set", key.replace("_", "."), value)
        self.running = {program: self.start(program) for program in ("bus-hub", *programs)}
        for program in ("hub", *programs):
            self.await_running(program.split("-")[-1])

    def await_running(self, name: str) -> None:
        eventually(name, lambda: self.status(name).get("state", "stopped") != "stopped")

    def start(self, program: str, *words: str) -> "subprocess.Popen[bytes]":
        return self.case.spawn(self.programs / program, *words, name=f"{self.name}.{program}", env=self.environment)

    def restart(self, program: str) -> None:
        self.running[program].kill()
        self.running[program].wait()
        self.running[program] = self.start(program)

    def attempt(self, *words: str, stdin: str = "") -> "subprocess.CompletedProcess[str]":
        command = [str(self.programs / "opp"), *words]
        return subprocess.run(command, env=self.environment, input=stdin, text=True, capture_output=True, timeout=90)

    def opp(self, *words: str, stdin: str = "") -> str:
        result = self.attempt(*words, stdin=stdin)
        assert result.returncode == 0, f"{words}: {result.stderr}"
        return result.stdout

    def objects(self, *words: str) -> list[Any]:
        return [json.loads(line) for line in self.opp(*words, "--json").splitlines()]

    def status(self, name: str) -> Any:
        return next((row for row in self.objects("status") if row["name"] == name), {})

    def await_status(self, name: str, state: str, saying: str = "") -> None:
        def has_it() -> bool:
            row = self.status(name)
            return bool(row.get("state") == state and saying in row.get("detail", ""))

        try:
            eventually(name, has_it)
        except AssertionError:
            self.case.fail(f"{name} is not {state} ({saying}):\n{self.opp('status')}")

    def publish(self, topic: str, *data: Any) -> None:
        self.opp("bus", "publish", stdin="\n".join(json.dumps({"topic": topic, "data": one}) for one in data))

    def retained(self, topic: str) -> Any:
        return next((json.loads(line)["data"] for line in self.opp("bus", "tail", "--once", topic).splitlines()), None)

    def shown(self) -> list[Any]:
        lines = (self.case.folder / f"{self.name}.notifier").read_text().split("\n")[:-1]
        return [json.loads(line)["data"] for line in lines if line.startswith("{")]


class Cable:
    """A TCP link that can lose all that is sent on it, and be cut."""

    def __init__(self, case: Case, target: int) -> None:
        self.server = socket.create_server(("127.0.0.1", 0))
        case.addCleanup(self.server.close)
        self.port, self.target, self.state = (self.server.getsockname()[1], target, "whole")
        self.carried, self.cut_at = 0, -1
        threading.Thread(target=self.serve, daemon=True).start()

    def serve(self) -> None:
        while self.server.fileno() >= 0:
            try:
                threading.Thread(target=self.carry, args=[self.server.accept()[0]], daemon=True).start()
            except OSError:
                return

    def carry(self, near: socket.socket) -> None:
        with near, socket.socket() as far:
            try:
                far.connect(("127.0.0.1", self.target))
                while self.state != "cut":
                    for end in select.select([near, far], [], [], 0.05)[0]:
                        if not (data := end.recv(65536)):
                            return
                        self.carried += end is near
                        if self.carried == self.cut_at:
                            # What was sent last gets through, and its answer does not.
                            far.sendall(data)
                            select.select([far], [], [], 0.2)
                            return
                        if self.state == "whole":
                            (far if end is near else near).sendall(data)
            except OSError:
                return
