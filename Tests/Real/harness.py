"""The installed pipeline, and ways to watch it. scripts/test-real provides the servers."""

import http.server
import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar

import children

Value = TypeVar("Value")

PREFIX = Path(os.environ["OPP_PREFIX"])
HOME = Path.home()
SERVICES = [f"opportunity-{name}" for name in ("hub", "evaluator", "notifier", "weather", "calendar", "location")]
MESSAGE_ID = "6f8a1c0e52b94d7fa3e4c9b07d2158e6"


def run(*words: str, stdin: str = "") -> str:
    result = subprocess.run(words, input=stdin, text=True, capture_output=True, timeout=120)
    assert result.returncode == 0, f"{words}: {result.stderr}"
    return result.stdout


def objects(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


def eventually(what: str, probe: Callable[[], Optional[Value]]) -> Value:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        if value := probe():
            return value
        time.sleep(0.05)
    log = subprocess.run(["journalctl", "--user", "-n", "40"], text=True, capture_output=True).stdout
    raise AssertionError(f"timed out waiting for {what}\n{run('opp', 'status')}\n{log}")


def systemctl(*words: str) -> str:
    return run("systemctl", "--user", *words).strip()


def status(name: str) -> Any:
    return next((row for row in objects(run("opp", "status", "--json")) if row["name"] == name), {})


def publish(topic: str, data: Any) -> None:
    run("opp", "bus", "publish", stdin=json.dumps({"topic": topic, "data": data}))


def retained(topic: str) -> Any:
    return next((line["data"] for line in objects(run("opp", "bus", "tail", "--once", topic))), None)


def journal(name: str) -> list[Any]:
    return objects(run("journalctl", "--user", "--all", "-o", "json", f"MESSAGE_ID={MESSAGE_ID}", f"OPP_NAME={name}"))


def on_screen() -> int:
    return int(run("dunstctl", "count", "displayed"))


def dunst_log() -> str:
    return Path(os.environ["RIG_DUNST_LOG"]).read_text()


def press(button: str) -> None:
    Path(os.environ["RIG_DUNST_CHOICE"]).write_text(button + "\n")
    run("dunstctl", "context")


def receiver(state: str) -> None:
    Path(os.environ["RIG_GPS_FILE"]).write_text(state + "\n")


class OpenWeatherMap(http.server.BaseHTTPRequestHandler):
    requests: list[str] = []

    def do_GET(self) -> None:
        self.requests.append(self.path)
        step = {"dt": int(time.time()), "weather": [{"id": 800, "icon": "01d"}], "main": {"temp": 12}}
        body = json.dumps({"list": [step]} if "/forecast" in self.path else step).encode()
        self.send_response(200 if "appid=hush" in self.path else 401)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Case(unittest.TestCase):
    weather_service: type[http.server.BaseHTTPRequestHandler] = OpenWeatherMap

    def spawn(self, *words: str) -> Path:
        """Starts a program that ends with the test, and returns the file that has its output."""
        number, name = tempfile.mkstemp()
        self.addCleanup(os.unlink, name)
        children.start(self, words, signal.SIGTERM, stdout=number, stderr=number)
        os.close(number)
        return Path(name)

    def serve_weather(self) -> None:
        self.requests = OpenWeatherMap.requests = []
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), self.weather_service)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.weather_url = f"http://127.0.0.1:{server.server_port}"


class Foreground(Case):
    """Each test has a folder of its own, and runs the pipeline with `opp up`."""

    def setUp(self) -> None:
        self.home = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.serve_weather()
        os.environ.update(OPP_HOME=str(self.home), OPP_WEATHER_URL=self.weather_url, OPP_NOTIFIER_TO="stdout")
        run("opp", "config", "set", "weather.provider", "openweathermap")
        run("opp", "config", "set", "weather.key", "hush")

    def up(self) -> Path:
        output = self.spawn("opp", "up")
        eventually("the pipeline", lambda: '"stopped"' not in run("opp", "status", "--json"))
        return output


class Installed(Case):
    """Each test starts with the units stopped, no data, and the weather pointed at loopback."""

    def setUp(self) -> None:
        shutil.copytree(PREFIX / "share/systemd", HOME / ".local/share/systemd", dirs_exist_ok=True)
        systemctl("daemon-reload")
        systemctl("reset-failed")
        self.serve_weather()
        run("opp", "config", "set", "weather.url", self.weather_url)
        run("opp", "config", "set", "location.gpsd", f"{os.environ['GPSD_HOST']}:{os.environ['GPSD_PORT']}")

    def tearDown(self) -> None:
        systemctl("stop", "opportunity.target", "opportunity-*")
        run("dunstctl", "close-all")
        receiver("clock")
        for folder in (".config/opportunity", ".local/share/opportunity"):
            shutil.rmtree(HOME / folder, ignore_errors=True)

    def start(self) -> None:
        systemctl("enable", "--now", "opportunity.target")
