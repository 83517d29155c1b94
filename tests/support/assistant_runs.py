"""Giving mail to the stand-in assistants, and reading what they were run with."""

import itertools
import json
import sys
from functools import partial
from pathlib import Path

import pytest

from disco_bus.client.results import Message
from disco_bus.worker.job import Job
from tests.support.listeners import eventually, handler_of

LISTEN = [sys.executable, "-m", "disco_bus", "listen", "--as", "helper"]
claude_handler, codex_handler = partial(handler_of, "claude"), partial(handler_of, "codex")
HANDLERS = {"claude": claude_handler, "codex": codex_handler}
numbers = itertools.count(1)
both = pytest.mark.parametrize("kind", HANDLERS)


def job(subject, body=None, sender="alice", **fields):
    number = next(numbers)
    wire = {"tracking_id": f"bus-{number}", "thread_id": number, "from": sender, "kind": "request", "flags": []}
    return Job(Message.from_wire(wire | {"subject": subject, "body": body} | fields), client=None)


def runs():
    log = Path.home() / "runs"
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]] if log.exists() else []


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())


def release():
    (Path.home() / "release").touch()


async def started(count):
    await eventually(lambda: len(runs()) >= count)


def bash(command, **more):
    """For the body of a `call`."""
    return {"tool": "Bash", "input": {"command": command, **more}}


def calls_made():
    log = Path.home() / "calls"
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
