import pytest

import disco_bus
from disco_bus import Client, Conflict, Message
from disco_bus.client import attempts


@pytest.fixture
def watcher(start_watcher):
    return start_watcher({"agents": {"alice": {}, "bob": {}}, "retry": {"base_seconds": 0.01}})


def abandoned(alice, bob):
    """A request as its first reader got it. That reader's lease runs out at once."""
    alice.ping("bob", "build")
    return bob.ping_read(lease=0.01)[0]


def test_a_client_carries_the_attempt_that_it_picked_up(watcher, connect):
    alice, first, second = connect("alice"), connect("bob"), connect("bob")
    old = abandoned(alice, first)
    (new,) = second.ping_read(wait=30, lease=60)
    assert (new.id, new.attempt) == (old.id, 2)
    assert second.progress(new.id, "tests running").progress.text == "tests running"
    assert second.progress(new.tracking_id).lease_until >= new.lease_until

    first.ping_read(old.id)  # A second look does not make the newer attempt its own.
    with pytest.raises(Conflict, match="attempt"):
        first.progress(old.id)
    assert first.reply(old.id, "late").kind == "note"
    assert second.pings([{"reply_to": str(new.id), "body": "built"}])[0].kind == "reply"
    assert alice.wait(old.id).result().body == "built"


def test_a_message_outranks_the_memory_and_an_explicit_attempt_outranks_both(watcher, connect):
    alice, bob = connect("alice"), connect("bob")
    old = abandoned(alice, bob)
    (new,) = bob.ping_read(wait=30, lease=60)
    for refused in (lambda: bob.defer(old, 5), lambda: bob.progress(new, attempt=1)):
        with pytest.raises(Conflict):
            refused()
    assert bob.progress(old, attempt=2).state == "PICKED_UP"
    assert connect("bob").reply(new, "built").kind == "reply"


def test_the_one_call_functions_carry_the_attempt(watcher, monkeypatch):
    with Client("alice") as alice, Client("bob") as bob:
        abandoned(alice, bob)
    monkeypatch.setenv("DISCO_BUS_AGENT", "bob")
    (message,) = disco_bus.ping_read(wait=30, lease=60)
    assert message.attempt == 2
    assert disco_bus.ping(reply_to=message.id, body="built").kind == "reply"


def test_the_memory_is_bounded_and_follows_a_count_that_starts_again(monkeypatch):
    def picked_up(number, attempt):
        return Message.from_wire({"id": number, "tracking_id": f"bus-{number}", "attempt": attempt})

    monkeypatch.setattr(attempts, "REMEMBERED", 2)
    memory = attempts.Attempts()
    memory.remember(picked_up(number, 3) for number in (1, 2, 3))
    memory.remember(picked_up(number, 1) for number in range(3, 100))
    assert [memory.of(name) for name in (1, "bus-1", 2, "bus-2", 3)] == [None, None, 3, 3, None]
