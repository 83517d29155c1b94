"""Export and import: a whole bus as JSON Lines.

The lines are a header, then every agent, file, message, event and record, then an `end` line.
A file with no `end` was cut short.
"""

import asyncio
import io
import json
import tempfile
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import IO, Any
from urllib.parse import urlsplit

import msgspec

from disco_bus.model.errors import Conflict, Invalid, Unavailable
from disco_bus.model.times import iso
from disco_bus.schema import requests, wire
from disco_bus.server.core import views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history import prune
from disco_bus.server.core.history.loader import FORMAT, LOCAL_SPACES, RENAMED, TIMES, VERSION, Loader
from disco_bus.server.core.mail.channels import MAX_SUBSCRIPTIONS
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.file import Upload
from disco_bus.server.entities.message import Message
from disco_bus.server.store import rows
from disco_bus.server.store.engine import BadData
from disco_bus.server.store.reader import LAST, Filter, Reader

CHUNK = 500
SECRET_SPACES = "secret."  # Records in such spaces are exported only on request.
MAX_LINE_CHARACTERS = 2**27
_Part = tuple[str, int, bytes]  # What the lines are, how many, and their text.
_as_lines = msgspec.json.Encoder().encode_lines


async def export(bus: Bus, caller: Caller, request: requests.Export) -> AsyncGenerator[bytes, None]:
    """The bus as it stands at one moment, a few lines at a time."""
    caller.must_be_operator("export the record")
    async with bus._store.snapshot() as reader:
        counters, agents = await reader.counters(), list((await reader.directory()).ever())
        header = {"format": FORMAT, "version": VERSION, "last_id": counters.message_id, "last_seq": counters.seq}
        yield _as_lines([{"type": "header", **header}])
        for agent in agents:
            interests = await reader.interests(agent.name, "", MAX_SUBSCRIPTIONS)
            yield f"{json.dumps(_agent_line(agent, request.secrets) | {'subscriptions': interests})}\n".encode()
        counts = Counter({"agents": len(agents), "files": 0, "chunks": 0, "messages": 0, "events": 0, "records": 0})
        if request.prunable_before is None:
            parts = _everything(reader, request.secrets)
        else:
            parts = _prunable(reader, request.secrets, prune.cutoff(bus, request.prunable_before))
        async for kind, count, lines in parts:
            counts[kind] += count
            if count:
                yield lines
        yield _as_lines([{"type": "end", **counts}])


async def _everything(reader: Reader, with_secrets: bool) -> AsyncIterator[_Part]:
    last, written = "", set[str]()
    while uploads := await reader.files.page(last, CHUNK):
        async for part in _with_chunks(reader, uploads, written):
            yield part
        last = uploads[-1].id
    after = 0
    while messages := await reader.listing("every_message", after=after, limit=CHUNK):
        async for part in _with_bodies(reader, messages):
            yield part
        after = messages[-1].id
    after = 0
    while events := await reader.events(Filter(), None, after=after, upto=LAST, limit=CHUNK):
        yield "events", len(events), _as_lines(list(map(_event_line, events)))
        after = events[-1].seq
    place = "", ""
    while records := await reader.every_record(place, CHUNK):
        yield _record_lines(records, with_secrets)
        place = records[-1][:2]


async def _prunable(reader: Reader, with_secrets: bool, before: int) -> AsyncIterator[_Part]:
    written: set[str] = set()
    async for after in prune.steps(reader, before):
        messages = (await prune.prunable(reader.listing, after, before)).messages
        uploads = await reader.files.many({id for message in messages for id in message.file_ids} - written)
        written |= uploads.keys()
        async for part in _with_chunks(reader, uploads.values(), written):
            yield part
        async for part in _with_bodies(reader, messages):
            yield part
        events = await reader.events_of_messages(messages)
        yield "events", len(events), _as_lines(list(map(_event_line, events)))
        yield _record_lines(await reader.records_about(messages), with_secrets)


def _record_lines(records: list[tuple[str, str, Any]], with_secrets: bool) -> _Part:
    travelling = (record for record in records if record[0] not in LOCAL_SPACES)
    kept = [record for record in travelling if with_secrets or not record[0].startswith(SECRET_SPACES)]
    lines = ({"type": "record", "space": space, "key": key, "value": value} for space, key, value in kept)
    return "records", len(kept), "".join(f"{json.dumps(line)}\n" for line in lines).encode()


