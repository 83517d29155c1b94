import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from disco_bus import AsyncClient
from tests.support.listeners import HANGS, eventually, hanging_process, has_ended

PROGRAM = [sys.executable, "-m", "disco_bus"]
CONFIG = {"agents": {"a": {}, "b": {}}, "retry": {"base_seconds": 0.01}}


@pytest.fixture
def start_listener():
    with ExitStack() as stack:

        def start(command):
            process = stack.enter_context(subprocess.Popen([*PROGRAM, "listen", "--as", "b", "--on-message", command]))
            stack.callback(process.kill)
            return process

        yield start


def test_a_three_line_script_answers_an_ask(start_watcher, start_listener):
    start_watcher(CONFIG)
    Path("agent.sh").write_text('#!/bin/sh\nread -r message\ncase "$message" in *ping*) echo pong;; esac\n')
    Path("agent.sh").chmod(0o700)
    listener = start_listener("./agent.sh")
    assert subprocess.check_output([*PROGRAM, "ask", "b", "game", "ping", "--as", "a"]) == b"pong\n"
    listener.terminate()
    assert listener.wait() == 0


@pytest.mark.parametrize(("end", "attempt"), [("kill", 2), ("terminate", 1)])
async def test_a_listener_ended_in_mid_work_has_its_request_finished_by_another(serve, start_listener, end, attempt):
    bus = await serve(CONFIG)
    first = start_listener(HANGS)
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        grandchild = await hanging_process()
        getattr(first, end)()
        start_listener("echo attempt $DISCO_BUS_ATTEMPT")
        await eventually(lambda: has_ended(grandchild) and first.poll() is not None)
        if end == "kill":
            await bus.advance(31)
        assert (await asker.wait(sent)).reply.body == f"attempt {attempt}\n"


async def test_a_handler_that_finishes_while_the_watcher_is_down_is_not_run_again(start_watcher, start_listener):
    watcher = start_watcher(CONFIG)
    start_listener("echo $$ > pid.new; mv pid.new pid; until [ -e go ]; do sleep 0.02; done; echo ran | tee -a runs")
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        handler = await hanging_process()
        watcher.kill()
        Path("go").touch()
        await eventually(lambda: has_ended(handler))
        watcher.start()
        assert (await asker.wait(sent)).reply.body == Path("runs").read_text() == "ran\n"
