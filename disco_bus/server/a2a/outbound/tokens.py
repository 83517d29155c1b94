"""Which file may be read for a remote agent's token.

Its content is sent to the agent's URL, and the API, an import or another watcher can write both settings. So only this
watcher's own files can name a path; anything else can name only a file in one folder of the home.
"""

import os
from pathlib import Path

from disco_bus.model.addresses import allows_http, is_exposed
from disco_bus.model.home import Home, read_line
from disco_bus.schema.settings import TOKEN_FILE_NAME, TOKEN_FOLDER, Declaration
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent

MAX_TOKEN_BYTES = 2**14


class Tokens:
    def __init__(self, home: Home) -> None:
        self._folder = home.path / TOKEN_FOLDER
        self._declared: dict[tuple[str, str | None, str | None], str] = {}
        self._dropped = dict(self._declared)

    def trust(self, declarations: list[Declaration]) -> None:
        # An agent that is dropped keeps working for a poll before it is suspended.
        names = {declaration.name.lower() for declaration in declarations}
        self._dropped = {key: origin for key, origin in (self._dropped | self._declared).items() if key[0] not in names}
        self._declared = {(d.name.lower(), d.settings.url, d.settings.token_file): d.origin for d in declarations}

    def of(self, agent: Agent) -> str | None:
        """Read at each call, so that a new token needs no restart. Raises PushFailed, which senders may see."""
        if (named := agent.settings.token_file) is None:
            return None
        if is_exposed(agent.settings.url or "") and not allows_http():
            raise PushFailed(
                "its token was not sent, as its url is plain http to a public host; use https or --allow-http"
            )
        key = (agent.name.lower(), agent.settings.url, named)
        if origin := self._declared.get(key) or (agent.declared_by and self._dropped.get(key)):
            file = Path(origin).absolute().parent / os.path.expanduser(named)  # noqa: PTH111 (never raises)
        elif TOKEN_FILE_NAME.fullmatch(named):
            file = self._folder / named
        else:
            raise PushFailed("its token_file is a path, and this watcher's config and cards do not declare it")
        try:
            token = read_line(file) if file.is_file() and file.stat().st_size <= MAX_TOKEN_BYTES else None
        except OSError as error:
            raise PushFailed(f"its token_file cannot be read: {error.strerror}") from None
        if not token or not token.isascii() or not token.isprintable():
            raise PushFailed("its token_file is missing, or does not hold one token on one line")
        return token
