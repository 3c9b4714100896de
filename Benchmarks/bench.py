#!/usr/bin/env python3
"""bench.py PROGRAMS [PART...]: prints the figures of docs/performance.md."""

import contextlib
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import month
from crowd import server
from ha_baseline import probes
from ha_idle import counters, fields
from planning import plan
from pomodoros import pomodoros
from rig import Gpsd, OpenMeteo, Rig, cost, free_port, peer, percentile, send, serve
from words import importing, sentences

HERE = Path(__file__).resolve().parent
IDLE_MINUTES = int(os.environ.get("IDLE_MINUTES", "10"))
SETTLING_S = int(os.environ.get("SETTLING_S", "200"))


def workload(scratch: Path, opps: int, readings: int) -> Path:
    folder = scratch / f"{opps}-{readings}"
    if not folder.exists():
        sizes = ["--opps", str(opps), "--readings", str(readings)]
        subprocess.run([sys.executable, str(HERE / "workload.py"), *sizes, "--out", str(folder)], check=True)
    return folder


def replay(programs: Path, scratch: Path) -> None:
    log, short = (workload(scratch, 1000, count) / "log.jsonl" for count in (1_000_000, 100_000))
    commands = {"jq": ["jq", "-c", ".topic"]}
    for count in (1000, 10_000):
        commands[f"{count} Opps"] = [
            str(programs / "evaluator"),
            "--opps",
            str(workload(scratch, count, 1) / "bench.opps"),
        ]
    rounds = [{name: cost(command, log) for name, command in commands.items()} for _ in range(5)]
    seconds = {name: statistics.median(one[name][0] for one in rounds) for name in commands}
    for name, cpu in seconds.items():
        print(f"replay, {name}: {1_000_000 / cpu:,.0f} lines per CPU-second")
    print(f"  1000 Opps against jq: {seconds['jq'] / seconds['1000 Opps']:.2f} times the rate")
    print(f"  10000 Opps against 1000: {seconds['10000 Opps'] / seconds['1000 Opps']:.2f} times the cost")
    for name in list(commands)[1:]:
        few, many = cost(commands[name], short)[1], rounds[0][name][1]
        print(f"  peak memory, {name}: {few:.1f} MB on 100,000 lines, {many:.1f} MB on a million")
    reshaped = scratch / "reshaped.jsonl"
    with log.open() as lines, reshaped.open("w") as output:
        for line in map(json.loads, lines):
            output.write(json.dumps({"topic": line["topic"], "source": "bench", "ttl_s": 5400, **line}) + "\n")
    jq, own = (statistics.median(cost(commands[name], reshaped)[0] for _ in range(3)) for name in ("jq", "1000 Opps"))
    print(f"  with the keys in another order, ttl_s and source: {1_000_000 / own:,.0f}, {jq / own:.2f} times jq's rate")
    small = workload(scratch, 1000, 2000)
    if report := peer("ha_baseline.py", str(small / "opps.json"), str(small / "log.jsonl")):
        print(f"replay, {report['peer']}, 1000 rules: {report['readings_per_cpu_s']} lines per CPU-second")
        print(f"latency, {report['peer']}: p50 {report['latency_p50_ms']} ms, p99 {report['latency_p99_ms']} ms")


def latency(programs: Path, scratch: Path) -> None:
    for _ in range(5):
        probe_latency(programs, workload(scratch, 1000, 1))


def probe_latency(programs: Path, folder: Path) -> None:
    with Rig(programs) as rig:
        rig.opp("import", str(folder / "bench.opps"))
        rig.start("bus-hub")
        rig.start("evaluator")
        output = rig.start("notifier", "--to", "stdout", stdout=subprocess.PIPE).stdout
        assert output
        rig.await_ready("evaluator", "notifier")
        stream = rig.connect("reply/#")
        times = []
        for number, (before, reading, name) in enumerate(probes(json.loads((folder / "opps.json").read_text()), 1000)):
            mark = {"topic": "alert", "data": {"id": f"mark-{number}", "title": "mark"}}
            send(stream, *before, {"topic": "do/save", "id": str(number)})
            while f"reply/{number}".encode() not in stream.readline():
                pass
            send(stream, mark)
            while b'"mark-' not in output.readline():
                pass
            time.sleep(0.01)
            sent = time.perf_counter()
            send(stream, reading)
            while f'"opp":"{name}"'.encode() not in output.readline():
                pass
            times.append((time.perf_counter() - sent) * 1000)
        print(f"latency, 1000 Opps: p50 {percentile(times, 0.5):.2f} ms, p99 {percentile(times, 0.99):.2f} ms")
        syncs = []
        with (rig.home / "probe").open("wb", buffering=0) as file:
            for _ in range(1000):
                began = time.perf_counter()
                file.write(bytes(4096))
                os.fdatasync(file.fileno())
                syncs.append((time.perf_counter() - began) * 1000)
        print(f"  a bare write and sync: p50 {percentile(syncs, 0.5):.2f} ms, p99 {percentile(syncs, 0.99):.2f} ms")