async def _with_chunks(reader: Reader, uploads: Iterable[Upload], written: set[str]) -> AsyncIterator[_Part]:
    """Each file, after its bytes unless their hash is among those `written`."""
    for upload in uploads:
        if upload.sha256 not in written:
            written.add(upload.sha256)
            async for chunk in reader.files.chunks(upload.sha256):
                yield "chunks", 1, _as_lines([{"type": "chunk", "base64": chunk}])
        yield "files", 1, _as_lines([{"type": "file", **upload._asdict()}])


async def _with_bodies(reader: Reader, messages: list[Message]) -> AsyncIterator[_Part]:
    while some := views.within_bytes(messages):
        bodies, messages = await reader.bodies(some), messages[len(some) :]
        yield "messages", len(some), _as_lines([_message_line(each, bodies.get(each.id, "null")) for each in some])


def _agent_line(agent: Agent, with_secrets: bool) -> dict[str, Any]:
    profile = rows.agent_to_json(agent)
    if not with_secrets:
        del profile["webhook_secret"], profile["retiring_secrets"]
        settings = profile["settings"]
        if withheld := [key for key in ("url", "command", "mcp_config") if _may_hold_a_secret(key, settings.get(key))]:
            profile["settings"] = {key: value for key, value in settings.items() if key not in withheld}
            profile["withheld"] = withheld
    return {"type": "agent", **profile}


def _may_hold_a_secret(key: str, value: Any) -> bool:
    """No rule can tell a secret path or argument from a plain one, so only a bare scheme, host and port are shown."""
    if key != "url" or value is None:
        return value is not None
    url = urlsplit(value)
    return bool("@" in url.netloc or url.path.strip("/") or url.query or url.fragment)


def _message_line(message: Message, body_json: str) -> dict[str, Any]:
    line: dict[str, Any] = {"type": "message", "tracking_id": message.tracking_id}
    for name, value in msgspec.structs.asdict(message).items():
        if value is not None:
            line[RENAMED.get(name, name)] = iso(value) if name in TIMES else value
    line["body"] = msgspec.Raw(body_json)
    return line


def _event_line(event: Event) -> dict[str, Any]:
    return {
        "type": "event",
        "seq": event.seq,
        "at": iso(event.at),
        "event": event.type,
        "message_id": event.message_id,
        "actor": event.actor,
        "data": msgspec.Raw(event.data or "{}"),
    }


async def backup(bus: Bus, caller: Caller) -> AsyncGenerator[bytes, None]:
    """The database's own file, as it stands at one moment."""
    caller.must_be_operator("take a backup")
    async with bus._store.long_job(), bus._store.engine.copied(bus.clock.now()) as copy:
        while chunk := await asyncio.to_thread(copy.read, 2**20):
            yield chunk


def spool() -> IO[bytes]:
    """Where an upload waits until it is whole."""
    return tempfile.TemporaryFile()


def _lines(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    text = io.TextIOWrapper(file, encoding="utf-8-sig")
    try:
        yield from iter(lambda: text.readline(MAX_LINE_CHARACTERS), "")
    except UnicodeError:
        raise Invalid("Nothing was imported: the file is not UTF-8 text; unpack it, or save it as UTF-8.") from None


async def restore(bus: Bus, caller: Caller, file: IO[bytes]) -> wire.Imported:
    """Load an export into an empty bus, all of it or none."""
    caller.must_be_operator("import a record")
    # Slow, so not inside the transaction.
    records = await asyncio.to_thread(import_module, "disco_bus.server.record_shapes")
    try:
        async with bus._store.writer.alone("an import") as tx:
            caller.agent(tx.directory)
            if await tx.has_mail():
                raise Conflict("This bus already has mail or files. Import into a watcher with a new, empty database.")
            tx.begin_afresh()
            loader = Loader(tx, records.check)
            for number, text in enumerate(_lines(file), 1):
                if text.strip():
                    await loader.take(number, text)
            imported = await loader.finish()
        bus.imported_to = tx.seq
        bus.presence.reload()
        with suppress(Unavailable):  # The import stands, and the first search will do it.
            await bus._store.search_index.catch_up()
        return imported
    except BadData as error:
        raise Invalid(
            f"Nothing was imported: the file repeats an id or key, or holds a bad value ({error.__cause__})."
        ) from None
