import asyncio
import logging
from contextlib import AsyncExitStack, suppress

import pytest
import yarl
from discord import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route

from disco_bus import AsyncClient
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.mirror import board
from disco_bus.server.discord.mirror.board import Board
from disco_bus.server.discord.service import DiscordService, prepare
from disco_bus.worker.kinds import build
from disco_bus.worker.loop import listen
from tests.server.discord.phone import OPERATORS, people
from tests.support.assistants import install
from tests.support.discord import DiscordStandIn
from tests.support.listeners import eventually


@pytest.fixture
def discord(monkeypatch):
    """The stand-in. The library's own addresses point at it too, so no mistake in a config can reach Discord."""
    with DiscordStandIn() as stand_in:
        monkeypatch.setattr(Route, "BASE", stand_in.api_url)
        monkeypatch.setattr(Asset, "BASE", stand_in.api_url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(stand_in.gateway_url))
        yield stand_in
    assert stand_in.violations == []


@pytest.fixture
async def rig(serve, discord, caplog):
    served = await serve({"agents": {"agent-a": {}, "agent-b": {}}})
    caplog.set_level(logging.INFO, "disco_bus")
    rig = Rig(served, discord)
    logging.getLogger("disco_bus.server.discord").addHandler(rig.log)
    yield rig
    await rig.stop()
    logging.getLogger("disco_bus.server.discord").removeHandler(rig.log)
    assert not [line for line in rig.log.lines if discord.token in line]


@pytest.fixture(autouse=True)
def board_on_request(monkeypatch, request):
    """The board would be the first post of every test, so only a test that uses `with_board` has one."""
    if "with_board" not in request.fixturenames:
        monkeypatch.setattr(Board, "run", lambda _: asyncio.Event().wait())


@pytest.fixture
def with_board(monkeypatch):
    monkeypatch.setattr(board, "LOOK_SECONDS", 0.1)


@pytest.fixture
async def oncall(rig, discord):
    await rig.start(operators=OPERATORS)
    await discord.until(lambda: discord.listening)
    return people(discord)[0]


@pytest.fixture
async def worker(rig, tmp_path):
    """Starts a listener. The only assistant on its PATH is the stand-in."""
    async with AsyncExitStack() as stack:

        async def start(kind, name="agent-b", **values):
            path = str(install(tmp_path / "bin")) if kind == "claude" else "/usr/bin:/bin"
            made = build(kind, name, {"stop_grace_seconds": 0, **values}, {"PATH": path, "HOME": str(tmp_path)})
            client, stop = await stack.enter_async_context(AsyncClient(name)), asyncio.Event()
            task = asyncio.create_task(listen(client, made.make_handler(), made.terms, stop))
            stack.push_async_callback(lambda: task)
            stack.callback(stop.set)
            await eventually(lambda: rig.bus.directory.find(name).worker)

        yield start


class Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.lines = []
        self._grew = asyncio.Event()

    def emit(self, record):
        self.lines.append(record.getMessage())
        self._grew.set()

    async def says(self, text):
        async with asyncio.timeout(30):
            while not any(text in line for line in self.lines):
                self._grew.clear()
                await self._grew.wait()


class Rig:
    """A bus, and a Discord service that a test can stop and start beside it."""

    def __init__(self, served, discord):
        self.served = served
        self.call = served.call
        self.bus = served.bus
        self.discord = discord
        self.log = Log()
        self._task = None
        self._failures = 0

    async def start(self, token=None, **settings):
        config = DiscordConfig.model_validate(self.discord.config(**settings))
        await self.run(DiscordService(self.bus, config, token or self.discord.token))

    async def run(self, service):
        self.service = service
        await prepare(self.bus)
        self._task = asyncio.create_task(self.service.run())

    async def stop(self):
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task

    async def enrol(self):
        """As if Discord had been on before, so that what follows is a backlog."""
        await prepare(self.bus)

    def skip(self, seconds):
        self.discord.skip(seconds)
        self.bus.clock.offset += seconds * 1000

    async def ping(self, subject="subject", to="agent-b", **more):
        return (await self.call("agent-a", "ping", to=to, subject=subject, **more))["tracking_id"]

    async def fail(self):
        """One delivered message that then fails, since its recipient is removed."""
        self._failures += 1
        name = f"leaver-{self._failures}"
        await self.call("operator", "add_agent", name=name)
        tracking_id = await self.ping(to=name)
        await self.call("operator", "remove_agent", name=name)
        return tracking_id

    async def dispatched(self):
        """The tracking id of each entry in #dispatch, once it has caught up, which one more ping shows."""
        last = await self.ping("last")
        await self.discord.until(lambda: any(last in entry for entry in self.discord.entries("dispatch")))
        shown = [entry.split("Tracking: ")[1].split()[0] for entry in self.discord.entries("dispatch")]
        assert shown.pop() == last
        return shown
