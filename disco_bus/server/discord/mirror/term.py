"""What the parts of the mirror share for one term as leader."""

import asyncio
from dataclasses import dataclass, field

from disco_bus.schema.config import DiscordConfig
from disco_bus.server.core.bus import Bus
from disco_bus.server.core.followers import Leader
from disco_bus.server.discord.api.poster import Poster


@dataclass(frozen=True)
class Setting:
    bus: Bus
    config: DiscordConfig
    poster: Poster
    leader: Leader
    # Wakes the editor, which sleeps while no post can change.
    card_posted: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def has_buttons(self) -> bool:
        return self.poster.is_bot and bool(self.config.operators)
