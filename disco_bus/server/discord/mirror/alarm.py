"""The post that says that the database is damaged. It uses no cursor, outbox or lease, since those live there."""

import logging

from disco_bus.model.backoff import backoff
from disco_bus.model.feed import damage_alert
from disco_bus.server.core.bus import Bus
from disco_bus.server.discord.api.poster import Poster
from disco_bus.server.discord.api.trouble import Trouble
from disco_bus.server.discord.mirror.alerts import without_commands
from disco_bus.server.discord.push import announce

log = logging.getLogger(__name__)

# The pauses add up to about an hour.
TRIES = 20
_LONGEST_PAUSE_SECONDS = 300


class Alarm:
    def __init__(self, bus: Bus, channel: str) -> None:
        self._bus = bus
        self._channel = channel
        self._tries = 0
        self._posted = False

    async def watch(self, poster: Poster) -> None:
        """Wait for damage, and post it once, however often this is started."""
        damage = await self._bus.database.damage()
        alert = damage_alert(without_commands(damage, "Read the watcher's log before you stop it."))
        while not self._posted and self._tries < TRIES:
            self._tries += 1
            try:
                await announce(poster, self._channel, alert, payload=False, key="damage")
                self._posted = True
            except Trouble as trouble:
                if self._tries == TRIES:
                    log.error("The damage to the database could not be posted: %s.", trouble.detail)
                else:
                    pause = max(backoff(self._tries, 1, _LONGEST_PAUSE_SECONDS), trouble.retry_after or 0)
                    await self._bus.clock.sleep(min(pause, _LONGEST_PAUSE_SECONDS))
