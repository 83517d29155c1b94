"""Files that the operator attaches in Discord. Their addresses expire, so each is copied into the bus at once."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

import aiohttp
from yarl import URL

from disco_bus.model.errors import Invalid
from disco_bus.schema import requests
from disco_bus.schema.config import DiscordConfig
from disco_bus.schema.fields import validated
from disco_bus.server import proxies
from disco_bus.server.core import files
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.discord.mirror.markdown import one_line

_ORIGINS = {("https", "cdn.discordapp.com", 443), ("https", "media.discordapp.net", 443)}
_TIMEOUT = aiohttp.ClientTimeout(total=150, sock_connect=10, sock_read=30)
_TRIES, PAUSE_SECONDS = 3, 1.0
_PIECE_BYTES, _NAME_CHARACTERS = 2**16, 200


class Attached(NamedTuple):
    name: str
    url: str
    media_type: str | None


def is_discords(url: URL, config: DiscordConfig) -> bool:
    """The watcher can reach places that the operator's phone cannot, so it fetches from nowhere else."""
    stand_in = {_origin(URL(config.api_url))} if config.api_url else set()
    return _origin(url) in _ORIGINS | stand_in


def _origin(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port


async def take(bus: Bus, caller: Caller, config: DiscordConfig, attached: Iterable[Attached]) -> list[str]:
    """The ids of the stored files. Raises a BusError unless all of them are stored."""
    return [await _fetch(bus, caller, config, each) for each in attached]


async def _fetch(bus: Bus, caller: Caller, config: DiscordConfig, file: Attached) -> str:
    # As it was written, since its query is signed.
    if not is_discords(url := URL(file.url, encoded=True), config):
        raise Invalid(f"Nothing was sent: {file.name} is not on one of Discord's own hosts.")
    for tried in range(_TRIES):
        await asyncio.sleep(PAUSE_SECONDS * tried)
        try:
            async with (
                aiohttp.ClientSession(connector=proxies.Connector(), timeout=_TIMEOUT) as session,
                session.get(url, allow_redirects=False) as response,
            ):
                if response.status == 200:
                    return await _store(bus, caller, file, response)
                cause = f"HTTP {response.status}"
                if response.status < 500:
                    break
        except (aiohttp.ClientError, OSError) as error:
            cause = proxies.blame(error) or type(error).__name__  # Its text would hold the signed address.
    raise Invalid(f"Nothing was sent: Discord did not hand over {file.name} ({cause}). Send it again.")


async def _store(bus: Bus, caller: Caller, file: Attached, response: aiohttp.ClientResponse) -> str:
    size = None if "Content-Encoding" in response.headers else response.content_length
    request = validated(requests.Upload, {"name": one_line(file.name, _NAME_CHARACTERS), "size": size})
    pieces = response.content.iter_chunked(_PIECE_BYTES)
    return (await files.store(bus, caller, request, file.media_type or response.content_type, pieces))["id"]
