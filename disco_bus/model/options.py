"""A sender's options, declared once.

The request, both clients, the flags and the MCP arguments follow from this file. So, for a `lasting` option, do the
stored message, its view, its export, a replay's copy and the fingerprint of its key; run `tools/results.py` to give
the clients' results its attribute.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, NamedTuple, TypedDict, get_args

from disco_bus.model.limits import YEAR


class Option(NamedTuple):
    help: str
    default: Any = None
    lasting: bool = True  # Part of what the message is, as against a deadline for this one send.
    is_seconds: bool = False  # On the command line it is a length of time, such as 2h.
    rules: dict[str, Any] = {}  # As pydantic's Field takes them.
    item_rules: dict[str, Any] = {}  # For a list, whose items are lines that all differ.
    flag: str = ""  # If not its name with dashes.
    metavar: str | None = None


def _deadline(help: str) -> Option:
    return Option(help, lasting=False, is_seconds=True, rules={"gt": 0, "le": YEAR})


class PublicationOptions(TypedDict, total=False):
    """Those that a publication takes too."""

    priority: Annotated[int | None, Option("0 is handed out first; the default is 4.", 4, rules={"ge": 0, "le": 7})]
    expires_in: Annotated[float | None, _deadline("It fails if it has not ended by then.")]


class Options(PublicationOptions, total=False):
    pickup_in: Annotated[float | None, _deadline("It fails if it is still unread by then.")]
    delay: Annotated[float | None, _deadline("It is stored now, and offered after this long.")]
    not_before: Annotated[
        str | datetime | None,
        Option("It is offered at this ISO time, which is UTC unless it has a zone.", lasting=False, metavar="TIME"),
    ]
    always: Annotated[bool | None, Option("With `after`: run even if an input was not done.", False)]
    retries: Annotated[
        int | None, Option("Further tries after an `error` answer.", rules={"ge": 0, "le": 100}, metavar="N")
    ]
    fallback: Annotated[
        Sequence[str] | None,
        Option(
            "Agents to move it to in turn, if it errors, is undeliverable or goes stale.",
            rules={"min_length": 1, "max_length": 10},
            metavar="AGENT",
        ),
    ]
    choices: Annotated[
        Sequence[str] | None,
        Option(
            "Up to five answers to suggest.",
            rules={"min_length": 1, "max_length": 5},
            item_rules={"max_length": 80},
            flag="--choice",
        ),
    ]
    discord_only: Annotated[bool | None, Option("To the operator: only an answer made in Discord closes it.", False)]
    notify: Annotated[bool | None, Option("On a note or reply to the operator: make their phone ring.", False)]


OPTIONS: dict[str, Option] = {name: get_args(hint)[1] for name, hint in Options.__annotations__.items()}
# Each one's type, without its None.
TYPES: dict[str, Any] = {name: get_args(get_args(hint)[0])[0] for name, hint in Options.__annotations__.items()}
LASTING = tuple(name for name, option in OPTIONS.items() if option.lasting)
# Every message has a priority. It shows these only where its sender gave them.
SHOWN_IF_GIVEN = tuple(name for name in LASTING if name != "priority")
