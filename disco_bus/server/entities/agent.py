"""Agents, and the directory of them that a watcher keeps in memory."""

import base64
import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Literal

from rpds import HashTrieMap

from disco_bus.model.errors import UnknownAgent
from disco_bus.model.names import BUS, suggestion
from disco_bus.model.text import encoded
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.entities.message import Message
from disco_bus.server.entities.ordered import Ordered
from disco_bus.server.entities.spend import Ledger, Left, left

# Agents are looked up by these, most of them with a value: a parent's name, say, or the hash of an invite.
Trait = Literal["present", "parent", "skill", "invite", "declared_by", "pushed", "remote", "exposed", "halted"]
SUGGESTED_FROM = 32
MOST_RETIRING_SECRETS = 3
_ERA = 2**32


def new_token() -> str:
    return f"dbt_{secrets.token_urlsafe(32)}"


def hash_token(token: str) -> str:
    # Tokens are 256 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(encoded(token)).hexdigest()


def new_webhook_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


@dataclass(frozen=True, kw_only=True)
class Agent:
    """A removed agent stays on file, so that its history keeps its name and spelling."""

    name: str
    created_at: int
    settings: AgentSettings = field(default_factory=AgentSettings, repr=False)
    card: dict[str, Any] = field(default_factory=dict)
    profile: dict[str, Any] = field(default_factory=dict)  # The description and skills that it published itself.
    worker: dict[str, Any] = field(default_factory=dict)  # What its last listener said of itself.
    declared_by: tuple[str, ...] = ()  # The configurations that list it; it is suspended when the last drops it.
    added_with_key: str | None = None
    token_hashes: tuple[str, ...] = field(default=(), repr=False)
    webhook_secret: str = field(default_factory=new_webhook_secret, repr=False)
    retiring_secrets: tuple[tuple[str, int], ...] = field(default=(), repr=False)  # Each signs too, until its time.
    invite: tuple[str, int] | None = field(default=None, repr=False)  # A code's hash, and when it lapses.
    sessions: dict[str, int] = field(default_factory=dict, repr=False)  # The web page's token hashes, and their ends.
    parent: str | None = None
    paused: bool = False
    stopped: bool = False  # Its pause also ends the work in hand, and its schedules.
    paused_with_all: bool = False
    stopped_with_all: bool = False
    ledger: Ledger = ()  # For a root with a budget: what its tree has used in the window.
    rationed: bool = False  # Some of its tree's mail waits for the budget, so new mail must wait behind that.
    suspended: bool = False
    first_id: int = 0  # Earlier mail under this name was a removed agent's.
    removed_at: int | None = None

    @cached_property
    def schema_json(self) -> str | None:
        return None if self.settings.body_schema is None else json.dumps(self.settings.body_schema)

    @cached_property
    def described(self) -> AgentSettings:
        """Its settings, with what it has published of itself."""
        return AgentSettings.model_validate(self.settings.given() | self.profile) if self.profile else self.settings

    @property
    def is_away(self) -> bool:
        return self.paused or self.suspended

    def budget_left(self, now: int) -> Left | None:
        return left(self.ledger, self.settings.budget, now) if self.settings.budget else None

    def signing_secrets(self, now: int) -> list[str]:
        return [self.webhook_secret, *(secret for secret, until in self.retiring_secrets if until > now)]

    def is_addressed(self, message: Message) -> bool:
        """Whether mail to this name is to this agent, and not to an earlier one."""
        holder = message.details.holder
        return message.id >= self.first_id if holder is None or not self.first_id else holder == str(self.first_id)

    @cached_property
    def skills(self) -> list[dict[str, Any]]:
        return [skill.as_json() for skill in self.described.skills]

    @cached_property
    def given(self) -> dict[str, Any]:
        return self.described.given()

    def traits(self) -> Iterator[tuple[Trait, str]]:
        if self.removed_at is not None:
            return
        settings = self.settings
        yield "present", ""
        yield from (("declared_by", source) for source in self.declared_by)
        yield from (("skill", word.casefold()) for skill in self.described.skills for word in (skill.id, *skill.tags))
        if self.parent:
            yield "parent", self.parent
        if self.paused_with_all:
            yield "halted", "paused"
        if self.stopped_with_all:
            yield "halted", "stopped"
        if self.invite:
            yield "invite", self.invite[0]
        if settings.pushed:
            yield "pushed", ""
        if settings.method == "a2a":
            yield "remote", ""
        if settings.expose:
            yield "exposed", ""


def _prefix(trait: Trait, value: str) -> str:
    return f"{trait}\0{value}\0"


def _keys_of(agent: Agent | None) -> set[str]:
    return {_prefix(trait, value) + agent.name.lower() for trait, value in agent.traits()} if agent else set()


