"""The files on mail to the operator: which go with its post, what the post says of the rest, and their bytes."""

import logging
import re
from collections.abc import Sequence

from disco_bus.model.errors import BusError
from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.masking import masked
from disco_bus.model.names import OPERATOR
from disco_bus.schema import requests
from disco_bus.server.core import files
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.discord.api.poster import Upload
from disco_bus.server.discord.mirror.bodies import masked_file
from disco_bus.server.discord.mirror.markdown import render_within
from disco_bus.server.discord.mirror.memory import About
from disco_bus.server.entities.file import File

log = logging.getLogger(__name__)

# Discord takes 25 MiB in a request. The rest is headroom.
FILE_BYTES, POST_BYTES, MOST_FILES = 20 * 2**20, 24 * 2**20, 10
# What all the lines about files may take of a post.
ROOM = 400
LEFT_OFF = "⚠️ Its files could not be attached. They are on the web page."
_NAMED, _NAME_CHARACTERS = 3, 100


def fitting(carried: Sequence[File], other_bytes: int) -> list[File]:
    """Those that one post can take, in order, beside an attached body of `other_bytes`."""
    taken: list[File] = []
    for file in carried:
        total = other_bytes + file.size + sum(each.size for each in taken)
        if file.size <= FILE_BYTES and total <= POST_BYTES and len(taken) + bool(other_bytes) < MOST_FILES:
            taken.append(file)
    return taken


def summary(carried: Sequence[File], attached: Sequence[File], payload: bool) -> str:
    """Discord names the files that it shows, so this names only the rest."""
    if not carried:
        return ""
    count = f"📎 {len(carried)} file{'s' * (len(carried) > 1)}"
    if not payload:
        return f"{count}, left out since discord.payload is off"
    lines: list[Line] = [(count,)]
    if rest := [file for file in carried if file not in attached]:
        lines.append(("Past Discord's limits, so only on the web page: ", *named(rest)))
    return render_within(Entry(tuple(lines)), ROOM - len(LEFT_OFF) - 2)


def named(carried: Sequence[File]) -> Line:
    pieces = [piece for file in carried[:_NAMED] for piece in (", ", Theirs(file.name), f" ({_amount(file.size)})")]
    return *pieces[1:], f" and {len(carried) - _NAMED} more" * (len(carried) > _NAMED)


def _amount(size: int) -> str:
    return f"{size:,} bytes" if size < 1024 else f"{size / 1024:.0f} KiB" if size < 2**20 else f"{size / 2**20:.1f} MiB"


def as_posted(texts: Sequence[str], about: About) -> list[str]:
    """A post that went without its files says so, through every edit."""
    return [f"{text}\n{LEFT_OFF}" if about.get("files_left_off") else text for text in texts]


async def load(bus: Bus, ids: Sequence[str]) -> list[Upload]:
    """Each with its secrets masked; or none, if one cannot be had."""
    caller, uploads = Caller(OPERATOR, OPERATOR), []
    try:
        for id in ids:
            file = await files.about(bus, caller, requests.AboutFile(id=id))
            content = b"".join([piece async for piece in files.content(bus, caller, file, 0, file["size"])])
            name = re.sub(r"[^\w.-]", "_", masked(file["name"]))[-_NAME_CHARACTERS:]
            uploads.append(Upload(name, await bus.aside.run(OPERATOR, masked_file, content)))
    except BusError as error:
        log.warning("A post goes without its files: %s", error.message)
        return []
    return uploads
