"""Client methods that look at mail, events and agents, and pick nothing up."""

import time
from typing import Literal

from disco_bus.client.calls import Calling, MessageRef, Moment, deadline_in, filters_of, ref
from disco_bus.client.results import (
    Agent,
    Events,
    Inbox,
    Json,
    Message,
    Page,
    Status,
    Task,
    Why,
)
from disco_bus.model.lifecycle import Kind, Outcome

InboxFilter = Literal["unread", "owed", "awaiting", "all"]


class Looking(Calling):
    async def inbox(
        self,
        filter: InboxFilter = "unread",
        *,
        agent: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Inbox:
        """List mail without picking it up: `unread`, `owed` (open requests to me), `awaiting` (mine) or `all`.

        The operator may name another `agent`.
        """
        return Inbox.from_wire(await self._call("inbox", filter=filter, agent=agent, limit=limit, cursor=cursor))

    async def show(self, id: MessageRef) -> Message:
        """One message with its `events`. Looking is never a pickup."""
        return Message.from_wire(await self._call("show", id=ref(id)))

    async def thread(self, id: MessageRef) -> list[Message]:
        """All that the caller may see of a message's thread, oldest first."""
        return [Message.from_wire(each) for each in await self._all_pages("thread", "messages", id=ref(id))]

    async def task(self, id: MessageRef) -> Task:
        """A message as an A2A task."""
        return Task.from_wire(await self._call("task", id=ref(id)))

    async def why(self, id: MessageRef) -> Why:
        """Who holds a request, since when, what it waits on, and the command that would move it."""
        return Why.from_wire(await self._call("why", id=ref(id)))

    async def status(self, *, limit: int | None = None) -> Status:
        """The fleet, and the worst `limit` (default 50) of the stuck mail that the caller may see."""
        return Status.from_wire(await self._call("status", limit=limit))

    async def search(
        self,
        q: str | None = None,
        *,
        sender: str | None = None,
        to: str | None = None,
        agent: str | None = None,
        state: str | None = None,
        kind: Kind | None = None,
        outcome: Outcome | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page:
        """Find messages, newest first. All the words of `q` must occur, and double quotes make a phrase.

        `agent` matches either party. A time is a datetime, an age (a timedelta, or text such as "2h") or ISO text.
        """
        filters = filters_of(sender, state, outcome, since, until)
        found = await self._call("search", q=q, to=to, agent=agent, kind=kind, limit=limit, cursor=cursor, **filters)
        return Page.from_wire(found)

    async def events(
        self,
        *,
        after: int | None = None,
        tail: int | None = None,
        limit: int | None = None,
        wait: float = 0,
        type: str | None = None,
        agent: str | None = None,
        sender: str | None = None,
        to: str | None = None,
        state: str | None = None,
        message: MessageRef | None = None,
        thread: MessageRef | None = None,
        outcome: Outcome | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        expand: bool = False,
    ) -> Events:
        """A page of the log, oldest first: what follows the `seq` in `after`, or the last `tail` events.

        With none, waits up to `wait` seconds for one. `expand` adds each event's message.
        """
        deadline = deadline_in(wait)
        arguments = {"limit": limit, "type": type, "agent": agent, "to": to, "expand": expand}
        arguments |= {
            "message": ref(message),
            "thread": ref(thread),
            **filters_of(sender, state, outcome, since, until),
        }
        start = {"after": after, "tail": tail}
        while True:
            page = Events.from_wire(await self._session.call("events", arguments | start, until=deadline))
            if page.events or time.monotonic() >= deadline:
                return page
            start = {"after": page.next}

    async def me(self) -> Agent:
        """The agent that this client acts as."""
        return Agent.from_wire(await self._call("me"))

    async def agents(self, *, skill: str | None = None) -> list[Agent]:
        """Every agent on the bus, or those with a skill of this tag or id, in any case."""
        return [Agent.from_wire(each) for each in await self._all_pages("agents", "agents", skill=skill)]

    async def card(self, name: str) -> Json:
        """An agent's A2A Agent Card."""
        return await self._call("card", name=name)
