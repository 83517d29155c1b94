"""The core words its hints for a terminal. Here they become `/bus` commands and buttons, or are left out.

A shell command that has a subcommand of its name needs nothing added: its arguments fill the options in order.
"""

import re
from itertools import takewhile

import discord

from disco_bus.model.errors import BusError, Unavailable
from disco_bus.model.names import OPERATOR
from disco_bus.model.times import parse_iso
from disco_bus.server.discord.console.screens import quoted
from disco_bus.server.discord.console.table import COMMANDS, NAME, Button, Call, button
from disco_bus.server.discord.mirror.controls import Control
from disco_bus.server.discord.mirror.markdown import relative_time

_PROGRAM = "disco-bus "
_OTHER_NAMES = {"replay": "again", "agent list": "status"} | {f"agent {n}": n for n in ("pause", "resume", "allow")}
# These work on the mailbox of whoever gives them, so with another agent's `--as` they are not the operator's to take.
_PERSONAL = ("read", "reply")
_PLACEHOLDERS = ("AGENT", "NAME", "TEXT", "ID")
# What stands in curly quotes is someone else's, and stays as it is.
_CODE = re.compile(r"“[^”]*”|(?<!\S)`([a-z][^`]*)`")
_CLAUSE = re.compile(
    rf"“[^”]*”|(?:^|(?<=\. )|, (?:or|then) )(?:(?!\. |, or |, then )[^“])*?`{_PROGRAM}[^`]*`[^.]*(\.?)"
)
_ISO_TIME = re.compile(r"\b2\d{3}-(?:0[1-9]|1[0-2])-[0-3]\dT\d\d:\d\d:\d\d\.\d{3}Z")


def refusal(error: BusError) -> str:
    if isinstance(error, Unavailable):
        return f"⏳ {worded(error.message)} It may not have been done."
    return f"🚫 {worded(error.message)}"


def worded(text: str) -> str:
    """A refusal or a warning of the core's, as inert markup. It may quote others, so it never makes a button."""

    def in_discord(code: re.Match[str]) -> str:
        call = _call_in(code[1].removeprefix(_PROGRAM)) if code[1] else None
        if not (call and COMMANDS[call.name].description):
            return code[0]
        return " ".join([f"/{NAME} {call.name}", *(f"{name}:{value}" for name, value in call.given.items())])

    def left_out(clause: re.Match[str]) -> str:
        return clause[0] if clause[1] is None else clause[1] if clause[0].startswith(",") else ""

    text = _CLAUSE.sub(left_out, _CODE.sub(in_discord, text)).strip()
    return _ISO_TIME.sub(_own_time, quoted(text or "That cannot be done from Discord."))


def step_button(next_step: str | None, about: int | None = None) -> Button | None:
    """None if the step cannot be taken from Discord. In a list, its label names the message that it is `about`."""
    step = (next_step or "").removeprefix(_PROGRAM)
    if match := re.fullmatch(rf"reply bus-(\d+)-\S+ TEXT --as {OPERATOR}", step):
        return reply_button(int(match[1]), about)
    if (call := _call_in(step)) is None:
        return None
    named = call.given.get("agent") or about
    return button(call.name, f"{COMMANDS[call.name].label} {named or ''}".strip(), **call.given)


def reply_button(number: int, about: int | None = None) -> Button:
    return discord.ui.Button(label=f"Reply {about or ''}".strip(), custom_id=Control("reply", number).custom_id)


def _call_in(line: str) -> Call | None:
    words = list(takewhile(lambda word: not word.startswith("--"), line.split()))
    for length in (2, 1):
        name = " ".join(words[:length])
        if found := COMMANDS.get(name := _OTHER_NAMES.get(name, name)):
            if name in _PERSONAL and " --as " in line and not line.endswith(f" --as {OPERATOR}"):
                return None
            given = zip((option["name"] for option in found.options), words[length:], strict=False)
            return Call(name, {option: word for option, word in given if word not in _PLACEHOLDERS})
    return None


def _own_time(time: re.Match[str]) -> str:
    try:
        return relative_time(parse_iso(time[0]))
    except ValueError:
        return time[0]
