"""Client methods for agents: the caller's own profile, the fleet, and what the operator does to them."""

from collections.abc import Sequence
from typing import Any

from disco_bus.client.calls import Blocking, Methods, blocking
from disco_bus.client.result_base import Json
from disco_bus.client.results import Agent, BudgetLeft, Invite, Paused, PausedAll, Removed, Status, Token, WebhookSecret
from disco_bus.client.session import NULL
from disco_bus.model.addresses import is_loopback_url


class AgentMethods(Methods):
    async def me(self) -> Agent:
        """The agent that this client acts as."""
        return Agent.from_wire(await self._call("me"))

    async def describe(
        self, description: str | None = None, *, skills: Sequence[Json] | None = None, reset: bool = False
    ) -> Agent:
        """Publish this agent's description and A2A skills, in place of those that the operator gave it.

        What is left out stays as it is, or with `reset` goes back to the operator's.
        """
        given = {"description": description, "skills": None if skills is None else list(skills)}
        profile = {name: NULL if reset and value is None else value for name, value in given.items()}
        return Agent.from_wire(await self._call("describe", **profile))

    async def heartbeat(self, status: str | None = None, *, worker: Json | None = None) -> Agent:
        """Say that this agent is online, as any call does, and set its status line. An empty one clears it.

        A listener gives `worker`: its `kind`, and the names of its `repos`.
        """
        return Agent.from_wire(await self._call("heartbeat", status=status, worker=worker))

    async def agents(self, *, skill: str | None = None) -> list[Agent]:
        """Every agent on the bus, or those with a skill of this tag or id, in any case."""
        return [Agent.from_wire(each) for each in await self._all_pages("agents", "agents", skill=skill)]

    async def show_agent(self, name: str) -> Agent:
        """One agent. For the operator, its `delivery` holds the settings that are not at their defaults."""
        return Agent.from_wire(await self._call("show_agent", name=name))

    async def card(self, name: str) -> Json:
        """An agent's A2A Agent Card."""
        return await self._call("card", name=name)

    async def status(self, *, limit: int | None = None) -> Status:
        """The fleet, and the worst `limit` (default 50) of the stuck mail that the caller may see."""
        return Status.from_wire(await self._call("status", limit=limit))

    async def add_agent(self, /, name: str, *, restore: bool = False, key: str | None = None, **settings: Any) -> Token:
        """Operator: add an agent. `settings` are those of the config file, such as `method="http", url=…`.

        Given a removed agent's name, it sees only new mail, unless `restore` brings that agent's history back.
        `restore` also takes a suspended agent over from the config, with its mail and tokens.
        """
        return Token.from_wire(await self._keyed("add_agent", key, name=name, restore=restore or None, **settings))

    async def update_agent(self, /, name: str, *, unset: Sequence[str] = (), **settings: Any) -> Agent:
        """Operator: change the `settings` given, and put those in `unset` back to their defaults.

        Its tokens, mail and subscriptions stay. The result's `changed` names the keys that now differ.
        """
        keys = [unset] if isinstance(unset, str) else list(unset)
        return Agent.from_wire(await self._call("update_agent", name=name, unset=keys or None, **settings))

    async def remove_agent(self, name: str) -> Removed:
        """Operator: remove an agent. Its history stays, and its unfinished mail fails."""
        return Removed.from_wire(await self._call("remove_agent", name=name))

    async def issue_token(self, name: str, *, rotate: bool = False) -> Token:
        """Operator: a further token for an agent. `rotate` revokes its others."""
        return Token.from_wire(await self._call("issue_token", name=name, rotate=rotate))

    async def invite(self, name: str, *, expires_in: float | None = None, restore: bool = False) -> Invite:
        """Operator: a code that `disco-bus join` exchanges, once, for an agent's token. It adds a new agent.

        The code lasts `expires_in` seconds (default 600), and replaces the agent's earlier one. `restore` gives
        it the history of a removed agent of that name.
        """
        return Invite.from_wire(await self._call("invite", name=name, expires_in=expires_in, restore=restore or None))

    async def sign_in_link(self) -> str:
        """Operator: a link that signs one browser in to the web page. It works once, within two minutes."""
        made, endpoint = await self._call("sign_in_link"), self._session.endpoint
        # A watcher that knows itself only by loopback is reached through a proxy, a tunnel or another interface.
        url = endpoint.locate()[0] if is_loopback_url(made["url"]) else made["url"]
        endpoint.check_encrypted(url)
        return f"{url.rstrip('/')}/#sign-in={made['code']}"

    async def webhook_secret(self, name: str, *, rotate: bool = False, overlap: float | None = None) -> WebhookSecret:
        """Operator: the secret that signs an agent's webhooks. `rotate` replaces it.

        The old one signs too for `overlap` seconds, a day by default. `overlap=0`, even alone, ends that at once.
        """
        return WebhookSecret.from_wire(await self._call("webhook_secret", name=name, rotate=rotate, overlap=overlap))

    async def pause(self, name: str, *, now: bool = False) -> Paused:
        """Operator: hold an agent's mail as SENT until `resume`. With `now`, also end its work in hand."""
        return Paused.from_wire(await self._call("pause", name=name, now=now or None))

    async def pause_all(self, *, now: bool = False) -> PausedAll:
        """Operator: the same for every agent."""
        return PausedAll.from_wire(await self._call("pause_all", now=now))

    async def resume_all(self) -> PausedAll:
        """Operator: undo `pause_all`. Agents that were paused before it stay paused."""
        return PausedAll.from_wire(await self._call("resume_all"))

    async def allow_more(self, name: str, *, key: str | None = None) -> BudgetLeft:
        """Operator: give an agent its whole budget once more, for the length of one window."""
        return BudgetLeft.from_wire(await self._keyed("allow_more", key, name=name))

    async def resume(self, name: str) -> Paused:
        """Operator: release a paused agent's mail, in order."""
        return Paused.from_wire(await self._call("resume", name=name))


class BlockingAgentMethods(Blocking):
    pause_all = blocking(AgentMethods.pause_all)
    resume_all = blocking(AgentMethods.resume_all)
    allow_more = blocking(AgentMethods.allow_more)
    me = blocking(AgentMethods.me)
    describe = blocking(AgentMethods.describe)
    heartbeat = blocking(AgentMethods.heartbeat)
    agents = blocking(AgentMethods.agents)
    card = blocking(AgentMethods.card)
    status = blocking(AgentMethods.status)
    add_agent = blocking(AgentMethods.add_agent)
    show_agent = blocking(AgentMethods.show_agent)
    update_agent = blocking(AgentMethods.update_agent)
    remove_agent = blocking(AgentMethods.remove_agent)
    issue_token = blocking(AgentMethods.issue_token)
    invite = blocking(AgentMethods.invite)
    sign_in_link = blocking(AgentMethods.sign_in_link)
    webhook_secret = blocking(AgentMethods.webhook_secret)
    pause = blocking(AgentMethods.pause)
    resume = blocking(AgentMethods.resume)
