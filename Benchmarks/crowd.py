"""Many accounts on one server, and many devices that sync with it at once."""

import asyncio
import base64
import hashlib
import json
import os
import random
import sqlite3
import subprocess
import time
from pathlib import Path
from typing import Any

from ha_idle import fields
from rig import free_port, percentile

ACCOUNTS, CLIENTS, ITEMS, SECONDS = 10_000, 200, 100, 30
VALUE = {"name": "Go for a run", "when": "dry and temperature above 10 and near home and free for 45min"}


def seed(path: Path) -> None:
    """Signing them up would be most of an hour of bcrypt."""
    database = sqlite3.connect(path)
    with database:
        for account in range(1, ACCOUNTS + 1):
            digest = base64.urlsafe_b64encode(hashlib.sha256(f"token{account}".encode()).digest()).decode().rstrip("=")
            database.execute("INSERT INTO accounts VALUES (?1, ?1, '', ?1, '', NULL, 0, ?2, 0)", (account, ITEMS))
            database.execute("INSERT INTO devices VALUES (?1, ?1, ?2, '', 0, ?3)", (account, digest, int(time.time())))
            rows = [(account, f"opp/{number}", number + 1, json.dumps(VALUE)) for number in range(ITEMS)]
            database.executemany("INSERT INTO items VALUES (?, ?, ?, ?)", rows)
    database.close()


async def call(port: int, account: int, line: str, body: Any = None) -> Any:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    text = json.dumps(body) if body else ""
    headers = f"Authorization: Bearer token{account}\r\nContent-Type: application/json\r\nContent-Length: {len(text)}"
    writer.write(f"{line} HTTP/1.0\r\n{headers}\r\n\r\n{text}".encode())
    head, _, reply = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert b" 200 " in head, reply
    return json.loads(reply)


async def device(port: int, number: int, pause: float, times: list[float]) -> None:
    """Syncs an edit as the real client does, in three requests, each time for another account."""
    chance, end = random.Random(number), time.monotonic() + SECONDS
    while time.monotonic() < end:
        await asyncio.sleep(chance.uniform(0, 2 * pause))
        account, began = (chance.randrange(number, ACCOUNTS, CLIENTS) + 1, time.perf_counter())
        await call(port, account, "GET /v1/account")
        base = (await call(port, account, f"GET /v1/items?since={ITEMS - 3}"))["revision"]
        await call(
            port, account, "POST /v1/items", {"base": base, "push": "p", "items": [{"key": "opp/1", "value": VALUE}]}
        )
        times.append((time.perf_counter() - began) * 1000)


async def crowd(port: int, pause: float) -> list[float]:
    times: list[float] = []
    await asyncio.gather(*(device(port, number, pause, times) for number in range(CLIENTS)))
    return times


def server(programs: Path, scratch: Path) -> None:
    port, cores = free_port(), sorted(os.sched_getaffinity(0))
    command = [
        "taskset",
        "-c",
        str(cores[0]),
        str(programs / "server"),
        "--listen",
        f"127.0.0.1:{port}",
        "--data",
        str(scratch),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout and child.stdout.readline()
            seed(scratch / "server.db")
            for pause in (1, 0):
                times = asyncio.run(crowd(port, pause))
                figures = f"p50 {percentile(times, 0.5):.0f} ms, p99 {percentile(times, 0.99):.0f} ms"
                print(
                    f"server, {CLIENTS} clients {pause} s apart: {len(times) / SECONDS:.0f} syncs a second, {figures}"
                )
            print(f"  peak memory: {int(fields(f'/proc/{child.pid}/status')['VmHWM'][0]) / 1024:.0f} MB")
        finally:
            child.terminate()
