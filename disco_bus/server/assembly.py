"""Building a watcher's parts from its configuration, and starting and stopping them in order."""

import asyncio
import fcntl
import logging
import os
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from hashlib import blake2b
from urllib.parse import unquote, urlsplit

import aiohttp

from disco_bus.model import masking
from disco_bus.model.addresses import is_loopback
from disco_bus.model.errors import SetupError, Unavailable
from disco_bus.model.home import Home, write_private
from disco_bus.model.times import span
from disco_bus.schema.config import Config, load_config
from disco_bus.schema.requests import DeclaredSchedule
from disco_bus.schema.settings import Declaration
from disco_bus.server import proxies
from disco_bus.server.a2a.inbound.gateway import Gateway
from disco_bus.server.a2a.outbound.service import Outbound
from disco_bus.server.address_book import AddressBook, own_addresses
from disco_bus.server.api import server
from disco_bus.server.api.app import create_app
from disco_bus.server.api.local import local_client, session_with_token
from disco_bus.server.core import faults, services
from disco_bus.server.core.agents.announcements import Announcer
from disco_bus.server.core.agents.roster import Roster
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.jobs import schedules
from disco_bus.server.core.mail import pushes
from disco_bus.server.core.timers import Timers
from disco_bus.server.delivery import webhook
from disco_bus.server.delivery.lanes import Lanes, Pusher
from disco_bus.server.delivery.log_feed import LogFeed
from disco_bus.server.delivery.outbox import Drain
from disco_bus.server.delivery.workers import Workers
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.engine import Engine
from disco_bus.server.store.engines.sqlite import SqliteEngine
from disco_bus.server.store.peers import Peers
from disco_bus.server.store.store import Store
from disco_bus.server.store.watermark import Watermark

log = logging.getLogger("disco_bus.watcher")
DATABASE_PATIENCE_SECONDS = 600
DATABASE_RETRY_SECONDS = 1


class Watcher:
    """The parts of a watcher that follow its config file from one poll to the next."""

    def __init__(
        self, config: Config, home: Home, bus: Bus, url: str, addresses: list[str], session: aiohttp.ClientSession
    ) -> None:
        self.config, self.home, self.bus, self.url = config, home, bus, url
        source = blake2b(f"{home.identity()} {config.file and config.file.resolve()}".encode(), digest_size=8)
        self.roster = Roster(bus, source.hexdigest())
        self.address_book = AddressBook(bus, home, source.hexdigest(), addresses)
        self.timers = Timers(bus)
        self.workers = Workers(partial(local_client, bus), home, lambda: bus.has_console)
        self.outbox = Drain(bus, home, partial(session_with_token, bus))
        self.outbound = Outbound(bus, home)
        self.gateway = Gateway(bus)
        self.pushers: dict[str, Pusher] = {"http": partial(webhook.push, session, bus.clock), "a2a": self.outbound.push}
        self._heartbeat = webhook.Heartbeat(session, config.heartbeat_url) if config.heartbeat_url else None
        self._complaint = ""
        self._source = source.hexdigest()
        self._schedules: tuple[list[DeclaredSchedule], int] | None = None
        bus.introductions["a2a"] = self.outbound.meet

    @property
    def has_bot(self) -> bool:
        return "discord" in self.pushers

    async def declare(self, declarations: list[Declaration], config: Config) -> None:
        self.outbound.tokens.trust(declarations)
        await self.roster.apply(declarations)
        # An import may have brought another version of one.
        if (wanted := (config.schedules, self.bus.imported_to)) != self._schedules:
            await schedules.declare(self.bus, self._source, config.schedules)
            self._schedules = wanted

    async def sweep(self) -> None:
        """Catch up with anything that a lost wake-up, or time spent down, left waiting."""
        await self.bus.database.check()
        self.gateway.check()
        await self.timers.sweep()
        await self.bus.presence.sync()

    async def poll(self) -> None:
        try:
            declarations = (config := load_config(self.config.file)).declarations()
            await self.declare(declarations, config)
            await self.workers.apply(declarations)
            self._complaint = ""
        except SetupError as error:
            if error.message != self._complaint:
                self._complaint = error.message
                log.error("%s The last good agents stay in force.", error)
        await self.outbox.run()
        await self.sweep()
        await self.tell_of_the_config()
        await self.address_book.refresh(self.bus.clock.now())
        if self._heartbeat:  # Last, so that a watcher which has lost its database falls silent too.
            await self._heartbeat.beat()

    async def tell_of_the_config(self) -> None:
        name = f"config@{socket.gethostname()}" if self.bus.database.shared else "config"
        complaint = self._complaint and f"{self._complaint} The last good agents and settings stay in force."
        await faults.note_config(self.bus, name, complaint)

    async def keep_polling(self) -> None:
        while True:
            await asyncio.sleep(self.config.poll_interval_seconds)
            await self.poll()


