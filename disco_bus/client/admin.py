"""Client methods for the operator."""

import os
from collections.abc import Sequence
from typing import Any

from disco_bus.client.calls import SLOW_SECONDS, MessageRef, Moment, filters_of, ref, spelt
from disco_bus.client.errors import Unreachable
from disco_bus.client.history import Looking
from disco_bus.client.results import (
    Envelope,
    Imported,
    Invite,
    Message,
    Paused,
    Pruned,
    Removed,
    Replayed,
    Retried,
    Token,
    Verdict,
    WebhookSecret,
)
from disco_bus.client.transfer import File, OnProgress, chunks_of, save
from disco_bus.client.transports.base import NoAnswer, ToWatcher
from disco_bus.model.addresses import is_loopback_url
from disco_bus.model.errors import Conflict
from disco_bus.model.lifecycle import Kind, Outcome


class Operating(Looking):
    async def add_agent(self, /, name: str, *, restore: bool = False, key: str | None = None, **settings: Any) -> Token:
        """Operator: add an agent. `settings` are those of the config file, such as `method="http", url=…`.

        Given a removed agent's name, it sees only new mail, unless `restore` brings that agent's history back.
        `restore` also takes a suspended agent over from the config, with its mail and tokens.
        """
        return Token.from_wire(await self._keyed("add_agent", key, name=name, restore=restore or None, **settings))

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
        made = await self._call("sign_in_link")
        # A watcher that knows itself only by loopback is reached through a proxy, a tunnel or another interface.
        url = self._session.url if is_loopback_url(made["url"]) else made["url"]
        self._session.check_encrypted(url)
        return f"{url.rstrip('/')}/#sign-in={made['code']}"

    async def webhook_secret(self, name: str, *, rotate: bool = False) -> WebhookSecret:
        """Operator: the secret that signs an agent's webhooks. `rotate` replaces it."""
        return WebhookSecret.from_wire(await self._call("webhook_secret", name=name, rotate=rotate))

    async def pause(self, name: str) -> Paused:
        """Operator: hold an agent's mail as SENT until `resume`."""
        return Paused.from_wire(await self._call("pause", name=name))

    async def resume(self, name: str) -> Paused:
        """Operator: release a paused agent's mail, in order."""
        return Paused.from_wire(await self._call("resume", name=name))

    async def reassign(self, id: MessageRef, to: str, *, key: str | None = None) -> Message:
        """Operator: move an open or failed request to another agent. It keeps its id, thread and waiters."""
        return Message.from_wire(await self._keyed("reassign", key, id=ref(id), to=to))

    async def retry(self, id: MessageRef, *, key: str | None = None) -> Message:
        """Operator: clear a FAILED or held message and start its delivery again."""
        return Message.from_wire(await self._keyed("retry", key, id=ref(id)))

    async def retry_all(self, to: str) -> Retried:
        """Operator: retry every FAILED message to one agent."""
        return Retried.from_wire(await self._session.call("retry_all", {"to": to}, timeout=SLOW_SECONDS))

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
        arguments = {"q": q, "recipient": recipient, "kind": kind, **filters_of(sender, state, outcome, since, until)}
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
        await save("export", self._session.transport.download({"secrets": secrets}, SLOW_SECONDS), file, on_progress)

    async def import_from(self, file: File, *, on_progress: OnProgress | None = None) -> Imported:
        """Operator: restore an export, from a path or a binary stream, into an empty bus."""
        with chunks_of(file, on_progress) as chunks:
            await self.me()
            try:
                return Imported.from_wire(await self._session.transport.upload(chunks, SLOW_SECONDS))
            except NoAnswer as error:
                raise Unreachable(f"The import got no answer ({error}). See what the bus holds now.") from None

    async def backup_to(self, file: File, *, on_progress: OnProgress | None = None) -> None:
        """Operator: copy a running watcher's SQLite database, to a path or a binary stream.

        A path is replaced only by a whole copy, with mode 0600. Raises Conflict on PostgreSQL: use `pg_dump`.
        """
        await self.me()
        transport = self._session.transport
        if not isinstance(transport, ToWatcher):
            raise Conflict("A backup needs a watcher's address. In the bus's own process, use `export_to`.")
        await save("backup", transport.backup(SLOW_SECONDS), file, on_progress)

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
            chunks = self._session.transport.download({"prunable_before": look["before"]}, SLOW_SECONDS)
            await save("export", chunks, export, None)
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
