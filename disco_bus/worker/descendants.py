"""Finding all that a command started, wherever it went, and nothing else.

A command is given a mark that its descendants inherit. On Linux that is the soft limit on file locks, which the kernel
does not enforce, and which survives `setsid`, `env -i` and the loss of a parent. Elsewhere it is a variable. A process
that sheds its mark is still known by its parent or its session.

The guard runs this file once the listener is gone, so it imports nothing from the package.
"""

import os
import resource
import secrets
import signal
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import psutil

VARIABLE = "DISCO_BUS_JOB"
KILL_ROUNDS = 50  # Each catches what was forked during the one before.
_START_SECONDS = 2.0  # How far the system's record of a start may be from ours.
_GONE = (psutil.Error, ProcessLookupError, PermissionError)
_LOCKS: int = getattr(psutil, "RLIMIT_LOCKS", -1)


def _can_mark_by_limit() -> bool:
    try:
        limits = resource.getrlimit(_LOCKS)
        resource.setrlimit(_LOCKS, limits)
    except (ValueError, OSError):
        return False
    return limits[1] == resource.RLIM_INFINITY


BY_LIMIT = _can_mark_by_limit()


class _Row(NamedTuple):
    process: psutil.Process  # It knows its start, so it never signals a later holder of its id.
    parent: int
    session: int
    mark: str | None


class Census:
    """The living processes. Commands that are ended together share one, so that the cost is not squared."""

    _latest: "Census | None" = None

    def __init__(self) -> None:
        self.taken = time.monotonic()
        self.rows = [row for pid in psutil.pids() if (row := _row(pid))]

    @classmethod
    def after(cls, moment: float) -> "Census":
        if cls._latest is None or cls._latest.taken <= moment:
            cls._latest = cls()
        return cls._latest


def _row(pid: int) -> _Row | None:
    with suppress(*_GONE):
        process = psutil.Process(pid)
        with process.oneshot():
            # A zombie with threads is a program whose first thread has left.
            if process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                return _Row(process, process.ppid(), os.getsid(pid), _mark_of(process))
    return None


def _mark_of(process: psutil.Process) -> str | None:
    with suppress(psutil.Error, OSError):
        return str(process.rlimit(_LOCKS)[0]) if BY_LIMIT else process.environ().get(VARIABLE)
    return None


class Family:
    """One command and its descendants. `leader` is the command's id and the time of its start, once it has them."""

    def __init__(self, mark: str | None = None, leader: tuple[int, float] | None = None) -> None:
        self.mark = mark or str(2**61 + secrets.randbits(61))
        self.leader = leader
        self._known: set[psutil.Process] = set()
        self._sessions: set[int] = set()
        self._killed: set[psutil.Process] = set()

    def marking(self, env: Mapping[str, str] | None) -> dict[str, Any]:
        """Arguments for Popen."""
        if BY_LIMIT:
            mark = partial(resource.setrlimit, _LOCKS, (int(self.mark), resource.RLIM_INFINITY))
            return {"start_new_session": True, "env": env, "preexec_fn": mark}
        return {"start_new_session": True, "env": {**(os.environ if env is None else env), VARIABLE: self.mark}}

    def members(self, census: Census) -> set[psutil.Process]:
        # Once a session is empty its id may be reused, so one is remembered only while a known member is in it.
        self._sessions &= {row.session for row in census.rows if row.process in self._known}
        found: dict[int, psutil.Process] = {}
        while more := [row for row in census.rows if row.process.pid not in found and self._has(row, found)]:
            found |= {row.process.pid: row.process for row in more}
            self._sessions |= {row.session for row in more if row.session == row.process.pid}
        self._known = set(found.values())
        return self._known

    def kill(self, census: Census) -> bool:
        """Returns whether it found anyone new, who may have forked since the census."""
        new = self.members(census) - self._killed
        send(new, signal.SIGKILL)
        self._killed |= new
        return bool(new)

    def _has(self, row: _Row, found: Mapping[int, psutil.Process]) -> bool:
        if row.mark == self.mark or row.parent in found or row.session in self._sessions or row.process in self._known:
            return True
        if self.leader and self.leader[0] == row.process.pid == row.session:
            with suppress(*_GONE):
                return abs(row.process.create_time() - self.leader[1]) < _START_SECONDS
        return False


def send(processes: Iterable[psutil.Process], number: int, *, except_group: int | None = None) -> None:
    for process in processes:
        with suppress(*_GONE):
            if os.getpgid(process.pid) != except_group:
                process.send_signal(number)


def kill_all(families: list[Family]) -> None:
    for _ in range(KILL_ROUNDS):
        census = Census()
        if not (families := [family for family in families if family.kill(census)]):
            return


def entry(family: Family) -> tuple[str, str]:
    """The name and value of the variable in which the guard remembers a family."""
    return f"{VARIABLE}_{family.mark}", ":".join(map(str, family.leader or ()))


def _family_in(name: str, value: str) -> Family:
    pid, _, started = value.partition(":")
    return Family(name.rpartition("_")[2], (int(pid), float(started)) if value else None)


if __name__ == "__main__":
    kill_all([_family_in(name, value) for name, value in os.environ.items() if name.startswith(f"{VARIABLE}_")])
