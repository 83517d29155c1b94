"""Agents, and the directory of them that a watcher keeps in memory."""

import base64
import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from disco_bus.model.errors import UnknownAgent
from disco_bus.model.names import BUS, suggestion
from disco_bus.model.text import encoded
from disco_bus.schema.settings import AgentSettings
from disco_bus.server.entities.message import Message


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
    invite: tuple[str, int] | None = field(default=None, repr=False)  # A code's hash, and when it lapses.
    sessions: dict[str, int] = field(default_factory=dict, repr=False)  # The web page's token hashes, and their ends.
    parent: str | None = None
    paused: bool = False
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

    def is_addressed(self, message: Message) -> bool:
        """Whether mail to this name is to this agent, and not to an earlier one."""
        holder = message.details.holder
        return message.id >= self.first_id if holder is None or not self.first_id else holder == str(self.first_id)

    def has_skill(self, wanted: str) -> bool:
        """By a skill's tag or id, ignoring case."""
        return any(
            wanted.casefold() == word.casefold() for skill in self.described.skills for word in (skill.id, *skill.tags)
        )


class Directory:
    """Every agent, by name and by token. It never changes: a change makes a new one."""

    def __init__(self, agents: Iterable[Agent] = (), version: int = 0) -> None:
        self.version = version
        self._by_name = {agent.name.lower(): agent for agent in agents}
        self._by_token = {
            token: agent for agent in self._by_name.values() for token in (*agent.token_hashes, *agent.sessions)
        }

    def __iter__(self) -> Iterator[Agent]:
        """The agents that have not been removed."""
        return (agent for agent in self._by_name.values() if agent.removed_at is None)

    def ever(self) -> Iterable[Agent]:
        return self._by_name.values()

    def with_agents(self, agents: Iterable[Agent]) -> "Directory":
        return Directory([*self._by_name.values(), *agents], self.version + 1)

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

    def descendants(self, agent: Agent) -> list[Agent]:
        below = (other for other in self if other.parent and other.name.startswith(agent.name))
        return [other for other in below if agent.name in (each.parent for each in self.lineage(other))]

    def require(self, name: str) -> Agent:
        if agent := self.find(name):
            return agent
        if removed := self.on_file(name):
            raise UnknownAgent(
                f"'{removed.name}' was removed. `disco-bus agent add {removed.name} --restore` brings it back."
            )
        hint = suggestion(name, (agent.name for agent in self if agent.name != BUS))
        raise UnknownAgent(f"No agent is named '{name}'.{hint or ' `disco-bus agent list` shows who is here.'}")

    def spelling(self, name: str) -> str:
        """The registered spelling, for looking through history. Raises UnknownAgent."""
        return (self.on_file(name) or self.require(name)).name
