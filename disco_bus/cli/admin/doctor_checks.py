"""What `doctor` checks. A fault in one part never hides the checks that do not depend on it."""

import asyncio
import os
import shlex
import shutil
import socket
import ssl
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from disco_bus.cli.discord import checkup
from disco_bus.cli.mail import outbox
from disco_bus.cli.options import NotTheOperator, operator_client
from disco_bus.cli.output import count, runnable
from disco_bus.cli.views.diagnosis import step_for
from disco_bus.client.blocking import Client
from disco_bus.client.endpoint import Endpoint, anonymous, setting
from disco_bus.client.errors import NoAnswer
from disco_bus.client.hints import command, operator_command
from disco_bus.client.results import Agent, Status
from disco_bus.client.transports.base import CONNECT_SECONDS
from disco_bus.client.transports.blocking_http import BlockingHttp
from disco_bus.model.errors import BusError
from disco_bus.model.home import ON_UNIX, Home
from disco_bus.model.names import OPERATOR
from disco_bus.model.text import cut
from disco_bus.schema.config import Config, config_in_use, load_config
from disco_bus.schema.settings import TOKEN_FOLDER
from disco_bus.server import proxies
from disco_bus.version import __version__

MIN_FREE_BYTES = 100 * 2**20
_CONNECTIONS_AT_ONCE = 32
_NAMES_CHARACTERS = 200
_PUSHED_TO_A_URL = ("http", "a2a")


class Finding(NamedTuple):
    """`mend` is None where nothing needs doing, or the text already says what."""

    check: str
    level: Literal["ok", "note", "fault"]
    text: str
    mend: str | None = None


def examine(given: Path | None) -> tuple[str | None, list[Finding]]:
    """The watcher's version, if it answers, and what was found."""
    home = Home()
    version, about_watcher = _watcher(home)
    findings = [about_watcher]
    if version and (setting("DISCO_BUS_AGENT") or setting("DISCO_BUS_TOKEN")):
        findings.append(_identity())
    if version and not setting("DISCO_BUS_TOKEN"):
        findings += _addresses(home)
    if spooled := outbox.mention():
        text, is_fault = spooled
        mend = command("outbox", "list" if is_fault else "flush")
        findings.append(Finding("outbox", "fault" if is_fault else "note", text, mend))
    if ON_UNIX:
        findings += _modes([home.path, *home.path.glob("tokens/*"), *home.path.glob(f"{TOKEN_FOLDER}/*")])
    if not ON_UNIX or (not given and not home.is_a_watchers() and _has_address(home)):
        findings.append(Finding("config", "note", "This machine is only a client. Run doctor on the watcher's too."))
    else:
        findings += _watchers_side(given, home, is_up=version is not None)
    return version, findings


def _has_address(home: Home) -> bool:
    return bool(setting("DISCO_BUS_URL")) or home.url_file.exists()


def _watcher(home: Home) -> tuple[str | None, Finding]:
    if not _has_address(home):
        if not ON_UNIX:
            return None, Finding("watcher", "note", "This machine has joined no bus yet.", command("join", "--help"))
        return None, Finding("watcher", "note", "No watcher has run here yet.", command("watch"))
    try:
        endpoint = anonymous()
        version = str(BlockingHttp(endpoint).exchange("health", {}, CONNECT_SECONDS).get("version"))
    except NoAnswer as error:
        return None, Finding("watcher", "fault", f"No watcher answers ({error}).", endpoint.advice())
    except BusError as error:
        return None, Finding("watcher", "fault", str(error))
    if version != __version__:
        mend = "Upgrade the older one, then restart the watcher."
        return version, Finding("watcher", "note", "The client's and the watcher's versions differ.", mend)
    return version, Finding("watcher", "ok", f"It answers at {endpoint.locate()[0]}.")


