"""A message's files as parts: their bytes while there is room, and otherwise their addresses on the bus."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from disco_bus.model.errors import Conflict, RateLimited
from disco_bus.schema.body import Verbatim, json_bytes
from disco_bus.server.a2a.inbound import legacy
from disco_bus.server.a2a.inbound.parts import Json, Written, parts_of
from disco_bus.server.core import units, views
from disco_bus.server.core.bus import Bus
from disco_bus.server.entities.file import File
from disco_bus.server.entities.message import Message

# The room in a push or a listed task, of which many are in memory at once.
SMALL_BYTES = 2**18


def links(bus: Bus, mail: Message) -> list[Json]:
    return [_link(bus, file) for file in mail.details.files]


async def within(bus: Bus, mail: Message, room: int) -> list[Json]:
    """For the mail's recipient."""
    found = []
    for file in mail.details.files:
        part = _link(bus, file)
        if file.size <= room:
            with suppress(Conflict, RateLimited):  # The task must still be shown, and the address says why not.
                content = await units.bytes_of(bus, mail.recipient, views.file(file))
                part, room = {"raw": base64.b64encode(content).decode(), **_labels(file)}, room - file.size
        found.append(part)
    return found


def joined(body: Any, files: Sequence[Json]) -> Any:
    """A body's parts, then these."""
    if not files:
        return parts_of(body)
    if not isinstance(body, Written):
        return [*([] if body is None else parts_of(body)), *files]
    old = Verbatim(_extended(body.legacy.text, list(map(legacy.part_to, files))))
    return Written(_extended(body.text, files), old)


def _extended(array: str, more: Sequence[Json]) -> str:
    return f"{array[:-1]},{json_bytes(more).decode()[1:]}"


def _link(bus: Bus, file: File) -> Json:
    return {"url": f"{bus.url}/v1/files/{file.id}", **_labels(file)}


def _labels(file: File) -> Json:
    return {"filename": file.name, "mediaType": file.media_type}
