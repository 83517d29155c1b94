"""The shell handler in the real loop, against a bus whose clock can be moved."""

import asyncio
import errno
from base64 import b64decode
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from disco_bus import AsyncClient
from disco_bus.server.core.mail import work
from disco_bus.worker import kept, process
from disco_bus.worker.job import Job, Shortage
from disco_bus.worker.loop import listen
from disco_bus.worker.terms import Terms
from tests.support.listeners import handler_of

MARK = {"shell": "echo ran >> ran"}


@pytest.fixture
def handler(tmp_path):
    (tmp_path / "other").mkdir()
    return handler_of("shell", allow_from=["A"], folders=[tmp_path, tmp_path / "other"])


@pytest.fixture
async def a(bus):
    async with AsyncClient("a") as client:
        yield client


@asynccontextmanager
async def listening(handler, **options):
    stop = asyncio.Event()
    async with AsyncClient("b") as client:
        task = asyncio.create_task(
            listen(client, handler, Terms(once=True, stop_grace=0, kinds=["request"], **options), stop)
        )
        try:
            yield
        finally:
            stop.set()
            await task


async def reply_to(client, body):
    return (await client.wait(await client.ping("b", "run", body), timeout=40)).reply


async def output_of(client, id):
    events = await client.events(message=id, type="output", limit=500)
    pieces = [piece for event in events for piece in event.data["output"]]
    return len(events), b"".join(p.get("text", "").encode() + b64decode(p.get("base64", "")) for p in pieces)


async def test_nothing_runs_but_an_allowed_senders_direct_shell_request(a, handler, tmp_path):
    async with listening(handler), AsyncClient("b") as b, AsyncClient("c") as c:
        note = await a.ping("b", "note", MARK, kind="note")
        reply = await a.reply(await b.ping("a", "question"), MARK)
        assert (await reply_to(c, MARK)).outcome == "declined"
        for body in (
            *(MARK["shell"], [MARK], {"shell": ["echo"]}, {"shell": " "}, {"shell": "echo ran >> ran\0"}),
            *(MARK | {"dry_run": True}, MARK | {"cwd": "other/.."}, MARK | {"cwd": 1}),
        ):
            assert (await reply_to(a, body)).outcome == "declined", body
        assert [(await a.show(each)).state for each in (note, reply)] == ["DELIVERED"] * 2
        assert not list(tmp_path.rglob("ran"))

        assert (await reply_to(a, MARK | {"cwd": "other"})).body == {"exit_code": 0}
        assert list(tmp_path.rglob("ran")) == [tmp_path / "other/ran"]


async def test_a_publication_never_runs(a, handler):
    async with AsyncClient("b") as b:
        await a.publish(None, "run", MARK, kind="request")
        (published,) = await b.ping_read()
        message = await b.ping_read(await a.ping("b", "run", MARK))

        assert (await handler(Job(published, b))).outcome == "declined"
        assert not Path("ran").exists()
        assert (await handler(Job(message, b))).outcome == "done"


async def test_an_old_command_runs_only_if_the_operator_has_just_retried_it(bus, a, handler):
    old = await a.ping("b", "run", MARK)
    retried_long_ago, retried_now = [await a.ping("b", "run", MARK, pickup_in=60) for _ in range(2)]
    await bus.advance(61)
    await bus.call("operator", "retry", id=retried_long_ago.id)
    await bus.advance(301)
    await bus.call("operator", "retry", id=retried_now.id)

    async with listening(handler):
        replies = [(await a.wait(each)).reply for each in (old, retried_long_ago, retried_now)]

    assert [reply.outcome for reply in replies] == ["declined", "declined", "done"]
    assert "too old" in replies[0].body
    assert Path("ran").read_text() == "ran\n"


