"""The post of a question that the bus no longer has.

A restore loses the record of the post along with its question, so all that is known of it is what Discord shows.
"""

import logging
import re

import discord

from disco_bus.model.errors import NotFound, Unavailable
from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus
from disco_bus.server.discord.api.channels import Channels
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.console.answers import NO_SUCH_QUESTION
from disco_bus.server.discord.mirror.letters import WAITING
from disco_bus.server.entities.message import number_in, refers_to

log = logging.getLogger(__name__)

_LOST = "Status: LOST — the bus was restored from a backup without it, or it was pruned"
# Only the heading, since a body can hold any line.
_QUESTION = re.compile(
    r"(?P<heading>.*\nSubject: .*\nTracking: (?P<id>\S+)\n(?:(?:Flagged|Choices): .*\n)*)"
    rf"(?:Expires: .*\n)?(?:{WAITING}.*|{_LOST})"
)


async def refuse_if_lost(bus: Bus, post: discord.Message | None) -> None:
    """Raises NotFound. A button holds only a number, which a restored bus may have given to another question."""
    if post and await _lost_in(bus, post):
        raise NotFound(NO_SUCH_QUESTION)


async def close_if_lost(bus: Bus, config: DiscordConfig, channels: Channels, post: discord.Message) -> None:
    """`post` is one of ours. If the edit fails, the next tap or reply tries again."""
    try:
        if shown := await _lost_in(bus, post):
            text = f"{shown['heading']}{_LOST}{post.content[shown.end() :]}"
            await channels.edit(config.alerts_channel, post.id, text, rows=(), check=lambda: None)
    except (Trouble, Unavailable) as error:
        log.debug("Post %s was left as it is: %s", post.id, error)


async def _lost_in(bus: Bus, post: discord.Message) -> re.Match[str] | None:
    if not (shown := _QUESTION.match(post.content)):
        return None
    stored = await bus.messages.one(number_in(shown["id"]))
    return None if stored and refers_to(shown["id"], stored) else shown
