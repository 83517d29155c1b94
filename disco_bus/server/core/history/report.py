"""A period's requests and what they cost. It is read a page at a time, by the index of times, so every sum is exact."""

import asyncio
import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import replace
from heapq import nlargest
from itertools import accumulate
from typing import cast

from disco_bus.model.errors import Invalid
from disco_bus.model.times import iso, parse_moment
from disco_bus.schema import requests, wire
from disco_bus.server.core import access, views
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.history.outcomes import ENDINGS, ending_of
from disco_bus.server.core.mail import diagnosis, listings
from disco_bus.server.entities.message import Message
from disco_bus.server.entities.spend import Usage
from disco_bus.server.store.reader import Filter

PAGE = 500
EVENTS_AT_ONCE = 100_000
LISTED = 5
_NO_USAGE = Usage()


class _Bill:
    __slots__ = ("messages", "unknown_runs", "used")

    def __init__(self) -> None:
        self.messages, self.unknown_runs, self.used = 0, 0, _NO_USAGE

    def add(self, message: Message) -> None:
        self.messages += 1
        self.unknown_runs += message.unknown_runs
        if message.details.usage:
            self.used = self.used.plus(message.details.usage)

    @property
    def weight(self) -> tuple[int, int, int]:
        return self.used.nano_usd or 0, self.used.input_tokens + self.used.output_tokens, self.unknown_runs

    def view(self) -> wire.Usage:
        return views.usage(self.used, self.unknown_runs)


class _Account:
    def __init__(self) -> None:
        self.bill, self.missed_runs = _Bill(), 0
        self._endings: Counter[str] = Counter()
        self._waits: Counter[int] = Counter()  # Rounded, so that there are few however many requests there are.

    def add(self, request: Message) -> None:
        self.bill.add(request)
        self._endings[ending_of(request)] += 1
        # A monitored run is reported when it is over, so its times say nothing.
        if request.outcome and request.ended_at and not request.details.monitored:
            wait = max(0, request.ended_at - (request.details.released_at or request.created_at))
            self._waits[round(wait, 3 - len(str(wait)))] += 1

    @property
    def weight(self) -> tuple[bool, tuple[int, int, int], int]:
        troubled = self._endings["error"] + self._endings["failed"] + self.missed_runs > 0
        return troubled, self.bill.weight, self.bill.messages

    def _median_seconds(self) -> float | None:
        if not (waits := sorted(self._waits)):
            return None
        upto = list(accumulate(self._waits[wait] for wait in waits))
        return sum(waits[bisect_right(upto, place)] for place in ((upto[-1] - 1) // 2, upto[-1] // 2)) / 2000

    def view(self) -> wire.Account:
        counts = {"requests": self.bill.messages, **{ending: self._endings[ending] for ending in ENDINGS}}
        rest = {"median_answer_seconds": self._median_seconds(), "missed_runs": self.missed_runs}
        return cast(wire.Account, {**counts, **self.bill.view(), **rest})


async def report(bus: Bus, caller: Caller, request: requests.Report) -> wire.Report:
    """What needs the operator now, and the requests sent in a period: by agent, with their outcomes and spend."""
    caller.must_be_operator("see the report")
    now = bus.clock.now()
    since = max(0, parse_moment(request.since, now))
    until = now if request.until is None else min(now, parse_moment(request.until, now))
    if since > until:
        raise Invalid("since: it must be in the past, and before `until`.")
    totals, others = _Account(), _Bill()
    agents: defaultdict[str, _Account] = defaultdict(_Account)
    threads: defaultdict[int, _Bill] = defaultdict(_Bill)
    async for page in _sent(bus, since, until, paid_only=False):
        for message in page:
            if message.kind != "request":
                others.add(message)
                continue
            totals.add(message)
            agents[message.recipient].add(message)
            if message.details.usage or message.unknown_runs:
                threads[message.thread_id].add(message)
    async for name in _missed(bus, since, until):
        totals.missed_runs += 1
        agents[name].missed_runs += 1

    def ranked() -> tuple[list[wire.AgentAccount], list[int]]:
        names = sorted(sorted(agents), key=lambda name: agents[name].weight, reverse=True)
        accounts = [cast(wire.AgentAccount, {"name": name, **agents[name].view()}) for name in names]
        return accounts, nlargest(LISTED, threads, key=lambda number: threads[number].weight)

    accounts, costliest = await asyncio.to_thread(ranked)  # There may be a thread for each request.
    firsts = await bus.messages.many(costliest)
    answer: wire.Report = {
        "since": iso(since),
        "until": iso(until),
        "attention": await _attention(bus, caller),
        "totals": totals.view(),
        "agents": accounts,
        "threads": [_thread(firsts[number], threads[number]) for number in costliest if number in firsts],
    }
    if any(others.weight):
        answer["other_usage"] = others.view()
    return answer


def _thread(first: Message, bill: _Bill) -> wire.CostlyThread:
    return {"id": first.id, "subject": first.subject, **bill.view()}


async def spend_since(bus: Bus, since: int) -> wire.Usage:
    """Of all the mail sent since then."""
    bill = _Bill()
    async for page in _sent(bus, since, bus.clock.now(), paid_only=True):
        for message in page:
            bill.add(message)
    return bill.view()


async def thread_usage(bus: Bus, caller: Caller, request: requests.AboutMessage) -> wire.Usage:
    """What a message's thread has cost, as far as the caller may see it."""
    message = await access.look_up(bus, caller, request.id)
    only = replace(access.seen_by(bus.directory, caller), thread_id=message.thread_id, paid=True)
    bill, after = _Bill(), 0
    while page := await bus._store.reader.thread(only, after=after, limit=PAGE):
        for each in page:
            bill.add(each)
        after = page[-1].id
    return bill.view()


async def _sent(bus: Bus, since: int, until: int, *, paid_only: bool) -> AsyncIterator[list[Message]]:
    place = since, 0
    while page := await bus._store.reader.to_account_for(place, until, PAGE, paid_only):
        yield page
        place = page[-1].created_at, page[-1].id


async def _missed(bus: Bus, since: int, until: int) -> AsyncIterator[str]:
    reader, period = bus._store.reader, Filter(since=since, until=until)
    first, last = await reader.seqs_within(period)
    after = first - 1
    while after < last:
        upto = min(last, after + EVENTS_AT_ONCE)
        found = await reader.events(period, ["missed"], after=after, upto=upto, limit=PAGE)
        for event in found:
            yield json.loads(event.data or "")["agent"]
        after = found[-1].seq if len(found) == PAGE else await reader.skip_seqs(upto)


async def _attention(bus: Bus, caller: Caller) -> wire.Attention:
    status = await diagnosis.status(bus, caller, requests.Status(limit=LISTED))
    asked = await listings.inbox(bus, caller, requests.Inbox(filter="owed", limit=LISTED))
    return {
        "faults": status["faults"],
        "asking": asked["total"],
        "questions": asked["messages"],
        "counts": status["counts"],
        "stuck": status["stuck"],
        "stopped": sorted(agent.name for agent in bus.directory if agent.stopped),
    }
