import asyncio
import json
import shutil
import time

import pytest

from disco_bus import AsyncClient, Invalid, TooLarge
from disco_bus.client.errors import NoAnswer
from disco_bus.client.outbox import folder
from disco_bus.client.outbox.folder import Outbox
from disco_bus.model.home import Home
from disco_bus.model.times import iso, parse_iso
from disco_bus.worker.job import Answer
from disco_bus.worker.loop import listen
from disco_bus.worker.terms import Terms

TRIO = {"agents": {"a": {}, "b": {}, "c": {}}}


@pytest.fixture
def outbox(home):
    return Outbox(Home(home))


@pytest.fixture
def while_away(home, dead_url):
    """Spools mail while the home's address leads nowhere."""

    async def spool(*mail, name="a", **options):
        before = (home / "url").read_text()
        (home / "url").write_text(dead_url)
        try:
            async with AsyncClient(name) as client:
                for to, subject in mail:
                    assert await client.spool(to, subject, **options) is None
        finally:
            (home / "url").write_text(before)

    return spool


async def subjects(bus, name):
    return [message["subject"] for message in (await bus.call(name, "ping_read", limit=100))["messages"]]


async def test_with_the_bus_up_it_is_a_plain_send_and_leaves_nothing_on_disk(bus, outbox):
    async with AsyncClient("a") as a:
        assert (await a.spool("b", "now")).written_at is None
    assert not outbox.path.exists()


async def test_a_poll_sends_it_with_its_key_its_time_and_its_file_as_it_was(bus, outbox, while_away, tmp_path):
    (log := tmp_path / "job.log").write_bytes(b"\xff then")
    await while_away(("b", "logs"), files=[log], key="k")
    log.unlink()
    (entry,) = outbox.waiting()
    written_at = entry.label().written_at
    assert not any(bus.token("a").encode() in part.read_bytes() for part in entry.path.iterdir())
    await bus.watcher.poll()

    assert list(outbox.path.iterdir()) == []
    async with AsyncClient("b") as b:
        (message,) = await b.ping_read()
        assert message.raw["written_at"] == written_at
        assert (await b.download(message.files[0])).read_bytes() == b"\xff then" == log.read_bytes()
    async with AsyncClient("a") as a:
        assert (await a.ping("b", "logs", files=[log], key="k")).duplicate


async def test_flushes_at_once_send_each_once_and_in_order_though_the_clock_went_back(bus, while_away, monkeypatch):
    await while_away(("b", "0"), ("b", "1"))
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: 10**18)
        await while_away(("b", "2"), ("b", "3"))

    async def flush(name):
        async with AsyncClient(name) as client:
            await client._flush_outbox()

    await asyncio.gather(flush("a"), flush("a"), flush("c"), bus.watcher.poll())
    assert await subjects(bus, "b") == list("0123")


@pytest.mark.parametrize("method", ["ping", "spool"])
async def test_the_next_send_goes_behind_what_waits(bus, while_away, method):
    await while_away(("b", "first"))
    async with AsyncClient("a") as a:
        await getattr(a, method)("b", "second")
    assert await subjects(bus, "b") == ["first", "second"]


async def test_a_listener_sends_what_its_neighbours_spooled(bus, while_away):
    await while_away(("b", "waiting"))

    async def handler(job):
        return Answer(None)

    async with AsyncClient("c") as c:
        listening = asyncio.create_task(listen(c, handler, Terms(), stop := asyncio.Event()))
        mail = await bus.call("b", "ping_read", wait=20)
        stop.set()
        await listening
    assert [message["from"] for message in mail["messages"]] == ["a"]


async def test_refused_and_damaged_mail_is_kept_and_reported_and_blocks_nothing(bus, outbox, while_away):
    await while_away(("nobody", "astray"), ("b", "torn"), ("b", "sound"))
    await while_away(("b", "a neighbour"), name="c")
    (outbox.waiting()[1].path / "label.json").write_text("{")
    added = await bus.call("operator", "add_agent", name="d")
    bus.watcher.home.save_tokens({"d": added["token"]})
    await while_away(("b", "removed"), name="d")
    await bus.call("operator", "remove_agent", name="d")
    for _ in range(2):
        await bus.watcher.poll()

    assert await subjects(bus, "b") == ["sound", "a neighbour"]
    told = [message["body"] for message in (await bus.call("operator", "ping_read"))["messages"]]
    for entry, note, cause in zip(outbox.refused(), told, ["nobody", "damaged", "no agent named 'd'"], strict=True):
        assert cause in entry.refusal() and cause in note
        assert entry.id in note


