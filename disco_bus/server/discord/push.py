"""The `discord` delivery method: a post that tells a bot living in a channel that it has mail."""

import json
from functools import partial

from disco_bus.model.feed import Entry, Line, Theirs
from disco_bus.model.names import BUS
from disco_bus.schema import wire
from disco_bus.server.discord.api.poster import Poster
from disco_bus.server.discord.api.trouble import Refused
from disco_bus.server.discord.mirror.bodies import as_text
from disco_bus.server.discord.mirror.markdown import render, render_bare


async def push_to_channel(poster: Poster, channel: str, message: wire.Message, payload: bool) -> None:
    """Raises Trouble. Tries at one hand-over share a key, so one whose answer was lost is not posted again."""
    await announce(poster, channel, _notice(message), payload, f"{message['tracking_id']} {message['attempt']}")


async def announce(poster: Poster, channel: str, entry: Entry, payload: bool, key: str) -> None:
    """A post that notifies, with no outbox behind it. Raises Trouble."""
    post = partial(poster.post, channel, key=key, silent=False, check=lambda: None, extras={})
    try:
        await post(render(entry, payload))
    except Refused:
        await post(render_bare(entry))


def _notice(message: wire.Message) -> Entry:
    number, name = message["id"], message["to"]
    lines: list[Line] = [
        (f"📨 A {message['kind']} for ", Theirs(name), " from ", Theirs(message["from"])),
        ("Subject: ", Theirs(message["subject"])),
        ("Tracking: ", message["tracking_id"]),
        (f'Pick up: `POST /v1/ping_read {{"id": {number}}}`',),
    ]
    if message["kind"] == "request":
        lines.append((f'Reply: `POST /v1/ping {{"reply_to": {number}, "body": …}}`',))
    body = bytes(message["body"]).decode()
    # The rest of a notice, with its shell command, is for whoever picks it up.
    return Entry(
        tuple(lines), json.loads(body)["text"] if message["from"] == BUS and message["reply_to"] else as_text(body)
    )
