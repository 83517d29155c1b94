import json

import pytest

import disco_bus
from tests.client.proxy import refusal


def test_a_lost_response_neither_doubles_a_send_nor_loses_a_read(watcher, proxy, connect):
    alice, bob = connect("alice", url=proxy.url), connect("bob", url=proxy.url)

    proxy.faults = ["lose"]
    assert alice.ping("bob", "once").duplicate
    proxy.faults = ["lose"]
    assert [message.subject for message in bob.ping_read()] == ["once"]

    assert bob.inbox("all").total == 1
    for path in ("/ping", "/ping_read"):
        first, second = proxy.bodies(path)
        assert first["key"] == second["key"]


def test_a_silent_bus_times_out_and_names_the_key_that_makes_a_repeat_safe(watcher, proxy, connect):
    proxy.faults = ["stall"]
    with pytest.raises(disco_bus.Unreachable, match="silent") as raised:
        connect("alice", url=proxy.url, timeout=0.5, retry_for=0).ping("bob", "once")

    connect("alice").ping("bob", "once", key=raised.value.key)
    assert connect("bob").inbox().total == 1


def test_a_call_that_is_not_safe_to_repeat_is_made_once(watcher, proxy, connect):
    operator = connect("operator", url=proxy.url)
    for call in (lambda: operator.remove_agent("bob"), lambda: operator.issue_token("alice", rotate=True)):
        operator.me()  # Leaves a connection to reuse, which is when HTTP libraries repeat by themselves.
        proxy.seen.clear()
        proxy.faults = ["lose"]
        with pytest.raises(disco_bus.Unreachable, match="not repeated"):
            call()
        assert len(proxy.seen) == 1


def test_busy_answers_are_retried_but_a_long_retry_after_is_left_to_the_caller(watcher, proxy, connect):
    alice = connect("alice", url=proxy.url)
    proxy.faults = [refusal(429, "rate_limited", "0"), refusal(503, "unavailable", "0"), (502, {}, b"<html>")]
    assert not alice.ping("bob", "gets through").duplicate
    assert len(proxy.seen) == 4

    proxy.faults = [refusal(429, "rate_limited", "3600")]
    with pytest.raises(disco_bus.RateLimited) as raised:
        alice.ping("bob", "does not")
    assert (raised.value.retry_after, len(proxy.seen)) == (3600, 5)

    proxy.faults = [(200, {}, b"<html>some other program</html>")]
    with pytest.raises(disco_bus.Unreachable, match="not as a bus"):
        alice.me()

    proxy.faults = [lambda content: json.dumps({**json.loads(content), "novelty": 1}).encode()]
    assert alice.me().raw["novelty"] == 1


def test_calls_and_waits_carry_on_through_a_kill_and_restart(watcher, connect, background):
    alice, bob = connect("alice", retry_for=90), connect("bob")
    asking = background.submit(alice.ask, "bob", "survives")
    [request] = bob.ping_read(wait=60)

    watcher.kill()
    sending = background.submit(alice.ping, "bob", "sent while down")
    watcher.start()

    bob.reply(request, "still here")
    assert asking.result().body == "still here"
    assert [message.id for message in bob.ping_read(wait=60)] == [sending.result().id]


def test_a_client_follows_the_home_to_a_new_port_and_a_rotated_token(watcher, proxy, connect):
    url_file = watcher.home / "url"
    url_file.write_text(proxy.url)
    alice = connect("alice")
    alice.me()

    url_file.write_text(watcher.url)
    proxy.faults = ["lose"] * 100
    assert alice.me().name == "alice"

    connect("operator").issue_token("alice", rotate=True)
    assert alice.me().name == "alice"


def test_a_bus_that_is_down_says_what_to_do(connect, closed_url):
    with pytest.raises(disco_bus.Unreachable, match=r"no watcher has left its address.* watch`"):
        connect("alice", retry_for=0).ping("bob", "hello")
    with pytest.raises(disco_bus.Unreachable, match=r"refused.*DISCO_BUS_URL") as raised:
        connect(url=closed_url, token="secret", retry_for=0.05).ping("bob", "hello")
    assert (raised.value.code, raised.value.key) == ("unreachable", None)


@pytest.mark.parametrize("body", [{1, 2}, b"bytes", float("nan")])
def test_a_body_that_is_not_json_is_refused_before_anything_is_sent(connect, closed_url, body):
    with pytest.raises(disco_bus.Invalid, match="cannot be sent"):
        connect(url=closed_url, token="secret").ping("bob", "hello", body)
