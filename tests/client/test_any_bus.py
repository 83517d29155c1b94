"""One suite for every way of reaching a bus: the socket, blocking HTTP, and embedded."""

import asyncio
import inspect
from contextlib import AsyncExitStack

import pytest

import disco_bus
from disco_bus import AsyncClient, BusError, Client
from disco_bus.client.asks import BlockingAsk


class InThread:
    """A Client, or what it returns, called like its async counterpart."""

    def __init__(self, blocking):
        self.blocking = blocking

    def __getattr__(self, name):
        found = getattr(self.blocking, name)
        if name == "on_ask" or not inspect.ismethod(found):
            return found

        async def call(*args, **kwargs):
            return wrapped(await asyncio.to_thread(found, *args, **kwargs))

        return call

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exception):
        await asyncio.to_thread(self.blocking.__exit__)


def wrapped(result):
    if type(result) is list:
        return list(map(wrapped, result))
    return InThread(result) if isinstance(result, Client | BlockingAsk) else result


@pytest.fixture(params=["socket", "blocking", "embedded"])
async def agent(request, serve, monkeypatch):
    monkeypatch.setattr("disco_bus.client.asks.POLL_SECONDS", 1)
    async with AsyncExitStack() as stack:
        if request.param == "embedded":
            bus = await stack.enter_async_context(disco_bus.embedded())
            for name in "ab":
                await bus.agent(name)
            yield bus.agent
            return
        url = (await serve({"agents": {"a": {}, "b": {}}})).url

        async def connect(name):
            client = AsyncClient(name, url=url) if request.param == "socket" else InThread(Client(name, url=url))
            return await stack.enter_async_context(client)

        yield connect


async def test_an_exchange_is_recorded_and_refusals_are_typed(agent):
    a, b, operator = await agent("a"), await agent("b"), await agent("operator")
    body = {"text": "naïve 漢字", "big": 10**30}
    sent = await a.ping("b", "styles", body, key="once")
    assert (await a.ping("b", "styles", body, key="once")).duplicate
    (message,) = await b.ping_read(lease=60)
    assert message.body == body
    await b.reply(message, "done")
    assert (await a.wait(sent)).result().body == "done"
    assert [event.type for event in (await a.show(sent)).events] == ["sent", "delivered", "picked_up", "replied"]
    assert [found.id for found in await a.search("naïve")] == [sent.id]
    with pytest.raises(disco_bus.UnknownAgent):
        await a.ping("nobody", "s")
    with pytest.raises(disco_bus.Forbidden):
        await a.pause("b")
    with pytest.raises(disco_bus.RequestFailed):
        await a.ask("b", "quick", expires_in=0.01, timeout=30)
    assert (await operator.verify()).different == 0


