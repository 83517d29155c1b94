"""An approval: a question to the operator whose body is one tool call, and whose first choices are Allow and Deny."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from disco_bus.model.names import OPERATOR
from disco_bus.model.text import cut

ALLOW, DENY, ALLOW_AGAIN = CHOICES = ("Allow", "Deny", "Allow for this request")
ALLOWING = (ALLOW, ALLOW_AGAIN)
_NAME = re.compile(r"[\w.-]+", re.ASCII)
_MARKS = {"old_string": "- ", "new_string": "+ "}  # An edit reads as a diff.
_TOOL_CHARACTERS, _REASON_CHARACTERS = 100, 4000


def is_approval(to: str, choices: Sequence[str] | None) -> bool:
    return to == OPERATOR and tuple(choices or ())[:2] == (ALLOW, DENY)


def subject_for(tool: str) -> str:
    """It holds nothing of the call, since a subject is posted even where bodies are not."""
    return f"Allow {cut(_name(tool), _TOOL_CHARACTERS)}?"


def call_text(tool: str, given: Mapping[str, object], folder: str) -> str:
    """Every field, so that no two calls read alike: `name: text` as it stands, and anything else as `name = JSON`."""
    return "\n".join([_name(tool), _field("(in folder)", folder), *(_field(_name(n), v) for n, v in given.items())])


def refusal_in(answer: object) -> str:
    """What to tell an assistant of an answer that does not allow."""
    said = answer.strip() if isinstance(answer, str) else ""
    reason = re.sub(rf"\A{DENY}(?:\Z|[:,.]?\s*\n|[:,.]\s*)", "", said, flags=re.IGNORECASE)
    return (
        f"The operator denied this call: {cut(reason, _REASON_CHARACTERS)}"
        if reason
        else "The operator denied this call."
    )


def nobody_could_answer(home: Path) -> str:
    return (
        f"This assistant could read the operator's token in {home}, and approve its own calls. Answers would have to "
        "come from a Discord bot with `discord.operators`, and this bus has none. Set one up, or give it a home of its "
        "own: `disco-bus agent invite NAME` prints a line to run as another user or on another machine."
    )


def _name(name: str) -> str:
    return name if _NAME.fullmatch(name) else json.dumps(name)


def _field(name: str, value: object) -> str:
    if isinstance(value, str) and value and value.replace("\n", "").replace("\t", "").isprintable():
        if "\n" in value or name in _MARKS:  # Each line is marked, so that none can pass for another field.
            return "\n".join([f"{name}:", *(_MARKS.get(name, "  ") + line for line in value.split("\n"))])
        if value == value.strip():
            return f"{name}: {value}"
    return f"{name} = {json.dumps(value)}"  # Its escapes show what would be invisible.