@asynccontextmanager
async def serving(config: Config, home: Home, clock: Clock | None = None) -> AsyncIterator[Watcher]:
    """Serve for the length of the block, then finish what is in flight. Raises SetupError."""
    if home.has_joined():
        raise SetupError(
            f"{home.path} has joined the bus at {home.url()}, and a watcher would replace its address and tokens. "
            "Set DISCO_BUS_HOME to another folder."
        )
    declarations, discord_token, tls = config.declarations(), config.discord.token(home), config.tls.context()
    masking.register(discord_token, *_secrets_in(config))
    proxies.Rule().announce()
    clock = clock or Clock()
    async with AsyncExitStack() as stack:
        # The port comes first, so that a watcher which cannot serve has not touched the database.
        listener = stack.enter_context(server.listen(config.host, config.port))
        url = server.address_of(listener, "https" if tls else "http")
        bound = listener.getsockname()[0]
        addresses = own_addresses(config, url, bound, tls)
        if not tls and not is_loopback(bound):
            log.warning("Listening on %s without TLS, so tokens and mail cross the network in the clear.", config.host)
        home.create()
        engine = engine_for(config, home)
        store = Store(engine, clock, Watermark(home.path / "issued"))
        bus = Bus(await stack.enter_async_context(store.opened()), config, clock, home)
        stack.push_async_callback(bus.aside.close)
        bus.url = config.public_url or url
        stack.enter_context(_claim(home, alone=not engine.shared))
        stack.enter_context(home.noting_config(config.file))
        watcher = Watcher(config, home, bus, url, addresses, await stack.enter_async_context(webhook.new_session()))
        stack.push_async_callback(watcher.outbound.close)

        # Followers take their places in the log before anything is written to it, and run once the agents exist.
        feed = await _prepare_feed(bus, config, discord_token, watcher.pushers)
        work = await _background_work(watcher, store)
        await watcher.address_book.refresh(clock.now())  # Before any token is written, so that each can be used.
        await watcher.declare(declarations, config)
        # The feed starts first and stops last, so that it shows what the rest do.
        await stack.enter_async_context(services.running({"The feed": feed}))
        if not engine.shared:
            await pushes.release_claims(bus)
        stack.push_async_callback(watcher.outbox.close)
        await watcher.outbox.run()  # Before the timers, which would call a run missed while its report waits there.
        await watcher.sweep()
        stack.push_async_callback(_save_presence, bus)
        await stack.enter_async_context(services.running(work))

        write_private(home.url_file, f"{url}\n")
        await stack.enter_async_context(server.serving(create_app(bus, watcher.gateway.routes()), listener, tls))
        stack.callback(store.end_waits)
        # Handlers may call the API, so they start last and stop first.
        stack.push_async_callback(watcher.workers.close)
        await watcher.workers.apply(declarations)
        await watcher.outbox.run(patience=0)  # What was spooled while it started.
        yield watcher


