"""The running pipeline: how soon it alerts, and what it costs while nothing happens."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

from ha_baseline import probes
from ha_idle import counters, fields
from rig import Gpsd, OpenMeteo, Rig, peer, percentile, send, serve, workload

IDLE_MINUTES = int(os.environ.get("IDLE_MINUTES", "10"))
SETTLING_S = int(os.environ.get("SETTLING_S", "200"))


def latency(programs: Path, scratch: Path) -> None:
    rounds = [probe_latency(programs, workload(scratch, 1000, 1)) for _ in range(5)]
    usual, slow, usual_sync, slow_sync = (statistics.median(one) for one in zip(*rounds, strict=True))
    print(f"latency, 1000 Opps: p50 {usual:.2f} ms, p99 {slow:.2f} ms")
    print(f"  a bare write and sync: p50 {usual_sync:.2f} ms, p99 {slow_sync:.2f} ms")
    small = workload(scratch, 1000, 2000)
    if report := peer("ha_baseline.py", str(small / "opps.json"), str(small / "log.jsonl")):
        print(f"latency, {report['peer']}: p50 {report['latency_p50_ms']} ms, p99 {report['latency_p99_ms']} ms")


def probe_latency(programs: Path, folder: Path) -> list[float]:
    """Milliseconds: p50 and p99 of a reading's way, and then of a bare write and sync."""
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
        syncs = []
        with (rig.home / "probe").open("wb", buffering=0) as file:
            for _ in range(1000):
                began = time.perf_counter()
                file.write(bytes(4096))
                os.fdatasync(file.fileno())
                syncs.append((time.perf_counter() - began) * 1000)
        return [percentile(one, share) for one in (times, syncs) for share in (0.5, 0.99)]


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
        for kind in ("Anonymous", "Pss"):
            sizes = [int(fields(f"/proc/{pid}/smaps_rollup")[kind][0]) / 1024 for pid in ids]
            print(f"idle, 100 Opps, {kind}: {sum(sizes):.1f} MB ({', '.join(f'{size:.1f}' for size in sizes)})")
        rate = switches / max(1, IDLE_MINUTES)
        print(f"  over {IDLE_MINUTES} min: {rate:.1f} wake-ups a minute, {written} bytes written")
    if report := peer("ha_idle.py", str(folder / "opps.json"), "1"):
        wakes = report["switches_per_min"][0]
        memory = f"{report['anonymous_mb']} MB anonymous, {report['pss_mb']} MB PSS"
        print(f"idle, Home Assistant: {memory}, {wakes} wake-ups a minute")
        print(f"start to ready, Home Assistant: {report['start_s']} s")
