"""Programs that end with a test, together with all that they started."""

import contextlib
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path
from typing import Any, Sequence


def start(case: unittest.TestCase, words: Sequence[object], end_by: int, **options: Any) -> "subprocess.Popen[Any]":
    """Nothing of the program outlives its clean-up, so nothing writes to a folder that is being removed."""
    child = subprocess.Popen(list(map(str, words)), start_new_session=True, **options)
    case.addCleanup(end, child, end_by)
    return child


def end(child: "subprocess.Popen[Any]", end_by: int) -> None:
    if child.poll() is None:
        os.killpg(child.pid, end_by)
        child.wait()
    while members := living_members(child.pid):
        for member in members:
            with contextlib.suppress(ProcessLookupError):
                os.kill(member, signal.SIGKILL)
        time.sleep(0.01)


def living_members(session: int) -> list[int]:
    members = []
    for path in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            state, _, _, its_session = (path / "stat").read_bytes().rpartition(b")")[2].split()[:4]
            if int(its_session) == session and state != b"Z":
                members.append(int(path.name))
    return members
