import asyncio
import sys

import pytest

import disco_bus
from disco_bus.server.api.local import LocalTransport
from tests.support.pages import blocks, run


async def test_a_bus_with_a_path_keeps_its_agents_and_mail_for_the_next_run(tmp_path, home):
    async with disco_bus.embedded(tmp_path / "bus.db") as bus:
        root = await bus.agent("root")
        await (await root.spawn_child("w1")).notify_parent("kept")
    with pytest.raises(disco_bus.Conflict, match="closed"):
        await root.me()

    async with disco_bus.embedded(tmp_path / "bus.db") as bus:
        root = await bus.agent("root")
        assert [note.body for note in await root.drain_notes()] == ["kept"]
        with pytest.raises(disco_bus.Conflict):
            await root.spawn_child("w1")
        assert (await root.spawn_child("w1", reuse=True)).name == "root--w1"
        with pytest.raises(disco_bus.Invalid, match="built in"):
            await bus.agent("bus")
    assert not home.exists()


async def test_asks_that_were_in_hand_at_a_disconnect_are_offered_again_and_no_task_is_left():
    before = asyncio.all_tasks()
    async with disco_bus.embedded() as bus:
        root, started = await bus.agent("root"), asyncio.Barrier(3)
        child = await root.spawn_child("w1")

        @root.on_ask
        async def never(ask):
            await started.wait()
            await asyncio.Event().wait()

        asks = asyncio.gather(child.ask_parent(1), child.ask_parent(2))
        await started.wait()
        await root.close()
        root.on_ask(lambda ask: -ask.question)
        assert await asyncio.wait_for(asks, 30) == [-1, -2]
    assert asyncio.all_tasks() <= before


async def test_a_wait_beside_other_unread_mail_does_not_spin(monkeypatch):
    async with disco_bus.embedded() as bus:
        root, other = await bus.agent("root"), await bus.agent("other")
        await other.pings([{"to": "root", "subject": "unread"}] * 20)
        calls, call = [], LocalTransport.call
        monkeypatch.setattr(LocalTransport, "call", lambda *args: calls.append(args[1]) or call(*args))

        assert await root.drain_asks(wait=0.2) == []
        assert calls.count("inbox") == 1
        assert len(calls) <= 6


@pytest.mark.parametrize(("page", "printed"), [("trees", "[('lead--w1', 42)]\n"), ("embedded", "")])
def test_the_manuals_programs_run(page, printed):
    (program,) = blocks(f"docs/how-to/{page}.md", "python")
    assert run(sys.executable, "-c", program) == printed
