"""The post that says that the database is damaged. It uses no cursor, outbox or lease, since those live there."""

import logging

from disco_bus.model.feed import damage_alert
from disco_bus.server.core.bus import Bus
from disco_bus.server.discord.api.poster import Poster
from disco_bus.server.discord.api.trouble import Refused, Trouble
from disco_bus.server.discord.mirror.markdown import render, render_bare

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
        await self._bus.store.found_damage.wait()
        while not self._posted and self._tries < TRIES:
            pause, self._tries = 2**self._tries, self._tries + 1
            try:
                await self._post(poster)
                self._posted = True
            except Trouble as trouble:
                if self._tries == TRIES:
                    log.error("The damage to the database could not be posted: %s.", trouble.detail)
                else:
                    await self._bus.clock.sleep(min(max(pause, trouble.retry_after or 0), _LONGEST_PAUSE_SECONDS))

    async def _post(self, poster: Poster) -> None:
        async def post(text: str) -> None:
            await poster.post(self._channel, text, key="damage", silent=False, check=lambda: None, extras={})

        alert = damage_alert(self._bus.store.damage or "")
        try:
            await post(render(alert, payload=False))
        except Refused:
            await post(render_bare(alert))
