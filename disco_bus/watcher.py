"""The watcher as a process: its command, its banner, its signals and its exit code."""

import asyncio
import gc
import logging
import sys
from pathlib import Path

import click

from disco_bus.model.errors import BusError
from disco_bus.model.home import Home
from disco_bus.model.host import on_signals, raise_file_limit
from disco_bus.model.log_writer import LogWriter
from disco_bus.model.masking import masked
from disco_bus.schema.config import Config, find_config, load_config
from disco_bus.server.assembly import Watcher, serving, wait_for_database
from disco_bus.server.logs import log_to_stdout
from disco_bus.version import __version__

log = logging.getLogger("disco_bus.watcher")


def _banner(watcher: Watcher) -> str:
    if watcher.has_bot:
        place = "Discord only — {} notifications"
    elif watcher.config.discord.dispatch_webhook:
        place = "Discord webhooks only — {} notifications; no bot, so no buttons or commands"
    else:
        place = "no Discord token — {} this log's feed"
    payload = "payload in" if watcher.config.discord.payload else "payload left out of"
    return (
        f"Disco-Bus {__version__} listening on {watcher.url}\n"
        f"Mode: STANDALONE ({place.format(payload)})\n"
        f"Polling every {watcher.config.poll_interval_seconds:g}s\n"
        f"Config: {watcher.config.file or 'none, so the defaults'}\n"
        f"Database: {watcher.bus.database.location}\n"
        f"Home: {watcher.home.path}\n"
    )


def _quieten_the_collector() -> None:
    # A batch makes thousands of short-lived objects, and each collection would walk all that start-up made.
    gc.freeze()
    gc.set_threshold(20_000)


async def _serve_until_signalled(config: Config, home: Home, output: LogWriter) -> None:
    stopped, hurried = on_signals()
    await wait_for_database(config, home, stopped)
    if stopped.is_set():
        return
    async with serving(config, home) as watcher:
        _quieten_the_collector()
        if config.log_format == "json":
            log.info("%s", _banner(watcher))
        else:
            output.write(_banner(watcher))
        await stopped.wait()
        await watcher.workers.close(hurried)


def run(config_file: Path | None) -> int:
    """Run a watcher until SIGTERM or Ctrl-C, and return its exit code."""
    raise_file_limit()
    try:
        home = Home()
        config = load_config(find_config(config_file, home))
        output = log_to_stdout(as_json=config.log_format == "json")
        try:
            asyncio.run(_serve_until_signalled(config, home, output))
        finally:
            output.flush()
    except (BusError, OSError) as error:
        print(masked(f"Error: {error}"), file=sys.stderr)
        return 1
    return 0


@click.command()
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="Else $DISCO_BUS_CONFIG, the one that the home last ran on, ./config.json, <home>/config.json.",
)
def main(config: Path | None) -> None:
    """Run the bus: serve the API, deliver mail and post the feed."""
    sys.exit(run(config))


if __name__ == "__main__":
    main()