async def wait_for_database(config: Config, home: Home, stopped: asyncio.Event) -> None:
    """Until it answers or `stopped` is set. At boot it may be slower than a service manager's restarts last."""
    masking.register(*_secrets_in(config))
    engine, clock, told = engine_for(config, home), asyncio.get_running_loop().time, None
    deadline = clock() + DATABASE_PATIENCE_SECONDS
    while not stopped.is_set() and (cause := await engine.awaited()):
        if clock() >= deadline:
            raise SetupError(f"{cause} Gave up after {span(DATABASE_PATIENCE_SECONDS)}.")
        if cause != told:
            log.warning("%s Waiting for it, for up to %s.", told := cause, span(DATABASE_PATIENCE_SECONDS))
        with suppress(TimeoutError):
            await asyncio.wait_for(stopped.wait(), DATABASE_RETRY_SECONDS)


def _secrets_in(config: Config) -> Iterator[str | None]:
    yield from (config.discord.dispatch_webhook, config.discord.alerts_webhook, config.heartbeat_url)
    yield os.environ.get("PGPASSWORD")
    with suppress(ValueError):  # The driver will say what is wrong with it.
        yield from _both_forms(urlsplit(config.database_url or "").password)
    nats = urlsplit(config.nats.url or "")
    yield from _both_forms(nats.password or nats.username)  # Alone, the user's part is a token.


def _both_forms(password: str | None) -> list[str]:
    return [password, unquote(password)] if password else []


async def _background_work(watcher: Watcher, store: Store) -> dict[str, services.Work]:
    bus, config = watcher.bus, watcher.config
    work: dict[str, services.Work] = {
        "The timers": watcher.timers.run,
        "The poll": watcher.keep_polling,
        "Announcing presence": Announcer(bus).run,
        "The push lanes": Lanes(bus, watcher.pushers).run,
        "Remote A2A tasks": watcher.outbound.run,
        "A2A pushes": watcher.gateway.run,
    }
    if config.nats.url:
        work["The NATS bridge"] = await _prepare_nats(bus, config, config.nats.url)
    if bus.database.shared:
        peers = Peers(store)
        work |= {"Listening": peers.listen, "Looking for commits": peers.look, "Following agents": peers.follow_agents}
    return work


async def _prepare_feed(bus: Bus, config: Config, token: str | None, pushers: dict[str, Pusher]) -> services.Work:
    if token is None and not config.discord.dispatch_webhook:
        feed = LogFeed(bus, config.discord.payload)
        await feed.prepare()
        return feed.run
    from disco_bus.server.discord import service  # discord.py is large, so it loads only when it is used.

    await service.prepare(bus)
    if token is None:
        return service.WebhookService(bus, config.discord).run
    if config.discord.dispatch_webhook:
        log.warning("There is a bot token, so the bot posts and the Discord webhooks are not used.")
    discord = service.DiscordService(bus, config.discord, token)
    pushers["discord"] = discord.push
    bus.has_console = bool(config.discord.operators)
    return discord.run


async def _prepare_nats(bus: Bus, config: Config, url: str) -> services.Work:
    try:
        from disco_bus.server.nats.service import NatsService
    except ModuleNotFoundError:
        raise SetupError("nats.url needs the extra 'nats': in the checkout, `pip install '.[nats]'`.") from None
    bridge = NatsService(bus, config.nats, url)
    await bridge.prepare()
    return bridge.run


async def _save_presence(bus: Bus) -> None:
    with suppress(Unavailable):
        await bus.presence.sync()


@contextmanager
def _claim(home: Home, alone: bool) -> Iterator[None]:
    """Two buses in one home would overwrite each other's tokens. Watchers of one PostgreSQL bus may share it."""
    with (home.path / "lock").open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_NB | (fcntl.LOCK_EX if alone else fcntl.LOCK_SH))
        except BlockingIOError:
            raise SetupError(
                f"Another watcher is using the home {home.path}. Stop it, or set another DISCO_BUS_HOME."
            ) from None
        yield


def engine_for(config: Config, home: Home) -> Engine:
    if config.database_url is None:
        return SqliteEngine(config.db_path or home.path / "bus.sqlite")
    try:
        from disco_bus.server.store.engines.postgres import PostgresEngine
    except ModuleNotFoundError:
        raise SetupError(
            "database_url needs the extra 'postgres': in the checkout, `pip install '.[postgres]'`."
        ) from None
    return PostgresEngine(config.database_url)
