"""What a bus says of everything that it stores."""

import json
from pathlib import Path

V1 = Path(__file__).parent / "v1"
KEYED = {"to": "b", "subject": "Crème brûlée", "body": {"nul": "\0", "big": 10**30, "it's": "世界"}, "key": "old-key"}
SEARCHES = ("creme", '"second draft"', "世界")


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
        del agent["online"]  # It depends on who is connected now.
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
        "secrets": [await ask("webhook_secret", name="hooked")],
    }