async def test_a_command_is_as_old_as_its_release_and_not_its_sending(bus, a, handler):
    first = await a.ping("c", "before")
    early = await a.ping("b", "run", MARK, delay=600)
    await bus.advance(601)
    late, step = await a.ping("b", "run", MARK, delay=600), await a.ping("b", "run", MARK, after=[first])
    await bus.advance(601)
    await bus.call("c", "ping", reply_to=first.id)

    async with listening(handler):
        assert [(await a.wait(each)).reply.outcome for each in (early, late, step)] == ["declined", "done", "done"]
    assert Path("ran").read_text() == "ran\n" * 2


async def test_exit_75_is_an_ordinary_ending(a, handler):
    async with listening(handler):
        reply = await reply_to(a, {"shell": "exit 75"})

    assert (reply.outcome, reply.body) == ("error", {"exit_code": 75})


async def test_many_small_writes_travel_in_few_batches(a, handler):
    async with listening(handler):
        reply = await reply_to(a, {"shell": "i=0; while [ $i -lt 3000 ]; do echo $i; i=$((i+1)); done"})

    batches, output = await output_of(a, reply.reply_to)
    assert output.split() == [b"%d" % number for number in range(3000)]
    assert batches < 100


async def test_output_past_the_buss_limit_goes_on_in_a_file_which_is_bounded_too(a, handler, home, monkeypatch):
    monkeypatch.setattr(work, "MAX_OUTPUT_BYTES", 100_000)
    monkeypatch.setattr(kept, "MAX_KEPT_BYTES", 1_000_000)
    async with listening(handler):
        reply = await reply_to(a, {"shell": "seq 50000"})
        (file,) = (home / "output").iterdir()
        flood = await reply_to(a, {"shell": "seq 500000; echo finished >&2"})

    assert str(file) in reply.body["warning"]
    assert (await output_of(a, reply.reply_to))[1] + file.read_bytes() == b"".join(b"%d\n" % n for n in range(1, 50001))
    (bounded,) = set((home / "output").iterdir()) - {file}
    assert (flood.outcome, flood.body["exit_code"]) == ("done", 0)
    assert bounded.stat().st_size < 1_010_000
    assert bounded.read_text().endswith("500000\n[stderr]\nfinished")


async def test_output_that_cannot_be_kept_costs_no_exit_code(a, handler, home, monkeypatch):
    monkeypatch.setattr(work, "MAX_OUTPUT_BYTES", 1000)
    (home / "output").touch()
    async with listening(handler):
        reply = await reply_to(a, {"shell": "seq 100000"})

    assert (reply.outcome, reply.body["exit_code"]) == ("done", 0)
    assert "could not be kept" in reply.body["warning"]


@pytest.mark.parametrize("ending", ["exit 1", "sleep 600"])
async def test_a_failures_output_is_in_its_events_and_never_in_its_reply(a, handler, ending):
    async with listening(handler, timeout=1):
        reply = await reply_to(a, {"shell": f"echo private; {ending}"})

    assert reply.outcome == "error"
    assert "private" not in str(reply.body)
    assert (await output_of(a, reply.reply_to))[1] == b"private\n"
    assert (await a.why(reply.reply_to)).error_text.endswith("[stdout]\nprivate")


@pytest.mark.parametrize(("seconds", "outcome"), [(1, "done"), (301, "declined")])
async def test_a_command_handed_back_for_a_shortage_runs_once_if_still_fresh(bus, a, handler, seconds, outcome):
    def refuse(*arguments, **options):
        raise OSError(errno.EAGAIN, "no processes")

    sent = await a.ping("b", "run", MARK)
    async with AsyncClient("b") as b:
        (message,) = await b.ping_read(lease=30, once=True)
        with pytest.MonkeyPatch.context() as patch, pytest.raises(Shortage):
            patch.setattr(process, "Popen", refuse)
            await handler(Job(message, b))
        await b.defer(message, 0)
    await bus.advance(seconds)
    async with listening(handler):
        assert (await a.wait(sent)).reply.outcome == outcome

    assert [each.read_text() for each in Path().glob("ran")] == ["ran\n"] * (outcome == "done")
