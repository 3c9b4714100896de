"""Many accounts on one server, and many devices that sync with it at once."""

import base64
import hashlib
import heapq
import json
import os
import random
import selectors
import socket
import sqlite3
import subprocess
import time
from pathlib import Path
from typing import Any, Generator, Iterator

from ha_idle import fields
from rig import free_port, percentile

ACCOUNTS, CLIENTS, ITEMS, SECONDS = 10_000, 200, 100, 30
VALUE = {"name": "Go for a run", "when": "dry and temperature above 10 and near home and free for 45min"}
# What a device waits for: a reply, or a time.
Wait = socket.socket | float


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


def call(port: int, account: int, line: str, body: Any = None) -> Generator[Wait, None, Any]:
    text = json.dumps(body) if body else ""
    headers = f"Authorization: Bearer token{account}\r\nContent-Type: application/json\r\nContent-Length: {len(text)}"
    with socket.socket() as connection:
        connection.connect(("127.0.0.1", port))
        connection.sendall(f"{line} HTTP/1.0\r\n{headers}\r\n\r\n{text}".encode())
        yield connection
        head, _, reply = b"".join(iter(lambda: connection.recv(1 << 16), b"")).partition(b"\r\n\r\n")
    assert b" 200 " in head, reply
    return json.loads(reply)


def device(port: int, number: int, pause: float, times: list[float]) -> Iterator[Wait]:
    """Syncs an edit as the real client does, in three requests, each time for another account."""
    chance, end = random.Random(number), time.monotonic() + SECONDS
    while (began := time.monotonic() + chance.uniform(0, 2 * pause)) < end:
        yield began
        account = chance.randrange(number, ACCOUNTS, CLIENTS) + 1
        yield from call(port, account, "GET /v1/account")
        base = (yield from call(port, account, f"GET /v1/items?since={ITEMS - 3}"))["revision"]
        push = {"base": base, "push": "p", "items": [{"key": "opp/1", "value": VALUE}]}
        yield from call(port, account, "POST /v1/items", push)
        times.append((time.monotonic() - began) * 1000)


def crowd(port: int, pause: float) -> list[float]:
    """Runs the devices side by side. Under asyncio they would cost more than the server does, and set the pace."""
    times: list[float] = []
    devices = [device(port, number, pause, times) for number in range(CLIENTS)]
    sleeping = [(0.0, number) for number in range(CLIENTS)]
    with selectors.DefaultSelector() as asking:
        while sleeping or asking.get_map():
            ready = [key for key, _ in asking.select(sleeping[0][0] - time.monotonic() if sleeping else None)]
            due = [asking.unregister(key.fileobj).data for key in ready]
            while sleeping and sleeping[0][0] <= time.monotonic():
                due.append(heapq.heappop(sleeping)[1])
            for number in due:
                wait = next(devices[number], None)
                if isinstance(wait, float):
                    heapq.heappush(sleeping, (wait, number))
                elif wait:
                    asking.register(wait, selectors.EVENT_READ, number)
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
                times = crowd(port, pause)
                figures = f"p50 {percentile(times, 0.5):.0f} ms, p99 {percentile(times, 0.99):.0f} ms"
                print(
                    f"server, {CLIENTS} clients {pause} s apart: {len(times) / SECONDS:.0f} syncs a second, {figures}"
                )
            print(f"  peak memory: {int(fields(f'/proc/{child.pid}/status')['VmHWM'][0]) / 1024:.0f} MB")
        finally:
            child.terminate()
