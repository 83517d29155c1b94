import subprocess
import sys

import pytest

import disco_bus
from tests.client.proxy import Proxy, record, refusal

FAULTS = {
    "lost": "lose",
    "silent": "stall",
    "busy": refusal(503, "unavailable", "3600"),
    "no bus": (404, {}, b"<html>"),
}


@pytest.fixture
def second(watcher):
    with Proxy(watcher.url) as running:
        record(running.url)
        yield running


@pytest.mark.parametrize("fault", FAULTS)
def test_a_call_moves_to_the_next_address_with_its_key_and_the_client_stays_there(proxy, second, connect, fault):
    alice = connect("alice", url=f"{proxy.url}, {second.url}/,", timeout=2, retry_for=0)
    proxy.faults = [FAULTS[fault]]
    alice.ping("bob", "once")
    assert proxy.bodies("/ping") == second.bodies("/ping")
    assert alice.inbox("awaiting").total == 1
    assert (len(proxy.seen), len(second.seen)) == (1, 2)


def test_the_list_wraps_round_and_a_rate_limit_is_no_reason_to_move(proxy, second, connect):
    proxy.faults = ["lose", refusal(429, "rate_limited", "0")]
    second.faults = ["lose"]
    assert connect("alice", url=f"{proxy.url},{second.url}").ping("bob", "once").duplicate
    assert (len(proxy.seen), len(second.seen)) == (3, 1)


def test_a_call_that_is_not_safe_to_repeat_moves_on_only_if_it_never_arrived(proxy, second, connect, closed_url):
    connect("operator").add_agent("carol")
    record(closed_url)
    operator = connect("operator", url=f"{closed_url},{proxy.url},{second.url}")
    proxy.faults = ["lose"]
    with pytest.raises(disco_bus.Unreachable, match="not repeated"):
        operator.remove_agent("carol")
    assert (len(proxy.seen), len(second.seen)) == (1, 0)
    assert "carol" not in [agent.name for agent in operator.agents()]
    assert len(second.seen) == 1


def test_a_list_that_is_all_down_or_malformed_says_so(connect, closed_url):
    with pytest.raises(disco_bus.Unreachable, match="the 2 addresses"):
        connect(url=f"{closed_url},{closed_url}/other", token="secret", retry_for=0.05).me()
    for url in (",", f"{closed_url},127.0.0.1:1"):
        with pytest.raises(disco_bus.Invalid, match="must look like"):
            connect(url=url, token="secret")


def test_the_command_line_fails_over(watcher, closed_url, monkeypatch):
    record(closed_url)
    monkeypatch.setenv("DISCO_BUS_URL", f"{closed_url},{watcher.url}")
    subprocess.run([sys.executable, "-m", "disco_bus", "ping", "--as", "alice", "bob", "hello"], check=True)
    assert [message.subject for message in disco_bus.Client("bob").ping_read()] == ["hello"]