async def test_the_note_of_a_refusal_gives_its_cause_and_no_shell_command(bus, outbox, while_away):
    await bus.call("operator", "add_agent", name="gone")
    await bus.call("operator", "remove_agent", name="gone")
    await while_away(("nobody", "astray"), ("gone", "late"), ("b", "a step"))
    arguments = outbox.waiting()[2].path / "arguments.json"
    arguments.write_text(json.dumps(json.loads(arguments.read_text()) | {"after": [999]}))
    await bus.watcher.poll()

    told = [message["body"] for message in (await bus.call("operator", "ping_read"))["messages"]]
    causes = ["No agent is named 'nobody'.", "'gone' was removed.", "There is no message 999 that a can see."]
    for entry, note, cause in zip(outbox.refused(), told, causes, strict=True):
        assert f"was not sent. {cause}\n" in note
        assert "`" in entry.refusal().removeprefix(cause)


@pytest.mark.parametrize("slip", [{"files": [7]}, {"written_at": "noon"}, {"agent": None}, {"operation": "prune"}])
async def test_an_entry_that_was_edited_badly_fails_no_other_send(bus, outbox, while_away, slip):
    await while_away(("b", "edited"))
    (entry,) = outbox.waiting()
    (entry.path / "label.json").write_text(json.dumps(entry.label()._asdict() | slip))
    async with AsyncClient("c") as c:
        await c.ping("b", "other")
    assert (await subjects(bus, "b"), len(outbox.refused())) == (["other"], 1)


async def test_a_send_whose_answer_was_lost_is_not_doubled_though_its_file_grew(bus, outbox, tmp_path, monkeypatch):
    (log := tmp_path / "job.log").write_text("one line")
    async with AsyncClient("a") as a:
        call = a._session.transport.call

        async def losing_the_answer(operation, *rest):
            answer = await call(operation, *rest)
            if operation == "ping":
                log.write_text("one line, and another")
                raise NoAnswer("the connection was lost", sent=True)
            return answer

        monkeypatch.setattr(a._session.transport, "call", losing_the_answer)
        assert await a.spool("b", "logs", files=[log]) is None
    await bus.watcher.poll()
    assert (await subjects(bus, "b"), outbox.waiting(), outbox.refused()) == (["logs"], [], [])


async def test_an_entry_goes_to_no_other_bus(serve, outbox, while_away, dead_url, tmp_path):
    own, other = await serve(TRIO), await serve(TRIO, home=tmp_path / "other")
    async with AsyncClient("a", url=dead_url, token="of-a-third-bus") as a:
        assert await a.spool("b", "for the third") is None
    await while_away(("b", "for its own"))
    shutil.copytree(outbox.path, tmp_path / "other/outbox")
    await other.watcher.poll()
    async with AsyncClient("a", url=other.url, token=other.token("a")) as a:
        await a.ping("b", "direct")
    await own.watcher.poll()

    assert (await subjects(own, "b"), await subjects(other, "b")) == (["for its own"], ["direct"])
    assert [entry.label().subject for entry in outbox.waiting()] == ["for the third"]


async def test_a_delay_and_an_expiry_count_from_when_it_was_written(bus):
    now = bus.bus.clock.now()

    async def send(**options):
        return await bus.call("a", "ping", to="b", subject="s", **{"written_at": iso(now - 100_000)} | options)

    assert (await send(expires_in=160))["expires_at"] == iso(now + 60_000)
    assert (await send(delay=160))["available_at"] == iso(now + 60_000)
    assert (await send(delay=40, expires_in=120))["expires_at"] == iso(now + 60_000)
    assert parse_iso((await send(written_at="2999-01-01"))["written_at"]) <= bus.bus.clock.now()
    late = await send(expires_in=60)
    assert (late["state"], late["error"]["reason"]) == ("FAILED", "expired")
    assert "delivered" not in await bus.history(late)
    assert await bus.notices("a") == ["failed"]
    with pytest.raises(Invalid, match="written_at"):
        await send(written_at="yesterday")
    assert await bus.is_consistent()


async def test_what_cannot_be_kept_is_refused_at_once_and_leaves_nothing(outbox, monkeypatch, tmp_path):
    monkeypatch.setattr(folder, "MAX_BYTES", 10_000)
    monkeypatch.setattr(folder, "MAX_ENTRIES", 1)
    (big := tmp_path / "big").write_bytes(bytes(10_000))
    async with AsyncClient("a") as a:
        for error, mail in (TooLarge, {"files": [big]}), (Invalid, {"files": ["gone"]}), (Invalid, {"body": {1}}):
            with pytest.raises(error):
                await a.spool("b", "s", **mail)
        assert list(outbox.path.iterdir()) == []
        await a.spool("b", "fits")
        with pytest.raises(TooLarge, match="outbox"):
            await a.spool("b", "one too many")
