"""Whole commands, from the start of the process to its end."""

import contextlib
import json
import sqlite3
import statistics
import time
from datetime import date, timedelta
from pathlib import Path

import month
from rig import Rig

RULES = [
    "anytime; by {day}",
    "on {day} and at 17:00; until done",
    "dry and daylight; twice a week",
    "free; takes 30min; by {day}",
    "at 09:00 and on mon; each until done",
]


def add_things(rig: Rig, count: int) -> None:
    days = [date.today() + timedelta(days=index % 90 - 3) for index in range(count)]
    lines = [f"Thing {index}: {RULES[index % len(RULES)].format(day=day)}\n" for index, day in enumerate(days)]
    (rig.home / "opps").write_text("".join(lines))
    rig.opp("import", str(rig.home / "opps"))


def time_rounds(rig: Rig, rounds: list[list[list[str]]]) -> str:
    """Runs each round's commands in order, and gives the median of each command, named by its first round."""
    times = [[rig.time(*words) for words in one] for one in rounds]
    medians = (statistics.median(one) for one in zip(*times, strict=True))
    return ", ".join(f"{' '.join(words[:2])} {median:.0f}" for words, median in zip(rounds[0], medians, strict=True))


def commands(programs: Path, scratch: Path) -> None:
    rounds = [
        [
            ["--version"],
            ["add", f"new-{number}", "dry and after 18:00"],
            ["remind", "call", f"number{number} tomorrow at 5pm"],
            ["done", f"new-{number}"],
            ["list"],
            ["today"],
            ["why", "Thing 2"],
        ]
        for number in range(9)
    ]
    for count in (100, 1000):
        for place in ("with the pipeline stopped", "running"):
            with Rig(programs) as rig:
                add_things(rig, count)
                if place == "running":
                    rig.start_evaluator()
                print(f"{count} Opps, {place}, ms: {time_rounds(rig, rounds)}")


def queries(programs: Path, scratch: Path) -> None:
    with Rig(programs) as rig:
        count = month.live_through(rig)
        kept = json.loads(rig.opp("history", "--json"))["bytes"] / 1e6
        exported = len(rig.opp("history", "export")) / 1e6
        print(f"history, 30 days: {count:,} readings in {kept:.1f} MB, {exported:.0f} MB as a log")
        rig.start_evaluator()
        # A past time costs more the later it is in its day's chapter of the history.
        past = [["why", "opp-1", "--at", f"{hours}h ago"] for hours in (240, 234, 228, 222, 218)]
        backtests = [["backtest", f"opp-{number}"] for number in range(4)]
        for words in [["list"], ["next"], ["why", "opp-1"], *past, *backtests]:
            print(f"opp {' '.join(words)}, 100 Opps: {rig.milliseconds(*words):.0f} ms")


def habits(programs: Path, scratch: Path) -> None:
    """Commands with 200 daily habits, on the first day and after five years in which each was done every day."""
    for years in (0, 5):
        with Rig(programs) as rig:
            (scratch / "habits.opps").write_text("".join(f"Habit {n:03}: daylight; once a day\n" for n in range(200)))
            rig.opp("import", str(scratch / "habits.opps"))
            add_completions(rig, days=365 * years)
            for place in ("with the pipeline stopped", "running"):
                if place == "running":
                    rig.start_evaluator()
                words = [command.split() for command in ("today", "list", "log", "log 007", "done 007", "undo")]
                medians = time_rounds(rig, [words] * 9)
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