def _addresses(home: Home) -> Iterator[Finding]:
    """Whether the home's tokens may go where clients would send them."""
    if not any(home.path.glob("tokens/*")):
        return
    try:
        endpoint = Endpoint(OPERATOR, None, None)
        if not setting("DISCO_BUS_URL") and home.has_joined():
            endpoint.check_encrypted(home.url() or "")
        yield from (Finding("address", "fault", endpoint.why_not(url)) for url in endpoint.unrecorded())
    except BusError as error:
        yield Finding("address", "fault", str(error))


def _identity() -> Finding:
    try:
        with Client(retry_for=0) as client:
            return Finding("identity", "ok", f"The bus knows this client as {client.me().name}.")
    except BusError as error:
        return Finding("identity", "fault", str(error), "Check DISCO_BUS_AGENT and DISCO_BUS_TOKEN.")


def _modes(paths: list[Path]) -> Iterator[Finding]:
    present = [path for path in paths if path.exists()]
    exposed = [path for path in present if path.stat().st_mode & 0o077]
    for path in exposed:
        mend = shlex.join(["chmod", "700" if path.is_dir() else "600", str(path)])
        yield Finding("modes", "fault", f"{path} is open to other users.", mend)
    if present and not exposed:
        others = f" and {count(len(present) - 1, 'token file')}" if len(present) > 1 else ""
        yield Finding("modes", "ok", f"Only the owner can read {present[0]}{others}.")


def _watchers_side(given: Path | None, home: Home, is_up: bool) -> Iterator[Finding]:
    try:
        file = config_in_use(given, home)
        if file is None and home.is_a_watchers() and (last := home.watcher_config()) and last.exists():
            file = last
        config = load_config(file)
    except BusError as error:
        yield Finding("config", "fault", str(error), "Mend that and run doctor again: the other checks need it.")
        return
    yield Finding("config", "ok", str(file or "There is no file, so the defaults hold."))
    try:
        config.tls.context()
    except BusError as error:
        yield Finding("config", "fault", str(error), "Mend tls.cert_file and tls.key_file.")
    registered: list[Agent] = []  # Agents that were added through the API are in no file.
    try:
        if is_up:
            with operator_client(retry_for=0) as operator:
                registered, status = operator.agents(), operator.status(limit=1)
            yield from _work(status)
    except NotTheOperator:
        mend = operator_command("doctor", *(["--config", given] if given else []))
        yield Finding("agents", "note", "Only the operator can check the agents that the bus holds.", mend)
    except BusError as error:
        yield Finding("agents", "note", f"The agents that the bus holds were not checked. {error}")
    yield from (_suspended(agent) for agent in registered if agent.suspended)
    deliveries = {agent.name: agent.delivery or {} for agent in registered if not agent.suspended}
    targets = {name: to["url"] for name, to in deliveries.items() if to.get("method") in _PUSHED_TO_A_URL}
    try:
        agents = config.declarations()
        yield Finding("agents", "ok", f"The config and cards declare {count(len(agents), 'agent')}.")
        targets |= {a.name: a.settings.url for a in agents if a.settings.method in _PUSHED_TO_A_URL and a.settings.url}
    except BusError as error:
        yield Finding("agents", "fault", str(error), "Mend that file. A watcher does not start until then.")
    yield from _storage(config, home)
    yield from _discord(config, home)
    with ThreadPoolExecutor(_CONNECTIONS_AT_ONCE) as pool:
        yield from pool.map(_push_target, targets, targets.values())


def _work(status: Status) -> Iterator[Finding]:
    """Why nothing may be happening on a bus that is well installed."""
    for fault in status.faults:
        if step := step_for(fault, status.agents):  # A broken config has a check of its own.
            yield Finding("work", "fault", fault.text, runnable(step))
    for how, stopped in (("Stopped", True), ("Paused", False)):
        if names := [agent.name for agent in status.agents if agent.paused and bool(agent.stopped) == stopped]:
            text = f"{how}, so their mail is held: {cut(', '.join(names), _NAMES_CHARACTERS)}"
            resume = operator_command("agent", "resume", "NAME" if names[1:] else names[0])
            or_all = f"`{resume}`, or after a pause of all, `{operator_command('agent', 'resume', '--all')}`."
            yield Finding("work", "note", text, or_all if names[1:] else resume)
    if stuck := sum(status.counts.values()):
        yield Finding("work", "note", f"Stuck: {count(stuck, 'message')}.", operator_command("status"))


