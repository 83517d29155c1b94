"""The gateway connection, which brings commands, taps and replies. Posting does not depend on it."""

import asyncio
import logging
import sys
from collections.abc import Callable
from typing import Any

import discord
from discord.gateway import ReconnectWebSocket

from disco_bus.model.backoff import Backoff
from disco_bus.model.times import span
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.api.rest import new_client, use_gateway
from disco_bus.server.entities.clock import Clock

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS = 5
# Discord resets a token that identifies 1,000 times in a day, which is once in 86 s.
_LONGEST_PAUSE_SECONDS = 300
# Left unused, for other programs with the same token and for a count that lags.
_SPARE_SIGN_INS = 50
_RECOUNT_SECONDS = 3600
# A bad token, shard, version or intent: trying again cannot help.
_FINAL_CLOSE_CODES = frozenset({4004, 4010, 4011, 4012, 4013, 4014})
_GOODBYE_SECONDS = 1

Listen = Callable[[discord.Client], None]


class _SessionLost(Exception):
    """Discord will not resume the session, so going on costs a sign-in."""


class _SignInsSpent(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class _OneSession(discord.Client):
    """Signs in once. The library would replace each lost session after 5 s, without ever counting."""

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # This event comes while the library handles the cause, and before it opens another socket.
        if event == "disconnect" and isinstance(cause := sys.exception(), ReconnectWebSocket) and not cause.resume:
            raise _SessionLost
        super().dispatch(event, *args, **kwargs)


async def stay_connected(config: DiscordConfig, token: str, clock: Clock, listen: Listen) -> None:
    """Runs until cancelled. The library resumes a session by itself; every new session starts here."""
    pauses = Backoff(_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
    while True:
        began, asked = clock.steady(), None
        try:
            await _connect(config, token, listen)
        except _SignInsSpent as spent:
            asked = min(spent.seconds, _RECOUNT_SECONDS)
            log.warning(
                "The bot has nearly used up the day's gateway sign-ins, past which Discord resets its token. "
                "Commands and buttons are off for %s; posting goes on.",
                span(spent.seconds),
            )
        except Exception as error:
            if _is_final(error):
                log.error("Discord refused the bot's sign-in (%s). Check its token, then restart the watcher.", error)
                await asyncio.Event().wait()
            if clock.steady() - began > _LONGEST_PAUSE_SECONDS * 1000:
                pauses.reset()
            # It is routine to lose one session, but not the next as well.
            if pauses.failures == (1 if isinstance(error, _SessionLost) else 0):
                log.warning("No connection to Discord's gateway, so commands and buttons do not work. Trying again.")
            log.debug("The gateway failed.", exc_info=True)
        await clock.sleep(pauses.next(asked))


async def _connect(config: DiscordConfig, token: str, listen: Listen) -> None:
    # A client that has failed cannot be used again.
    client = new_client(_OneSession)
    listen(client)
    try:
        await client.login(token)
        # Discord keeps the count, so it holds across restarts and watchers.
        _, url, limit = await client.http.get_bot_gateway()
        if limit["remaining"] <= _SPARE_SIGN_INS:
            raise _SignInsSpent(limit["reset_after"] / 1000)
        if config.api_url and not config.gateway_url:
            use_gateway(url)  # Whoever stands in for the API also says where the gateway is.
        await _cancellable(asyncio.create_task(client.connect()))
    finally:
        await _close(client)


async def _cancellable(connection: asyncio.Task[None]) -> None:
    """On Python 3.11 the library's `wait_for` swallows a cancellation that comes just as it connects, so insist."""
    try:
        await asyncio.wait([connection])
    finally:
        while connection.cancel():
            await asyncio.wait([connection], timeout=0.05)
    connection.result()


async def _close(client: discord.Client) -> None:
    """The library would wait 30 s for a silent gateway to say goodbye."""
    try:
        async with asyncio.timeout(_GOODBYE_SECONDS):
            await client.close()
    except TimeoutError:
        await client.http.close()


def _is_final(error: Exception) -> bool:
    if isinstance(error, discord.ConnectionClosed):
        return error.code in _FINAL_CLOSE_CODES
    return isinstance(error, discord.LoginFailure | discord.PrivilegedIntentsRequired)
