"""discord.py's client, and its REST calls. They need no gateway, are bounded in time and fail only with `Trouble`."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from disco_bus.model.times import millis
from disco_bus.schema.config import DiscordConfig
from disco_bus.server import proxies
from disco_bus.server.discord.api.trouble import BadToken, Trouble, diagnose
from disco_bus.server.entities.clock import Clock

# A longer wait raises RateLimited instead of sleeping. The library takes no lower figure.
_LONGEST_LIBRARY_SLEEP = 30
# Longer than the library's own sleeps: 30 s for a 429, and 25 s over its retries of a 500.
CALL_SECONDS = 40.0
# The last three are what the library raises when a proxy's page comes in place of Discord's JSON.
_FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError, TypeError, KeyError, ValueError)


def configure(config: DiscordConfig) -> None:
    """Apply the settings that the library keeps for the whole process."""
    # It would warn at every start that voice is not installed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if config.api_url:
        Route.BASE = config.api_url
    if config.gateway_url:
        use_gateway(config.gateway_url)


def use_gateway(url: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def new_client(kind: type[discord.Client] = discord.Client) -> discord.Client:
    """A client that mentions nobody, asks for nothing privileged and keeps no messages."""
    return kind(
        connector=proxies.Connector(),
        intents=discord.Intents(guilds=True, guild_messages=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        max_ratelimit_timeout=_LONGEST_LIBRARY_SLEEP,
    )


class Rest:
    def __init__(self, token: str, clock: Clock) -> None:
        self._token = token
        self._clock = clock
        self._current: discord.Client | None = None
        self._users: Counter[discord.Client] = Counter()
        self._logging_in = asyncio.Lock()
        self._token_refused = False
        self._limited_until: dict[str | None, int] = {}  # By channel, or under None for all.

    @asynccontextmanager
    async def call(self, channel: str) -> AsyncIterator[discord.Client]:
        """Lend a logged-in client. `channel` is how errors name the place concerned."""
        self._raise_if_barred(channel)
        try:
            async with asyncio.timeout(CALL_SECONDS), self._lend() as client:
                yield client
        except _FAILURES as error:
            trouble = diagnose(error, channel)
            self._token_refused |= isinstance(trouble, BadToken)
            if trouble.retry_after:
                # The library does not say if a limit is global. If so, each other channel learns it from one 429.
                barred = channel if isinstance(error, discord.RateLimited) else None
                self._limited_until[barred] = self._clock.steady() + millis(trouble.retry_after)
            raise trouble from None

    async def close(self) -> None:
        client, self._current = self._current, None
        if client and not self._users[client]:
            await client.close()

    def _raise_if_barred(self, channel: str) -> None:
        """Discord bans an address that keeps earning 401s and 429s, so a call that would get one is not made."""
        if self._token_refused:
            raise BadToken
        until = max(self._limited_until.get(None, 0), self._limited_until.get(channel, 0))
        if (left := until - self._clock.steady()) > 0:
            raise Trouble("Discord is rate-limiting the bot", retry_after=math.ceil(left / 1000))

    @asynccontextmanager
    async def _lend(self) -> AsyncIterator[discord.Client]:
        async with self._logging_in:
            client = self._current = self._current or await self._log_in()
        self._users[client] += 1
        try:
            yield client
        except asyncio.CancelledError:
            # A call cancelled while it sleeps on a global 429 hangs every later call of the same client.
            if self._current is client:
                self._current = None
            raise
        finally:
            self._users[client] -= 1
            if not self._users[client]:
                del self._users[client]
                if client is not self._current:
                    await client.close()

    async def _log_in(self) -> discord.Client:
        client = new_client()
        try:
            await client.login(self._token)
        except BaseException:
            await client.close()
            raise
        return client
