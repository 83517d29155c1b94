import json
import re
from pathlib import Path

import pytest

from disco_bus.worker.kinds import build
from tests.support.listeners import HANGS, answer_to, eventually, handler_of, hanging_process, has_ended, listening


def script(command, **options):
    return listening(handler_of("script", command=command), **options)


async def test_a_message_comes_on_stdin_and_never_reaches_a_shell(bus):
    body = "$(touch ran) `touch ran`; 'é\0"
    async with script('cat; echo "$DISCO_BUS_AGENT $DISCO_BUS_ATTEMPT"') as asker:
        message, about = (await answer_to(asker, body)).body.splitlines()
    assert (json.loads(message)["body"], json.loads(message)["from"], about) == (body, "a", "b 1")
    assert not Path("ran").exists()


async def test_an_answer_of_50000_characters_is_stored_whole(bus):
    async with script("printf '%050000d' 7") as asker:
        assert (await answer_to(asker, "unread" * 100_000)).body == "7".zfill(50_000)


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("seq 9000 >&2; echo the cause >&2; exit 3", r"code 3\.\n\[stderr\]\n.{1900,2000}\nthe cause$"),
        ("echo FAILED; echo why >&2; exit 1", r"code 1\.\n\[stdout\]\nFAILED\n\[stderr\]\nwhy$"),
        ("head -c 17000000 /dev/zero; echo; echo FAILED; exit 1", r"code 1\..*kept in .*FAILED$"),
        ("kill -9 $$", "signal 9"),
        (["./missing"], "Cannot start the command: ./missing"),
    ],
)
async def test_a_failure_is_answered_with_its_cause(bus, command, told):
    async with script(command) as asker:
        reply = await answer_to(asker)
    assert reply.outcome == "error"
    assert re.search(told, reply.body, re.DOTALL)


async def test_a_flood_on_stderr_costs_no_answer(bus):
    async with script("head -c 300000000 /dev/zero >&2; echo ok") as asker:
        assert (await answer_to(asker)).body == "ok\n"


@pytest.mark.parametrize(("room", "told"), [(True, "up to where it passed"), (False, "could not be kept")])
async def test_output_that_cannot_be_kept_stops_no_script(bus, home, monkeypatch, room, told):
    monkeypatch.setattr("disco_bus.worker.script.MAX_BODY_BYTES", 1000)
    monkeypatch.setattr("disco_bus.worker.kept.MAX_KEPT_BYTES", 2000)
    if not room:
        (home / "output").touch()
    async with script("seq 100000; echo finished") as asker:
        reply = await answer_to(asker)
    assert told in reply.body
    assert reply.body.endswith("100000\nfinished")


async def test_a_script_gets_no_token_but_the_one_in_its_listeners_settings(bus, monkeypatch):
    async with listening(build("script", "b", {"command": "env"}, {}).make_handler()) as asker:
        monkeypatch.setenv("DISCO_BUS_TOKEN", "of-another-agent")
        reply = await answer_to(asker)
    assert "DISCO_BUS_AGENT=b" in reply.body
    assert "TOKEN" not in reply.body


async def test_exit_75_defers_and_spends_no_attempt(bus):
    async with script("[ -e seen ] && exit 0; touch seen; echo 600; echo busy >&2; exit 75") as asker:
        sent = await asker.ping("b", "work")
        assert (await bus.until(sent.raw, "deferred"))["data"]["reason"] == "busy"
        await bus.advance(601)
        ending = await asker.wait(sent)
    assert (ending.reply.outcome, ending.message.attempt) == ("done", 1)


async def test_a_cancel_ends_the_whole_group_long_before_a_renewal(bus):
    async with script(HANGS, lease=3000) as asker:
        sent = await asker.ping("b", "work")
        grandchild = await hanging_process()
        await asker.cancel(sent)
        await eventually(lambda: has_ended(grandchild))
    assert await bus.notices("a") == []


async def test_a_timeout_ends_even_a_group_that_ignores_sigterm(bus, monkeypatch):
    monkeypatch.setattr("disco_bus.worker.process.TERM_SECONDS", 0.05)
    async with script(f"trap '' TERM; echo stuck >&2; {HANGS}", timeout=1) as asker:
        sent = await asker.ping("b", "work")
        grandchild = await hanging_process()
        reply = (await asker.wait(sent)).reply
        await eventually(lambda: has_ended(grandchild))
    assert (reply.outcome, reply.body) == ("error", "The handler timed out after 1s.\n[stderr]\nstuck")


async def test_a_child_left_in_the_background_does_not_hold_up_the_answer(bus, monkeypatch):
    monkeypatch.setattr("disco_bus.worker.process.LINGER_SECONDS", 0.05)
    async with script("sleep 600 & echo $! > pid; echo started") as asker:
        assert (await answer_to(asker)).body == "started\n"
    (await hanging_process()).kill()