class Directory:
    """Every agent, by name, token and trait. It never changes: a change makes a new one, which shares the rest."""

    def __init__(self, version: int = 0) -> None:
        self.version = version
        self._by_name: HashTrieMap[str, Agent] = HashTrieMap()
        self._by_token: HashTrieMap[str, Agent] = HashTrieMap()
        self._by_trait = Ordered()

    def __iter__(self) -> Iterator[Agent]:
        """The agents that have not been removed, by name."""
        return self.having("present")

    def having(self, trait: Trait, value: str = "", after: str = "") -> Iterator[Agent]:
        """The same for those with a trait, from just after a name."""
        prefix = _prefix(trait, value)
        return (self._by_name[key[len(prefix) :]] for key in self._by_trait.starting(prefix, after.lower()))

    def ever(self) -> Iterable[Agent]:
        return sorted(self._by_name.values(), key=lambda agent: (agent.created_at, agent.name))

    def with_agents(self, agents: Iterable[Agent], version: int | None = None) -> "Directory":
        by_name, by_token = self._by_name, self._by_token
        added: list[str] = []
        removed: list[str] = []
        for name, agent in {agent.name.lower(): agent for agent in agents}.items():
            before = by_name.get(name)
            for token in (*before.token_hashes, *before.sessions) if before else ():
                by_token = by_token.discard(token)
            by_name = by_name.insert(name, agent)
            by_token = by_token.update(dict.fromkeys((*agent.token_hashes, *agent.sessions), agent))
            was, now = _keys_of(before), _keys_of(agent)
            added += now - was
            removed += was - now
        changed = Directory(self.version + 1 if version is None else version)
        changed._by_name, changed._by_token = by_name, by_token
        changed._by_trait = self._by_trait.changed(added, removed) if added or removed else self._by_trait
        return changed

    def base_for(self, version: int) -> "Directory":
        """What to add stored changes to, to reach a version: this directory, or after a restore an empty one."""
        return self if self.version <= version < self.next_era else Directory(version=-1)

    @property
    def next_era(self) -> int:
        """The version for a database that is found to be older than this, so that every watcher reads it afresh."""
        return (self.version // _ERA + 1) * _ERA

    def owner_of(self, token_hash: str) -> Agent | None:
        return self._by_token.get(token_hash)

    def on_file(self, name: str) -> Agent | None:
        """The agent of that name, even if it was removed."""
        return self._by_name.get(name.lower())

    def find(self, name: str) -> Agent | None:
        agent = self._by_name.get(name.lower())
        return agent if agent and agent.removed_at is None else None

    def recipient_of(self, message: Message) -> Agent | None:
        """None if it was removed, even if another agent has its name now."""
        agent = self.find(message.recipient)
        return agent if agent and agent.is_addressed(message) else None

    def sender_of(self, message: Message) -> Agent | None:
        agent = self.find(message.sender)
        return agent if agent and message.id >= agent.first_id else None

    def lineage(self, agent: Agent) -> list[Agent]:
        """The agent, its parent, and so on up to its root."""
        line = [agent]
        # A parent's name is shorter than its child's, so no imported file can make this go round.
        while (name := line[-1].parent) and len(name) < len(line[-1].name) and (parent := self.on_file(name)):
            line.append(parent)
        return line

    def root_of(self, agent: Agent) -> Agent:
        return self.lineage(agent)[-1] if agent.parent else agent

    def children(self, agent: Agent) -> list[Agent]:
        named_for_it = (child for child in self.having("parent", agent.name) if child.name.startswith(agent.name))
        return [child for child in named_for_it if child.name != agent.name]

    def descendants(self, agent: Agent) -> list[Agent]:
        family = [agent]
        for member in family:
            family += self.children(member)
        return family[1:]

    def count_named(self, start: str, most: int) -> int:
        """How many agents have names that go on from `start`, up to `most`."""
        return len(list(islice(self._by_trait.starting(_prefix("present", "") + start.lower()), most)))

    def require(self, name: str) -> Agent:
        if agent := self.find(name):
            return agent
        if removed := self.on_file(name):
            raise UnknownAgent(
                f"'{removed.name}' was removed. `disco-bus agent add {removed.name} --restore` brings it back."
            )
        hint = suggestion(name, self._names_near(name.lower()[:64]) - {BUS})
        raise UnknownAgent(f"No agent is named '{name}'.{hint or ' `disco-bus agent list` shows who is here.'}")

    def _names_near(self, name: str) -> set[str]:
        """All of a small fleet. Of a large one, those that share the most of the name's start."""
        near: set[str] = set()
        for shared in {0, 1, len(name) // 2, max(0, len(name) - 2)}:
            after = name[:shared]
            near.update(agent.name for agent in islice(self.having("present", after=after), SUGGESTED_FROM))
            if exactly := self.find(after):
                near.add(exactly.name)
        return near

    def spelling(self, name: str) -> str:
        """The registered spelling, for looking through history. Raises UnknownAgent."""
        return (self.on_file(name) or self.require(name)).name
