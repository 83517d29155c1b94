"""Client methods for history: looking at mail and events, which picks nothing up, and the operator's upkeep of them."""

import os
import time
from collections.abc import Sequence
from typing import Literal

from disco_bus.client.agents import AgentMethods
from disco_bus.client.calls import SLOW_SECONDS, Blocking, MessageRef, Moment, blocking, deadline_in, ref, spelt
from disco_bus.client.errors import NoAnswer, Unreachable
from disco_bus.client.result_base import Json
from disco_bus.client.results import (
    Envelope,
    Events,
    Imported,
    Inbox,
    Message,
    Outcomes,
    Page,
    Pruned,
    Replayed,
    Report,
    Task,
    Usage,
    Verdict,
    Why,
)
from disco_bus.client.transfer import File, OnProgress, chunks_of, save
from disco_bus.model.errors import Conflict
from disco_bus.model.lifecycle import Hold, Kind, Outcome

InboxFilter = Literal["unread", "owed", "awaiting", "all"]


class HistoryMethods(AgentMethods):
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
        held: Hold | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page:
        """Find messages, newest first. All the words of `q` must occur, and double quotes make a phrase.

        `agent` matches either party. A time is a datetime, an age (a timedelta, or text such as "2h") or ISO text.
        """
        filters = _filters(sender, state, outcome, since, until) | {"held": held}
        found = await self._call("search", q=q, to=to, agent=agent, kind=kind, limit=limit, cursor=cursor, **filters)
        return Page.from_wire(found)

    async def events(
        self,
        *,
        after: int | None = None,
        tail: int | None = None,
        before: int | None = None,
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
        `before` pages backwards: it gives the last events before that `seq`, and `next` is the next call's `before`.
        """
        deadline = deadline_in(wait)
        arguments = {"limit": limit, "type": type, "agent": agent, "to": to, "expand": expand}
        arguments |= {"message": ref(message), "thread": ref(thread), **_filters(sender, state, outcome, since, until)}
        start = {"after": after, "tail": tail, "before": before}
        while True:
            page = Events.from_wire(await self._session.call("events", arguments | start, until=deadline))
            if page.events or before is not None or time.monotonic() >= deadline:
                return page
            start = {"after": page.next}

    async def outcomes(self) -> Outcomes:
        """Operator: the last day's requests by how they stand now, hour by hour, and the median time to an answer."""
        return Outcomes.from_wire(await self._call("outcomes"))

    async def report(self, since: Moment | None = None, until: Moment | None = None) -> Report:
        """Operator: what needs you, and the requests sent in a period, by agent, with their spend. A day by default."""
        period = {"since": spelt(since), "until": spelt(until)}
        return Report.from_wire(await self._session.call("report", period, timeout=SLOW_SECONDS))

    async def thread_usage(self, id: MessageRef) -> Usage:
        """What a message's thread has cost, as far as the caller may see it."""
        return Usage.from_wire(await self._call("thread_usage", id=ref(id)))

    async def replay(
        self,
        ids: Sequence[MessageRef] | MessageRef | None = None,
        *,
        q: str | None = None,
        sender: str | None = None,
        recipient: str | None = None,
        state: str | None = None,
        kind: Kind | None = None,
        outcome: Outcome | None = None,
        since: Moment | None = None,
        until: Moment | None = None,
        to: str | None = None,
        include_answered: bool = False,
        apply: bool = False,
        limit: int | None = None,
        cursor: str | None = None,
        key: str | None = None,
    ) -> Replayed:
        """Operator: send messages again as linked copies, chosen by `ids` or by filters. A dry run unless `apply`.

        `recipient` filters by who got the original; `to` sends the copies elsewhere.
        """
        chosen = [ids] if isinstance(ids, int | str | Envelope) else ids
        arguments = {"q": q, "recipient": recipient, "kind": kind, **_filters(sender, state, outcome, since, until)}
        arguments |= {"ids": None if chosen is None else [ref(id) for id in chosen], "limit": limit, "cursor": cursor}
        answer = await self._keyed("replay", key, to=to, include_answered=include_answered, apply=apply, **arguments)
        return Replayed.from_wire(answer)

    async def verify(self) -> Verdict:
        """Operator: rebuild each message's state from its events, and report the differences."""
        return Verdict.from_wire(await self._session.call("verify", {}, timeout=SLOW_SECONDS))

    async def export_to(self, file: File, *, secrets: bool = False, on_progress: OnProgress | None = None) -> None:
        """Operator: write the whole bus as JSON Lines, to a path or a binary stream.

        A path is replaced only by a whole export, with mode 0600. `secrets` includes the webhook secrets.
        """
        await self.me()  # A stream gets one try, so first wait for the bus in the usual way.
        await save("export", self._session.transport, {"secrets": secrets}, file, on_progress)

    async def import_from(self, file: File, *, on_progress: OnProgress | None = None) -> Imported:
        """Operator: restore an export, from a path or a binary stream, into an empty bus."""
        with chunks_of(file, on_progress) as chunks:
            await self.me()
            try:
                return Imported.from_wire(
                    await self._session.transport.call("import", {"content": chunks}, SLOW_SECONDS)
                )
            except NoAnswer as error:
                raise Unreachable(f"The import got no answer ({error}). See what the bus holds now.") from None

    async def backup_to(self, file: File, *, on_progress: OnProgress | None = None) -> None:
        """Operator: copy a running watcher's SQLite database, to a path or a binary stream.

        A path is replaced only by a whole copy, with mode 0600. Raises Conflict on PostgreSQL: use `pg_dump`.
        """
        await self.me()
        await save("backup", self._session.transport, {}, file, on_progress)

    async def prune(
        self, before: Moment, *, apply: bool = False, export: File | None = None, on_progress: OnProgress | None = None
    ) -> Pruned:
        """Operator: remove the threads that had wholly ended, and been read, by `before`. A dry run unless `apply`.

        With `apply`, they are first written to `export`, a new file or a binary stream; if that fails, none goes.
        """
        # It may be the only copy of what an earlier prune removed.
        if isinstance(export, str | os.PathLike) and os.path.isfile(export):  # noqa: ASYNC240, PTH113
            raise Conflict(f"{os.fspath(export)} exists, and a prune never replaces a file. Choose another name.")
        # A first look fixes the cutoff as a time, so that the export and every step mean the same by it.
        look = await self._session.call("prune", {"before": spelt(before)}, timeout=SLOW_SECONDS)
        fixed = {"before": look["before"], "apply": apply}
        if apply and export is not None:
            await save("export", self._session.transport, {"prunable_before": look["before"]}, export, None)
        threads, messages, cursor = 0, 0, None
        while True:
            step = await self._session.call("prune", {**fixed, "cursor": cursor}, timeout=SLOW_SECONDS)
            threads, messages = threads + step["threads"], messages + step["messages"]
            if on_progress:
                on_progress(max(0, look["ids_left"] - step["ids_left"]), look["ids_left"] or None)
            if (cursor := step["next"]) is None:
                return Pruned.from_wire(
                    {"before": look["before"], "applied": apply, "threads": threads, "messages": messages}
                )


class BlockingHistoryMethods(Blocking):
    inbox = blocking(HistoryMethods.inbox)
    show = blocking(HistoryMethods.show)
    thread = blocking(HistoryMethods.thread)
    task = blocking(HistoryMethods.task)
    why = blocking(HistoryMethods.why)
    search = blocking(HistoryMethods.search)
    events = blocking(HistoryMethods.events)
    outcomes = blocking(HistoryMethods.outcomes)
    report = blocking(HistoryMethods.report)
    thread_usage = blocking(HistoryMethods.thread_usage)
    replay = blocking(HistoryMethods.replay)
    verify = blocking(HistoryMethods.verify)
    export_to = blocking(HistoryMethods.export_to)
    import_from = blocking(HistoryMethods.import_from)
    backup_to = blocking(HistoryMethods.backup_to)
    prune = blocking(HistoryMethods.prune)


def _filters(
    sender: str | None, state: str | None, outcome: Outcome | None, since: Moment | None, until: Moment | None
) -> Json:
    return {"from": sender, "state": state, "outcome": outcome, "since": spelt(since), "until": spelt(until)}
