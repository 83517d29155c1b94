import json
import re
from pathlib import Path

import pytest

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


@pytest.mark.parametrize("size", [2**20 + 1, 2**23, 2**24 + 2**18])
async def test_output_over_the_limit_is_an_error_that_names_a_file_with_all_of_it(bus, size):
    async with script(f"head -c {size} /dev/zero | tr '\\0' x") as asker:
        reply = await answer_to(asker)
    assert reply.outcome == "error"
    assert Path(re.search(r"kept in (\S+\.txt)", reply.body)[1]).read_bytes() == b"x" * size


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("seq 9000 >&2; echo the cause >&2; exit 3", r"code 3\.\n.{3900,4000}\nthe cause$"),
        ("kill -9 $$", "signal 9"),
        (r"printf '\377'", "not UTF-8"),
        (["./missing"], "Cannot start the command: ./missing"),
    ],
)
async def test_a_failure_is_answered_with_its_cause(bus, command, told):
    async with script(command) as asker:
        reply = await answer_to(asker)
    assert reply.outcome == "error"
    assert re.search(told, reply.body, re.DOTALL)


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
    async with script(f"trap '' TERM; {HANGS}", timeout=1) as asker:
        sent = await asker.ping("b", "work")
        grandchild = await hanging_process()
        reply = (await asker.wait(sent)).reply
        await eventually(lambda: has_ended(grandchild))
    assert (reply.outcome, reply.body) == ("error", "The handler timed out after 1s.")


async def test_a_child_left_in_the_background_does_not_hold_up_the_answer(bus, monkeypatch):
    monkeypatch.setattr("disco_bus.worker.process.LINGER_SECONDS", 0.05)
    async with script("sleep 600 & echo $! > pid; echo started") as asker:
        assert (await answer_to(asker)).body == "started\n"
    (await hanging_process()).kill()
