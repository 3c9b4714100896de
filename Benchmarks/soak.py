#!/usr/bin/env python3
"""soak.py PROGRAMS [SEED]: runs the six core processes through two months, and fails unless they come out sound.

They are killed at random in the first month. In the second they are left alone, since a kill would hide a leak.
"""

import json
import os
import random
import select
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any, Callable

import month
from ha_idle import fields
from rig import Rig
from soak_world import World

PROGRAMS = ["bus-hub", "evaluator", "notifier", "sensor-weather", "sensor-calendar", "sensor-location"]
READINGS = ["weather", "forecast", "location", "calendar/work"]
DAYS, STEP_S, KILLS_A_STEP = 30, 150, 0.025
# The last one fills the bounded lists of alerts well within the first month.
MORE_OPPS = "Home: arriving at home\nOut: leaving home and dry\nOften: after 00:01; repeat every 150s\n"


class Watcher:
    """A subscriber that outlives the hub, and writes down each reading."""

    def __init__(self, bus: str, log: Path) -> None:
        self.bus, self.log = bus, log.open("w")
        self.latest: dict[str, Any] = {}
        self.count = 0
        self.connect()

    def connect(self) -> None:
        self.socket, self.rest = socket.socket(socket.AF_UNIX), b""
        while self.socket.connect_ex(self.bus):
            time.sleep(0.001)
        self.send("bus/subscribe", data={"topics": [*READINGS, "status/#", "reply/#"]})

    def send(self, topic: str, **fields: Any) -> None:
        try:
            self.socket.sendall(json.dumps({"topic": topic, **fields}).encode() + b"\n")
        except OSError:
            pass

    def read(self, timeout: float) -> None:
        if not select.select([self.socket], [], [], timeout)[0]:
            return
        try:
            chunk = self.socket.recv(1 << 20)
        except OSError:
            chunk = b""
        if not chunk:
            self.socket.close()
            return self.connect()
        *texts, self.rest = (self.rest + chunk).split(b"\n")
        for text in texts:
            line = json.loads(text)
            old = self.latest.get(line["topic"], {})
            if line["topic"] in READINGS and (line["at"], line["data"]) != (old.get("at"), old.get("data")):
                self.log.write(text.decode() + "\n")
                self.count += 1
            self.latest[line["topic"]] = line

    def until(self, what: str, is_done: Callable[[], object], nudge: Callable[[], object] = lambda: None) -> None:
        deadline, nudged = time.monotonic() + 60, time.monotonic()
        while not is_done():
            assert time.monotonic() < deadline, f"timed out waiting for {what}"
            self.read(0.05)
            if time.monotonic() > nudged + 0.1:
                nudge()
                nudged = time.monotonic()


