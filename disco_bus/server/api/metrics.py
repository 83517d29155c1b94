"""`/metrics`. No label holds an agent's name or anything else that users choose, so the series are few and fixed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from disco_bus.model.lifecycle import State
from disco_bus.schema import requests
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.entities.event import EVENT_TYPES, Event
from disco_bus.server.entities.message import Message

_WAITS = (0.01, 0.1, 1, 10, 60, 300, 900, 3600, 14400, 86400)
_COMMITS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    """Counters and histograms cover this watcher's own commits. Gauges are read from the database at each scrape."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._registry = own = CollectorRegistry()
        self._sends = Counter("disco_bus_sends", "Messages stored.", registry=own)
        self._events = Counter("disco_bus_events", "Events logged.", ["type"], registry=own)
        self._pickup = Histogram("disco_bus_pickup_seconds", "From send to first pickup.", registry=own, buckets=_WAITS)
        self._reply = Histogram("disco_bus_reply_seconds", "From send to reply.", registry=own, buckets=_WAITS)
        self._commit = Histogram("disco_bus_commit_seconds", "A whole batch.", registry=own, buckets=_COMMITS)
        self._states = Gauge("disco_bus_messages", "Messages on record.", ["state"], registry=own)
        self._oldest = Gauge("disco_bus_oldest_unread_seconds", "The age of the oldest unread mail.", registry=own)
        self._queue = Gauge("disco_bus_writer_queue", "Small messages' worth of writes waiting.", registry=own)
        self._lag = Gauge("disco_bus_follower_lag_events", "Events not yet handled.", ["follower"], registry=own)
        self._cost = Counter("disco_bus_cost_usd", "Dollars that workers reported.", registry=own)
        tokens = Counter("disco_bus_tokens", "Tokens that workers reported.", ["direction"], registry=own)
        self._tokens = {f"{way}_tokens": tokens.labels(way) for way in ("input", "output")}
        self._rationed = Gauge("disco_bus_budgets_holding_mail", "Agents whose budget holds mail.", registry=own)
        self._stopped = Gauge("disco_bus_agents_stopped", "Agents that the operator has stopped.", registry=own)
        self._by_type = {name: self._events.labels(name) for name in EVENT_TYPES}
        bus.database.observe_commits(self._committed)

    def _committed(self, events: Sequence[Event], messages: Mapping[int, Message], seconds: float) -> None:
        self._commit.observe(seconds)
        types = [event.type for event in events]
        self._sends.inc(types.count("sent"))
        for name in self._by_type.keys() & types:
            self._by_type[name].inc(types.count(name))
        for histogram, waited in self._waits(events, messages):
            histogram.observe(waited)
        if "spent" in types:
            for used in (json.loads(event.data or "") for event in events if event.type == "spent"):
                self._cost.inc(used.get("cost_usd") or 0)
                for field, counter in self._tokens.items():
                    counter.inc(used[field])

    def _waits(self, events: Sequence[Event], messages: Mapping[int, Message]) -> Iterator[tuple[Histogram, float]]:
        for event in events:
            if event.type in ("picked_up", "replied") and (message := messages.get(event.message_id or 0)):
                if event.type == "replied":
                    yield self._reply, (event.at - message.created_at) / 1000
                elif not message.details.round:
                    yield self._pickup, (event.at - message.created_at) / 1000

    async def scrape(self) -> bytes:
        bus = self._bus
        mailboxes, oldest = (await bus.messages.mailboxes()).values(), await bus.messages.oldest_unread()
        for state in get_args(State):
            self._states.labels(state).set(sum(getattr(mailbox, state.lower()) for mailbox in mailboxes))
        self._oldest.set(0 if oldest is None else max(0, bus.clock.now() - oldest) / 1000)
        self._rationed.set(sum(agent.rationed for agent in bus.directory))
        self._stopped.set(sum(agent.stopped for agent in bus.directory))
        self._queue.set(bus.database.queued_weight)
        # Only a follower's leader knows how far it has read, since a cursor with nothing to show is saved late.
        end = await bus.log.end()
        self._lag.clear()
        for follower, seq in bus.followed_to.items():
            self._lag.labels(follower).set(max(0, end - seq))
        return generate_latest(self._registry)


METRICS = web.AppKey("metrics", Metrics)


async def serve(bus: Bus, caller: Caller, request: requests.Nothing, http: web.Request) -> web.StreamResponse:
    """Prometheus metrics. Any agent's token will do, so that a monitor need not hold the operator's."""
    return web.Response(body=await http.app[METRICS].scrape(), headers={"Content-Type": CONTENT_TYPE_LATEST})
