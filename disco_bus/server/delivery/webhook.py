"""Calls to others' URLs: the `http` delivery method, signed as Standard Webhooks specifies, and the heartbeat."""

import base64
import hmac
import logging
import os
import re
import time
from urllib.parse import quote, urlsplit

import aiohttp
import msgspec
from yarl import URL

from disco_bus.model.backoff import retry_after
from disco_bus.schema import wire
from disco_bus.server import proxies
from disco_bus.server.core.mail.pushes import PushFailed
from disco_bus.server.entities.agent import Agent
from disco_bus.server.entities.clock import Clock
from disco_bus.version import __version__

log = logging.getLogger(__name__)
HEARTBEAT_SECONDS = 10
_SENT_AS_THEY_ARE = "%/?:@!$&'()*+,;=[]"


def new_session(connector: aiohttp.TCPConnector | None = None) -> aiohttp.ClientSession:
    # No shared limit and no shared cookies: each lane holds one connection, and must not wait for another's.
    return aiohttp.ClientSession(
        connector=connector or proxies.Connector(),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": f"disco-bus/{__version__}"},
    )


async def push(session: aiohttp.ClientSession, clock: Clock, agent: Agent, message: wire.Message) -> None:
    body = msgspec.json.encode(message)
    # A message that is offered again is news to the webhook, so it must not look like a repeated try.
    push_id = message["tracking_id"] + (f"-{message['round']}" if "round" in message else "")
    headers = {"Content-Type": "application/json", **_signature(agent.signing_secrets(clock.now()), push_id, body)}
    await post(session, agent.settings.url or "", body, headers, agent.settings.timeout_seconds)


async def post(session: aiohttp.ClientSession, url: str, body: bytes, headers: dict[str, str], seconds: float) -> None:
    """One try. Raises PushFailed, which never quotes the URL, since that may hold a secret."""
    try:
        async with session.post(
            _as_given(url),
            data=body,
            headers=headers,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(total=seconds, ceil_threshold=seconds + 1),
        ) as response:
            status, asked = response.status, retry_after(response.headers.get("Retry-After"))
    except TimeoutError:
        raise PushFailed(f"the webhook did not answer within {seconds:g}s") from None
    except (aiohttp.ClientError, ValueError) as error:
        raise PushFailed(f"the webhook could not be reached: {_reason_for(error)}") from None
    if not 200 <= status < 300:
        note = ", and redirects are not followed" if 300 <= status < 400 else ""
        raise PushFailed(f"the webhook answered {status}{note}", asked, permanent=status == 410)


def _as_given(url: str) -> URL:
    """A signed URL must keep its escapes, which aiohttp would tidy. Only what cannot be sent is escaped."""
    parsed, parts = URL(url), urlsplit(url)
    target = re.sub("%(?![0-9A-Fa-f]{2})", "%25", f"{parts.path}?{parts.query}" if parts.query else parts.path)
    return URL(f"{parsed.scheme}://{parsed.raw_authority}{quote(target, safe=_SENT_AS_THEY_ARE)}", encoded=True)


def _reason_for(error: Exception) -> str:
    """Why a request failed, without its URL."""
    if blamed := proxies.blame(error):
        return blamed
    if isinstance(error, aiohttp.ClientSSLError):
        return "its TLS certificate or handshake was refused"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "its host name was not found"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    return "it closed the connection" if isinstance(error, aiohttp.ServerDisconnectedError) else type(error).__name__


def _signature(secrets: list[str], message_id: str, body: bytes) -> dict[str, str]:
    timestamp = str(int(time.time()))
    signed = f"{message_id}.{timestamp}.".encode() + body
    digests = (hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256") for secret in secrets)
    signature = " ".join(f"v1,{base64.b64encode(digest).decode()}" for digest in digests)
    return {"webhook-id": message_id, "webhook-timestamp": timestamp, "webhook-signature": signature}


class Heartbeat:
    """Tells an outside monitor that the watcher is alive, since a dead one cannot raise its own alert."""

    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url
        self._trouble = ""

    async def beat(self) -> None:
        """A failure is logged once, and without the address, which is usually a secret."""
        try:
            limit = aiohttp.ClientTimeout(total=HEARTBEAT_SECONDS)
            async with self._session.get(_as_given(self._url), timeout=limit, allow_redirects=False) as response:
                trouble = "" if response.status < 300 else f"it answered {response.status}"
        except TimeoutError:
            trouble = f"it did not answer within {HEARTBEAT_SECONDS}s"
        except (aiohttp.ClientError, ValueError) as error:
            trouble = _reason_for(error)
        if trouble and trouble != self._trouble:
            log.warning("The call to heartbeat_url failed: %s.", trouble)
        self._trouble = trouble
