"""The statistics of ten years of Pomodoros."""

import contextlib
import json
import sqlite3
import time
from pathlib import Path

from rig import Rig

DAYS = 3653
TABLES = ("pomodoros", "days", "hours", "weekdays", "estimates", "activities", "lists")


def fill(rig: Rig) -> int:
    """Eight Pomodoros on each weekday, four to an activity, and an interruption in every fourth."""
    rig.opp("activity", "add", "First")
    today = int(time.time()) // 86400
    rows = []
    activities = []
    for day in range(today - DAYS, today):
        for number in range(8 if (day + 3) % 7 < 5 else 0):
            start = day * 86400 + 9 * 3600 + number * 1800
            stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(start + 600))
            key = f"{day * 86400}-{number // 4:012}"
            name = f"Activity {day} {number // 4}"
            noise = json.dumps([{"at": stamp, "kind": "internal"}]) if number % 4 == 0 else None
            rows.append((f"{start}-{number}-0123456789ab", start, start + 1500, key, name, noise))
            if number % 4 == 3:
                counts = {"estimate": 3, "executed": 4, "interruptions": {"internal": 1, "external": 0}}
                data = {"id": key, "name": name, "list": "todo", "addedAt": stamp, "doneAt": stamp, **counts}
                activities.append((key, start + 1500, json.dumps(data, separators=(",", ":"))))
    with contextlib.closing(sqlite3.connect(rig.home / "opportunity.db")) as database, database:
        database.executemany("INSERT INTO pomodoros VALUES (?, ?, ?, 'finished', ?, ?, NULL, NULL, ?)", rows)
        database.executemany("INSERT INTO done_activities VALUES (?, ?, ?)", activities)
    return len(rows)


def pomodoros(programs: Path, scratch: Path) -> None:
    with Rig(programs) as rig:
        count = fill(rig)
        for days in (30, DAYS):
            times = [
                f"{table} {rig.milliseconds('stats', table, '--days', str(days), '--csv'):.0f}" for table in TABLES
            ]
            print(f"opp stats, {days} days of {count:,} Pomodoros, ms: {', '.join(times)}")
