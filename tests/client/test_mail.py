import io
import pickle
import stat
from datetime import UTC, datetime, timedelta

import pytest

import disco_bus
from disco_bus import Client


def test_an_exchange_gives_typed_results_at_every_step(watcher, connect):
    alice, bob = connect("alice"), connect("bob")
    body = {"text": "naïve 漢字\0", "big": 10**30}

    receipt = alice.ping("bob", "styles", body)
    assert (receipt.sender, receipt.to, receipt.state, receipt.duplicate) == ("alice", "bob", "DELIVERED", False)
    assert abs(datetime.now(UTC) - receipt.created_at) < timedelta(minutes=5)
    assert [(each.id, each.state) for each in bob.inbox()] == [(receipt.id, "DELIVERED")]

    [message] = mail = bob.ping_read()
    assert (message.body, message.first_read, mail.remaining) == (body, True, 0)
    assert bob.ping_read(message.tracking_id).first_read is False
    assert bob.ping_read() == []

    bob.reply(message, "done")
    assert alice.wait(receipt.id).result().body == "done"
    assert [event.type for event in alice.show(receipt).events] == ["sent", "delivered", "picked_up", "replied"]
    assert [each.kind for each in alice.thread(receipt)] == ["request", "reply"]
    assert alice.task(receipt).state == "completed"
    found = alice.search("naïve", sender="alice", since=timedelta(hours=1), until=datetime.now() + timedelta(hours=1))
    assert [each.id for each in found] == [receipt.id]
    assert alice.events(message=receipt, expand=True).events[0].message.subject == "styles"

    with pytest.raises(disco_bus.UnknownAgent, match="'bob'") as refused:
        alice.ping("bobb", "typo")
    assert refused.value.code == "unknown_agent"
    with pytest.raises(disco_bus.TooLarge):
        alice.ping("bob", "big", "x" * 20_000_000)


def test_ask_returns_the_reply_or_raises_an_error_that_carries_it(watcher, connect, background):
    alice, bob = connect("alice"), connect("bob")

    def asked_and_answered(outcome):
        asking = background.submit(alice.ask, "bob", "review", {"pr": 7})
        bob.reply(bob.ping_read(wait=60)[0], f"it is {outcome}", outcome=outcome)
        return asking.result()

    assert asked_and_answered("done").body == "it is done"
    for outcome, error in (("declined", disco_bus.RequestDeclined), ("error", disco_bus.RequestErrored)):
        with pytest.raises(error) as raised:
            asked_and_answered(outcome)
        assert pickle.loads(pickle.dumps(raised.value)).reply.body == f"it is {outcome}"

    with pytest.raises(disco_bus.TimedOut) as late:
        alice.ask("bob", "slow", timeout=0.05)
    bob.reply(late.value.id, "at last")
    assert alice.wait(late.value.id).result().body == "at last"


def test_a_failed_delivery_ends_ask_and_the_operator_can_clear_it(start_watcher, connect, closed_url):
    start_watcher({"agents": {"alice": {}}, "retry": {"attempts": 1}})
    alice, operator = connect("alice"), connect("operator")
    operator.add_agent("hook", method="http", url=closed_url)

    with pytest.raises(disco_bus.RequestFailed) as failed:
        alice.ask("hook", "anyone there")

    assert failed.value.request.error.reason
    assert operator.retry(failed.value.id).id == failed.value.id
    assert alice.wait(failed.value.id).message.state == "FAILED"
    assert operator.retry_all("hook").retried == 1
    assert operator.webhook_secret("hook").secret.startswith("whsec_")


def test_a_wait_longer_than_one_poll_is_a_loop_of_calls(watcher, proxy, connect, background, monkeypatch):
    monkeypatch.setattr("disco_bus.client.session.MAX_WAIT_SECONDS", 0.02)
    reading = background.submit(connect("bob", url=proxy.url).ping_read, wait=3600)
    for _ in range(3):
        assert proxy.arrived.acquire(timeout=30)

    connect("alice").ping("bob", "late")

    assert [message.subject for message in reading.result()] == ["late"]
    assert max(poll["wait"] for poll in proxy.bodies("/ping_read")) == 0.02


def test_threads_sharing_a_client_each_get_their_own_answers(watcher, connect, background):
    alice = connect("alice")
    subjects = [f"job {number}" for number in range(100)]

    receipts = list(background.map(lambda subject: alice.ping("bob", subject), subjects))

    assert [receipt.subject for receipt in receipts] == subjects
    page = connect("bob").inbox(limit=5)
    assert (len(page), page.total) == (5, 100)


def test_an_export_is_private_and_a_cut_one_leaves_the_old_file_alone(watcher, proxy, connect, tmp_path):
    connect("alice").ping("bob", "kept")
    operator = connect("operator", url=proxy.url)
    file = tmp_path / "exports" / "bus.jsonl"
    file.parent.mkdir()
    operator.export_to(file)
    whole = file.read_bytes()
    assert b"kept" in whole
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    proxy.faults = [None, lambda content: b"".join(content.splitlines(keepends=True)[:-1])]
    with pytest.raises(disco_bus.Unreachable, match="cut short"):
        operator.export_to(file)

    assert [(each, each.read_bytes()) for each in file.parent.iterdir()] == [(file, whole)]
    with pytest.raises(disco_bus.Forbidden):
        connect("alice").export_to(io.BytesIO())
    with pytest.raises(disco_bus.Conflict):
        connect("operator").import_from(file)


def test_the_plain_functions_take_their_identity_from_the_environment(watcher, monkeypatch, closed_url):
    monkeypatch.setenv("http_proxy", closed_url)
    monkeypatch.setenv("DISCO_BUS_AGENT", "alice")
    receipt = disco_bus.ping("bob", "styles", {"text": "Find three"})

    monkeypatch.setenv("DISCO_BUS_AGENT", "bob")
    for message in disco_bus.ping_read():
        disco_bus.ping(reply_to=message.id, body="Done")

    assert disco_bus.ping_read(receipt.id).state == "REPLIED"


async def test_the_blocking_client_works_inside_a_running_event_loop(watcher):
    exported = io.BytesIO()
    with Client("operator") as operator:
        operator.export_to(exported)
    assert b"alice" in exported.getvalue()
