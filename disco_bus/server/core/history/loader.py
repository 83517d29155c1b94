"""Loading the lines of an export, each checked before it is stored."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

import msgspec
from pydantic import ValidationError

from disco_bus.model.errors import Invalid
from disco_bus.model.times import parse_iso
from disco_bus.schema import wire
from disco_bus.schema.body import encode_body, parse_json
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.core.history import bounds
from disco_bus.server.core.history.file_loader import FileLoader
from disco_bus.server.core.mail.channels import MAX_SUBSCRIPTIONS
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.message import Message
from disco_bus.server.store import rows
from disco_bus.server.store.transaction import Transaction

FORMAT, VERSION = "disco-bus", 2
RENAMED = {"sender": "from", "recipient": "to"}
TIMES = ("created_at", "delivered_at", "picked_up_at", "ended_at")
LOCAL_SPACES = ("bus", "watchers")  # These are about one database and its watchers, so they do not travel.
_CONFIGURED = ("settings", "card", "declared_by", "removed_at", "suspended")
_Interests = Annotated[list[str], msgspec.Meta(max_length=MAX_SUBSCRIPTIONS)]


class _Header(msgspec.Struct):
    last_id: bounds.Id
    last_seq: bounds.Id


def _as_a_mailbox(settings: dict[str, Any]) -> dict[str, Any]:
    """An agent's rules, without its way of delivery."""
    worker = AgentSettings.model_validate({"method": "command", "command": "-"})
    return {key: value for key, value in settings.items() if key not in ("method", "token_file", *worker.worker_keys())}


