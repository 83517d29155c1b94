"""The watcher: builds the parts from the configuration, runs them, and stops them."""

import asyncio
import fcntl
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from pathlib import Path

import click

from disco_bus.a2a.gateway import Gateway
from disco_bus.a2a.outbound.service import Outbound
from disco_bus.a2a.pushes import service as a2a_pushes
from disco_bus.api import server
from disco_bus.api.app import create_app
from disco_bus.api.local import local_client
from disco_bus.bus import pushes, services
from disco_bus.bus.announcements import Announcer
from disco_bus.bus.core import Bus
from disco_bus.bus.roster import Roster
from disco_bus.bus.timers import Timers
from disco_bus.config import Config, find_config, is_loopback, load_config
from disco_bus.delivery import webhook
from disco_bus.delivery.heartbeat import Heartbeat
from disco_bus.delivery.lanes import Lanes, Pusher
from disco_bus.delivery.log_feed import LogFeed
from disco_bus.delivery.workers import Workers
from disco_bus.home import Home, write_private
from disco_bus.logs import log_to_stdout
from disco_bus.model.clock import Clock
from disco_bus.model.errors import BusError, SetupError, Unavailable
from disco_bus.store.engine import Engine
from disco_bus.store.peers import Peers
from disco_bus.store.sqlite import SqliteEngine
from disco_bus.store.store import Store
from disco_bus.version import __version__

log = logging.getLogger("disco_bus.watcher")


@dataclass
class Watcher:
    """A watcher that is serving."""

    config: Config
    home: Home
    bus: Bus
    url: str
    roster: Roster
    timers: Timers
    workers: Workers
    outbound: Outbound
    has_bot: bool
    gateway: Gateway
    heartbeat: Heartbeat | None = None
    _complaint: str = ""

    async def poll(self) -> None:
        """Re-read the agents and cards, and sweep for anything that a lost wake-up left waiting."""
        try:
            declarations = load_config(self.config.file).declarations()
            self.outbound.tokens.trust(declarations)
            await self.roster.apply(declarations)
            await self.workers.apply(declarations)
            self._complaint = ""
        except SetupError as error:
            if error.message != self._complaint:
                self._complaint = error.message
                log.error("%s The last good agents stay in force.", error)
        self.gateway.check()
        await self.timers.sweep()
        await self.bus.presence.sync()
        if self.heartbeat:  # Last, so that a watcher which has lost its database falls silent too.
            await self.heartbeat.beat()

    async def keep_polling(self) -> None:
        while True:
            await asyncio.sleep(self.config.poll_interval_seconds)
            await self.poll()

    def banner(self) -> str:
        if self.has_bot:
            place = "Discord only — {} notifications"
        elif self.config.discord.dispatch_webhook:
            place = "Discord webhooks only — {} notifications; no bot, so no buttons or commands"
        else:
            place = "no Discord token — {} this log's feed"
        payload = "payload in" if self.config.discord.payload else "payload left out of"
        return (
            f"Disco-Bus {__version__} listening on {self.url}\n"
            f"Mode: STANDALONE ({place.format(payload)})\n"
            f"Polling every {self.config.poll_interval_seconds:g}s\n"
            f"Config: {self.config.file or 'none, so the defaults'}\n"
            f"Database: {self.bus.store.engine.location}\n"
            f"Home: {self.home.path}\n"
        )


