"""What can go wrong in a call to Discord, sorted by what to do next and worded for the operator."""

import discord

from disco_bus.model.backoff import retry_after

# A 429 that the library gave up on is, most often, Cloudflare's ban on the whole address.
BAN_SECONDS = 300
# Bad body, empty, too large, AutoMod, blocked link.
REFUSED_CONTENT = frozenset({50035, 50006, 40005, 200000, 240000})
_BAD_TOKEN = frozenset({40001, 50014})
_FORUM = 40058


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


class BadChannel(Trouble):
    """The channel is missing, or closed to the bot."""


class Refused(Trouble):
    """Discord will never take this text."""


def diagnose(error: Exception, channel: str) -> Trouble:
    """Only our own words and numbers go into the result, since it is logged, stored and posted."""
    if isinstance(error, discord.LoginFailure):
        return BadToken()
    if isinstance(error, discord.RateLimited):
        return Trouble("Discord is rate-limiting the bot", retry_after=error.retry_after)
    if isinstance(error, discord.HTTPException):
        return _from_answer(error, channel)
    if isinstance(error, TimeoutError):
        return Trouble("Discord did not answer in time")
    return Trouble(f"Discord cannot be reached ({type(error).__name__})")


def _from_answer(error: discord.HTTPException, channel: str) -> Trouble:
    if error.status == 401 or error.code in _BAD_TOKEN:
        return BadToken()
    if error.status == 429:
        asked = retry_after(error.response.headers.get("Retry-After"))
        return Trouble("Discord is rate-limiting the bot", retry_after=BAN_SECONDS if asked is None else asked)
    if error.code in REFUSED_CONTENT:
        return Refused(f"Discord refused the text of a post to {channel} (code {error.code})")
    if error.code == _FORUM:
        return BadChannel(f"{channel} is a forum; name a text channel")
    if error.status == 403:
        return BadChannel(f"the bot may not use {channel}; give it View Channel and Send Messages there")
    if error.status == 404:
        return BadChannel(f"Discord does not know {channel}, or its server; check the config, and invite the bot")
    return Trouble(f"Discord answered HTTP {error.status} (code {error.code})")
