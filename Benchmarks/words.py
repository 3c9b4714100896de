"""How long it takes to read a sentence, and to import a file of tasks."""

import json
import statistics
import time
from pathlib import Path

from rig import Rig

SENTENCES = {
    "a word": "x",
    "an ordinary sentence": (
        "remind me to water the garden every other evening at 7 unless it has rained, until september"
    ),
    "1,000 characters of times": ("on friday the 5th at 8 or in 3 days when it is dry " * 20)[:1000],
}
TASKS = 10_000


def milliseconds(rig: Rig, *words: str) -> float:
    began = time.perf_counter()
    rig.opp(*words)
    return (time.perf_counter() - began) * 1000


def sentences(programs: Path, scratch: Path) -> None:
    with Rig(programs) as rig:
        commands = {name: ["remind", "--dry-run", "--json", text] for name, text in SENTENCES.items()}
        commands["opp export, which reads none"] = ["export"]
        times: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(101):
            for name, words in commands.items():
                times[name].append(milliseconds(rig, *words))
        for name, all_times in times.items():
            print(f"{name}: {statistics.median(all_times):.1f} ms for the whole command")


def task_files() -> dict[str, str]:
    days = [f"2097-{1 + number % 12:02}-{1 + number % 28:02}" for number in range(TASKS)]
    rules = ["RRULE:FREQ=WEEKLY\r\n" if number % 10 == 0 else "" for number in range(TASKS)]
    to_dos = [
        f"BEGIN:VTODO\r\nUID:{number}\r\nSUMMARY:Task {number}\r\nDESCRIPTION:A note\r\n"
        f"DUE;TZID=Europe/Stockholm:{day.replace('-', '')}T090000\r\n{rules[number]}END:VTODO\r\n"
        for number, day in enumerate(days)
    ]
    rows = [f"task,Task {number},{'every monday' if rules[number] else 'Mar 5 2097 9am'}\n" for number in range(TASKS)]
    objects = [{"uuid": str(n), "description": f"Task {n}", "due": day + "T09:00:00Z"} for n, day in enumerate(days)]
    return {
        "tasks.ics": f"BEGIN:VCALENDAR\r\n{''.join(to_dos)}END:VCALENDAR\r\n",
        "todoist.csv": "TYPE,CONTENT,DATE\n" + "".join(rows),
        "taskwarrior.json": json.dumps(objects),
        "todo.txt": "".join(f"Task {number} +List due:{day}\n" for number, day in enumerate(days)),
    }


def importing(programs: Path, scratch: Path) -> None:
    for name, text in task_files().items():
        (scratch / name).write_text(text)
        times = []
        for _ in range(3):
            with Rig(programs) as rig:
                times.append(milliseconds(rig, "import", str(scratch / name)))
        print(f"importing {TASKS:,} tasks from {name}: {statistics.median(times) / 1000:.2f} s")