@asynccontextmanager
async def serving(config: Config, home: Home, clock: Clock | None = None) -> AsyncIterator[Watcher]:
    """Serve for the length of the block, then finish what is in flight. Raises SetupError."""
    clock, declarations, discord_token = clock or Clock(), config.declarations(), config.discord.token()
    tls = config.tls.context()
    async with AsyncExitStack() as stack:
        # The port comes first, so that a watcher which cannot serve has not touched the database.
        listener = stack.enter_context(server.listen(config.host, config.port))
        url = server.address_of(listener, "https" if tls else "http")
        if not tls and not is_loopback(listener.getsockname()[0]):
            log.warning("Listening on %s without TLS, so tokens and mail cross the network in the clear.", config.host)
        home.create()
        engine = _engine(config, home)
        bus = Bus(await stack.enter_async_context(Store(engine, clock).opened()), config, clock, home)
        bus.url = config.public_url or url
        stack.enter_context(_claim(home, alone=not engine.shared))
        stack.enter_context(home.noting_config(config.file))

        source = blake2b(f"{home.identity()} {config.file and config.file.resolve()}".encode(), digest_size=8)
        roster, workers = Roster(bus, source.hexdigest()), Workers(partial(local_client, bus), home)
        outbound = Outbound(bus, home)
        outbound.tokens.trust(declarations)
        stack.push_async_callback(outbound.close)
        watcher = Watcher(
            config, home, bus, url, roster, Timers(bus), workers, outbound, bool(discord_token), Gateway(bus)
        )
        work: dict[str, services.Work] = {"The timers": watcher.timers.run, "The poll": watcher.keep_polling}
        session = await stack.enter_async_context(webhook.new_session())
        pushers: dict[str, Pusher] = {"http": partial(webhook.push, session)}
        watcher.heartbeat = Heartbeat(session, config.heartbeat_url) if config.heartbeat_url else None
        pushers["a2a"], bus.introductions["a2a"], work["Remote A2A tasks"] = outbound.push, outbound.meet, outbound.run
        # The feed stops last, so that it shows what happens while the rest finish.
        await stack.enter_async_context(
            services.running({"The feed": await _prepare_feed(bus, config, discord_token, pushers)})
        )
        work["Announcing presence"] = Announcer(bus).run
        work["The push lanes"] = Lanes(bus, pushers).run
        work["A2A pushes"] = partial(a2a_pushes.run, bus)
        if config.nats.url:
            work["The NATS bridge"] = await _prepare_nats(bus, config, config.nats.url)
        await watcher.roster.apply(declarations)
        watcher.gateway.check()
        if engine.shared:
            peers = Peers(bus.store)
            work |= {
                "Listening": peers.listen,
                "Looking for commits": peers.look,
                "Following agents": peers.follow_agents,
            }
        else:
            await pushes.release_claims(bus)
        await watcher.timers.sweep()
        await bus.presence.sync()
        stack.push_async_callback(_save_presence, bus)
        await stack.enter_async_context(services.running(work))
        write_private(home.url_file, f"{url}\n")
        await stack.enter_async_context(server.serving(create_app(bus, watcher.gateway.routes()), listener, tls))
        stack.callback(bus.store.end_waits)
        # Handlers may call the API, so they start last and stop first.
        stack.push_async_callback(workers.close)
        await workers.apply(declarations)
        yield watcher


async def _prepare_feed(bus: Bus, config: Config, token: str | None, pushers: dict[str, Pusher]) -> services.Work:
    if token is None and config.discord.dispatch_webhook:
        from disco_bus.discord.webhook_service import WebhookService

        webhooks = WebhookService(bus, config.discord)
        await webhooks.prepare()
        return webhooks.run
    if token is None:
        feed = LogFeed(bus, config.discord.payload)
        await feed.prepare()
        return feed.run
    from disco_bus.discord.service import DiscordService  # discord.py is large, so it loads only when it is used.

    if config.discord.dispatch_webhook:
        log.warning("There is a bot token, so the bot posts and the Discord webhooks are not used.")
    discord = DiscordService(bus, config.discord, token)
    await discord.prepare()
    pushers["discord"] = discord.push
    return discord.run


async def _prepare_nats(bus: Bus, config: Config, url: str) -> services.Work:
    try:
        from disco_bus.nats.service import NatsService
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


def _engine(config: Config, home: Home) -> Engine:
    if config.database_url is None:
        return SqliteEngine(config.db_path or home.path / "bus.sqlite")
    try:
        from disco_bus.store.postgres import PostgresEngine
    except ModuleNotFoundError:
        raise SetupError(
            "database_url needs the extra 'postgres': in the checkout, `pip install '.[postgres]'`."
        ) from None
    return PostgresEngine(config.database_url)


def _quieten_the_collector() -> None:
    # A batch makes thousands of short-lived objects, and each collection would walk all that start-up made.
    gc.freeze()
    gc.set_threshold(20_000)


async def _serve_until_signalled(config: Config, home: Home) -> None:
    stopped = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    async with serving(config, home) as watcher:
        _quieten_the_collector()
        if config.log_format == "json":
            log.info("%s", watcher.banner())
        else:
            print(watcher.banner(), flush=True)
        await stopped.wait()


def run(config_file: Path | None) -> int:
    """Run a watcher until SIGTERM or Ctrl-C, and return its exit code."""
    server.allow_many_connections()
    try:
        home = Home()
        config = load_config(find_config(config_file, home))
        log_to_stdout(as_json=config.log_format == "json")
        asyncio.run(_serve_until_signalled(config, home))
    except (BusError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    return 0


@click.command()
@click.option(
    "--config", type=click.Path(path_type=Path), help="Else $DISCO_BUS_CONFIG, ./config.json, <home>/config.json."
)
def main(config: Path | None) -> None:
    """Run the bus: serve the API, deliver mail and post the feed."""
    sys.exit(run(config))


if __name__ == "__main__":
    main()
