"""What the store asks of a database, and the statements it asks with."""

import re
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from importlib.resources import files
from typing import IO, Any, NamedTuple

from disco_bus.model.errors import Conflict, Unavailable
from disco_bus.server.entities.event import Event
from disco_bus.server.entities.file import Upload
from disco_bus.server.entities.mailbox import Mailbox
from disco_bus.server.entities.message import Message
from disco_bus.server.store.words import Phrase

Row = Sequence[Any]
Columns = dict[str, Sequence[Any]]


class StoreError(Unavailable):
    """The database failed. Drivers' own errors never leave the store."""


class BadData(StoreError):
    """The database refused the values themselves, so trying again will not help."""


class Damaged(StoreError):
    """The database is damaged or gone. Unlike an outage, this does not pass by itself."""


class Query(NamedTuple):
    sql: str
    params: dict[str, Any]


class Insert(NamedTuple):
    """Many rows in one statement, given column by column."""

    table: str
    columns: Columns
    on_conflict: str = ""


class Update(NamedTuple):
    """Many rows in one statement, found by the column `id`, which comes first."""

    table: str
    columns: Columns


Statement = Query | Insert | Update
# Runs queries in order, stops at the first that fails, and gives the rows of each.
Run = Callable[[Sequence[Query]], Awaitable[list[list[Row]]]]


class Match(NamedTuple):
    """The part of a search that depends on the engine. `id` is the column to bound and order by."""

    source: str
    id: str
    conditions: list[str]
    params: dict[str, Any]


class Engine(ABC):
    """One connection that writes, used by the writer alone, and others that read."""

    shared = False  # Whether other watchers may be writing too.
    location: str  # For people; holds no password.
    on_damage: Callable[[str], None] | None = None

    def damaged(self, sentence: str) -> Damaged:
        """Report damage, and give the error to raise. Anyone can read the sentence, at `/healthz`."""
        if self.on_damage:
            self.on_damage(sentence)
        return Damaged(sentence)

    async def check(self) -> None:  # noqa: B027 (only an engine with files has anything to do)
        """Raise Damaged if what is committed now would not be there at the next start."""

    async def awaited(self) -> str | None:
        """Before `open`: why the database is not up yet, or None. Raises SetupError for what no wait would mend."""
        return None

    @abstractmethod
    async def open(self) -> None:
        """Connect and migrate. Raises SetupError, leaving the database as it was."""

    async def examine(self) -> int:
        """Instead of `open`: how many migrations are due, found without a write or a lock. Raises SetupError."""
        return 0

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def begin(self) -> None:
        """Keep other watchers from writing. Must be followed by `commit` or `rollback`, even if it fails."""

    @abstractmethod
    async def write(self, statements: Sequence[Statement]) -> list[list[Row]]:
        """Run inside the open transaction."""

    @abstractmethod
    async def commit(self, statements: Sequence[Statement], news: Callable[[], str], *, brief: bool) -> None:
        """Run, then commit with a full sync. A shared engine passes `news()` to every watcher that listens.

        The statements of a `brief` commit are a few milliseconds' work at most.
        """

    async def listen(self, hear: Callable[[str], None]) -> None:
        """On a shared engine: hear the news of each commit, until the connection is lost."""
        raise NotImplementedError

    @abstractmethod
    async def rollback(self) -> None:
        """Never raises."""

    @abstractmethod
    async def read(self, statements: Sequence[Query]) -> list[list[Row]]:
        """Run on committed data. If it is cancelled, the database has stopped working on it by the time it ends."""

    @abstractmethod
    def snapshot(self) -> AbstractAsyncContextManager[Run]:
        """A view of one moment, for as long as it is held. Writers carry on meanwhile."""

    def copied(self, now: int) -> AbstractAsyncContextManager[IO[bytes]]:
        """A checked copy of the database as one file, stamped as a copy, for as long as it is held."""
        raise Conflict(f"This bus is in {self.location}, and has no file to copy. Use `pg_dump` or `disco-bus export`.")

    @abstractmethod
    def index(self, parties: Sequence[Row], words: Mapping[int, str]) -> Insert:
        """Make messages searchable. Each row is an id, a sender and a recipient."""

    @abstractmethod
    def unindex(self, messages: Sequence[Message], bodies: Sequence[str]) -> Statement: ...

    def index_recipient(self, message: Message) -> list[Statement]:
        """What else an engine needs when a message's recipient changes."""
        return []

    @abstractmethod
    def match(self, phrases: list[Phrase], sender: str | None, recipient: str | None, parties: list[str]) -> Match:
        """Narrow `messages m` to those with every phrase. The names are hints; the caller checks them too."""


COLUMNS = {
    "message": ", ".join(f"m.{name}" for name in Message.__struct_fields__),
    "event": ", ".join(f"e.{name}" for name in Event._fields),
    "mailbox": ", ".join(Mailbox._fields),
    "file": ", ".join(f"f.{name}" for name in Upload._fields),
}


def _named_queries() -> dict[str, str]:
    text = "".join(
        each.read_text(encoding="utf-8") for each in files(__package__).iterdir() if each.name.endswith(".sql")
    )
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    bodies = (re.sub(r"--.*", "", sql).strip().rstrip(";").format(**COLUMNS) for sql in parts[1::2])
    return dict(zip(parts[::2], bodies, strict=True))


_QUERIES = _named_queries()


def query(name: str, /, **params: Any) -> Query:
    """A query from the .sql files beside this one."""
    return Query(_QUERIES[name], params)
