"""What can go wrong in a call to Discord, sorted by what to do next and worded for the operator."""

import discord

from disco_bus.model.backoff import retry_after
from disco_bus.server import proxies

# A 429 that the library gave up on is, most often, Cloudflare's ban on the whole address.
BAN_SECONDS = 300
# Bad body, empty, too large, AutoMod, blocked link.
_REFUSED_CONTENT = frozenset({50035, 50006, 40005, 200000, 240000})
_BAD_TOKEN = frozenset({40001, 50014})
_TOO_LARGE = 413
_NO_PERMISSION = 50013
_FORUM, FORUM_WEBHOOK = 40058, 220001


class Trouble(Exception):
    """The call may work later. If it was a post, the post may exist."""

    def __init__(self, detail: str, *, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.retry_after = retry_after


class BadToken(Trouble):
    """No call will work until the watcher has another token."""

    def __init__(self) -> None:
        super().__init__("Discord refused the bot's token; put a valid one in place and restart the watcher")


class TooSlow(Trouble):
    """The call ran out of time."""


class BadChannel(Trouble):
    """The channel is missing, or closed to the bot."""


class Refused(Trouble):
    """Discord will never take this text, or this file."""


def refusal(status: int, code: int, place: str, *, has_file: bool = False) -> Refused | None:
    """Whether an answer faults the post itself, so that sending the same again would block its queue for ever."""
    cause = f"HTTP {status}, code {code}"
    # Files are refused under many codes, and a proxy gives none. If the file was not the cause, the next try shows it.
    if has_file and status in (400, 403, _TOO_LARGE, 415) and code not in (_FORUM, FORUM_WEBHOOK):
        hint = "; the bot may lack Attach Files" if code == _NO_PERMISSION else ""
        return Refused(f"Discord refused a post with a file to {place} ({cause}), so it goes without the file{hint}")
    if code in _REFUSED_CONTENT or status == _TOO_LARGE:
        return Refused(f"Discord refused the text of a post to {place} ({cause})")
    return None


def unreachable(error: Exception) -> Trouble:
    kind = TooSlow if isinstance(error, TimeoutError) else Trouble
    return kind(f"Discord cannot be reached ({proxies.blame(error) or type(error).__name__})")


def unlisted(name: str) -> BadChannel:
    """Discord leaves out of a server's list each channel that the bot may not view."""
    return BadChannel(
        f"there is no text channel {name} that the bot can see; "
        "create it, or if it is private give the bot View Channel"
    )


def diagnose(error: Exception, channel: str) -> Trouble:
    """Only our own words and numbers go into the result, since it is logged, stored and posted."""
    if isinstance(error, discord.LoginFailure):
        return BadToken()
    if isinstance(error, discord.RateLimited):
        return Trouble("Discord is rate-limiting the bot", retry_after=error.retry_after)
    if isinstance(error, discord.HTTPException):
        return _from_answer(error, channel)
    if isinstance(error, TimeoutError):
        return TooSlow("Discord did not answer in time")
    return unreachable(error)


def _from_answer(error: discord.HTTPException, channel: str) -> Trouble:
    if error.status == 401 or error.code in _BAD_TOKEN:
        return BadToken()
    if error.status == 429:
        asked = retry_after(error.response.headers.get("Retry-After"))
        return Trouble("Discord is rate-limiting the bot", retry_after=BAN_SECONDS if asked is None else asked)
    if refused := refusal(error.status, error.code, channel):
        return refused
    if error.code == _FORUM:
        return BadChannel(f"{channel} is a forum; name a text channel")
    if error.status == 403:
        return BadChannel(f"the bot may not use {channel}; give it View Channel and Send Messages there")
    if error.status == 404:
        return BadChannel(f"Discord does not know {channel}, or its server; check the config, and invite the bot")
    return Trouble(f"Discord answered HTTP {error.status} (code {error.code})")
