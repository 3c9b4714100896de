"""A month in one person's life, and a hundred Opps of every kind."""

import json
import random
import socket
import time
from datetime import datetime, timezone
from typing import Any, Iterator

from rig import Rig, send
from workload import CENTRE_LAT, CENTRE_LON

WHENS = [
    "dry and temperature above {n} and near home and free for {m}min and between 07:00 and sunset",
    "(dry and free and daylight) for the next {m}min and wind below {n}",
    "at 07:30 and raining within the next {n}h",
    "not raining for the last {n}h and after 18:00 and on mon..fri",
    "event begins in {m}min",
]


def opps() -> str:
    lines = [f"opp-{i}: {WHENS[i % 5].format(n=3 + i % 11, m=20 + i)}\n" for i in range(100)]
    return f"place home = {CENTRE_LAT}, {CENTRE_LON}\n" + "".join(lines)


def stamp(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")


def weather(hour: int) -> Any:
    dice = random.Random(hour // 3)
    falls = "rain" if dice.random() < 0.2 else "none"
    return {
        "temperature_c": round(dice.uniform(2, 18), 1),
        "sky": "cloudy",
        "precipitation": falls,
        "daylight": True,
        "wind_mps": round(dice.uniform(0, 12), 2),
        "humidity_pct": dice.randint(40, 99),
        "description": "overcast",
    }


def lines(start: int, end: int) -> Iterator[Any]:
    """Weather each 10 min, a 9-day forecast each hour, a calendar each day, and two hours a day of fixes 10 s apart."""
    for now in range(start, end, 10):
        hour, day = now // 3600, now // 86400 * 86400
        found: list[tuple[str, Any]] = []
        if now % 600 == 0:
            found.append(("weather", weather(hour)))
        if now % 3600 == 0:
            hours = range(hour - 24, hour + 192)
            periods = [{"from": stamp(h * 3600), "to": stamp(h * 3600 + 3600), **weather(h)} for h in hours]
            found.append(("forecast", {"periods": periods}))
        if now % 86400 == 0 or now == start:
            starts = [day + 86400 * d + 3600 * h for d in range(-1, 32) for h in (9, 11, 13, 15)]
            events = [{"title": "Meeting", "start": stamp(s), "end": stamp(s + 2700)} for s in starts]
            found.append(
                ("calendar/work", {"from": stamp(day - 86400), "to": stamp(day + 32 * 86400), "events": events})
            )
        if hour % 24 in (8, 17) or now % 300 == 0:
            away = min(max(now - day - 8 * 3600, 0), max(day + 18 * 3600 - now, 0), 3600)
            found.append(
                ("location", {"lat": round(CENTRE_LAT + away / 40_000, 6), "lon": CENTRE_LON, "accuracy_m": 8})
            )
        for topic, data in found:
            yield {"at": stamp(now), "topic": topic, "data": data}


def live_through(rig: Rig) -> int:
    """Stands in for the hub, whose stamps are the evaluator's clock, so that it keeps 30 days of history at speed."""
    end = int(time.time())
    start = (end - 30 * 86400) // 3600 * 3600
    # By the real clock the evaluator would find itself a month late, and catch up.
    clock = rig.take_clock()
    clock[0] = start
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(rig.bus)
        listener.listen()
        rig.start("evaluator")
        stream: Any = listener.accept()[0].makefile("rwb")

    def await_line(topic: str) -> Any:
        return next(line for line in map(json.loads, stream) if line["topic"] == topic)

    send(stream, {"at": stamp(start), "topic": "bus/synced", "data": {}})
    send(stream, {**await_line("do/snapshot"), "at": stamp(start)})
    send(stream, {"at": stamp(start), "topic": "do/import", "data": {"text": opps()}})
    count = 0
    for count, line in enumerate(lines(start, end), 1):
        send(stream, line)
        if line["topic"] == "forecast":
            send(stream, {"at": line["at"], "topic": "do/save", "id": str(count)})
            await_line(f"reply/{count}")
    rig.stop()
    del rig.environment["LD_PRELOAD"]
    return count
