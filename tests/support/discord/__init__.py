"""A stand-in for Discord on loopback, for the real discord.py to talk to.

with DiscordStandIn() as discord:
    watcher = start_watcher({"discord": discord.config()}, env=discord.env)
    ...
    entries = discord.wait_for_entries("dispatch", 3)
"""

from tests.support.discord.standin import DiscordStandIn
from tests.support.discord.world import BOT_ID, GUILD_ID, Post, RateLimit

__all__ = ["BOT_ID", "GUILD_ID", "DiscordStandIn", "Post", "RateLimit"]
