"""Logs piped into the evaluator, beside jq reading the same lines."""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable

from rig import cost, peer, workload

JQ = ["jq", "-c", ".topic"]
LINES = 1_000_000
SHAPES: dict[str, Callable[[Any], Any]] = {
    "with the keys in another order": lambda line: dict(reversed(line.items())),
    "with ttl_s and source": lambda line: {**line, "ttl_s": 5400, "source": "bench"},
    "with both": lambda line: {"topic": line["topic"], "source": "bench", "ttl_s": 5400, **line},
}


def median_seconds(*jobs: tuple[list[str], Path]) -> list[float]:
    """The jobs take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[cost(command, log)[0] for command, log in jobs] for _ in range(5)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def replay(programs: Path, scratch: Path) -> None:
    log, short = (workload(scratch, 1000, count) / "log.jsonl" for count in (LINES, LINES // 10))
    few, many = (
        [str(programs / "evaluator"), "--opps", str(workload(scratch, count, 1) / "bench.opps")]
        for count in (1000, 10_000)
    )
    jq, own, tenfold = median_seconds((JQ, log), (few, log), (many, log))
    print(f"replay, 1000 Opps: {LINES / own:,.0f} lines per CPU-second, {jq / own:.2f} times jq's {LINES / jq:,.0f}")
    print(f"  10000 Opps against 1000: {tenfold / own:.2f} times the cost")
    for count, command in ((1000, few), (10_000, many)):
        peaks = " and ".join(f"{cost(command, one)[1]:.0f}" for one in (short, log))
        print(f"  peak memory on 100,000 lines and on a million, {count} Opps: {peaks} MB")
    reshaped = scratch / "reshaped.jsonl"
    for name, reshape in SHAPES.items():
        with log.open() as lines, reshaped.open("w") as output:
            output.writelines(json.dumps(reshape(json.loads(line)), separators=(",", ":")) + "\n" for line in lines)
        jq, own = median_seconds((JQ, reshaped), (few, reshaped))
        print(f"  {name}: {LINES / own:,.0f}, {jq / own:.2f} times jq's rate")
    small = workload(scratch, 1000, 2000)
    if report := peer("ha_baseline.py", str(small / "opps.json"), str(small / "log.jsonl")):
        print(f"replay, {report['peer']}, 1000 rules: {report['readings_per_cpu_s']} lines per CPU-second")


def life_log(simulation: str, programs: Path, folder: Path, *options: str) -> Path:
    """The simulation's exit status judges the life, and plain rules are known to fail it."""
    folder.mkdir()
    command = [sys.executable, "-B", simulation, str(programs), "--seeds", "1", "--log", str(folder), *options]
    subprocess.run(command, check=False, stdout=subprocess.DEVNULL)
    log = folder / "readings.jsonl"
    with (folder / "life-1.jsonl").open() as lines, log.open("w") as output:
        # The simulation sends these only to learn that the evaluator has caught up.
        output.writelines(line for line in lines if '"alert": "none"' not in line)
    return log


def life(programs: Path, scratch: Path) -> None:
    simulation = os.environ.get("LIFE")
    if not simulation:
        print("life: skipped, since LIFE does not name the simulation")
        return
    plain = life_log(simulation, programs, scratch / "plain", "--released", "1")
    planned = life_log(simulation, programs, scratch / "planned")
    evaluator = [str(programs / "evaluator"), "--tz", "America/New_York"]
    jq, own, planning = median_seconds((JQ, plain), (evaluator, plain), (evaluator, planned))
    print(f"a life of twelve weeks: {own:.2f} CPU-seconds, {jq / own:.2f} times jq's rate")
    print(f"  with the planner: {planning:.2f} CPU-seconds, {planning / own:.2f} times that cost")
