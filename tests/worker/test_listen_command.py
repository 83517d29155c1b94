import asyncio
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from disco_bus import AsyncClient
from tests.support.listeners import HANGS, UNTIL_GO, answer_to, eventually, hanging_process, has_ended

PROGRAM = [sys.executable, "-m", "disco_bus"]
CONFIG = {"agents": {"a": {}, "b": {}}, "retry": {"base_seconds": 0.01}}


@pytest.fixture
def start_listener():
    with ExitStack() as stack:

        def start(command, *flags, **options):
            arguments = [*PROGRAM, "listen", "--as", "b", "--on-message", command, *flags]
            process = stack.enter_context(subprocess.Popen(arguments, **options))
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
    first = start_listener(HANGS, "--stop-grace", "0")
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
    start_listener(f"{UNTIL_GO}; echo ran | tee -a runs")
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        handler = await hanging_process()
        watcher.kill()
        Path("go").touch()
        await eventually(lambda: has_ended(handler))
        watcher.start()
        assert (await asker.wait(sent)).reply.body == Path("runs").read_text() == "ran\n"


async def test_a_cancel_a_reply_and_a_notice_start_no_script(serve, start_listener):
    bus = await serve(CONFIG)
    start_listener(f"echo $DISCO_BUS_MESSAGE >> runs; if grep -q deploy; then {HANGS}; fi")
    async with AsyncClient("a") as a, AsyncClient("b") as b:
        deploy = await a.ping("b", "deploy")
        deploying = await hanging_process()
        await a.cancel(deploy)
        await eventually(lambda: has_ended(deploying))
        question = await b.ping("a", "question")
        await a.reply(question, "thanks")
        assert (await a.reply(question, "thanks again")).kind == "note"
        await b.ping("a", "unheard", expires_in=5)
        await bus.advance(6)
        last = await a.ping("b", "last")
        await a.wait(last)

        assert Path("runs").read_text().split() == [deploy.tracking_id, last.tracking_id]
        # Only the notice about its own work was cleared.
        assert [(each.sender, each.kind) for each in await b.ping_read()] == [
            ("a", "reply"),
            ("a", "note"),
            ("bus", "note"),
        ]


@pytest.mark.parametrize(("second_signal", "state"), [(False, "REPLIED"), (True, "DELIVERED")])
async def test_a_stop_lets_work_finish_unless_signalled_again(serve, start_listener, second_signal, state):
    await serve(CONFIG)
    listener = start_listener(UNTIL_GO, "--stop-grace", "10min", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    async with AsyncClient("a") as asker:
        sent = await asker.ping("b", "work")
        await hanging_process()
        listener.terminate()
        assert await asyncio.to_thread(any, (b"A second signal" in line for line in listener.stdout))
        listener.terminate() if second_signal else Path("go").touch()
        await eventually(lambda: listener.poll() == 0)
        assert (await asker.show(sent)).state == state


async def test_a_listener_whose_log_is_closed_answers_as_before(serve, start_listener):
    await serve(CONFIG)
    listener = start_listener("echo noise >&2; printf fine", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    listener.stdout.close()
    async with AsyncClient("a") as asker:
        assert [(await answer_to(asker)).body for _ in range(3)] == ["fine"] * 3


async def test_a_script_never_gets_another_agents_token(serve, start_listener):
    bus = await serve(CONFIG)
    start_listener("env", env=os.environ | {"DISCO_BUS_TOKEN": bus.token("a")})
    async with AsyncClient("a") as asker:
        seen = (await answer_to(asker)).body
    assert "DISCO_BUS_AGENT=b" in seen
    assert bus.token("a") not in seen


async def test_why_and_show_print_what_a_failed_script_said(serve, start_listener):
    await serve(CONFIG)
    start_listener("echo FAILED tests/test_auth.py; echo no database >&2; exit 1")
    async with AsyncClient("a") as asker:
        failed = str((await answer_to(asker)).reply_to)
    for command in ("why", "show"):
        printed = await asyncio.to_thread(subprocess.check_output, [*PROGRAM, command, failed, "--as", "a"], text=True)
        assert ("FAILED tests/test_auth.py" in printed, "no database" in printed) == (True, True)
