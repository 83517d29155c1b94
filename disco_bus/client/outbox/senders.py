"""Which bus an entry is for, and whose token may carry it there."""

import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from disco_bus.client.outbox.folder import Label
from disco_bus.client.session import Session
from disco_bus.model.addresses import canonical, spellings
from disco_bus.model.errors import Unauthorized
from disco_bus.model.home import Home, read_line


class Destination(NamedTuple):
    """A bus, as this machine knows it."""

    urls: list[str]
    is_own: bool  # It is the home's own watcher.
    home_id: str
    known_as: set[str]

    @classmethod
    def at(cls, home: Home, given: list[str]) -> "Destination":
        """The bus at these addresses, or with none the home's."""
        urls, recorded = list(map(canonical, given)), home.addresses()
        known_as = {each for url in urls for each in spellings(url)}
        is_homes = not urls or not recorded.isdisjoint(urls)
        is_own = is_homes and not home.has_joined()
        urls = urls or list(map(canonical, (home.url() or "").split()))
        return cls(urls, is_own, read_line(home.path / "id") or "", known_as | recorded if is_homes else known_as)

    def takes(self, label: Label) -> bool:
        if label.urls:
            return not self.known_as.isdisjoint(label.urls)
        return self.is_own and label.home_id in ("", self.home_id)


def mark_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:16]


def owner_on_file(home: Home, token: str) -> str:
    return next((file.name for file in home.path.glob("tokens/[!.]*") if read_line(file) == token), "")


class Senders:
    """A client sends its own entries with its own token, and other agents' with theirs from the home."""

    def __init__(self, session: Session, name: str) -> None:
        self._session, self.name = session, name.lower()
        self._mark = mark_of(session.endpoint.locate()[1])

    def of(self, label: Label) -> str:
        """Whose line it waits in. Empty if that cannot be known here."""
        return label.agent.lower() or (self.name if label.token_mark == self._mark else "")

    @asynccontextmanager
    async def session(self, name: str) -> AsyncIterator[Session]:
        if not name:
            raise Unauthorized("It was written with a token and no name, so only a client with that token can send it.")
        if name == self.name:
            yield self._session
            return
        session = self._session.for_neighbour(name)
        try:
            yield session
        finally:
            await session.transport.close()

    def reporter(self, name: str) -> Session | None:
        """Who tells the operator of mail whose sender is known to be gone. None if it may still be there."""
        return None
