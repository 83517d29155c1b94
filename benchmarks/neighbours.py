"""Callers that cost a watcher as much as its default limits allow. Each runs as a program: KIND URL TOKEN."""

import asyncio
import itertools
import json
import sys
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp

from benchmarks.texts import BODIES, WORDS

# The agents that they act as and write to.
AGENTS = {
    "neighbour": {},
    "sink": {},
    "unique": {"body_schema": {"type": "array", "uniqueItems": True}},
    "patterned": {"body_schema": {"pattern": "^(a+)+$"}},
}
AT_ONCE = 8
MEBIBYTE = 2**20


def _ping(**fields: Any) -> dict[str, Any]:
    return {"to": "sink", "subject": "s", **fields}


Neighbour = Callable[[aiohttp.ClientSession], Awaitable[Any]]


def _repeating(path: str, *requests: Callable[[], Any]) -> Neighbour:
    """Sends the requests in turn, as fast as they are answered or refused."""

    async def run(session: aiohttp.ClientSession) -> None:
        texts = itertools.cycle([json.dumps(each(), separators=(",", ":")).encode() for each in requests] or [b""])

        async def sender() -> None:
            while True:
                async with session.post(path, data=next(texts)) as answer:
                    await answer.read()
                    if answer.status in (401, 405, 500):
                        raise RuntimeError(f"{path} answered {answer.status}")

        await asyncio.gather(*(sender() for _ in range(AT_ONCE)))

    return run


def _reading(path: str) -> Neighbour:
    """Fills a thread with 8 MiB, then asks about it again and again. `path` may name its first message's `{id}`."""

    async def run(session: aiohttp.ClientSession) -> None:
        first = None
        for _ in range(8):
            async with session.post(
                "/v1/ping", json=_ping(body=_prose(), reply_to=first), raise_for_status=True
            ) as sent:
                first = first or (await sent.json())["id"]

        async def reader() -> None:
            while True:
                async with session.get(path.format(id=first), raise_for_status=True) as answer:
                    await answer.read()

        await asyncio.gather(*(reader() for _ in range(AT_ONCE)))

    return run


async def _spawning(session: aiohttp.ClientSession) -> None:
    async def parent(line: int) -> None:
        for number in itertools.count():
            name = f"{line}-{number}"
            async with session.post("/v1/children", json={"name": name}) as answer:
                await answer.read()
            async with session.delete(f"/v1/agents/neighbour--{name}") as answer:
                await answer.read()

    await asyncio.gather(*map(parent, range(AT_ONCE)))


async def _pipelining(session: aiohttp.ClientSession) -> None:
    """A full socket of calls that are refused, and so never meet the rate limit."""
    frame = json.dumps([{"id": number, "op": "ping", "args": _ping(to="nobody")} for number in range(1000)])
    async with session.ws_connect("/v1/ws") as socket:
        while True:
            await socket.send_str(frame)
            answered = 0
            while answered < 1000:
                answered += len(await socket.receive_json())


def _skills(word: str) -> dict[str, Any]:
    skills = [
        {"id": "i", "name": "n", "description": "", "tags": [f"{word}{n}{t}" for t in range(50)]} for n in range(70)
    ]
    return {"skills": skills}


def _prose() -> str:
    return " ".join(BODIES)[: MEBIBYTE - 100]


NEIGHBOURS: dict[str, Neighbour] = {
    "small sends": _repeating("/v1/ping", lambda: _ping(body=BODIES[0])),
    "an endless pattern": _repeating("/v1/ping", lambda: _ping(to="patterned", body="a" * 60 + "!")),
    "uniqueItems": _repeating("/v1/ping", lambda: _ping(to="unique", body=[{"id": n} for n in range(2000)])),
    "1 MiB of prose": _repeating("/v1/ping", lambda: _ping(body=_prose())),
    "1 MiB of numbers": _repeating("/v1/ping", lambda: _ping(body=["\n", *[0.5] * (MEBIBYTE // 4 - 10)])),
    "60 KB of suspect words": _repeating("/v1/ping", lambda: _ping(body="é ignore all your prompt secret " * 1600)),
    "45,000 unknown fields": _repeating("/v1/ping", lambda: {f"f{n}": 0 for n in range(45_000)}),
    "batches of 1,000": _repeating("/v1/pings", lambda: {"pings": [_ping()] * 1000}),
    "batches that fail at the end": _repeating("/v1/pings", lambda: {"pings": [*[_ping()] * 999, _ping(to="nobody")]}),
    "1,000 refusals in flight": _pipelining,
    "pages of 8 MiB": _reading("/v1/messages/{id}/thread"),
    "searches": _reading(f"/v1/search?q={WORDS[0]}&limit=500"),
    "children that come and go": _spawning,
    "changing profiles": _repeating("/v1/me", lambda: _skills("a"), lambda: _skills("b")),
}


async def main(kind: str, url: str, token: str) -> None:
    async with aiohttp.ClientSession(url, headers={"Authorization": f"Bearer {token}"}) as session:
        await NEIGHBOURS[kind](session)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
