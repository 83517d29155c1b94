"""What the maker and the tests share: the frozen files, and what a bus says of everything that it stores."""

import asyncio
import hashlib
import json
import os
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

from disco_bus import AsyncClient
from disco_bus.server.store import migrations
from disco_bus.worker.kinds import build
from disco_bus.worker.loop import listen

HERE = Path(__file__).parent
V1, FROZEN = HERE / "v1", HERE / "frozen.sha256"
ELSEWHERE = "/example"  # Stands for the maker's own folder.
DAY = 86400
FILES = {name: f"The text of {name}.\n".encode() for name in ("pinned.txt", "résumé.txt", "unused.txt", "spooled.txt")}
FILES |= {"bytes.bin": bytes(range(256)), "same bytes.bin": bytes(range(256)), "empty": b""}
KEYED = {"to": "b", "subject": "Crème brûlée", "body": {"nul": "\0", "big": 10**30, "it's": "世界"}, "key": "old-key"}
SEARCHES = ("creme", '"second draft"', "世界")


def checksums():
    present = {file.name: file for file in files(migrations).iterdir() if file.name.endswith(".sql")}
    present |= {f"{file.parent.name}/{file.name}": file for file in HERE.glob("v[0-9]*/[!.]*")}
    return {name: hashlib.sha256(present[name].read_text("utf-8").encode()).hexdigest() for name in sorted(present)}


@asynccontextmanager
async def pursuing(url, token, repo, command):
    """A listener whose goals are reached when the file `done` exists."""
    values = {"repos": {"main": repo}, "check": "test -e done", "command": command, "stop_grace_seconds": 0}
    worker, stop = build("script", "mender", values, os.environ), asyncio.Event()
    async with AsyncClient(url=url, token=token) as client:
        task = asyncio.create_task(listen(client, worker.make_handler(), worker.terms, stop))
        try:
            yield
        finally:
            stop.set()
            await task


async def export(bus):
    async with bus.request("operator", "GET", "/v1/export", params={"secrets": "true"}) as response:
        response.raise_for_status()
        return await response.read()


async def answers(bus):
    def ask(operation, **arguments):
        return bus.call("operator", operation, **arguments)

    messages = [await ask("show", id=found["id"]) for found in (await ask("search", limit=500))["messages"]]
    agents = (await ask("agents"))["agents"]
    for agent in agents:
        del agent["online"]  # These two depend on who is connected now.
        agent.pop("in_discord", None)
        if agent["name"] in ("operator", "script", "coder"):  # They are calling as this runs.
            del agent["last_seen"]
    records = [line for line in map(json.loads, (await export(bus)).splitlines()) if line["type"] == "record"]
    return {
        "messages": [{name: value for name, value in each.items() if name != "events"} for each in messages],
        "events": (await ask("events", after=0, limit=500))["events"],
        "agents": agents,
        "subscriptions": [
            each for agent in agents for each in (await ask("subscriptions", agent=agent["name"]))["subscriptions"]
        ],
        "found": [[each["id"] for each in (await ask("search", q=words))["messages"]] for words in SEARCHES],
        "records": [each for each in records if each["space"] not in ("presence", "announced")],
        "schedules": [{**each, "meaning": None} for each in (await ask("schedules"))["schedules"]],  # Words may change.
        "faults": (await ask("status"))["faults"],
        "secrets": [await ask("webhook_secret", name="hooked")],
    }
