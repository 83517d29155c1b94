import pytest

import disco_bus

THREE = [{"to": "bob", "subject": str(n), "body": n} for n in range(3)]


def test_a_batch_is_sent_in_order_or_not_at_all(watcher, connect):
    alice, bob = connect("alice"), connect("bob")
    assert alice.pings([]) == []
    with pytest.raises(disco_bus.UnknownAgent):
        alice.pings([*THREE, {"to": "nobody", "subject": "x"}])
    for malformed in (THREE[0], THREE * 334):
        with pytest.raises(disco_bus.Invalid):
            alice.pings(malformed)

    receipts = alice.pings(THREE)
    mail = bob.ping_read()
    assert [(message.id, message.body) for message in mail] == [(each.id, n) for n, each in enumerate(receipts)]
    assert [reply.kind for reply in bob.pings({"reply_to": message} for message in mail)] == ["reply"] * 3
    assert "key" not in THREE[0]


def test_a_batch_whose_answer_is_lost_is_safe_to_repeat(proxy, connect):
    batch = [*THREE, {"to": "bob", "subject": "own key", "key": "mine"}]
    proxy.faults = ["lose"]
    with pytest.raises(disco_bus.Unreachable) as raised:
        connect("alice", url=proxy.url, retry_for=0).pings(batch)

    alice = connect("alice", url=proxy.url)
    proxy.faults = ["lose"]
    assert [receipt.duplicate for receipt in alice.pings(batch, key=raised.value.key)] == [True] * 4
    assert alice.ping("bob", "own key", key="mine").duplicate
    assert connect("bob").inbox().total == 4
