"""The short form of the kill test, and the proof that it can fail."""

from collections import Counter

import pytest

from disco_bus.model import feed
from tests.proof.kills import audit, spooling
from tests.proof.kills.fleet import Ledger
from tests.proof.kills.trial import run_trial

TRACKING = "bus-1-20260422T070000"
DELIVERED, PICKED_UP = f"📬 [Bus] a → b\nTracking: {TRACKING}", f"✅ [Bus] b picked up\nTracking: {TRACKING}"


def test_kills_lose_and_double_nothing_that_was_acknowledged(tmp_path, database):
    counts, findings = run_trial(tmp_path, database(), kills=3, seed=1)

    assert findings == []
    assert counts["watcher kills"] == 3
    assert counts["notes spooled by the spooler"] and counts["uploads fetched again"]
    for happened in ("sends acknowledged by Http", "sends acknowledged by Socket", "replies acknowledged"):
        assert counts[happened]
    assert counts["pickups by a later attempt"] >= counts["leased requests dropped"] > 0


def test_the_kill_test_catches_a_watcher_that_acknowledges_before_it_commits(tmp_path):
    _, findings = run_trial(tmp_path, {}, kills=3, seed=1, acknowledge_early=True)

    assert [text for kind, text in findings if kind == "lost" and "was acknowledged" in text]


def note(number):
    fields = {"subject": "m1", "from": "a", "to": "b", "kind": "note", "body": None, "state": "PICKED_UP"}
    return {"type": "message", "id": number, "tracking_id": TRACKING, "attempt": 1, **fields}


def record_of(*messages):
    steps = enumerate(["sent", "delivered", "picked_up"], 1)
    return audit.Record([*messages, *({"type": "event", "seq": n, "event": e, "message_id": 1} for n, e in steps)])


def kinds(findings):
    return [kind for kind, _ in findings]


def test_the_audit_catches_a_doubled_send_a_torn_batch_and_a_pickup_made_twice_or_never():
    read = {"reader": "b", **note(1)}

    assert kinds(audit.check_sends(Ledger({"m1": note(1)}), record_of(note(1), note(2)))) == ["doubled"]
    assert kinds(audit.check_sends(Ledger({"m1": note(1)}, batches=[["m1", "m2"]]), record_of(note(1)))) == ["torn"]
    for handed, found in ([read], []), ([read, read], ["doubled"]), ([], ["lost"]):
        assert kinds(audit.check_pickups(Ledger(handed=handed), record_of(note(1)))) == found


def test_the_audit_catches_spooled_mail_that_is_lost_or_out_of_order():
    for stored, found in ([1, 2, 3], []), ([1, 2], ["lost"]), ([1, 3, 2], ["order"]):
        assert kinds(spooling.check_order([1, 3], stored)) == found


def test_the_audit_catches_a_request_closed_twice_or_never():
    request = note(1) | {"kind": "request"}
    replies = [note(number) | {"kind": "reply", "reply_to": 1} for number in (2, 3)]

    for count, sound in (0, False), (1, True), (2, False):
        record = record_of(request, *replies[:count])
        for number in (2, 3):
            record.history[number] = list(record.history[1])
        record.history[1].append("replied")
        found = audit.check_pickups(Ledger(handed=[{"reader": "b", **request}]), record)
        assert kinds(found) == ([] if sound else ["history"])


@pytest.mark.parametrize(
    ("entries", "sound"),
    [
        ([DELIVERED, PICKED_UP], True),
        ([DELIVERED, feed.digest({"picked_up": 1}, 3, 3)], True),
        ([DELIVERED], False),
        ([DELIVERED, DELIVERED, PICKED_UP], False),
        ([DELIVERED, PICKED_UP, PICKED_UP], False),
        ([DELIVERED, feed.digest({"delivered": 1, "picked_up": 1}, 1, 3)], False),
        ([feed.digest({"delivered": 2, "picked_up": 1}, 1, 3)], False),
    ],
    ids=["shown", "counted", "missing", "repeated", "repeated last", "shown and counted", "miscounted"],
)
def test_the_audit_passes_a_feed_only_if_it_has_each_event_once(entries, sound):
    assert kinds(audit.check_feed(entries, record_of(note(1)), Counter())) == ([] if sound else ["feed"])
