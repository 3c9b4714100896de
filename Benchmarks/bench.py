#!/usr/bin/env python3
"""bench.py PROGRAMS [PART...]: prints the figures of docs/performance.md."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from commands import commands, habits, queries
from crowd import server
from live import idle, latency
from planning import plan
from pomodoros import pomodoros
from replays import life, replay
from rig import Rig, free_port, percentile, send
from words import importing, sentences

HERE = Path(__file__).resolve().parent


def bridge(programs: Path, scratch: Path) -> None:
    port = free_port()
    (scratch / "mosquitto.conf").write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n")
    with Rig(programs) as near, Rig(programs) as far:
        command = ["/usr/sbin/mosquitto", "-c", str(scratch / "mosquitto.conf")]
        near.children.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        for rig, flag in ((near, "--send"), (far, "--receive")):
            rig.start("bus-hub")
            rig.start("bridge-mqtt", "--broker", f"mqtt://127.0.0.1:{port}", flag, "meter")
        source, sink = near.connect(), far.connect("meter")
        with far.connect("status/machine/+") as machines:
            while b'"ok"' not in machines.readline():
                pass

        def carry(numbers: range) -> float:
            began = time.perf_counter()
            send(source, *({"topic": "meter", "data": {"n": number}} for number in numbers))
            for number in numbers:
                while f'"n":{number}}}'.encode() not in sink.readline():
                    pass
            return time.perf_counter() - began

        times = [carry(range(number, number + 1)) * 1000 for number in range(1000)]
        print(f"across the broker: p50 {percentile(times, 0.5):.2f} ms, p99 {percentile(times, 0.99):.2f} ms")
        print(f"  {10_000 / carry(range(1000, 11_000)):,.0f} readings a second, all in order")


def mail(programs: Path, scratch: Path) -> None:
    rig = HERE.parent / "Tests/Real/rigs/with-mail"
    subprocess.run([rig, sys.executable, "-B", HERE / "inbox.py", programs], check=True)


def demand(programs: Path, scratch: Path) -> None:
    command = ["swift", "test", "--filter", "DemandProperties"]
    output = subprocess.run(command, cwd=HERE.parent, check=True, capture_output=True, text=True).stdout
    print(*(line for line in output.splitlines() if line.startswith("demand,")), sep="\n")


def app(programs: Path, scratch: Path) -> None:
    """It needs Playwright, and so runs in the Python of the tests."""
    here = Path(__file__).parent
    tools = subprocess.check_output([here.parent / "scripts/python-tools"], text=True).strip()
    subprocess.run([f"{tools}/python", "-B", here / "app.py", programs], check=True)


if __name__ == "__main__":
    everything = [replay, life, latency, idle, commands, queries, habits, plan, pomodoros, sentences, importing, app]
    everything += [bridge, server, mail, demand]
    parts = {part.__name__: part for part in everything}
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[2:] or parts:
            parts[part](Path(sys.argv[1]).resolve(), Path(name))
            sys.stdout.flush()
