"""The table of `/bus` subcommands. Discord's definition, buttons and the wording of hints all follow from it.

A button is a subcommand with its options filled in, so whatever can be typed can be tapped.
"""

import hashlib
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

import discord

from disco_bus.model.errors import NotFound
from disco_bus.server.discord.console.screens import Screen
from disco_bus.server.discord.mirror.markdown import one_line, size

NAME = "bus"
CALL = f"{NAME}/"
_SUBCOMMAND, _GROUP, _TEXT, _INTEGER, _SWITCH, _ATTACHMENT = 1, 2, 3, 4, 5, 11
_CUSTOM_ID_SIZE, _LABEL_SIZE = 100, 80
_MOST_KEPT = 1000
_HEAD = len(CALL) + 1

Option = dict[str, Any]
Button = discord.ui.Button[discord.ui.View]
Run = TypeVar("Run", bound=Callable[..., Awaitable[Screen]])


class Command(NamedTuple):
    description: str
    run: Callable[..., Awaitable[Screen]]
    options: tuple[Option, ...]
    label: str
    acts: bool


COMMANDS: dict[str, Command] = {}
_long_ids: dict[str, str] = {}


def command(name: str, description: str, *options: Option, label: str = "", acts: bool = False) -> Callable[[Run], Run]:
    """Add a subcommand. It is given a `Viewer`, its options as keywords and, if it `acts`, a `key`.

    Discord takes 25. Names such as "schedule add" and "schedule list" share one place, and one with no description
    takes none: it is only a button.
    """

    def add(run: Run) -> Run:
        COMMANDS[name] = Command(description, run, options, label or name.capitalize(), acts)
        return run

    return add


def text_option(name: str, description: str, most: int, required: bool = False) -> Option:
    return {"type": _TEXT, "name": name, "description": description, "max_length": most, "required": required}


def suggested(name: str, description: str, required: bool = True, most: int = 64) -> Option:
    return text_option(name, description, most, required) | {"autocomplete": True}


def one_of(name: str, description: str, values: Iterable[str]) -> Option:
    choices = [{"name": value, "value": value} for value in values]
    return {"type": _TEXT, "name": name, "description": description, "choices": choices}


def whole_number(name: str, description: str, most: int) -> Option:
    return {"type": _INTEGER, "name": name, "description": description, "min_value": 1, "max_value": most}


def switch(name: str, description: str) -> Option:
    return {"type": _SWITCH, "name": name, "description": description}


ID = suggested("id", "The message's number or tracking id")
FILE: Option = {"type": _ATTACHMENT, "name": "file", "description": "A photo or a file to go with it"}
AGENT = suggested("agent", "The agent's name")


def definition() -> dict[str, Any]:
    """It sets no permissions: a server's roles say nothing about who operates the bus."""
    top: dict[str, Option] = {}
    for name, each in COMMANDS.items():
        if not each.description:
            continue
        group, _, own = name.rpartition(" ")
        entry = {"type": _SUBCOMMAND, "name": own, "description": each.description, "options": list(each.options)}
        if group:
            top.setdefault(group, {"type": _GROUP, "name": group, "description": group.capitalize(), "options": []})
            top[group]["options"].append(entry)
        else:
            top[own] = entry
    return {"name": NAME, "description": "Run the fleet", "options": list(top.values())}


class Call(NamedTuple):
    """`focused` is the option that is still being typed."""

    name: str
    given: dict[str, Any]
    focused: str = ""


def typed(data: dict[str, Any]) -> Call:
    """From a command as Discord sends it."""
    (chosen,) = data["options"]
    name = chosen["name"]
    if chosen["type"] == _GROUP:
        (chosen,) = chosen["options"]
        name = f"{name} {chosen['name']}"
    options = chosen.get("options", ())
    # A phone's keyboard puts a space after a word that it completes.
    given = {each["name"]: each["value"].strip() if each["type"] == _TEXT else each["value"] for each in options}
    return Call(name, given, next((each["name"] for each in options if each.get("focused")), ""))


def tapped(custom_id: str, picked: str = "") -> Call:
    """What was picked from a menu fills the option that its `custom_id` leaves empty."""
    name, _, query = custom_id.removeprefix(CALL).partition("?")
    return Call(name, {key: value or picked for key, value in parse_qsl(query, keep_blank_values=True)})


def call_id(name: str, /, **given: object) -> str:
    return shortened(f"{CALL}{name}?{urlencode(given)}")


def button(name: str, label: str = "", /, **given: object) -> Button:
    shown = one_line(label or COMMANDS[name].label, _LABEL_SIZE)
    return discord.ui.Button(label=shown, custom_id=call_id(name, **given))


def shortened(custom_id: str) -> str:
    """One that is too long for Discord is kept here, so that button alone does not outlive the watcher."""
    if size(custom_id) <= _CUSTOM_ID_SIZE:
        return custom_id
    short = f"{custom_id[:_HEAD]}…{hashlib.sha256(custom_id.encode()).hexdigest()[:32]}"
    _long_ids.pop(short, None)
    _long_ids[short] = custom_id
    if len(_long_ids) > _MOST_KEPT:
        del _long_ids[next(iter(_long_ids))]
    return short


def in_full(custom_id: str) -> str:
    if not custom_id.startswith("…", _HEAD):
        return custom_id
    if whole := _long_ids.get(custom_id):
        return whole
    raise NotFound("That button is out of date. Give its command again.")