async def test_a_handler_answers_its_children_and_its_faults_reach_them(agent):
    a, b = await agent("a"), await agent("b")
    child, namesake = await a.spawn_child("w1"), await b.spawn_child("w1")
    assert (child.name, namesake.name, (await child.me()).parent) == ("a--w1", "b--w1", "a")
    other = await b.ping("a", "not an ask")

    a.on_ask(lambda ask: [ask.sender, 6 // ask.question])
    assert await child.ask_parent(2, timeout=30) == ["a--w1", 3]
    with pytest.raises(disco_bus.RequestErrored, match="ZeroDivisionError"):
        await child.ask_parent(0, timeout=30)
    a.on_ask(lambda ask: {"not JSON"})
    with pytest.raises(disco_bus.RequestErrored, match="Invalid"):
        await child.ask_parent(1, timeout=30)

    assert [message.id for message in await a.ping_read()] == [other.id]
    with pytest.raises(disco_bus.Invalid, match="no parent"):
        await a.ask_parent("anyone?")


async def test_with_no_handler_asks_wait_to_be_resolved_or_rejected(agent):
    a = await agent("a")
    child = await a.spawn_child("w1")
    with pytest.raises(disco_bus.TimedOut) as late:
        await child.ask_parent("early", timeout=0)
    (early,) = await a.drain_asks()
    await early.resolve("yes")
    assert (early.question, (await child.wait(late.value.id)).result().body) == ("early", "yes")

    asking = asyncio.create_task(child.ask_parent("may I?", timeout=30))
    (ask,) = await a.drain_asks(wait=30)
    await ask.reject("not today")
    with pytest.raises(disco_bus.RequestDeclined, match="not today"):
        await asking
    assert await a.drain_asks() == []


async def test_draining_notes_takes_the_familys_and_leaves_other_mail(agent):
    a, b = await agent("a"), await agent("b")
    one, two = await a.spawn_child("one"), await a.spawn_child("two")
    others = [await b.ping("a", "a stranger's", kind="note"), await one.ping("a", "a request")]
    await one.notify_parent({"done": 1})
    await a.notify_child("two", "down")
    await one.notify_sibling(two.name, "across")

    assert [(note.sender, note.body) for note in await a.drain_notes()] == [("a--one", {"done": 1})]
    assert [note.body for note in await two.drain_notes()] == ["down", "across"]
    assert await a.drain_notes() == []
    assert [message.id for message in await a.ping_read()] == [other.id for other in others]


async def test_only_an_explicit_close_ends_the_subtree(agent):
    a = await agent("a")
    async with await a.spawn_child("w") as child:
        grandchild = await child.spawn_child("x")
    asks = asyncio.gather(child.ask_parent("up"), grandchild.ask_parent("up"), return_exceptions=True)
    (held,), _ = await a.drain_asks(wait=30), await child.drain_asks(wait=30)

    await child.close()

    assert [isinstance(ending, BusError) for ending in await asyncio.wait_for(asks, 30)] == [True, True]
    with pytest.raises(disco_bus.Unauthorized):
        await grandchild.me()
    assert not any(listed.parent for listed in await a.agents())
    assert (await a.show(held.message)).body == "up"
    successor = await a.spawn_child("w")
    await child.close()
    assert (await successor.me()).name == "a--w"


async def test_work_is_steered_and_explained(agent):
    a, b, operator = await agent("a"), await agent("b"), await agent("operator")
    await operator.pause("b")
    first, second = await a.pings([{"to": "b", "subject": "one"}, {"to": "b", "subject": "two"}])
    assert "paused" in (await a.why(first)).summary
    assert (await operator.resume("b")).messages == 2

    await b.ping_read(lease=60)
    assert (await b.progress(first, "halfway")).progress.text == "halfway"
    assert (await b.defer(first, 3600)).available_at
    assert (await a.cancel(second)).already_read
    with pytest.raises(disco_bus.Conflict):
        await b.progress(second)
    assert (await operator.reassign(first, "operator")).to == "operator"
    assert [each.id for each in await operator.inbox()] == [first.id]


async def test_a_gather_has_the_replies_and_names_who_is_missing(agent):
    a, b, operator = await agent("a"), await agent("b"), await agent("operator")
    await b.subscribe("job.*")
    await operator.subscribe("job.>")
    assert [each.pattern for each in await b.subscriptions()] == ["job.*"]
    gathering = asyncio.create_task(a.gather("job.build", "ready?", timeout=30))
    await b.reply(*await b.ping_read(wait=30), "yes")
    await operator.cancel(*await operator.ping_read(wait=30))
    gathered = await gathering
    assert ([reply.body for reply in gathered.replies], gathered.missing) == (["yes"], ["operator"])


async def test_the_record_is_exported_imported_and_pruned(agent):
    a, b, operator = await agent("a"), await agent("b"), await agent("operator")
    await b.reply(sent := await a.ping("b", "old", "text"), "done")
    await a.wait(sent)
    await operator.export_to("export.jsonl")
    async with disco_bus.embedded() as other:
        restorer = await other.agent("operator")
        assert (await restorer.import_from("export.jsonl")).messages == 2
        assert (await restorer.show(sent)).body == "text"
        with pytest.raises(disco_bus.Conflict, match="export_to"):
            await restorer.backup_to("copy.sqlite")
    assert (await operator.prune("0s", apply=True)).messages == 2
    assert list(await a.search("old")) == []


async def test_a_handler_that_is_cancelled_from_within_gives_its_asker_an_error(agent):
    a = await agent("a")
    child = await a.spawn_child("w")

    def handler(ask):
        raise asyncio.CancelledError

    a.on_ask(handler)
    for _ in range(2):
        with pytest.raises(disco_bus.RequestErrored, match="The handler"):
            await child.ask_parent("q", timeout=30)


async def test_closing_a_child_ends_its_drain(agent):
    child = await (await agent("a")).spawn_child("w")
    draining = asyncio.create_task(child.drain_notes(wait=60))
    await asyncio.wait([draining], timeout=0.1)
    await child.close()
    with pytest.raises(BusError):
        await asyncio.wait_for(draining, 10)


async def test_what_a_cancelled_drain_picked_up_comes_with_the_next(monkeypatch):
    async with disco_bus.embedded() as bus:
        a = await bus.agent("a")
        child = await a.spawn_child("w")
        for number in range(5):
            await child.notify_parent(number)
        read = a.ping_read

        async def cancelled_at_the_third(number, **options):
            if (message := await read(number, **options)).body == 2:
                raise asyncio.CancelledError
            return message

        with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
            patch.setattr(a, "ping_read", cancelled_at_the_third)
            await a.drain_notes()
        assert [note.body for note in await a.drain_notes()] == [0, 1, 2, 3, 4]
        assert await a.drain_notes() == []
