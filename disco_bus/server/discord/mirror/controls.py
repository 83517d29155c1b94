"""The buttons on our posts. A `custom_id` names its target, so a button works after a restart and on any watcher."""

import re
from typing import Literal, NamedTuple, cast

Action = Literal["choice", "reply", "retry", "reassign", "cancel", "details", "mute"]

_CUSTOM_ID = re.compile(r"bus:(?:(choice):(\d{1,18}):(\d)|(reply|retry|reassign|cancel|details|mute):(\d{1,18}))", re.A)


class Control(NamedTuple):
    """`target` is a message id for `choice` and `reply`, and an incident id for the rest. `choice` counts from 0."""

    action: Action
    target: int
    choice: int | None = None

    @property
    def custom_id(self) -> str:
        return f"bus:{self.action}:{self.target}" + ("" if self.choice is None else f":{self.choice}")


def parse(custom_id: str) -> Control | None:
    """None if it is not one of these."""
    match = _CUSTOM_ID.fullmatch(custom_id)
    if match is None:
        return None
    if match[1]:
        return Control("choice", int(match[2]), int(match[3]))
    return Control(cast(Action, match[4]), int(match[5]))
