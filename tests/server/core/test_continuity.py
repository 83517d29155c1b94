"""The database or the wall clock goes back under the bus."""

import pytest

from disco_bus.model.errors import Conflict
from disco_bus.server.store.continuity import FASTEST
from tests.support.watcher import MovableClock

HOUR = 3600


async def go_back_to(bus, message_id, seq):
    """As a restore, or a failover to a replica that was behind, leaves the database."""
    await bus.tamper(
        f"DELETE FROM messages WHERE id > {message_id}",
        f"DELETE FROM bodies WHERE id > {message_id}",
        f"DELETE FROM events WHERE seq > {seq}",
    )
    async with bus.bus._store.writer.alone("a test") as tx:
        tx.message_id, tx.seq = message_id, seq


async def test_a_cursor_past_the_end_of_the_log_is_refused(bus):
    await bus.call("a", "ping", to="b", subject="s")
    assert (await bus.call("a", "events", after=2))["next"] == 2
    with pytest.raises(Conflict, match="before a restore"):
        await bus.call("a", "events", after=3)


async def test_no_id_or_seq_is_used_again_after_the_database_goes_back(bus):
    for _ in range(5):
        await bus.call("a", "ping", to="b", subject="s")
    await go_back_to(bus, 2, 4)

    assert (await bus.call("a", "ping", to="b", subject="new"))["id"] == 6
    restored, sent, _ = (await bus.call("operator", "events", after=10))["events"]
    assert (restored["type"], restored["data"], sent["seq"]) == ("restored", {"lost_from": 3, "lost_to": 5}, 12)
    assert len(await bus.alerts()) == 1


async def test_a_gap_of_any_size_costs_the_log_and_a_prune_nothing(bus):
    await bus.call("a", "ping", to="b", subject="old", kind="note")
    async with bus.bus._store.writer.alone("a test") as tx:
        tx.skip_to(FASTEST.message_id * 10**10, FASTEST.seq * 10**10)
    await bus.call("a", "ping", to="b", subject="new", kind="note")
    await bus.call("b", "ping_read")
    await bus.advance(1)

    for start in ({"after": 0}, {"tail": 10}):
        assert len((await bus.call("a", "events", type="sent", **start))["events"]) == 2
    first = await bus.call("operator", "prune", before="0s")
    second = await bus.call("operator", "prune", before="0s", cursor=first["next"])
    assert (first["messages"], second["messages"], second["next"]) == (1, 1, None)


async def test_timers_old_and_new_keep_their_length_when_the_clock_is_set_back(bus):
    await bus.call("a", "ping", to="c", subject="expires", expires_in=100)
    await bus.call("a", "ping", to="b", subject="old lease")
    await bus.call("b", "ping_read", lease=50)
    bus.bus.clock.slept -= HOUR * 1000
    await bus.call("a", "ping", to="b", subject="new lease")
    await bus.call("b", "ping_read", lease=50)

    async def states():
        return [(await bus.call("a", "show", id=number))["state"] for number in (1, 2, 3)]

    await bus.advance(40)
    assert await states() == ["DELIVERED", "PICKED_UP", "PICKED_UP"]
    await bus.advance(11)
    assert await states() == ["DELIVERED", "SENT", "SENT"]
    await bus.advance(50)
    assert await states() == ["FAILED", "DELIVERED", "DELIVERED"]
    (step,) = (await bus.call("operator", "events", type="clock_set_back"))["events"]
    assert step["data"] == {"seconds": HOUR}


async def test_a_clock_set_back_while_the_bus_was_down_moves_its_timers(bus, monkeypatch):
    await bus.advance(HOUR)
    await bus.call("a", "ping", to="b", subject="s", expires_in=100)
    monkeypatch.setattr(bus.bus._store.writer.continuity, "_started", False)  # As at a start.
    monkeypatch.setattr(bus.bus.clock, "offset", MovableClock.offset)

    await bus.call("a", "ping", to="b", subject="s")
    await bus.advance(101)
    assert (await bus.call("a", "show", id=1))["state"] == "FAILED"


async def test_a_jump_forward_that_is_undone_makes_no_mail_expire_early(bus):
    await bus.call("a", "ping", to="b", subject="s", expires_in=1.5 * HOUR)
    for step in (HOUR, -HOUR):
        bus.bus.clock.slept += step * 1000
        await bus.advance(1)
    for state in ("DELIVERED", "FAILED"):
        await bus.advance(HOUR)
        assert (await bus.call("a", "show", id=1))["state"] == state
