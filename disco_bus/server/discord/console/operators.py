"""Who may act. Every way in asks here first, and has no caller to act as otherwise."""

import discord

from disco_bus.model.errors import Forbidden
from disco_bus.model.names import OPERATOR
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Caller

READ_ONLY = "The Discord bot is read-only, since discord.operators lists nobody."


def caller_for(config: DiscordConfig, user: discord.User | discord.Member) -> Caller:
    """Raises Forbidden."""
    if user.id not in map(int, config.operators):
        why = "You are not listed as an operator of this bus." if config.operators else READ_ONLY
        raise Forbidden(f"{why} To act from here, add {user.id} to discord.operators and restart the watcher.")
    return Caller(OPERATOR, f"discord:{user.id} ({user.name})", in_discord=True)
