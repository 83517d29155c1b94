"""Posting through incoming webhooks, for the mirror with no bot.

This uses aiohttp directly, since discord.py logs a webhook's URL, which is its secret.
"""

import asyncio
import io
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import aiohttp
from yarl import URL

from disco_bus.model.backoff import retry_after
from disco_bus.model.times import millis
from disco_bus.server import proxies
from disco_bus.server.discord.api.poster import Button, Extras, Upload
from disco_bus.server.discord.api.trouble import (
    BAN_SECONDS,
    FORUM_WEBHOOK,
    BadChannel,
    Refused,
    Trouble,
    refusal,
    unreachable,
)
from disco_bus.server.entities.clock import Clock

_CALL_SECONDS = 15
_LONGEST_WAIT_SECONDS = 3600
_NO_PREVIEWS, _SILENT = 4, 4096
_UNKNOWN_MESSAGE = 10008
_API = re.compile(r"/api(?:/v[0-9]+)?/webhooks/")
_GONE = "Discord does not know the webhook; put a new URL in the config and restart the watcher"
_IN_A_FORUM = (
    "the webhook is a forum's; use a text channel's, or add ?thread_id= and the id of one of the forum's posts "
    "to its URL, and restart the watcher"
)


def new_session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=proxies.Connector())


class _Hook:
    """One URL. Its calls go one at a time, at the pace that Discord's answers ask for."""

    def __init__(self, url: str, session: aiohttp.ClientSession, clock: Clock) -> None:
        # As Discord hands it out, a URL has no version and so means v6, whose `retry_after` is in milliseconds.
        self.url = URL(_API.sub("/api/v10/webhooks/", url, count=1))
        self._session = session
        self._clock = clock
        self._turn = asyncio.Lock()
        self._ready_at = 0
        self._unusable = ""

    async def room(self) -> None:
        if (left := self._ready_at - self._clock.steady()) > 0:
            await self._clock.sleep(left / 1000)

    async def call(self, method: str, url: URL, check: Callable[[], None], **content: Any) -> int | None:
        """The post's id, or None if it has been deleted."""
        async with self._turn:
            await self.room()
            check()
            # Discord bans an address that keeps calling a dead webhook.
            if not self._unusable:
                try:
                    async with (
                        asyncio.timeout(_CALL_SECONDS),
                        self._session.request(method, url, allow_redirects=False, **content) as response,
                    ):
                        return await self._read(response, has_file="data" in content)
                except (aiohttp.ClientError, OSError, TypeError, KeyError, ValueError, AttributeError) as error:
                    raise unreachable(error) from None
        raise BadChannel(self._unusable)

    async def _read(self, response: aiohttp.ClientResponse, has_file: bool) -> int | None:
        headers, status = response.headers, response.status
        answer = await response.json() if response.content_type == "application/json" else {}
        if status == 429:
            asked = retry_after(answer.get("retry_after") or headers.get("Retry-After"))
            self._rest(BAN_SECONDS if asked is None else asked)
            raise Trouble("Discord is rate-limiting the webhook")
        if headers.get("X-RateLimit-Remaining") == "0":
            self._rest(retry_after(headers.get("X-RateLimit-Reset-After")) or 0)
        if status == 200:
            return int(answer["id"])
        code = int(answer.get("code", 0))
        if code == _UNKNOWN_MESSAGE:
            return None
        if refused := refusal(status, code, "a webhook", has_file=has_file):
            raise refused
        if status in (401, 404) or code == FORUM_WEBHOOK:
            self._unusable = _IN_A_FORUM if code == FORUM_WEBHOOK else _GONE
            raise BadChannel(self._unusable)
        raise Trouble(f"Discord answered HTTP {status} (code {code})")

    def _rest(self, seconds: float) -> None:
        self._ready_at = self._clock.steady() + millis(min(seconds, _LONGEST_WAIT_SECONDS)) + 1


class Webhooks:
    """A `Poster` over a URL for each channel. With no nonce and no history, a post whose answer is lost is repeated."""

    is_bot = False

    def __init__(self, urls: dict[str, str], session: aiohttp.ClientSession, clock: Clock) -> None:
        hooks = {url: _Hook(url, session, clock) for url in urls.values()}
        self._hooks = {channel: hooks[url] for channel, url in urls.items()}

    async def post(
        self,
        channel: str,
        content: str,
        *,
        key: str,
        silent: bool,
        check: Callable[[], None],
        extras: Extras,
        files: Sequence[Upload] = (),
    ) -> int | None:
        hook = self._hooks[channel]
        payload = _payload(content, extras.get("mentions", [])) | {"flags": _NO_PREVIEWS | (_SILENT if silent else 0)}
        body = {"data": _form(payload, files)} if files else {"json": payload}
        # Without `wait`, Discord reports no error for a post that it drops.
        return await hook.call("POST", hook.url.update_query(wait="true"), check, **body)

    async def edit(
        self, channel: str, post_id: int, content: str, *, rows: Sequence[Sequence[Button]], check: Callable[[], None]
    ) -> bool:
        hook = self._hooks[channel]
        url = (hook.url / "messages" / str(post_id)).with_query(hook.url.query)
        return await hook.call("PATCH", url, check, json=_payload(content, [])) is not None

    async def room(self, channel: str) -> None:
        await self._hooks[channel].room()

    async def own_posts(self, channel: str, after: int, most: int = 0) -> dict[int, str]:
        return {}


async def probe(url: str) -> None:
    """Raises Trouble unless Discord knows the webhook, and it is not a forum's. It posts nothing."""
    async with new_session() as session:
        hook = _Hook(url, session, Clock())
        await hook.call("GET", hook.url, lambda: None)
        # A webhook does not tell its channel's kind. An empty post is always refused, and the refusal may tell.
        with suppress(Refused):
            await hook.call("POST", hook.url.update_query(wait="true"), lambda: None, json=_payload("", []))


def _payload(content: str, mentions: list[str]) -> dict[str, Any]:
    return {"content": content, "allowed_mentions": {"parse": [], "users": mentions}}


def _form(payload: dict[str, Any], files: Sequence[Upload]) -> aiohttp.FormData:
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps(payload), content_type="application/json")
    for place, file in enumerate(files):
        form.add_field(f"files[{place}]", io.BytesIO(file.content), filename=file.name)
    return form