def _suspended(agent: Agent) -> Finding:
    text = f"{agent.name} is suspended, since no config or card declares it. Its tokens are refused and its mail waits."
    keep, remove = (operator_command("agent", *words, agent.name) for words in (["add", "--restore"], ["remove"]))
    return Finding("agents", "fault", text, f"Declare it again, keep it with `{keep}`, or end it with `{remove}`.")


def _storage(config: Config, home: Home) -> Iterator[Finding]:
    from disco_bus.server.assembly import engine_for  # These need Unix, and a client's machine may not be one.
    from disco_bus.server.store.engines.sqlite import SqliteEngine

    try:
        engine = engine_for(config, home)
        if isinstance(engine, SqliteEngine):
            yield _disk(engine.path)
        if waiting := asyncio.run(engine.examine()):
            yield Finding("database", "note", f"{engine.location}: the next start runs {count(waiting, 'migration')}.")
        else:
            yield Finding("database", "ok", f"{engine.location} is up to date.")
    except BusError as error:
        yield Finding("database", "fault", str(error))


def _disk(database: Path) -> Finding:
    existing = next(path for path in (database, *database.parents) if os.access(path, os.F_OK))
    if not os.access(existing, os.W_OK):
        return Finding("disk", "fault", f"This user cannot write to {existing}.", "Change its owner or mode.")
    free = shutil.disk_usage(existing).free
    text = f"{free // 2**20:,} MiB free for {database}."
    if free < MIN_FREE_BYTES:
        return Finding("disk", "fault", f"Only {text}", "Free some space, or move the database and set db_path.")
    if existing == database and free < database.stat().st_size:
        return Finding("disk", "note", f"{text} A backup or a migration needs room for a copy.", "Free some space.")
    return Finding("disk", "ok", text)


def _discord(config: Config, home: Home) -> Iterator[Finding]:
    try:
        if not config.discord.token(home) and not config.discord.dispatch_webhook:
            if config.discord.operators:
                text = "No token was found here. Unless the watcher has DISCORD_BOT_TOKEN, the feed goes to its log."
                yield Finding("discord", "note", text, "Run doctor with that variable, or `disco-bus discord setup`.")
            else:
                yield Finding("discord", "ok", "Not set up, so the feed goes to the watcher's log.")
            return
        yield from _modes([file] if (file := config.discord.token_file_in(home)) else [])
        for good, text in checkup.findings(config):
            yield Finding("discord", "ok" if good else "fault", text)
    except BusError as error:
        yield Finding("discord", "fault", str(error), "Mend discord.token_file.")


def _push_target(name: str, url: str) -> Finding:
    """Only the host and port are shown, since any other part of a URL may be a secret."""
    parts = urlsplit(url)
    secure = parts.scheme == "https"
    host, port = parts.hostname or "", parts.port or (443 if secure else 80)
    place = f"{name}'s target ({host}, port {port})"
    if proxy := proxies.Rule().proxy_for(parts.scheme, host, port):
        return Finding("push", "note", f"{place} is behind the proxy {proxy.origin()}, so it was not tried.")
    try:
        with socket.create_connection((host, port), CONNECT_SECONDS) as connection:
            if secure:
                ssl.create_default_context().wrap_socket(connection, server_hostname=host).close()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        mend = "Mend its certificate" if isinstance(error, ssl.SSLError) else "Start that server"
        return Finding("push", "fault", f"Cannot connect to {place}: {cause}.", f"{mend}, or change the agent's url.")
    return Finding("push", "ok", f"{place} accepts connections.")
