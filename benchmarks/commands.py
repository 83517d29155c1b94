"""What an agent pays for the command line: the time of a short command, and an idle listener's memory."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from benchmarks.rig import Rig, client_of, peak_mebibytes
from benchmarks.rows import Turn, in_turns, memory_use, ratio, row

PROGRAM = str(Path(sys.executable).with_name("disco-bus"))
BARE = "import click, json, http.client"
RUNS = 5
HOOK_INPUT = b'{"session_id": "benchmark", "hook_event_name": "UserPromptSubmit"}'


@row
async def commands(rig: Rig) -> list[str]:
    """hook, ping and read as processes, against a Python that only imports."""
    watcher = rig.watcher()
    env = os.environ | {"DISCO_BUS_HOME": str(watcher.home)}
    async with client_of(watcher, "a") as sender, client_of(watcher, "b") as reader:

        def timed(*command: str, expected: bytes = b"") -> Turn:
            async def turn() -> float:
                spent = 0.0
                for _ in range(RUNS):
                    await reader.ping_read()
                    await sender.ping("b", "news", "One new message for each run.", kind="note")
                    started = time.perf_counter()
                    done = subprocess.run(command, input=HOOK_INPUT, env=env, capture_output=True, check=True)
                    spent += time.perf_counter() - started
                    if expected not in done.stdout:  # The hook exits 0 even when it does nothing.
                        raise RuntimeError(f"{command[1]} printed {done.stdout!r}")
                return 1000 * spent / RUNS

            return turn

        turns = {
            "hook": timed(PROGRAM, "hook", "--as", "b", expected=b"1 unread"),
            "ping": timed(PROGRAM, "ping", "b", "hello", "text", "--as", "a", expected=b"bus-"),
            "read": timed(PROGRAM, "read", "--as", "b", expected=b"news"),
        }
        bare, *figures = await in_turns(rig, timed(sys.executable, "-c", BARE), *turns.values())
    return [
        ratio(f'`disco-bus {name}` against `python -c "{BARE}"`', ours, bare, "ms", most=2)
        for name, ours in zip(turns, figures, strict=True)
    ]


@row
async def listener(rig: Rig) -> list[str]:
    """A listener that has answered one request and is idle again, with its guard process."""
    watcher = rig.watcher()
    env = {"DISCO_BUS_HOME": str(watcher.home)}
    process = rig.spawn(PROGRAM, "listen", "--as", "b", "--on-message", "cat", env=env)
    async with client_of(watcher, "a") as client:
        await client.ask("b", "hello", timeout=20)
    await asyncio.sleep(2)
    peaks = [peak_mebibytes(each) for each in (process, *psutil.Process(process.pid).children(recursive=True))]
    return [memory_use(f"An idle listener, in {len(peaks)} processes", sum(peaks), under=60)]
