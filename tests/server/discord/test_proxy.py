"""Discord, and every other call that the watcher makes, behind a proxy."""

import asyncio
import base64
import logging
import socket
import ssl

import pytest
from yarl import URL

from disco_bus.cli.admin import doctor_checks
from disco_bus.schema.config import DiscordConfig
from disco_bus.server import proxies
from disco_bus.server.a2a.inbound.pushes import sender
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.delivery import webhook
from disco_bus.server.discord.api.webhook import probe
from disco_bus.server.discord.service import WebhookService
from tests.client.test_https import certify
from tests.server.discord.phone import OPERATORS, ask, people
from tests.support.a2a_server import a2a_server
from tests.support.forward_proxy import forward_proxy

LOGIN = b"Basic " + base64.b64encode(b"me:hunter2@work")


@pytest.fixture
async def proxy(monkeypatch):
    async with forward_proxy() as running:
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://me:hunter2%40work@{running.address}")
        yield running


@pytest.fixture
def far(proxy, monkeypatch):
    """The proxy, with the stand-ins counted as being across the internet."""
    monkeypatch.setattr(proxies, "is_private", lambda host: False)
    return proxy


@pytest.mark.parametrize(
    ("exempt", "url", "proxied"),
    [
        ("", "https://a.example", True),
        ("", "wss://a.example", True),
        ("", "http://a.example", False),
        ("", "https://localhost", False),
        ("", "https://10.1.2.3", False),
        ("", "https://[::1]", False),
        ("", "https://nas.lan", False),
        ("*", "https://a.example", False),
        ("*", "https://203.0.113.9", False),
        ("b.example, A.example", "https://x.a.example", False),
        (".a.example", "https://a.example", False),
        ("*.a.example", "https://x.a.example.", False),
        ("a.example", "https://xa.example", True),
        ("a.example:443", "https://a.example", False),
        ("a.example:8443", "https://a.example", True),
        ("a.example,203.0.113.0/24", "https://203.0.113.9", False),
        ("113.9", "https://203.0.113.9", True),
        ("[2001:db8::1]:443", "https://[2001:db8::1]", False),
    ],
)
def test_only_public_hosts_outside_no_proxy_are_proxied(monkeypatch, exempt, url, proxied):
    monkeypatch.setenv("https_proxy", " proxy.example:3128 ")
    monkeypatch.setenv("NO_PROXY", exempt)
    url = URL(url)

    assert proxies.Rule().proxy_for(url.scheme, url.raw_host, url.port) == (
        URL("http://proxy.example:3128") if proxied else None
    )


@pytest.mark.parametrize("value", ["socks5://me:hunter2@proxy.example:1080", "http://me:hunter2@proxy.example:x"])
def test_a_proxy_that_cannot_be_used_is_named_and_not_quoted(monkeypatch, caplog, value):
    monkeypatch.setenv("HTTPS_PROXY", value)
    proxies.Rule().announce()

    assert "HTTPS_PROXY is not" in caplog.text
    assert "hunter2" not in caplog.text


async def test_start_up_logs_the_rule_and_loopback_goes_direct(proxy, serve, hook, caplog):
    caplog.set_level(logging.INFO)
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}})
    await bus.call("a", "ping", to="b", subject="s")
    await hook.next()

    assert proxy.seen == b""
    assert f"through the proxy http://{proxy.address}. Loopback and private" in caplog.text
    assert "hunter2" not in caplog.text


async def test_the_bots_posts_gateway_and_answers_use_the_proxy(far, rig, discord):
    await rig.start(operators=OPERATORS)
    await ask(rig)
    await people(discord)[0].command("status")

    for sign in (b"/messages ", b"/gateway?", b"/callback", b"@original", LOGIN):
        assert sign in far.seen


async def test_discords_webhooks_and_their_check_use_the_proxy(far, rig, discord):
    await probe(url := discord.webhooks.url("alerts"))
    assert b"/webhooks/" in far.seen
    await rig.run(WebhookService(rig.bus, DiscordConfig(dispatch_webhook=url)))
    await ask(rig, "Through the proxy")

    assert b"Through the proxy" in far.seen


async def test_an_agents_webhook_and_the_heartbeat_use_the_proxy(far, serve, hook):
    bus = await serve({"agents": {"a": {}, "b": hook.agent()}, "heartbeat_url": f"{hook.url}/beat"})
    await bus.until(await bus.call("a", "ping", to="b", subject="s"), "delivered")
    await bus.watcher.poll()

    assert f"POST {hook.url} ".encode() in far.seen
    assert f"GET {hook.url}/beat ".encode() in far.seen


async def test_a_remote_agent_is_called_through_the_proxy_and_its_refusal_is_named(far, serve):
    far.refusal = 407
    async with a2a_server("1.0") as peer:
        remote = {"method": "a2a", "url": peer.url.replace("http:", "https:")}
        bus = await serve({"agents": {"a": {}, "far": remote}, "retry": {"attempts": 1}})
        sent = await bus.call("a", "ping", to="far", subject="s")
        ended = await bus.call("a", "wait", id=sent["id"], timeout=20)

    assert "the proxy refused" in ended["message"]["error"]["detail"]
    assert far.seen.startswith(b"CONNECT 127.0.0.1:")
    assert LOGIN in far.seen


async def test_https_is_tunnelled_and_the_proxys_login_goes_no_further(far, tmp_path):
    async def receive(reader, writer):
        heads.append(await reader.readuntil(b"\r\n\r\n"))
        writer.write(b"HTTP/1.1 204 OK\r\nConnection: close\r\n\r\n")
        writer.close()

    heads, files = [], certify(tmp_path)["tls"]
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(files["cert_file"], files["key_file"])
    trust = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
    async with await asyncio.start_server(receive, "127.0.0.1", 0, ssl=tls) as server, webhook.new_session() as session:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/hush"
        async with session.get(url, ssl=trust) as response:
            assert response.status == 204
        far.refusal = 407
        with pytest.raises(PushFailed, match="the proxy answered 407"):
            await webhook.post(session, url, b"", {}, 10)

    assert (LOGIN in far.seen, b"hush" in far.seen) == (True, False)
    assert (LOGIN in heads[0], b"hush" in heads[0]) == (False, True)


async def test_a_proxy_is_no_way_round_the_guard_on_a2a_pushes(far, hook):
    config = {"url": hook.url, "legacy": False}
    async with sender.new_session([]) as session:
        with pytest.raises(PushFailed, match="a2a_push_allow"):
            await sender.send(session, config, {})
    async with sender.new_session(["127.0.0.1"]) as session:
        await sender.send(session, config, {})

    assert (far.seen, len(hook.received)) == (b"", 1)


def test_doctor_does_not_dial_round_the_proxy(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://me:hunter2@127.0.0.1:3128")
    monkeypatch.setattr(proxies, "is_private", lambda host: False)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        finding = str(doctor_checks._push_target("b", f"https://127.0.0.1:{deaf.getsockname()[1]}/"))

    assert "behind the proxy http://127.0.0.1:3128," in finding
