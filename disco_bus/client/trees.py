"""An agent's dealings with its parent, siblings and children. They are ordinary requests and notes."""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from disco_bus.client.calls import DEFAULT_WAIT, Blocking, blocking, deadline_in, new_key
from disco_bus.client.errors import RequestDeclined, RequestErrored
from disco_bus.client.history import HistoryMethods
from disco_bus.client.mail import MailMethods
from disco_bus.client.results import Envelope, Events, Message, Receipt, Token
from disco_bus.client.session import Session
from disco_bus.client.transports.base import Revoked
from disco_bus.model.errors import BusError, Conflict, Invalid, NotFound, Unauthorized, UnknownAgent
from disco_bus.model.lifecycle import Kind
from disco_bus.model.limits import MAX_PAGE
from disco_bus.model.names import CHILD_SEPARATOR, NAME


class Place(NamedTuple):
    """Where an agent stands in its tree."""

    name: str
    parent: str | None

    def claimed_parent(self, kind: Kind, sender: str) -> str | None:
        """Whose child the sender's name says it is, if that makes it one to take this kind from."""
        parents = (self.name, self.parent) if kind == "note" else (self.name,)
        return next((parent for parent in parents if parent and _is_named_for(sender, parent)), None)


class TreeMethods(MailMethods, HistoryMethods):
    _place: Place | None = None

    async def ask_parent(self, question: Any, *, timeout: float = DEFAULT_WAIT, key: str | None = None) -> Any:
        """Put any JSON value to the parent, and return the body of its answer. Raises as `ask` does."""
        try:
            return (await self.ask(await self._parent(), "question", question, timeout=timeout, key=key)).body
        except (RequestDeclined, RequestErrored) as error:
            if error.reply and isinstance(error.reply.body, str):
                raise type(error)(f"{error.message} {error.reply.body}", error.request, error.reply) from None
            raise

    async def notify_parent(self, note: Any, *, key: str | None = None) -> Receipt:
        """Send the parent a note, which is any JSON value."""
        return await self._notify(await self._parent(), note, key)

    async def notify_child(self, name: str, note: Any, *, key: str | None = None) -> Receipt:
        """Send a child a note. `name` is its short name or its full one."""
        return await self._notify(await self._child_of((await self._own_place()).name, name), note, key)

    async def notify_sibling(self, name: str, note: Any, *, key: str | None = None) -> Receipt:
        """Send a sibling a note. `name` is its short name or its full one."""
        return await self._notify(await self._child_of(await self._parent(), name), note, key)

    async def drain_notes(self, *, wait: float = 0) -> list[Message]:
        """Pick up the family's unread notes, waiting up to `wait` seconds for one. Other mail stays unread."""
        return await self._drain("note", wait)

    async def _spawn(self, name: str, reuse: bool) -> tuple[Session, Token]:
        child = Token.from_wire(await self._keyed("spawn", None, name=name, reuse=reuse or None))
        return self._session.derived(child.token), child

    async def _end(self, name: str, parent: Session) -> None:
        """Have the parent remove this child. That needs a connection of its own, as the parent's may be closed."""
        try:
            await self.me()
        except Unauthorized:
            return  # Ended already, and its name may since have gone to a new child.
        session = parent.derived()
        try:
            with suppress(UnknownAgent):
                await session.call("remove_agent", {"name": name})
        finally:
            await session.transport.close()

    async def _revoke(self) -> None:
        """Calls that are cut short here, or made later, must not connect again."""
        transport, self._session.transport = self._session.transport, Revoked()
        await transport.close()

    async def _own_place(self) -> Place:
        if self._place is None:
            me = await self.me()
            self._place = Place(me.name, me.parent)
        return self._place

    async def _parent(self) -> str:
        name, parent = await self._own_place()
        if parent is None:
            raise Invalid(f"{name} has no parent, and so no siblings. Only an agent from `spawn_child` has.")
        return parent

    async def _child_of(self, parent: str, name: str) -> str:
        prefix = parent + CHILD_SEPARATOR
        name = name if name.lower().startswith(prefix.lower()) else prefix + name
        if (await self._parents_of({name})).get(name.lower(), parent) != parent:
            raise UnknownAgent(f"{name} is no child of {parent}, whatever its name says. To write to it, use `ping`.")
        return name

    async def _parents_of(self, names: set[str]) -> dict[str, str | None]:
        """By name in lower case, for those that exist. It is not kept, since a name can pass to another agent."""
        parents: dict[str, str | None] = {}
        for name in sorted(map(str.lower, names)):
            if name not in parents and NAME.fullmatch(name):
                # Agents are listed by name, from after the cursor; "~" sorts after all that a name may hold.
                just_before = f"{name[:-1]}{chr(ord(name[-1]) - 1)}~"
                page = await self._call("agents", cursor=just_before, limit=min(len(names), MAX_PAGE))
                parents |= {agent["name"].lower(): agent["parent"] for agent in page["agents"]}
        return parents

    async def _notify(self, to: str, note: Any, key: str | None) -> Receipt:
        return await self.ping(to, "note", note, kind="note", key=key)

    async def _drain(self, kind: Kind, wait: float) -> list[Message]:
        until, after = deadline_in(wait), None
        while True:
            offered, after = await self._offered(kind, after, until)
            if (taken := await self._take_all(kind, offered)) or time.monotonic() >= until:
                return taken

    async def _take_all(self, kind: Kind, offered: list[str]) -> list[Message]:
        """What a drain picked up and never returned, being cancelled or cut off, the next one reads again by key."""
        keys, fresh = self._unreturned.pop(kind, {}), new_key()
        for id in offered:
            keys.setdefault(id, fresh)
        taken: list[Message] = []
        try:
            for id, key in keys.items():
                with suppress(NotFound):
                    if message := await self._take(id, key):
                        taken.append(message)
        except BaseException as error:
            returned = {message.tracking_id for message in taken} if isinstance(error, BusError) else set()
            self._unreturned[kind] |= {id: key for id, key in keys.items() if id not in returned}
            if not returned:
                raise
        return taken

    @cached_property
    def _unreturned(self) -> defaultdict[Kind, dict[str, str]]:
        return defaultdict(dict)

    async def _offered(self, kind: Kind, after: int | None, until: float) -> tuple[list[str], int | None]:
        """The tracking ids of the family's unread mail, without picking it up, and the `after` of the next call.

        The first call goes through the mailbox. Later ones wait on the log, so that mail left unread costs little.
        """
        place = await self._own_place()
        if after is None:
            after = (await self.events(tail=0)).next
            unread = map(Envelope.from_wire, await self._all_pages("inbox", "messages", filter="unread"))
            return await self._from_family(place, kind, unread), after
        arguments = {"after": after, "type": "delivered", "to": place.name, "kind": kind, "expand": True}
        with suppress(Conflict):
            if page := Events.from_wire(await self._session.call("events", arguments, until=until)):
                return await self._from_family(place, kind, (each.message for each in page if each.message)), page.next
        # A refusal, or silence, may mean a restored log that ends before `after`.
        return [], None

    async def _from_family(self, place: Place, kind: Kind, seen: Iterable[Envelope]) -> list[str]:
        """Asks come from children, and notes from any of the family. A publication is neither."""
        mail = [each for each in seen if (each.kind, each.state, each.publication) == (kind, "DELIVERED", None)]
        claims = {each.sender: parent for each in mail if (parent := place.claimed_parent(kind, each.sender))}
        parents = await self._parents_of(set(claims))
        # A closed child is no longer listed. Its asks were cancelled, but its last notes still count.
        family = {
            name for name, claim in claims.items() if parents.get(name.lower(), kind == "note" and claim) == claim
        }
        if kind == "note" and place.parent:
            family.add(place.parent)
        return [each.tracking_id for each in mail if each.sender in family]

    async def _take(self, id: str, key: str | None = None) -> Message | None:
        """None if another reader, or a cancellation, came first."""
        message = await self.ping_read(id, key=key)
        return message if message.first_read else None


class BlockingTreeMethods(Blocking):
    ask_parent = blocking(TreeMethods.ask_parent)
    notify_parent = blocking(TreeMethods.notify_parent)
    notify_child = blocking(TreeMethods.notify_child)
    notify_sibling = blocking(TreeMethods.notify_sibling)
    drain_notes = blocking(TreeMethods.drain_notes)


def _is_named_for(name: str, parent: str) -> bool:
    short = name.removeprefix(parent + CHILD_SEPARATOR)
    return short != name and CHILD_SEPARATOR not in short
