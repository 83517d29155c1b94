"""Telling an outside monitor that the watcher is alive, since a dead one cannot raise its own alert."""

import logging

import aiohttp

from disco_bus.server.delivery.webhook import reason_for

log = logging.getLogger(__name__)
TIMEOUT_SECONDS = 10


class Heartbeat:
    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url
        self._trouble = ""

    async def beat(self) -> None:
        """A failure is logged once, and without the address, which is usually a secret."""
        try:
            limit = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
            async with self._session.get(self._url, timeout=limit, allow_redirects=False) as response:
                trouble = "" if response.status < 300 else f"it answered {response.status}"
        except TimeoutError:
            trouble = f"it did not answer within {TIMEOUT_SECONDS}s"
        except (aiohttp.ClientError, ValueError) as error:
            trouble = reason_for(error)
        if trouble and trouble != self._trouble:
            log.warning("The call to heartbeat_url failed: %s.", trouble)
        self._trouble = trouble
