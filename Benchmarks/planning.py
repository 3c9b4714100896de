"""How long it takes to plan all things again."""

import json
import os
import random
import resource
import sqlite3
import statistics
import subprocess
from contextlib import closing
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

START = datetime(2027, 5, 3, 4, tzinfo=timezone.utc)
REPLANS = 40


def stamp(hours: float) -> str:
    return (START + timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M:%SZ")


def things(count: int) -> str:
    dice = random.Random(1)
    lines = ["place home = 59.33, 18.07"]
    for number in range(count):
        parts = ["dry", "daylight", "near home", "on weekdays", f"temperature above {dice.randint(0, 15)}"]
        parts.append(f"between {dice.randint(8, 12)}:{dice.choice(['00', '30'])} and {dice.randint(15, 21)}:00")
        when = " and ".join(dice.sample(parts, dice.randint(1, 3)))
        goals = [f"{dice.randint(2, 5)} times a week", f"again {dice.randint(3, 20)} days after done", "once a day"]
        goal = dice.choice([*goals, f"by 2027-05-{dice.randint(6, 25):02}"])
        more = dice.choice(["", "", "; priority high", "; priority low", f"; prefer after {dice.randint(12, 18)}:00"])
        lines.append(f"Thing {number}: {when}; takes {dice.choice([10, 20, 30, 45, 90])}min; {goal}{more}")
    return "\n".join(lines) + "\n"


def settings(programs: Path, home: Path, suggestions: int) -> Any:
    """The engine's settings, as it stores them for this limit."""
    environment = {**os.environ, "OPP_HOME": str(home), "OPP_BUS": str(home / "none"), "TZ": "Europe/Stockholm"}
    for words in (["config", "set", "suggestions", str(suggestions)], ["place", "add", "home", "59.33,18.07"]):
        subprocess.run([programs / "opp", *words], env=environment, check=True, capture_output=True)
    with closing(sqlite3.connect(home / "opportunity.db")) as database:
        return json.loads(database.execute("SELECT value FROM engine WHERE part = 'settings'").fetchone()[0])


def log(engine_settings: Any, moves_events: bool) -> str:
    dice = random.Random(2)
    periods = []
    for hour in range(14 * 24):
        chance = dice.choice([0, 0, 10, 20, 80])
        weather = {"precipitation": "rain" if chance > 50 else "none", "temperature_c": dice.randint(5, 20)}
        periods.append({"from": stamp(hour), "to": stamp(hour + 1), "precipitation_chance_pct": chance, **weather})
    lines = [("do/settings", engine_settings), ("forecast", {"periods": periods})]
    hours: list[float] = [24 * day + dice.randint(3, 13) for day in range(14) for _ in range(3)]
    for _ in range(REPLANS + 1):
        hours[dice.randrange(len(hours))] += moves_events
        events = [{"start": stamp(hour), "end": stamp(hour + 1)} for hour in hours]
        lines.append(("calendar/own", {"from": stamp(-24), "to": stamp(15 * 24), "events": events}))
        if moves_events:
            hours.append(dice.randint(24, 300) + 0.25)
            hours.pop(0)
    stamped = ({"at": stamp(at / 3600), "topic": topic, "data": data} for at, (topic, data) in enumerate(lines))
    return "".join(json.dumps(line) + "\n" for line in stamped)


def processor_time(command: list[str], text: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, input=text, text=True, check=True, capture_output=True, env={**os.environ, "OPP_BUS": ""})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def plan(programs: Path, scratch: Path) -> None:
    for suggestions in (6, 48):
        engine_settings = settings(programs, scratch / f"plan-{suggestions}", suggestions)
        changing = log(engine_settings, moves_events=True)
        steady = log(engine_settings, moves_events=False)
        costs = []
        for count in (100, 1000):
            path = scratch / f"things-{count}.opps"
            path.write_text(things(count))
            command = [str(programs / "evaluator"), "--opps", str(path), "--tz", "Europe/Stockholm"]
            rounds = [processor_time(command, changing) - processor_time(command, steady) for _ in range(5)]
            costs.append(statistics.median(rounds) * 1000 / REPLANS)
        print(
            f"replan, {suggestions} suggestions a day: {costs[0]:.1f} ms for 100 Opps, {costs[1]:.1f} ms for 1,000 "
            f"({costs[1] / costs[0]:.1f} times)"
        )