def idle(programs: Path, scratch: Path) -> None:
    folder = workload(scratch, 100, 1)
    with Rig(programs) as rig:
        rig.opp("import", str(folder / "bench.opps"))
        calendar = rig.home / "work.ics"
        event = "BEGIN:VEVENT\nUID:1\nDTSTART:20260105T090000Z\nDURATION:PT1H\nRRULE:FREQ=DAILY\nEND:VEVENT\n"
        calendar.write_text(f"BEGIN:VCALENDAR\n{event}END:VCALENDAR\n")
        weather, gpsd = (f"http://127.0.0.1:{serve(OpenMeteo)}", f"127.0.0.1:{serve(Gpsd)}")
        starts = []
        for _ in range(5):
            rig.stop()
            began = time.perf_counter()
            rig.start("bus-hub")
            rig.connect().close()
            rig.start("evaluator")
            rig.start("notifier", "--to", "stdout")
            rig.start("sensor-weather", "--provider", "open-meteo", "--url", weather, "--at", "48.43,-123.36")
            rig.start("sensor-calendar", str(calendar))
            rig.start("sensor-location", "--gpsd", gpsd)
            rig.await_ready("evaluator", "notifier", "weather", "calendar", "location")
            starts.append((time.perf_counter() - began) * 1000)
        print(f"start to ready, all six: {statistics.median(starts):.0f} ms")
        time.sleep(SETTLING_S)
        ids = [child.pid for child in rig.children]

        def totals() -> tuple[int, int]:
            switches = sum(count for pid in ids for count, _ in counters(pid).values())
            return switches, sum(int(fields(f"/proc/{pid}/io")["write_bytes"][0]) for pid in ids)

        before = totals()
        time.sleep(60 * IDLE_MINUTES)
        switches, written = (after - start for after, start in zip(totals(), before, strict=True))
        sizes = [int(fields(f"/proc/{pid}/smaps_rollup")["Anonymous"][0]) / 1024 for pid in ids]
        print(f"idle, 100 Opps: {sum(sizes):.1f} MB anonymous ({', '.join(f'{size:.1f}' for size in sizes)})")
        rate = switches / max(1, IDLE_MINUTES)
        print(f"  over {IDLE_MINUTES} min: {rate:.1f} wake-ups a minute, {written} bytes written")
    if report := peer("ha_idle.py", str(folder / "opps.json"), "1"):
        wakes = report["switches_per_min"][0]
        print(f"idle, Home Assistant: {report['anonymous_mb']} MB anonymous, {wakes} wake-ups a minute")
        print(f"start to ready, Home Assistant: {report['start_s']} s")


def queries(programs: Path, scratch: Path) -> None:
    with Rig(programs) as rig:
        count = month.live_through(rig)
        kept = json.loads(rig.opp("history", "--json"))["bytes"] / 1e6
        exported = len(rig.opp("history", "export")) / 1e6
        print(f"history, 30 days: {count:,} readings in {kept:.1f} MB, {exported:.0f} MB as a log")
        rig.start("bus-hub")
        rig.start("evaluator")
        rig.await_ready("evaluator")
        # A past time costs more the later it is in its day's chapter of the history.
        past = [["why", "opp-1", "--at", f"{hours}h ago"] for hours in (240, 234, 228, 222, 218)]
        backtests = [["backtest", f"opp-{number}"] for number in range(4)]
        for words in [["list"], ["next"], ["why", "opp-1"], *past, *backtests]:
            times = []
            for _ in range(7):
                began = time.perf_counter()
                rig.opp(*words)
                times.append((time.perf_counter() - began) * 1000)
            print(f"opp {' '.join(words)}, 100 Opps: {statistics.median(times):.0f} ms")


def habits(programs: Path, scratch: Path) -> None:
    """Commands with 200 daily habits, on the first day and after five years in which each was done every day."""
    for years in (0, 5):
        with Rig(programs) as rig:
            (scratch / "habits.opps").write_text("".join(f"Habit {n:03}: daylight; once a day\n" for n in range(200)))
            rig.opp("import", str(scratch / "habits.opps"))
            add_completions(rig, days=365 * years)
            for place in ("with the pipeline stopped", "running"):
                if place == "running":
                    rig.start("bus-hub")
                    rig.start("evaluator")
                    rig.await_ready("evaluator")
                times: dict[str, list[float]] = {}
                for _ in range(9):
                    for command in ("today", "list", "log", "log 007", "done 007", "undo"):
                        began = time.perf_counter()
                        rig.opp(*command.split())
                        times.setdefault(command, []).append((time.perf_counter() - began) * 1000)
                medians = ", ".join(f"{command} {statistics.median(one):.0f}" for command, one in times.items())
                print(f"200 habits after {years} years, {place}, ms: {medians}")


def add_completions(rig: Rig, days: int) -> None:
    """Those of the last ten days go through the engine, which keeps no more. Earlier ones go straight into the log."""
    for day in range(min(days, 10), 0, -1):
        for number in range(200):
            rig.opp("done", f"Habit {number:03}", "--on", f"{day}d ago")
    with contextlib.closing(sqlite3.connect(rig.home / "opportunity.db")) as database, database:
        opps = database.execute("SELECT DISTINCT opp, name FROM completions").fetchall()
        now = int(time.time())
        rows = [(f"{key}-{day}", key, name, now - 86400 * day) for day in range(days, 10, -1) for key, name in opps]
        database.executemany("INSERT INTO completions VALUES (?, ?, ?, ?, NULL)", rows)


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
    everything = [replay, latency, idle, queries, habits, plan, sentences, importing, app, bridge, server, mail]
    everything += [pomodoros, demand]
    parts = {part.__name__: part for part in everything}
    with tempfile.TemporaryDirectory() as name:
        for part in sys.argv[2:] or parts:
            parts[part](Path(sys.argv[1]).resolve(), Path(name))
            sys.stdout.flush()
