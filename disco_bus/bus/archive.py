"""Export and import: a whole bus as JSON Lines.

The lines are a header, then every agent, message, event and record, then an `end` line.
A file with no `end` was cut short.
"""

import asyncio
import io
import json
import tempfile
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from dataclasses import replace
from typing import IO, Any

import msgspec
from pydantic import TypeAdapter, ValidationError

from disco_bus.bus import pruning, views
from disco_bus.bus.channels import MAX_SUBSCRIPTIONS
from disco_bus.bus.core import Bus, Caller
from disco_bus.model import requests, wire
from disco_bus.model.agent import Agent
from disco_bus.model.body import encode_body, parse_json
from disco_bus.model.errors import Conflict, Invalid
from disco_bus.model.event import Event
from disco_bus.model.fields import Line
from disco_bus.model.message import Message
from disco_bus.model.names import NAME
from disco_bus.model.times import iso, parse_iso
from disco_bus.store import rows
from disco_bus.store.engine import BadData
from disco_bus.store.reader import LAST, Filter, Reader
from disco_bus.store.transaction import Transaction

FORMAT, VERSION = "disco-bus", 1
CHUNK = 500
SECRET_SPACES = "secret."  # Records in such spaces are exported only on request.
MAX_LINE_CHARACTERS = 2**27
_Part = tuple[str, int, bytes]  # What the lines are, how many, and their text.
_RENAMED = {"sender": "from", "recipient": "to"}
_TIMES = ("created_at", "delivered_at", "picked_up_at", "ended_at")
_SUBJECT: TypeAdapter[str] = TypeAdapter(Line)
_as_lines = msgspec.json.Encoder().encode_lines


async def export(bus: Bus, caller: Caller, request: requests.Export) -> AsyncGenerator[bytes, None]:
    """The bus as it stands at one moment, a few lines at a time."""
    caller.must_be_operator("export the record")
    async with bus.store.snapshot() as reader:
        counters, agents = await reader.counters(), list((await reader.directory()).ever())
        header = {"format": FORMAT, "version": VERSION, "last_id": counters.message_id, "last_seq": counters.seq}
        yield _as_lines([{"type": "header", **header}])
        for agent in agents:
            interests = await reader.interests(agent.name, "", MAX_SUBSCRIPTIONS)
            yield f"{json.dumps(_agent_line(agent, request.secrets) | {'subscriptions': interests})}\n".encode()
        counts = Counter({"agents": len(agents), "messages": 0, "events": 0, "records": 0})
        if request.prunable_before is None:
            parts = _everything(reader, request.secrets)
        else:
            parts = _prunable(reader, request.secrets, pruning.cutoff(bus, request.prunable_before))
        async for kind, count, lines in parts:
            counts[kind] += count
            if count:
                yield lines
        yield _as_lines([{"type": "end", **counts}])


async def _everything(reader: Reader, with_secrets: bool) -> AsyncIterator[_Part]:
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
    async for after in pruning.steps(reader, before):
        messages = (await pruning.prunable(reader.listing, after, before)).messages
        async for part in _with_bodies(reader, messages):
            yield part
        events = await reader.events_of_messages(messages)
        yield "events", len(events), _as_lines(list(map(_event_line, events)))
        yield _record_lines(await reader.records_about(messages), with_secrets)


def _record_lines(records: list[tuple[str, str, Any]], with_secrets: bool) -> _Part:
    kept = [record for record in records if with_secrets or not record[0].startswith(SECRET_SPACES)]
    lines = ({"type": "record", "space": space, "key": key, "value": value} for space, key, value in kept)
    return "records", len(kept), "".join(f"{json.dumps(line)}\n" for line in lines).encode()


async def _with_bodies(reader: Reader, messages: list[Message]) -> AsyncIterator[_Part]:
    while some := views.within_bytes(messages):
        bodies, messages = await reader.bodies(some), messages[len(some) :]
        yield "messages", len(some), _as_lines([_message_line(each, bodies.get(each.id, "null")) for each in some])


def _agent_line(agent: Agent, with_secrets: bool) -> dict[str, Any]:
    profile = rows.agent_to_json(agent)
    if not with_secrets:
        del profile["webhook_secret"]
    return {"type": "agent", **profile}


def _message_line(message: Message, body_json: str) -> dict[str, Any]:
    line: dict[str, Any] = {"type": "message", "tracking_id": message.tracking_id}
    for name, value in msgspec.structs.asdict(message).items():
        if value is not None:
            line[_RENAMED.get(name, name)] = iso(value) if name in _TIMES else value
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
    async with bus.store.long_job(), bus.store.engine.copied(bus.clock.now()) as copy:
        while chunk := await asyncio.to_thread(copy.read, 2**20):
            yield chunk


def spool() -> IO[bytes]:
    """Where an upload waits until it is whole."""
    return tempfile.TemporaryFile()


def _lines(file: IO[bytes]) -> Iterator[str]:
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding=encoding)
    try:
        yield from iter(lambda: text.readline(MAX_LINE_CHARACTERS), "")
    except UnicodeError:
        raise Invalid("Nothing was imported: the file is not UTF-8 text. If it is compressed, unpack it.") from None


async def restore(bus: Bus, caller: Caller, file: IO[bytes]) -> wire.Imported:
    """Load an export into an empty bus, all of it or none."""
    caller.must_be_operator("import a record")
    try:
        async with bus.store.writer.alone("an import") as tx:
            if await tx.has_history():
                raise Conflict("This bus already has a history. Import into a watcher with a new, empty database.")
            loader = _Loader(tx)
            for number, text in enumerate(_lines(file), 1):
                if text.strip():
                    await loader.take(number, text)
            imported = loader.finish()
        bus.imported_to = tx.seq
        return imported
    except BadData as error:
        raise Invalid(
            f"Nothing was imported: the file repeats an id or key, or holds a bad value ({error.__cause__})."
        ) from None


