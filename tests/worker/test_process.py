"""A command ends with all that it started, and nothing else does. What keeps it from starting is told apart."""

import asyncio
import errno
import os
import resource
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from disco_bus.worker import descendants, process
from disco_bus.worker.job import HandlerError, Shortage
from tests.support.listeners import HANGS, eventually, hanging_process, has_ended

SETSID = f"{sys.executable} -Sc 'import os, sys; os.setsid(); os.execvp(sys.argv[1], sys.argv[1:])'"
ESCAPES = {
    "group": "bash -c 'set -m; sh work group & wait' &",
    "session": f"{SETSID} sh work session &",
    "orphan": f"({SETSID} sh work orphan &);",
    "bare": f"env -i {SETSID} /bin/sh work bare &",
    "bare-orphan": "(env -i /bin/sh work bare-orphan &);",
    "deaf": f"(trap '' TERM; {SETSID} sh work deaf &);",
    "daemon": f"(env -i {SETSID} /bin/sh work daemon &);",  # Only Linux's mark finds this one.
}
OWNER = """
import asyncio, sys
from disco_bus.worker import process

async def ignore(stream, piece):
    pass

async def main():
    for line in sys.argv[1:]:
        await process.run(["/bin/sh", "-c", line], ignore)
"""
STOPS_AS_IT_STARTS_THE_COMMAND = """
import os, signal

def start_and_stop(*arguments, start=process.Popen, **options):
    start(*arguments, **options)
    os.kill(os.getpid(), signal.SIGSTOP)

process.Popen = start_and_stop
"""
LEAVES = "sleep 600 >/dev/null 2>&1 & echo $! > left"


async def ignore(stream, piece):
    pass


def sh(line, on_output=ignore, **options):
    return asyncio.create_task(process.run(["/bin/sh", "-c", line], on_output, **options))


async def owner_of(*lines, patch=""):
    return await asyncio.create_subprocess_exec(sys.executable, "-c", f"{OWNER}{patch}\nasyncio.run(main())", *lines)


def escaping():
    Path("work").write_text("echo $$ > $1.new; mv $1.new $1; exec sleep 600")
    names = [name for name in ESCAPES if descendants.BY_LIMIT or name != "daemon"]
    return names, " ".join(ESCAPES[name] for name in names) + " sleep 600"


@pytest.fixture
def found():
    processes = []

    async def find(file="pid"):
        processes.append(await hanging_process(file))
        return processes[-1]

    yield find
    for each in processes:
        if not has_ended(each):
            each.kill()


@pytest.mark.parametrize("by_limit", {descendants.BY_LIMIT, False})
async def test_a_cancel_ends_all_that_was_started_and_nothing_else(found, monkeypatch, by_limit):
    monkeypatch.setattr(descendants, "BY_LIMIT", by_limit)
    monkeypatch.setattr(process, "TERM_SECONDS", 0.1)
    names, line = escaping()
    await sh(LEAVES)
    running, neighbour = sh(line), sh(HANGS)
    started, spared = [await found(name) for name in names], [await found("left"), await found()]

    running.cancel()
    await asyncio.wait([running])
    await eventually(lambda: all(map(has_ended, started)))
    assert not any(map(has_ended, spared))
    neighbour.cancel()
    await asyncio.wait([neighbour])


async def test_a_killed_owner_takes_its_work_along_but_not_what_a_finished_command_left(found):
    names, line = escaping()
    owner = await owner_of(LEAVES, line)
    started, left = [await found(name) for name in names], await found("left")
    owner.kill()
    await owner.wait()
    await eventually(lambda: all(map(has_ended, started)))
    assert not has_ended(left)


async def test_a_kill_as_the_command_starts_leaves_nothing_running(found):
    owner = await owner_of(HANGS, patch=STOPS_AS_IT_STARTS_THE_COMMAND)
    grandchild = await found()
    owner.kill()
    await owner.wait()
    await eventually(lambda: has_ended(grandchild))


async def test_a_guard_that_died_is_replaced(found):
    owner = await owner_of("echo $$ > n; mv n first; until [ -e go ]; do sleep 0.01; done", HANGS)
    await found("first")
    (guard,) = [each for each in psutil.Process(owner.pid).children() if "disco-bus-guard" in each.cmdline()]
    guard.kill()
    await eventually(lambda: has_ended(guard))
    Path("go").touch()
    grandchild = await found()
    owner.kill()
    await owner.wait()
    await eventually(lambda: has_ended(grandchild))


async def test_a_second_cancel_kills_at_once(found, monkeypatch):
    monkeypatch.setattr(process, "TERM_SECONDS", 600)
    running = sh(f"(trap '' TERM; {SETSID} sh -c '{HANGS}') & trap 'touch told' TERM; wait")
    deaf = await found()
    running.cancel()
    await eventually(Path("told").exists)
    running.cancel()
    await eventually(lambda: has_ended(deaf))


async def test_a_later_holder_of_the_commands_id_is_no_member():
    other = await asyncio.create_subprocess_exec("sleep", "600", start_new_session=True)
    try:
        census = descendants.Census()
        assert descendants.Family(leader=(other.pid, time.time())).members(census)
        assert not descendants.Family(leader=(other.pid, time.time() - 60)).members(census)
    finally:
        other.kill()
        await other.wait()


@contextmanager
def limited(which, most):
    before = resource.getrlimit(which)
    resource.setrlimit(which, (most, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(which, before)


@contextmanager
def files_to_spare(count):
    held = []
    with limited(resource.RLIMIT_NOFILE, psutil.Process().num_fds() + 64):
        try:
            with pytest.raises(OSError, match="Too many"):
                while True:
                    held.append(os.open(os.devnull, os.O_RDONLY))
            for _ in range(count):
                os.close(held.pop())
            yield
        finally:
            for each in held:
                os.close(each)


async def test_with_few_files_a_command_runs_or_surely_did_not():
    ran = 0
    for spare in range(12):
        with files_to_spare(spare):
            try:
                ran += await sh("echo >> ran") == 0
            except Shortage as shortage:
                assert "files" in str(shortage)
    assert 0 < ran < 12
    assert Path("ran").read_text() == "\n" * ran


async def test_a_cancel_with_no_file_to_spare_still_ends_everything(found):
    running = sh(f"({SETSID} sh -c '{HANGS}' &); sleep 600")
    orphan = await found()
    with files_to_spare(0):
        running.cancel()
        await asyncio.wait([running])
    await eventually(lambda: has_ended(orphan))


@pytest.mark.parametrize("code", Shortage.CODES)
async def test_each_shortage_is_told_from_a_missing_program(monkeypatch, code):
    def refuse(*arguments, **options):
        raise OSError(code, errno.errorcode[code])

    with pytest.raises(HandlerError, match="missing"):
        await process.run(["./missing"], ignore)
    monkeypatch.setattr(process, "Popen", refuse)
    with pytest.raises(Shortage):
        await sh("true")


async def test_a_long_input_needs_no_disk_and_leaves_no_file_open():
    await sh("true")
    content, echoed, files = os.urandom(2**20), bytearray(), psutil.Process().num_fds()

    async def collect(stream, piece):
        echoed.extend(piece)

    with limited(resource.RLIMIT_FSIZE, 0):
        codes = [await sh("cat", collect, stdin=content), await sh("exit 3", stdin=content)]
    assert (codes, echoed) == ([0, 3], content)
    assert psutil.Process().num_fds() <= files
