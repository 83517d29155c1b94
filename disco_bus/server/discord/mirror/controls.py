"""The buttons on our posts. A `custom_id` names its target, so a button works after a restart and on any watcher."""

import re
from typing import Literal, NamedTuple, cast, get_args

Action = Literal[
    "choice",
    "reply",
    "deny",
    "retry",
    "reassign",
    "cancel",
    "dismiss",
    "details",
    "mute",
    "run",
    "pause",
    "runs",
    "allow",
]

_CUSTOM_ID = re.compile(rf"bus:({'|'.join(get_args(Action))}):(\d{{1,18}})(?::(\d)|:of(\d{{1,18}}))?", re.A)


class Control(NamedTuple):
    """`target` is a message id for `choice`, `reply` and `deny`, and else an incident id. `choice` counts from 0.

    `shown` is the incident's count on the post that has the button. A tap leaves alone what has joined since.
    """

    action: Action
    target: int
    choice: int | None = None
    shown: int | None = None

    @property
    def custom_id(self) -> str:
        choice = "" if self.choice is None else f":{self.choice}"
        return f"bus:{self.action}:{self.target}{choice}" + ("" if self.shown is None else f":of{self.shown}")


def parse(custom_id: str) -> Control | None:
    """None if it is not one of these."""
    match = _CUSTOM_ID.fullmatch(custom_id)
    if match is None or (match[1] == "choice") != bool(match[3]):
        return None
    return Control(cast(Action, match[1]), int(match[2]), *(int(n) if n else None for n in match.groups()[2:]))
