"""After any mix of timer runs, corrections, merges and undos on two devices, every table has the same Pomodoros."""

import random
import struct
import subprocess
import time
from collections import Counter
from pathlib import Path

import machines
import test_accounts
from test_accounts import sync

NAMES = ["Report", "Reprot", "Email", "Slides", "Taxes"]
STEPS = (
    ["run"] * 4 + ["log"] * 3 + ["void", "move", "merge", "undo", "sync"] * 2 + ["abort", "rename", "done", "rm", "add"]
)


class Record(test_accounts.WithServer):
    def setUp(self):
        super().setUp()
        self.serve()
        self.devices = [self.device("one", "signup"), self.device("two")]
        self.now = int(time.time())
        library = self.folder / "clock.so"
        source = Path(machines.__file__).parent / "set_clock.c"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        self.clock = (self.folder / "clock").open("wb", buffering=0)
        self.addCleanup(self.clock.close)
        self.wait(0)
        for device in self.devices:
            device.environment.update(LD_PRELOAD=str(library), CLOCK_FILE=self.clock.name)

    def wait(self, minutes):
        self.now += 60 * minutes
        self.clock.seek(0)
        self.clock.write(struct.pack("q", self.now))

    def take(self, step, device, chance):
        """Returns whether it was carried out. A refusal is part of the mix, and a crash is not."""
        name, other = chance.sample(NAMES, 2)
        if step in ("run", "abort"):
            device.opp("pomodoro", "start", name)
            for _ in range(chance.randrange(2)):
                device.opp("pomodoro", "interrupt", "internal")
            self.wait(26 if step == "run" else 5)
        ids = [row["id"] for row in device.objects("stats", "pomodoros")] if step in ("void", "move") else []
        row = chance.choice(ids or ["none"])
        words = {
            "run": ["pomodoro", "status"],
            "abort": ["pomodoro", "abort"],
            "log": ["pomodoro", "log", name, "--at", f"{chance.randrange(30, 3000)}min ago", "--length", "20min"],
            "void": ["pomodoro", "void", row],
            "move": ["pomodoro", "move", row, name],
            "merge": ["activity", "merge", name, other],
            "undo": ["undo"],
            "sync": ["sync"],
            "rename": ["activity", "edit", name, "--name", other],
            "done": ["activity", "done", name],
            "rm": ["activity", "rm", name, "--yes"],
            "add": ["activity", "add", name, "--estimate", "3", "--list", "Work"],
        }[step]
        result = device.attempt(*words)
        self.assertIn(result.returncode, (0,) if step == "sync" else (0, 1), f"{words}: {result.stderr}")
        return result.returncode == 0

    def tables(self, device, *, counters):
        (stats,) = device.objects("stats")
        finished = [row for row in stats["pomodoros"] if row["outcome"] == "finished"]
        for table in ("days", "hours", "weekdays", "activities", "lists"):
            self.assertEqual(sum(row["pomodoros"] for row in stats[table]), len(finished), table)
        for table in ("days", "activities", "lists"):
            self.assertEqual(sum(row["minutes"] for row in stats[table]), sum(row["minutes"] for row in finished))
        self.assertEqual((stats["total"], stats["executed"]), (len(finished), len(finished)))
        self.assertEqual(device.objects("pomodoro", "status")[0]["today"], stats["days"][-1]["pomodoros"])
        counts = Counter(row["activity_id"] for row in finished)
        self.assertEqual({row["activity_id"]: row["pomodoros"] for row in stats["activities"]}, dict(counts))
        for row in stats["estimates"]:
            self.assertEqual(row["executed"], counts[row["activity_id"]])
        for row in device.objects("activity", "list") + device.objects("activity", "list", "--list", "done"):
            if counters:
                self.assertEqual(row["executed"], counts[row["id"]], row)
        return stats

    def test_every_table_adds_up_on_both_devices(self):
        done = Counter()
        for seed in range(8):
            chance = random.Random(seed)
            for _ in range(30):
                step = chance.choice(STEPS)
                done[step] += self.take(step, chance.choice(self.devices), chance)
            for device in self.devices:
                # Undoing what the other device has since changed can leave an activity's count wrong until a sync.
                self.tables(device, counters=False)
            sync(*self.devices, *self.devices, self.devices[0])
            one, two = (self.tables(device, counters=True) for device in self.devices)
            self.assertEqual(one, two, f"seed {seed}")
        self.assertGreater(min(done[step] for step in STEPS), 0, done)
