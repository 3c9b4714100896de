"""The built programs in a folder of their own, with stand-ins for gpsd and the weather on loopback."""

import http.server
import json
import math
import mmap
import os
import shutil
import socket
import socketserver
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, Any, Optional

from workload import CENTRE_LAT, CENTRE_LON

CLOCK_SOURCE = Path(__file__).parent.parent / "Tests/Real/set_clock.c"


class Rig:
    def __init__(self, programs: Path) -> None:
        self.programs = programs
        self.home = Path(tempfile.mkdtemp(prefix="opp-bench-"))
        self.bus = str(self.home / "bus.sock")
        self.environment = {"OPP_HOME": str(self.home), "TZ": "UTC", "OPP_WEATHER_URL": "http://127.0.0.1:9"}
        self.children: list[subprocess.Popen[bytes]] = []

    def __enter__(self) -> "Rig":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.home)

    def stop(self) -> None:
        while self.children:
            child = self.children.pop()
            child.terminate()
            child.wait()

    def start(self, program: str, *words: str, stdout: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
        command = [str(self.programs / program), "--bus", self.bus, *words]
        self.children.append(subprocess.Popen(command, env=self.environment, stdout=stdout, stderr=subprocess.DEVNULL))
        return self.children[-1]

    def take_clock(self) -> memoryview:
        """The programs that start from now on read the time from this, as seconds in its first place."""
        clock, library = self.home / "clock", self.home / "clock.so"
        subprocess.run(["cc", "-Wall", "-Werror", "-shared", "-fPIC", "-o", library, CLOCK_SOURCE], check=True)
        self.environment.update(LD_PRELOAD=str(library), CLOCK_FILE=str(clock))
        clock.write_bytes(bytes(8))
        with clock.open("r+b") as file:
            return memoryview(mmap.mmap(file.fileno(), 8)).cast("q")

    def opp(self, *words: str) -> str:
        command = [str(self.programs / "opp"), *words]
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, text=True).stdout

    def time(self, *words: str) -> float:
        """The milliseconds of a whole command."""
        began = time.perf_counter()
        self.opp(*words)
        return (time.perf_counter() - began) * 1000

    def milliseconds(self, *words: str) -> float:
        """The median time of a whole command."""
        return statistics.median(self.time(*words) for _ in range(9))

    def start_evaluator(self) -> None:
        self.start("bus-hub")
        self.start("evaluator")
        self.await_ready("evaluator")

    def connect(self, *topics: str) -> IO[bytes]:
        """Waits for the hub, and subscribes."""
        connection = socket.socket(socket.AF_UNIX)
        while connection.connect_ex(self.bus):
            time.sleep(0.0005)
        stream: Any = connection.makefile("rwb")
        send(stream, {"topic": "bus/subscribe", "data": {"topics": topics}})
        return stream  # type: ignore[no-any-return]

    def await_ready(self, *names: str) -> None:
        waiting = {f"status/{name}" for name in names}
        with self.connect(*waiting) as stream:
            while waiting:
                line = json.loads(stream.readline())
                if line["data"].get("state", "stopped") != "stopped":
                    waiting.discard(line["topic"])


def send(stream: IO[bytes], *lines: Any) -> None:
    stream.write("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode())
    stream.flush()


def percentile(values: list[float], fraction: float) -> float:
    return sorted(values)[math.ceil(fraction * len(values)) - 1]


def cost(command: list[str], log: Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes of a command that reads the log."""
    # A child of this process would count this one's memory as its own.
    timed = ["env", "TZ=UTC", "time", "-f", "%U %S %M", *command]
    with log.open() as stdin:
        report = subprocess.run(
            timed, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        ).stderr
    user, system, kilobytes = map(float, report.split())
    return user + system, kilobytes / 1024


class Gpsd(socketserver.StreamRequestHandler):
    """A receiver that stands still, and reports each second."""

    def handle(self) -> None:
        report = {"class": "TPV", "mode": 3, "lat": CENTRE_LAT, "lon": CENTRE_LON, "eph": 8, "speed": 0}
        try:
            while True:
                self.wfile.write(json.dumps(report).encode() + b"\n")
                time.sleep(1)
        except OSError:
            pass


class OpenMeteo(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        hour = int(time.time()) // 3600 * 3600
        values = {"temperature_2m": 12, "weather_code": 1, "wind_speed_10m": 3, "is_day": 1, "precipitation": 0}
        hourly: Any = {"time": [hour + 3600 * i for i in range(192)], **{k: [v] * 192 for k, v in values.items()}}
        body = json.dumps({"current": values, "hourly": hourly}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def handle_error(self, *details: Any) -> None:
        """A client that is killed is no fault."""
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(*details)


def serve(handler: Any) -> int:
    server = Server(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_address[1]


def peer(script: str, *words: str) -> Optional[Any]:
    """What one of the Home Assistant scripts reports, if there is a Python for it."""
    python = os.environ.get("HA_PYTHON")
    if not python:
        return None
    output = subprocess.check_output([python, "-B", str(Path(__file__).parent / script), *words], text=True)
    return json.loads(output.splitlines()[-1])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def workload(scratch: Path, opps: int, readings: int) -> Path:
    folder = scratch / f"{opps}-{readings}"
    if not folder.exists():
        sizes = ["--opps", str(opps), "--readings", str(readings)]
        subprocess.run(
            [sys.executable, str(Path(__file__).with_name("workload.py")), *sizes, "--out", str(folder)], check=True
        )
    return folder
