"""Addresses other than loopback are only classified here, never connected to."""

import socket

import pytest
from aiohttp.abc import AbstractResolver
from yarl import URL

from disco_bus.model.errors import SetupError
from disco_bus.schema.config import load_config
from disco_bus.server.a2a.inbound.pushes import guard, sender
from disco_bus.server.core.mail.pushes import PushFailed
from tests.support.webhook import webhook


class StubResolver(AbstractResolver):
    """Gives each answer in turn."""

    def __init__(self, *answers):
        self.answers = list(answers)

    async def resolve(self, host, port=0, family=socket.AF_INET):
        return [
            {"hostname": host, "host": address, "port": port, "family": socket.AF_INET, "proto": 0, "flags": 0}
            for address in self.answers.pop(0)
        ]

    async def close(self):
        pass


def push(session, url):
    return sender.send(session, {"url": str(url), "legacy": False}, {})


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
        *("192.0.0.100", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fe80::1%1", "fd00::1", "fec0::1"),
        *("ff02::1", "::ffff:127.0.0.1", "::ffff:10.0.0.1", "::127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"),
    ],
)
def test_an_address_that_is_not_public_is_refused(address):
    assert not guard.is_allowed(address)


@pytest.mark.parametrize("address", ["8.8.8.8", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808"])
def test_a_public_address_is_allowed(address):
    assert guard.is_allowed(address)


def test_the_operator_allows_just_the_networks_listed(tmp_path):
    (file := tmp_path / "config.json").write_text('{"a2a_push_allow": ["10.1.0.0/16", "::1"]}')
    allowed = load_config(file).a2a_push_allow
    tried = ["10.1.2.3", "::ffff:10.1.2.3", "::1", "10.2.0.1", "127.0.0.1"]
    assert [address for address in tried if guard.is_allowed(address, allowed)] == tried[:3]
    file.write_text('{"a2a_push_allow": ["localhost"]}')
    with pytest.raises(SetupError, match="must be an IP address"):
        load_config(file)


@pytest.mark.parametrize("host", ["127.0.0.1", "::ffff:127.0.0.1", "receiver.test"])
async def test_no_connection_is_made_to_loopback_however_it_is_spelt(hook, host):
    async with sender.new_session([], StubResolver(["127.0.0.1", "127.0.0.2"])) as session:
        with pytest.raises(PushFailed, match="a2a_push_allow") as refusal:
            await push(session, URL(hook.url).with_host(host))
    assert refusal.value.permanent
    assert hook.received == []


async def test_a_name_that_resolves_differently_the_second_time_is_judged_again(hook):
    hook.headers = {"Connection": "close"}
    url = URL(hook.url).with_host("receiver.test")
    async with sender.new_session(["127.0.0.1"], StubResolver(["127.0.0.1"], ["127.0.0.2"])) as session:
        await push(session, url)
        session.connector.clear_dns_cache()
        with pytest.raises(PushFailed, match="a2a_push_allow"):
            await push(session, url)
    assert len(hook.received) == 1


async def test_a_redirect_is_not_followed(hook):
    async with webhook() as elsewhere, sender.new_session(["127.0.0.1"]) as session:
        hook.status, hook.headers = 307, {"Location": elsewhere.url}
        with pytest.raises(PushFailed, match="redirects are not followed"):
            await push(session, hook.url)
        assert elsewhere.received == []
