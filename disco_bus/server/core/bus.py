"""The bus that every operation is given, and the caller that it acts for."""

from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from disco_bus.model.errors import Forbidden, Unauthorized
from disco_bus.model.names import OPERATOR
from disco_bus.schema.settings import BusSettings
from disco_bus.server.core.agents.presence import Presence
from disco_bus.server.core.aside import Aside
from disco_bus.server.core.lookups import Database, Log, Messages, Records
from disco_bus.server.core.pace import Pace
from disco_bus.server.core.quotas import Quotas
from disco_bus.server.core.rate import RateLimiter
from disco_bus.server.entities.agent import Agent, Directory, hash_token
from disco_bus.server.entities.clock import Clock
from disco_bus.server.store.store import Store
from disco_bus.server.store.turns import CUSTOMER

REFUSALS_LOGGED_PER_MINUTE = 10
_BAD_TOKEN = "That token is not valid on this bus. The operator can issue one with `disco-bus agent token NAME`."


def why_suspended(name: str) -> str:
    return f"{name} is suspended, because the config and the cards no longer declare it"


@dataclass(frozen=True, slots=True)
class Caller:
    """The agent that a call acts as. `actor` is who the log names: the agent, or a person acting as the operator."""

    name: str
    actor: str
    token_hash: str | None = None
    in_browser: bool = False  # With a session of the web page, which may do only what the page does.
    in_discord: bool = False  # A listed person, whom Discord vouches for. No token can claim this.

    @property
    def is_operator(self) -> bool:
        return self.name == OPERATOR

    def must_be_operator(self, to_do: str) -> None:
        if not self.is_operator:
            raise Forbidden(f"Only the operator may {to_do}. Use the operator's token.")

    def agent(self, directory: Directory) -> Agent:
        """Checked again inside each transaction, since a token can be revoked while its call waits."""
        agent = directory.owner_of(self.token_hash) if self.token_hash else directory.find(self.name)
        if agent is None:
            raise Unauthorized(_BAD_TOKEN)
        # The watcher's own parts have no token, and must still be able to record or hand back the agent's work.
        if agent.suspended and self.token_hash:
            raise Unauthorized(f"{why_suspended(agent.name)}. Its mail waits until it is back.", retry_after=5)
        return agent


class TokenFiles(Protocol):
    """Where agents on the watcher's machine find their tokens."""

    def tokens(self, names: list[str]) -> dict[str, str | None]: ...
    def save_tokens(self, tokens: dict[str, str]) -> None: ...
    def forget_token(self, name: str) -> None: ...


class Bus:
    def __init__(
        self, store: Store, settings: BusSettings, clock: Clock, token_files: TokenFiles | None = None
    ) -> None:
        self._store = store  # For the core alone. The ways in and out have what follows, and `units`.
        self.messages, self.records = Messages(store.reader), Records(store.reader)
        self.log, self.database = Log(store), Database(store)
        self.settings = settings
        self.clock = clock
        self.token_files = token_files
        self.url = settings.public_url or ""
        self.send_rate = RateLimiter(settings.limits.sends_per_minute)
        self.quotas = Quotas()
        self.refusal_rate = RateLimiter(REFUSALS_LOGGED_PER_MINUTE)
        self.unlogged_refusals: Counter[str] = Counter()
        self.presence = Presence(store, clock)
        self.aside, self.pace = Aside(), Pace(clock)
        self.followed_to: dict[str, int] = {}  # How far each follower that this watcher leads has got.
        self.has_console = False  # A listed person can answer in Discord.
        self.imported_to = 0  # The last event that an import through this watcher brought.
        self.declared_in: dict[str, str] = {}  # The file that declares each of this watcher's agents.
        # By method: what to learn about a new agent before `add_agent` answers. It returns warnings.
        self.introductions: dict[str, Callable[[Agent], Awaitable[list[str]]]] = {}

    @property
    def directory(self) -> Directory:
        return self._store.writer.directory

    @property
    def closing(self) -> bool:
        return self._store.closing

    async def directories(self) -> AsyncIterator[Directory]:
        """The agents now, and again after each change, until the bus is closing."""
        while not self.closing:
            yield (directory := self.directory)
            await self._store.directory_beyond(directory.version)

    async def until(self, holds: Callable[[Directory], object]) -> bool:
        """Wait until something is true of the agents. False means that the bus is closing."""
        while not (self.closing or holds(self.directory)):
            await self._store.directory_where(holds)
        return not self.closing

    async def find_agent(self, find: Callable[[Directory], Agent | None]) -> Agent | None:
        if find(self.directory) is None and self.database.shared:  # Another watcher may have changed it a moment ago.
            await self._store.refresh_directory()
        return find(self.directory)

    async def authenticate(self, token: str) -> Caller:
        token_hash = hash_token(token)
        agent = await self.find_agent(lambda directory: directory.owner_of(token_hash))
        session_ends = agent and agent.sessions.get(token_hash)
        if agent is None or (session_ends and session_ends <= self.clock.now()):
            raise Unauthorized(_BAD_TOKEN)
        caller = Caller(agent.name, agent.name, token_hash, bool(session_ends))
        self.presence.saw(caller.agent(self.directory).name)
        return self.working_for(caller)

    def working_for(self, caller: Caller) -> Caller:
        """Count the reads of this task, and of those that it starts, as the caller's."""
        CUSTOMER.set(self.payer(caller.name))
        return caller

    def payer(self, name: str) -> str:
        """Whose limits an agent's work counts against: a whole tree shares its root's."""
        agent = self.directory.on_file(name)
        return self.directory.root_of(agent).name if agent else name