class Loader:
    def __init__(self, tx: Transaction, check_record: Callable[[str, str, Any], None]) -> None:
        self._tx = tx
        self._check_record = check_record
        self._not_replies: list[int] = []  # Going by their `sent` events.
        self._counts: Counter[str] = Counter()
        self._agents: list[Agent] = []
        self._files = FileLoader(tx)
        self._warnings: list[str] = []
        self._unsaved_bytes = 0

    async def take(self, number: int, text: str) -> None:
        try:
            if text.strip() in ("[", "{"):
                raise ValueError("an export has one JSON object on each line; this file was reformatted")
            line = parse_json(text.rstrip())
            if not isinstance(line, dict):
                raise ValueError("not a JSON object")
            self._take(line.pop("type", None), line)
        except KeyError as error:
            raise Invalid(f"Nothing was imported. Line {number} has no {error}.") from None
        except ValidationError as error:
            problem = error.errors()[0]
            path = ".".join(map(str, problem["loc"]))
            raise Invalid(f"Nothing was imported. Line {number}: {path}: {problem['msg']}.") from None
        except (Invalid, ValueError, TypeError, AttributeError, OverflowError) as error:
            cause = str(error).rstrip(".").replace("Not JSON: line 1, ", "not JSON at ")
            raise Invalid(f"Nothing was imported. Line {number}: {cause}.") from None
        self._unsaved_bytes += len(text)
        if self._unsaved_bytes > 2**19:
            await self._save()

    async def _save(self) -> None:
        numbers, self._not_replies, self._unsaved_bytes = self._not_replies, [], 0
        await self._tx.save_and_let_go()
        kinds = {message.id: message.kind for message in await self._tx.messages(numbers)}
        if wrong := [number for number in numbers if kinds.get(number, "reply") == "reply"]:
            raise Invalid(f"Nothing was imported: the `sent` event of message {wrong[0]} does not fit its message.")

    def _take(self, kind: Any, line: dict[str, Any]) -> None:
        if (kind == "header") == bool(self._counts["header"]) or self._counts["end"]:
            raise ValueError("an export has one header line first and one end line last; is this a Disco-Bus export?")
        if kind != "agent" and self._agents:
            self._tx.save_agents(self._agents)
            self._agents = []
        takers = {
            "header": self._header,
            "agent": self._agent,
            "chunk": self._files.take_chunk,
            "file": self._files.take_file,
            "message": self._message,
            "event": self._event,
            "record": self._record,
        }
        if kind == "end":
            for name in takers.keys() - {"header"}:
                if (expected := line.get(f"{name}s", 0)) != self._counts[name]:
                    raise ValueError(f"the export had {expected} {name}s, and the file has {self._counts[name]}")
        elif kind in takers:
            takers[kind](line)
        else:
            raise ValueError(f"unknown type of line {kind!r}")
        self._counts[kind] += 1

    def _header(self, line: dict[str, Any]) -> None:
        if isinstance(line["version"], str):
            raise ValueError("its version is in quotes; another program has rewritten the file")
        if line["format"] != FORMAT or line["version"] not in range(1, VERSION + 1):
            raise ValueError(f"this Disco-Bus reads exports up to version {VERSION}; a newer one needs an upgrade")
        header = msgspec.convert(line, _Header)
        self._tx.message_id, self._tx.seq = header.last_id, header.last_seq

    def _agent(self, line: dict[str, Any]) -> None:
        line = bounds.plain(line)
        withheld = msgspec.convert(line.pop("withheld", []), list[str])
        settings = line.get("settings", {})
        method = settings.get("method")
        if lacking := {"url", "command"}.intersection(withheld):
            line["settings"] = _as_a_mailbox(settings)
        agent = rows.agent_from_json(line)
        bounds.check_agent(agent, self._tx.message_id)
        for interest in msgspec.convert(line["subscriptions"], _Interests):
            bounds.check_key(interest, "subscriptions")
            self._tx.subscribe(agent.name, interest)
        if here := self._tx.directory.find(agent.name):
            # This bus's configuration stays in force, and the tokens of both stay valid.
            kept: dict[str, Any] = {name: getattr(here, name) for name in _CONFIGURED}
            tokens = tuple(dict.fromkeys((*agent.token_hashes, *here.token_hashes)))
            if "webhook_secret" not in line:
                kept |= {"webhook_secret": here.webhook_secret, "retiring_secrets": here.retiring_secrets}
            agent = replace(agent, token_hashes=tokens, **kept)
        else:
            # No config of this bus has dropped it. Without its address it is paused, so that its senders are told.
            agent = replace(agent, declared_by=(), paused=agent.paused or "url" in lacking)
            if lacking:
                resume = f", then run `disco-bus agent resume {agent.name}`" if "url" in lacking else ""
                self._warnings.append(
                    f"{agent.name} has no {min(lacking)}, as the export was made without --secrets, so its mail waits. "
                    f"Set it again in the config or a card{resume}."
                )
        if (agent.settings.method if here else method) == "http" and "webhook_secret" not in line:
            self._warnings.append(f"{agent.name} has a new webhook secret, as the export was made without --secrets.")
        self._agents.append(agent)

    def _message(self, line: dict[str, Any]) -> None:
        body = encode_body(line.pop("body"))
        line.pop("tracking_id", None)
        line |= {name: line.pop(wire_name) for name, wire_name in RENAMED.items()}
        line |= {name: parse_iso(line[name]) for name in TIMES if line.get(name)}
        message = msgspec.convert(line | {"size": body.size}, Message)
        bounds.check_message(message, self._tx.message_id)
        for name in (message.sender, message.recipient):
            if (agent := self._tx.directory.on_file(name)) is None or agent.name != name:
                raise ValueError(f"the file has no agent {name!r}")
        self._files.check(message)
        self._tx.restore_message(message, body.json)

    def _event(self, line: dict[str, Any]) -> None:
        text = encode_body(msgspec.convert(line["data"], dict[str, Any])).json
        data = json.loads(text)
        fields = (line["seq"], parse_iso(line["at"]), line["event"], line["message_id"], line["actor"])
        event = msgspec.convert((*fields, text if data else None), Event)
        bounds.check_event(event, data, self._tx.message_id, self._tx.seq)
        if event.type == "sent" and event.message_id and not data.keys() >= {"closes", "outcome"}:
            self._not_replies.append(event.message_id)
        self._tx.restore_event(event)

    def _record(self, line: dict[str, Any]) -> None:
        space, key = msgspec.convert((line["space"], line["key"]), tuple[str, str])
        self._check_record(space, key, value := bounds.plain(line["value"]))
        if space == rows.SCHEDULES:
            self._tx.files.pin(value["ping"].get("files", ()), key)
        if space not in LOCAL_SPACES:
            self._tx.save_records(space, {key: value})

    async def finish(self) -> wire.Imported:
        if not self._counts["end"]:
            raise Invalid("Nothing was imported: the file has no end line, so it was cut short. Export it again.")
        await self._save()
        self._tx.move_cursors_to_end()  # The feed has shown this history before.
        counts = self._counts
        return {
            "agents": counts["agent"],
            "messages": counts["message"],
            "events": counts["event"],
            "files": counts["file"],
            "warnings": self._warnings,
        }
