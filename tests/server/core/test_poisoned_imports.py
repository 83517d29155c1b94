"""Whatever an import accepts, the bus can read back, show and act on."""

import copy
import json
import random
import re
from contextlib import suppress
from types import SimpleNamespace

import pytest

from disco_bus.model import feed
from disco_bus.model.errors import BusError, Invalid
from disco_bus.schema.config import DiscordConfig
from disco_bus.server import record_shapes
from disco_bus.server.core.history import bounds
from disco_bus.server.core.history.loader import Loader
from disco_bus.server.discord.mirror import alerts
from disco_bus.server.entities.event import EVENT_TYPES
from disco_bus.server.store.continuity import TIMERS
from tests.compat.answers import V1
from tests.server.core.test_archive import export, restore

GONE = object()
NUMBERS = [-1, 0, 1, 7, 49, 2**31, bounds.MAX_TIME, bounds.MAX_ID, 2**62, 2**64, 10**400, 1.5, 1e308, float("inf")]
TEXTS = ["", "\0", "\ud800", "a\nb", "x" * 3000, "b", "bus", "0001-01-01", "8999-12-31", "9999-12-31T23:59:59-10:00"]
WORDS = ["SENT", "DELIVERED", "PICKED_UP", "REPLIED", "FAILED", "CANCELLED", "paused", "guardian", "stale", "error"]
POISON = [*NUMBERS, *TEXTS, *WORDS, None, True, [], [None], ["x"], {}, {"x": {}}, GONE, GONE, GONE]
# Fields that a line may lack, and that a mutation may therefore add.
OPTIONAL = {
    "message": [*TIMERS, "held", "late", "outcome", "reply_to", "ended_at", "read_key"],
    "details": ["reply_id", "replay_of", "publication", "lease_ms", "expiry_once_read", "round", "depth", "holder"],
    "data": ["to", "reason", "retry_in", "attempt", "quiet", "outcome", "text", "skipped", "channel", "detail"],
    "agent": ["first_id", "suspended"],
}
# A change to these is judged against other lines, and would have the whole file refused.
IDENTITY = {"type", "id", "seq", "name", "key", "kind", "message_id", "closes", "first_id"}


@pytest.fixture
def lines(dead_url):
    text = re.sub(r"http://127\.0\.0\.1:\d+[/a-z]*", dead_url, (V1 / "export.jsonl").read_text(encoding="utf-8"))
    return list(map(json.loads, text.splitlines()))


def as_file(lines):
    return "\n".join(map(json.dumps, lines)).replace("Infinity", "1e999").encode()


def places_in(value, name):
    if isinstance(value, dict | list):
        keys = [*value, *OPTIONAL.get(name, [])] if isinstance(value, dict) else range(len(value))
        yield from ((value, key) for key in keys if key not in IDENTITY)
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places_in(item, key)


def mutant(line, chance):
    line = copy.deepcopy(line)
    if line["type"] == "event" and line["event"] == "sent" and "closes" in line["data"]:
        line["data"]["to"] = chance.choice(POISON[:-3])
    elif line["type"] == "event" and chance.random() < 0.2:
        line["event"] = chance.choice(EVENT_TYPES[1:])
    else:
        holder, key = chance.choice(list(places_in(line, line["type"])))
        holder[key] = chance.choice(POISON)
        if holder[key] is GONE:
            del holder[key]
    return line


async def poisoned(bus, lines, chance):
    """The file with each line changed in a way that is accepted. Any refusal must be a clear one."""
    kept = [lines[0]]
    with suppress(InterruptedError):
        async with bus.bus._store.writer.alone("a test") as tx:
            loader = Loader(tx, record_shapes.check)
            await loader.take(1, json.dumps(lines[0]))
            for line in lines[1:-1]:
                for candidate in [*(mutant(line, chance) for _ in range(8)), line]:
                    with suppress(Invalid):
                        await loader.take(2, as_file([candidate]).decode())
                        break
                kept.append(candidate)
            raise InterruptedError
    return [*kept, lines[-1]]


