"""Finding the answer in what an assistant prints."""

import asyncio
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from disco_bus.worker.assistants import program, progress
from disco_bus.worker.assistants.events import Events
from disco_bus.worker.job import Answer
from tests.support.assistant_runs import HANDLERS, both, claude_handler, codex_handler, job, release, runs
from tests.support.listeners import eventually, listening
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")
texts = st.text('{}[]",\\\n\r é\u2028x', max_size=5)
objects = st.builds(lambda a, b, c: {a: b, "message": {"content": [{"input": {b: c}}, {}]}}, texts, texts, texts)


@given(st.lists(objects, max_size=4), st.booleans(), st.integers(1, 40))
def test_events_are_found_wherever_the_pipe_cuts_them(events, as_array, size):
    lines = [json.dumps(each, ensure_ascii=False) for each in ([events] if as_array else events)]
    data, prose = "\n".join(lines).encode(), []
    reader = Events(prose.append)
    assert [event for at in range(0, len(data), size) for event in reader.feed(data[at : at + size])] == events
    assert prose == []


async def test_a_result_is_found_at_the_end_of_an_enormous_array():
    assert await claude_handler()(job("array")) == Answer("array")


@both
async def test_a_flood_of_output_does_not_cost_a_short_answer(kind):
    assert await HANDLERS[kind]()(job("flood")) == Answer("flood")


@both
async def test_an_answer_that_no_bus_could_take_is_an_error_that_says_so(kind):
    answer = await HANDLERS[kind]()(job("ramble"))
    assert (answer.outcome, "over 16 MiB" in answer.body) == ("error", True)


@both
async def test_a_program_that_answers_and_never_exits_is_ended_and_its_answer_kept(kind, monkeypatch):
    monkeypatch.setattr(program, "EXIT_SECONDS", 0.05)
    handle = HANDLERS[kind]()
    async with asyncio.timeout(PATIENCE):
        assert await handle(job("linger")) == Answer("linger")
    with pytest.raises(ProcessLookupError):
        os.kill(runs()[0]["pid"], 0)
    assert await handle(job("next")) == Answer("linger + next")


@pytest.fixture
def read_events(monkeypatch):
    seen, feed = [], Events.feed

    def recording(self, piece):
        for event in feed(self, piece):
            yield event
            seen.append(event["type"])

    monkeypatch.setattr(Events, "feed", recording)
    return seen


async def test_a_stop_after_the_result_keeps_the_answer(read_events, monkeypatch):
    monkeypatch.setattr(program, "EXIT_SECONDS", 600)
    running = asyncio.create_task(claude_handler()(job("linger")))
    await eventually(lambda: "result" in read_events)
    running.cancel()
    assert await running == Answer("linger")


async def test_a_result_while_a_subagent_works_is_not_the_answer(read_events):
    running = asyncio.create_task(claude_handler()(job("delegate")))
    await eventually(lambda: "result" in read_events)
    running.cancel()
    await asyncio.wait([running])
    assert running.cancelled()
    release()
    assert await claude_handler()(job("delegate")) == Answer("delegate")


@pytest.mark.parametrize(("kind", "line"), [("claude", "Using Grep"), ("codex", "Using the shell")])
async def test_the_sender_sees_the_tool_in_use(kind, line, bus, monkeypatch):
    monkeypatch.setattr(progress, "PAUSE_SECONDS", 0.2)
    async with listening(HANDLERS[kind]()) as asker, asyncio.timeout(PATIENCE):
        sent = await asker.ping("b", "tools")
        while not (shown := (await asker.show(sent)).progress) or shown.text != line:
            await asyncio.sleep(0.02)
        release()
        assert (await asker.wait(sent)).reply.body == "tools"


@both
async def test_denied_calls_are_named_in_the_reply(kind):
    handle = HANDLERS[kind](one_shot=True)
    denied = {
        "claude": "Claude Code was denied: Read(.env); Write",
        "codex": "Codex was denied: command_execution(cat .env)",
    }
    assert await handle(job("blocked")) == Answer(f"blocked\n\n[{denied[kind]}]")
    assert (await handle(job("blocked", choices=["blocked", "no"]))).outcome == "error"


async def test_codex_takes_a_prompt_of_exactly_its_limit_in_characters_and_no_more():
    handle = codex_handler(one_shot=True)
    await handle(job("go", "é", tracking_id="bus-1"))
    room = 1_048_576 - len(runs()[0]["prompt"]) + 1
    assert await handle(job("go", "é" * room, tracking_id="bus-1")) == Answer("go")
    refusal = await handle(job("go", "é" * (room + 1), tracking_id="bus-1"))
    assert (refusal.outcome, "1,048,576 characters" in refusal.body, len(runs())) == ("declined", True, 2)