class _Loader:
    def __init__(self, tx: Transaction) -> None:
        self._tx = tx
        self._counts: Counter[str] = Counter()
        self._agents: list[Agent] = []
        self._warnings: list[str] = []
        self._unsaved_bytes = 0

    async def take(self, number: int, text: str) -> None:
        try:
            line = parse_json(text)
            if not isinstance(line, dict):
                raise ValueError("not a JSON object")
            self._take(line.pop("type", None), line)
        except KeyError as error:
            raise Invalid(f"Nothing was imported. Line {number} has no {error}.") from None
        except ValidationError as error:
            problem = error.errors()[0]
            raise Invalid(f"Nothing was imported. Line {number}: {problem['loc']} {problem['msg']}.") from None
        except (Invalid, ValueError, TypeError, AttributeError) as error:
            raise Invalid(f"Nothing was imported. Line {number}: {str(error).rstrip('.')}.") from None
        self._unsaved_bytes += len(text)
        if self._unsaved_bytes > 2**19:
            self._unsaved_bytes = 0
            await self._tx.save_and_let_go()

    def _take(self, kind: Any, line: dict[str, Any]) -> None:
        if (kind == "header") == bool(self._counts["header"]) or self._counts["end"]:
            raise ValueError("an export has one header line first and one end line last; is this a Disco-Bus export?")
        if kind != "agent" and self._agents:
            self._tx.save_agents(self._agents)
            self._agents = []
        takers = {
            "header": self._header,
            "agent": self._agent,
            "message": self._message,
            "event": self._event,
            "record": self._record,
        }
        if kind == "end":
            for name in ("agent", "message", "event", "record"):
                if line[f"{name}s"] != self._counts[name]:
                    raise ValueError(
                        f"the export had {line[f'{name}s']} {name}s, and the file has {self._counts[name]}"
                    )
        elif kind in takers:
            takers[kind](line)
        else:
            raise ValueError(f"unknown type of line {kind!r}")
        self._counts[kind] += 1

    def _header(self, line: dict[str, Any]) -> None:
        if line["format"] != FORMAT or line["version"] != VERSION:
            raise ValueError(f"this Disco-Bus reads exports of version {VERSION}; a newer one needs an upgrade")
        self._tx.message_id, self._tx.seq = msgspec.convert((line["last_id"], line["last_seq"]), tuple[int, int])

    def _agent(self, line: dict[str, Any]) -> None:
        agent = rows.agent_from_json(line)
        for interest in msgspec.convert(line["subscriptions"], list[str]):
            self._tx.subscribe(agent.name, interest)
        if not NAME.fullmatch(agent.name):
            raise ValueError(f"{agent.name!r} is not an agent's name")
        if here := self._tx.directory.find(agent.name):
            # This bus's configuration stays in force, and the tokens of both stay valid.
            tokens = tuple(dict.fromkeys((*agent.token_hashes, *here.token_hashes)))
            secret = line.get("webhook_secret", here.webhook_secret)
            kept = {"settings": here.settings, "card": here.card, "declared_by": here.declared_by, "removed_at": None}
            agent = replace(agent, token_hashes=tokens, webhook_secret=secret, **kept)  # type: ignore[arg-type]
        else:
            agent = replace(agent, declared_by=())  # Else a config that does not list it would remove it.
        if agent.settings.method == "http" and "webhook_secret" not in line:
            self._warnings.append(f"{agent.name} has a new webhook secret, as the export was made without --secrets.")
        self._agents.append(agent)

    def _message(self, line: dict[str, Any]) -> None:
        body = encode_body(line.pop("body"))
        line.pop("tracking_id", None)
        line |= {name: line.pop(wire_name) for name, wire_name in _RENAMED.items()}
        line |= {name: parse_iso(line[name]) for name in _TIMES if line.get(name)}
        message = msgspec.convert(line | {"size": body.size}, Message)
        _SUBJECT.validate_python(message.subject)
        if not 0 < message.id <= self._tx.message_id:
            raise ValueError(f"message {message.id} is beyond the header's last_id")
        for name in (message.sender, message.recipient):
            if (agent := self._tx.directory.on_file(name)) is None or agent.name != name:
                raise ValueError(f"the file has no agent {name!r}")
        self._tx.restore_message(message, body.json)

    def _event(self, line: dict[str, Any]) -> None:
        data = msgspec.convert(line["data"], dict[str, Any])
        fields = (line["seq"], parse_iso(line["at"]), line["event"], line["message_id"], line["actor"])
        event = msgspec.convert((*fields, encode_body(data).json if data else None), Event)
        if not 0 < event.seq <= self._tx.seq:
            raise ValueError(f"event {event.seq} is beyond the header's last_seq")
        self._tx.restore_event(event)

    def _record(self, line: dict[str, Any]) -> None:
        space, key = msgspec.convert((line["space"], line["key"]), tuple[str, str])
        self._tx.save_records(space, {key: json.loads(encode_body(line["value"]).json)})

    def finish(self) -> wire.Imported:
        if not self._counts["end"]:
            raise Invalid("Nothing was imported: the file has no end line, so it was cut short. Export it again.")
        self._tx.move_cursors_to_end()  # The feed has shown this history before.
        counts = self._counts
        return {
            "agents": counts["agent"],
            "messages": counts["message"],
            "events": counts["event"],
            "warnings": self._warnings,
        }