class Soak:
    def __init__(self, rig: Rig, seed: int) -> None:
        self.rig, self.dice, self.world = rig, random.Random(seed), World(rig)
        self.kills: Counter[str] = Counter()
        self.serial = 0
        self.opps, self.shown, self.log = (rig.home / name for name in ("soak.opps", "shown.jsonl", "log.jsonl"))
        self.opps.write_text(month.opps() + MORE_OPPS)
        rig.opp("import", str(self.opps))
        rig.opp("calendar", "add", "work", str(self.world.calendar))
        self.output = os.open(self.shown, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.running = {"bus-hub": rig.start("bus-hub")}
        self.watcher = Watcher(rig.bus, self.log)
        for program in PROGRAMS[1:]:
            self.running[program] = rig.start(program, stdout=self.output)
            self.await_ready(program)
        self.watcher.until("the first readings", lambda: set(READINGS) <= set(self.watcher.latest))

    def await_ready(self, program: str) -> None:
        topic, latest = "status/" + program.removeprefix("sensor-"), self.watcher.latest
        self.watcher.until(program, lambda: latest.get(topic, {}).get("data", {}).get("state") == "ok")

    def settle(self) -> None:
        """Returns once the evaluator has handled all that came before. It is a command that forces no save."""
        self.serial += 1
        reply = f"reply/{self.serial}"

        def ask() -> None:
            self.watcher.send("do/reload", id=str(self.serial))

        ask()
        self.watcher.until("the evaluator", lambda: self.watcher.latest.pop(reply, None), ask)

    def ask_for_weather(self) -> None:
        """Its own timer runs in real time, but a demand for more of the past makes it fetch at once."""
        past = 86400 + (self.world.now - self.world.start) // 600
        self.watcher.send("demand/weather", data={"every_s": 600, "past_s": past})

    def kill_one(self) -> None:
        time.sleep(self.dice.uniform(0, 0.004))
        program = self.dice.choice(PROGRAMS)
        self.kills[program] += 1
        self.watcher.read(0)
        self.running[program].kill()
        self.running[program].wait()
        bereft = PROGRAMS[1:] if program == "bus-hub" else [program]
        for name in bereft:
            self.watcher.latest.pop("status/" + name.removeprefix("sensor-"), None)
        self.running[program] = self.rig.start(program, stdout=self.output)
        for name in bereft:
            self.await_ready(name)

    def step(self, now: int, may_kill: bool) -> None:
        """No time passes while a process is down, so each alert is due in the same second as in a replay."""
        self.settle()
        self.world.set(now)
        self.settle()
        topic, nudge = "location", self.world.send_fix
        if now % 600 == 0:
            topic, nudge = "weather", self.ask_for_weather
        elif now % 86400 == 300:
            topic, nudge = "calendar/work", self.world.write_calendar
        elif now % 300 == 0:
            return
        nudge()
        if may_kill and self.dice.random() < KILLS_A_STEP:
            self.kill_one()
        # A calendar is published only when it has changed, which is once a day.
        since = month.stamp(now - 300 if topic == "calendar/work" else now)
        self.watcher.until(topic, lambda: self.watcher.latest[topic]["at"] >= since, nudge)

    def footprint(self) -> dict[str, float]:
        ids = {program: child.pid for program, child in self.running.items()}
        sizes = {f"{name}, MB": int(fields(f"/proc/{pid}/status")["RssAnon"][0]) / 1024 for name, pid in ids.items()}
        for name, pid in ids.items():
            sizes[f"{name}, peak MB"] = int(fields(f"/proc/{pid}/status")["VmHWM"][0]) / 1024
            # The next day's peak starts from what it holds now.
            Path(f"/proc/{pid}/clear_refs").write_text("5")
        files = sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in ids.values())
        return {**sizes, "open files": files, "database, MB": (self.rig.home / "opportunity.db").stat().st_size / 2**20}

    def run(self) -> list[dict[str, float]]:
        days = []
        for day in range(2 * DAYS):
            midnight = self.world.start + day * 86400
            for now in range(midnight + STEP_S, midnight + 86400 + 1, STEP_S):
                self.step(now, may_kill=day < DAYS)
            self.settle()
            days.append(self.footprint())
        return days

    def alerts(self) -> tuple[list[str], list[str]]:
        """Those that were shown, and those that the readings give in a replay."""
        self.watcher.send("alert", data={"id": "end", "title": "end"})
        self.watcher.until("the notifier", lambda: '"id":"end"' in self.shown.read_text()[-1000:])
        self.watcher.log.close()
        command = [str(self.rig.programs / "evaluator"), "--opps", str(self.opps), "--tz", "UTC"]
        with self.log.open() as log:
            replayed = subprocess.check_output([*command, "--until", month.stamp(self.world.now)], stdin=log, text=True)

        def essence(texts: list[str]) -> list[str]:
            lines = map(json.loads, texts)
            return [
                f"{line['at']} {line['data']['id']} {line['data']['title']}: {line['data']['body']}" for line in lines
            ]

        return essence(self.shown.read_text().splitlines()[:-1]), essence(replayed.splitlines())


def main(programs: Path, seed: int) -> int:
    with Rig(programs) as rig:
        soak = Soak(rig, seed)
        days = soak.run()
        shown, replayed = soak.alerts()
    doubles = len(shown) - len(set(shown))
    print(f"soak, {len(days)} days: {soak.watcher.count:,} readings, {soak.kills.total()} kills")
    print(f"  {len(replayed):,} alerts, {doubles} shown twice")
    faults = [f"not shown: {one}" for one in sorted(set(replayed) - set(shown))[:5]]
    faults += [f"not in the replay: {one}" for one in sorted(set(shown) - set(replayed))[:5]]
    if doubles > soak.kills["notifier"]:
        faults.append("more were shown twice than the notifier was killed")
    for name in days[0]:
        sizes = [day[name] for day in days]
        earlier, later = (median(sizes[first : first + DAYS // 2]) for first in (DAYS, DAYS * 3 // 2))
        print(f"  {name}: {sizes[0]:.1f} on day 1, {earlier:.1f} in days 31-45 and {later:.1f} in days 46-60")
        if later > earlier * 1.05 + 0.25:
            faults.append(f"{name} has not levelled off")
        # A median would hide a peak that grows but comes only now and then, as when a file is rewritten.
        if max(sizes[DAYS * 3 // 2 :]) > max(sizes[DAYS : DAYS * 3 // 2]) * 1.15 + 2:
            faults.append(f"the highest of {name} still grows")
    print(*faults, sep="\n", file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if sys.argv[2:] else 1))
