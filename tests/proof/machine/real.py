"""The real bus on a real database, with no HTTP and no background work: only the test moves it."""

from contextlib import AsyncExitStack

from disco_bus.model.errors import Unauthorized
from disco_bus.schema.fields import validated
from disco_bus.schema.settings import AgentSettings, BusSettings, Declaration, Limits, Retry
from disco_bus.server.api.handlers import CALLS
from disco_bus.server.core.agents.roster import Roster
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail.pushes import CLAIM_MARGIN_SECONDS
from disco_bus.server.core.timers import Timers
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.store import Store
from tests.proof.machine.model import (
    ACCEPTED,
    BACKLOG,
    BACKOFF_SECONDS,
    CHOOSY,
    CLAIM_SECONDS,
    DECLARED,
    DEPTH,
    GUARDED,
    OVERDUE_SECONDS,
    PUSHED,
    RANKS,
    STALE_SECONDS,
    TRIES,
)

SETTINGS = BusSettings(
    retry=Retry(attempts=TRIES, base_seconds=BACKOFF_SECONDS, max_seconds=BACKOFF_SECONDS),
    limits=Limits(sends_per_minute=0, thread_depth=DEPTH, subscriber_backlog=BACKLOG),
    stale_seconds=STALE_SECONDS,
    overdue_seconds=OVERDUE_SECONDS,
)
# Nothing calls this address: the machine claims and settles pushes itself.
_WEBHOOK = {"method": "http", "url": "http://127.0.0.1/", "timeout_seconds": CLAIM_SECONDS - CLAIM_MARGIN_SECONDS}

_SETTINGS = {PUSHED: _WEBHOOK, GUARDED: {"screen": "hold"}, CHOOSY: {"accept": list(ACCEPTED)}}


class StoppedClock(Clock):
    time = 1_800_000_000_000
    slept = 0

    def now(self):
        return self.time

    def steady(self):
        return self.time - self.slept


class Real:
    def __init__(self, new_engine, settings=SETTINGS):
        self._settings = settings
        self.clock = StoppedClock()
        self.claims = []
        self.commits = 0
        self.is_declared = True
        self._new_engine = new_engine
        self._stack = AsyncExitStack()

    async def open(self):
        store = await self._stack.enter_async_context(Store(self._new_engine(), self.clock).opened())
        store.listeners.append(self._committed)
        self.bus = Bus(store, self._settings, self.clock)
        self._timers = Timers(self.bus)
        await self.read_config()

    async def read_config(self):
        declaration = Declaration(DECLARED, AgentSettings(**_SETTINGS[DECLARED]), {}, "config.json")
        await Roster(self.bus, "machine").apply([declaration] if self.is_declared else [])

    async def close(self):
        await self._stack.aclose()

    async def call(self, agent, operation, /, **arguments):
        found = CALLS[operation]
        if (known := self.bus.directory.find(agent)) and known.suspended:
            raise Unauthorized("suspended")  # As the check of its token would.
        return await found.run(self.bus, Caller(agent, agent), validated(found.request, arguments))

    async def add_agent(self, name, **options):
        await self.call("operator", "add_agent", name=name, rank=RANKS[name], **_SETTINGS.get(name, {}), **options)

    async def advance(self, seconds, awake=True):
        self.clock.slept += 0 if awake else seconds * 1000
        self.clock.time += seconds * 1000
        await self._timers.sweep()

    async def everything(self, operation, listed, **only):
        """Every page of a search or of the log."""
        found, cursor = [], None
        while True:
            page = await self.call("operator", operation, limit=500, cursor=cursor, **only)
            found += page[listed]
            if not page.get("more", cursor := page["next"]):
                return found

    def _committed(self, commit):
        self.commits += 1
