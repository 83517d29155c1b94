"""Running a bus: one's own, or one that shows a real exchange and a real failure and is then thrown away."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from disco_bus.cli.output import say
from disco_bus.cli.views.log import say_event
from disco_bus.client.blocking import Client
from disco_bus.client.hints import command
from disco_bus.model.home import Home
from disco_bus.model.names import OPERATOR
from disco_bus.model.text import decoded

PATIENCE_SECONDS = 60


@click.command()
@click.option(
    "--config",
    type=click.Path(path_type=Path),
    help="[default: $DISCO_BUS_CONFIG, else the one last run on, else config.json here or in the home]",
)
def watch(config: Path | None) -> None:
    """Run the bus until it is stopped."""
    from disco_bus.watcher import run  # `--help` loads this module, and must not load the server.

    raise click.exceptions.Exit(run(config))


@click.command()
def demo() -> None:
    """Run an exchange and a failure on a throwaway bus."""
    # As an exception, so that the watcher is stopped and its folder removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # Held but never listened on, so no other program can be sent the webhook.
        webhook = {"method": "http", "url": f"http://127.0.0.1:{deaf.getsockname()[1]}/inbox", "timeout_seconds": 1}
        with _throwaway_bus({"agent-a": {}, "agent-b": {}, "agent-c": webhook}) as home:
            _play(_client(home, "agent-a"), _client(home, "agent-b"), _client(home, OPERATOR))
    say(f"That bus is gone now, so there is nothing left to clear. To start your own: {command('watch')}")


def _play(a: Client, b: Client, operator: Client) -> None:
    say("agent-a asks agent-b for something; agent-b picks it up and replies.\n", bold=True)
    request = a.ping("agent-b", "research-art-styles-2026", {"text": "Find three styles"})
    for message in b.ping_read():
        b.reply(message, "Solarpunk, risograph and neo-brutalism")
    a.wait(request, timeout=PATIENCE_SECONDS).result()
    seen = _say_feed(operator, after=0)

    say("agent-a asks agent-c, whose webhook is down. The bus tries three times, then says so.\n", bold=True)
    doomed = a.ping("agent-c", "render-moodboard", {"style": "risograph"})
    if a.wait(doomed, timeout=PATIENCE_SECONDS).message.state != "FAILED":
        raise click.ClickException("The delivery to a closed port should have failed, and did not.")
    _say_feed(operator, after=seen)


def _say_feed(operator: Client, after: int) -> int:
    page = operator.events(after=after, expand=True)
    for event in page:
        say_event(event)
    return page.next


def _client(home: Home, name: str) -> Client:
    return click.get_current_context().with_resource(Client(url=home.url(), token=home.token(name) or ""))


@contextmanager
def _throwaway_bus(agents: dict[str, Any]) -> Iterator[Home]:
    """A watcher process that knows nothing of the user's own bus, config or Discord."""
    with tempfile.TemporaryDirectory(prefix="disco-bus-demo-") as folder:
        home = Home(Path(folder))
        config, output = home.path / "config.json", home.path / "watcher.log"
        retry = {"attempts": 3, "base_seconds": 0.1}
        config.write_text(json.dumps({"port": 0, "retry": retry, "discord": {"token_file": None}, "agents": agents}))
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("DISCO_BUS_", "DISCORD_"))
        }
        with output.open("wb") as sink:
            watcher = subprocess.Popen(
                [sys.executable, "-m", "disco_bus", "watch", "--config", config],
                env={**inherited, "DISCO_BUS_HOME": folder},
                stdin=subprocess.DEVNULL,
                stdout=sink,
                stderr=sink,
            )
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (home.url() and all(map(home.token, [OPERATOR, *agents]))):
                if watcher.poll() is not None or time.monotonic() > deadline:
                    raise click.ClickException(f"The watcher did not start:\n{decoded(output.read_bytes())}")
                time.sleep(0.02)
            yield home
        finally:
            watcher.kill()  # Nothing of it is kept, so there is nothing to finish.
            watcher.wait()
