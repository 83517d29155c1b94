"""The gateway connection, which brings commands, taps and replies. Posting does not depend on it."""

import asyncio
import logging
from collections.abc import Callable

import discord

from disco_bus.model.backoff import Backoff
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.discord.api.rest import new_client, use_gateway
from disco_bus.server.entities.clock import Clock

log = logging.getLogger(__name__)

_FIRST_PAUSE_SECONDS = 5
# Discord resets a token that identifies 1,000 times in a day, which is once in 86 s.
_LONGEST_PAUSE_SECONDS = 300
# A bad token, shard, version or intent: trying again cannot help.
_FINAL_CLOSE_CODES = frozenset({4004, 4010, 4011, 4012, 4013, 4014})
_GOODBYE_SECONDS = 1

Listen = Callable[[discord.Client], None]


async def stay_connected(config: DiscordConfig, token: str, clock: Clock, listen: Listen) -> None:
    """Runs until cancelled. The library resumes a session by itself, but not a first connection that fails."""
    pauses = Backoff(_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS)
    while True:
        try:
            await _connect(config, token, listen)
        except Exception as error:
            if _is_final(error):
                log.error("Discord refused the bot's sign-in (%s). Check its token, then restart the watcher.", error)
                await asyncio.Event().wait()
            if not pauses.failures:
                log.warning("No connection to Discord's gateway, so commands and buttons do not work. Trying again.")
            log.debug("The gateway failed.", exc_info=True)
        await clock.sleep(pauses.next())


async def _connect(config: DiscordConfig, token: str, listen: Listen) -> None:
    # A client that has failed cannot be used again.
    client = new_client()
    listen(client)
    try:
        await client.login(token)
        if config.api_url and not config.gateway_url:
            # Whoever stands in for the API also says where the gateway is.
            use_gateway((await client.http.get_bot_gateway())[1])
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
