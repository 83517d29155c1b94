"""A real watcher process, the real clients and the real discord.py."""

import asyncio
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from disco_bus import AsyncClient, Client
from tests.support.discord.examples import exchange_entries

PULL_AGENTS = {"agent-a": {}, "agent-b": {}}


def client(watcher, name, kind=Client):
    return kind(url=watcher.url, token=watcher.token(name))


def entries_before_a_last_ping(watcher, discord):
    """The feed keeps its order, so once a further ping shows, nothing earlier is still to come."""
    with client(watcher, "operator") as operator:
        last = operator.ping("agent-a", "last").tracking_id
    discord.wait_for(lambda: any(last in entry for entry in discord.entries("dispatch")))
    return discord.entries("dispatch")[:-1]


@pytest.fixture
def webhook():
    """Answers each POST with `status`, and counts them."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            server.tries += 1
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.tries, server.url = 500, 0, f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def test_one_exchange_is_exactly_three_entries_in_order(start_watcher, discord):
    watcher = start_watcher({"agents": PULL_AGENTS, "discord": discord.config()}, env=discord.env)

    async def answer():
        async with client(watcher, "agent-b", AsyncClient) as agent_b:
            (message,) = await agent_b.ping_read()
            return await agent_b.ping(reply_to=message.id, body="Done")

    with client(watcher, "agent-a") as agent_a:
        request = agent_a.ping("agent-b", "research-art-styles-2026", "Find three styles")
        reply = asyncio.run(answer())
        assert [message.body for message in agent_a.ping_read()] == ["Done"]

    delivered, picked_up, replied = exchange_entries(request.tracking_id, reply.tracking_id)
    assert entries_before_a_last_ping(watcher, discord) == [
        f"{delivered}\n```\nFind three styles\n```",
        picked_up,
        f"{replied}\n```\nDone\n```",
    ]
    assert discord.posts("alerts") == []
    assert discord.token not in watcher.output()


def test_a_failure_in_an_outage_alerts_once_stays_failed_after_a_kill_and_is_delivered_by_retry(
    start_watcher, discord, webhook
):
    discord.outage = 503
    agents = {"agent-a": {}, "hooked": {"method": "http", "url": webhook.url}}
    retry = {"attempts": 2, "base_seconds": 0.02}
    watcher = start_watcher({"agents": agents, "retry": retry, "discord": discord.config()}, env=discord.env)
    with client(watcher, "agent-a") as agent_a:
        doomed = agent_a.ping("hooked", "doomed").tracking_id
    watcher.wait_for_output("Posts to #alerts are waiting")
    assert webhook.tries == 2

    watcher.kill()
    discord.outage, webhook.status = None, 200
    watcher.start()
    (alert,) = discord.wait_for_entries("alerts", 1)
    assert alert.startswith(f"⚠️ [Bus] DELIVERY FAILED: {doomed}\n")

    with client(watcher, "agent-a") as agent_a, client(watcher, "operator") as operator:
        # Newer mail to the same agent is pushed, so the failed message has been passed over.
        newer = agent_a.ping("hooked", "newer").tracking_id
        assert newer in discord.wait_for_entries("dispatch", 1)[0]
        assert (webhook.tries, operator.show(doomed).state) == (3, "FAILED")

        operator.retry(doomed)
        assert doomed in discord.wait_for_entries("dispatch", 2)[1]
        assert (webhook.tries, operator.show(doomed).state) == (4, "DELIVERED")
    discord.wait_for(lambda: "RESOLVED" in discord.posts("alerts")[0].content)
    assert len(discord.posts("alerts")) == 1


def test_a_kill_in_mid_post_repeats_nothing(start_watcher, discord):
    watcher = start_watcher({"agents": PULL_AGENTS, "discord": discord.config()}, env=discord.env)
    discord.wait_for(lambda: discord.posts("dispatch"))  # The board.
    discord.faults.append("store_then_stall")
    with client(watcher, "agent-a") as agent_a:
        sent = agent_a.ping("agent-b", "once").tracking_id
    discord.wait_for(lambda: discord.stalled)
    watcher.kill()
    watcher.start()
    (entry,) = entries_before_a_last_ping(watcher, discord)
    assert sent in entry
