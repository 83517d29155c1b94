"""Runs the stand-in on a thread of its own, so that sync tests, async tests and benchmarks can all use it."""

import asyncio
import threading

from aiohttp import web

from tests.support.discord.gateway import Gateway
from tests.support.discord.guilds import Guilds
from tests.support.discord.hints import shell_hints
from tests.support.discord.interactions import Interactions
from tests.support.discord.rest import BASE, Rest
from tests.support.discord.webhooks import Webhooks
from tests.support.discord.world import World


class DiscordStandIn(World):
    """One server with #dispatch and #alerts. Use it in a `with` block, which fails if it is told a shell command."""

    def __init__(self):
        super().__init__()
        self.add_channel("dispatch")
        self.add_channel("alerts")
        self.guilds = Guilds(self)
        self.webhooks = Webhooks(self)
        self.interactions = Interactions(self)
        self._change = threading.Condition()
        self._gateway = Gateway(self)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="discord-stand-in", daemon=True)
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, failure, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        hints = shell_hints(self.said, self.hides_bodies)
        assert failure or not hints, f"Discord's readers were told to run a shell command: {hints}"

    def config(self, **more):
        """The config's `discord` block. It names both addresses, so that the library's own are never used."""
        self.hides_bodies |= more.get("payload") is False
        return {"api_url": self.api_url, "gateway_url": self.gateway_url, **more}

    @property
    def env(self):
        return {"DISCORD_BOT_TOKEN": self.token}

    def disconnect(self, code=4000):
        """Close every gateway connection."""
        self._run(self._gateway.disconnect(code))

    @property
    def listening(self):
        """Whether the bot has a gateway session, and is connected to it."""
        return self._gateway.listening

    def announce(self, name, data):
        self._run(self._gateway.announce(name, data))

    def changed(self):
        with self._change:
            self._change.notify_all()

    def wait_for(self, condition, timeout=30):
        """Block until `condition()` is true, and return it. It is checked after each request and frame."""
        with self._change:
            result = self._change.wait_for(condition, timeout)
        assert result, f"Discord never saw it. Its last requests: {self.requests[-10:]}"
        return result

    def wait_for_entries(self, channel, count, timeout=30):
        """All of a channel's entries, once there are at least `count`."""
        self.wait_for(lambda: len(self.entries(channel)) >= count, timeout)
        return self.entries(channel)

    async def until(self, condition, timeout=30):
        """`wait_for`, for async tests."""
        return await asyncio.to_thread(self.wait_for, condition, timeout)

    async def until_entries(self, channel, count, timeout=30):
        return await asyncio.to_thread(self.wait_for_entries, channel, count, timeout)

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _start(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([*self.guilds.routes(), *self.webhooks.routes()])
        app.add_routes([*Rest(self).routes(), web.get("/gateway", self._gateway.serve)])
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        host, port = self._runner.addresses[0]
        self.api_url = f"http://{host}:{port}{BASE}"
        self.gateway_url = f"ws://{host}:{port}/gateway"
