"""discord.py, set up the one way that we use it."""

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from disco_bus.schema.config import DiscordConfig

# A longer wait raises RateLimited instead of sleeping. The library takes no lower figure.
_LONGEST_LIBRARY_SLEEP = 30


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


def new_client() -> discord.Client:
    """A client that mentions nobody, asks for nothing privileged and keeps no messages."""
    return discord.Client(
        intents=discord.Intents(guilds=True, guild_messages=True),
        allowed_mentions=discord.AllowedMentions.none(),
        max_messages=None,
        max_ratelimit_timeout=_LONGEST_LIBRARY_SLEEP,
    )