async def use_everything(bus, last_id):
    async def attempt(agent, operation, /, **arguments):
        try:
            return await bus.call(agent, operation, **arguments)
        except BusError as error:
            assert error.status < 500, (operation, arguments, error)

    for operation in ("status", "agents", "search", "verify"):
        await bus.call("operator", operation)
    for event in (await bus.call("operator", "events", expand=True, limit=500))["events"]:
        if entry := feed.entry_for(event):
            feed.plain(entry, payload=True).encode()
    for key, record in (await bus.bus._store.reader.records("discord.mirror", "incident.")).items():
        assert alerts.appearance(record, None, SimpleNamespace(config=DiscordConfig(), has_buttons=True)), key
    for number in range(1, last_id + 1):
        for operation in ("show", "thread", "task", "why"):
            await attempt("operator", operation, id=number)
    for agent in list(bus.bus.directory):
        await attempt("operator", "card", name=agent.name)
        await attempt("operator", "inbox", agent=agent.name, filter="all")
    listing = {"jsonrpc": "2.0", "id": 1, "method": "ListTasks", "params": {"includeArtifacts": True}}
    async with bus.request("a", "POST", "/a2a/b", json=listing) as response:
        assert "tasks" in (await response.json())["result"]
    async with bus.request("operator", "GET", "/metrics") as response:
        assert response.status == 200
    for name in "abc":
        for message in (await bus.call(name, "ping_read", limit=100, lease=5))["messages"][::2]:
            await attempt(name, "ping", reply_to=message["id"])
        await attempt(name, "subscriptions")
    for number in range(1, last_id + 1):
        steer, more = [("retry", {}), ("cancel", {}), ("reassign", {"to": "c"})][number % 3]
        await attempt("operator", steer, id=number, **more)
    await bus.advance(400 * 86400)
    await bus.watcher.poll()
    await bus.call("operator", "prune", before="1d", apply=True)
    assert json.loads((await export(bus)).splitlines()[-1])["type"] == "end"


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_an_import_accepts_can_be_read_and_acted_on(serve, lines, engine, seed):
    bus = await serve({"agents": {"a": {}, "b": {"expose": True}, "c": {}}})
    changed = await poisoned(bus, lines, random.Random(f"{engine} {seed}"))
    assert sum(old != new for old, new in zip(lines, changed, strict=True)) > len(lines) / 2
    status, answer = await restore(bus, as_file(changed))
    assert status == 200, answer
    await use_everything(bus, lines[0]["last_id"])


async def test_poison_is_refused_with_its_cause(serve, lines):
    bus = await serve()
    for which, change, cause in [
        ({"type": "header"}, {"last_seq": 2**63 - 1}, "Line 1"),
        ({"type": "agent"}, {"webhook_secret": "whsec_!"}, "base64"),
        ({"type": "agent"}, {"profile": {"skills": 1}}, "skills"),
        ({"type": "agent"}, {"first_id": 2**64}, "first_id"),
        ({"type": "message"}, {"expires_at": 2**62}, "expires_at"),
        ({"type": "message"}, {"created_at": "9999-12-31T23:59:59-10:00"}, "created_at"),
        ({"type": "message"}, {"key": "\0"}, "NUL"),
        ({"type": "message"}, {"kind": "reply"}, "does not fit"),
        ({"state": "REPLIED"}, {"lease_until": 1}, "REPLIED has no lease_until"),
        ({"type": "event"}, {"data": {"to": "\ud800"}}, "Unicode"),
        ({"event": "stale"}, {"data": {}}, "has no 'seconds'"),
        ({"event": "paused"}, {"event": "restored"}, "has no 'lost_from'"),
        ({"space": "presence"}, {"value": [1]}, "length"),
        ({"space": "nats"}, {"value": "a b"}, "regex"),
    ]:
        target = next(line for line in lines if which.items() <= line.items())
        status, answer = await restore(bus, as_file(line | change if line is target else line for line in lines))
        assert (status, cause in answer["error"]["message"]) == (400, True), answer
