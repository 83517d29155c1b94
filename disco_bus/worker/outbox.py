"""A listener sends what waits in its home's outbox, for as long as it runs."""

import asyncio
from contextlib import suppress

from disco_bus.client.errors import Unreachable
from disco_bus.client.outbox.methods import LOOK_SECONDS, OutboxMethods


async def keep_draining(client: OutboxMethods) -> None:
    while not client._session.endpoint.is_in_process:
        with suppress(Unreachable):
            await client._look_at_outbox()
        await asyncio.sleep(LOOK_SECONDS)
