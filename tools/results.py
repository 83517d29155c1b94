"""Write disco_bus/client/results.py from disco_bus/schema/wire.py. Run it with no arguments after changing an answer.

The clients could make their classes from the wire's as they start, but would then have no static types.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin

from typing_extensions import is_typeddict

from disco_bus.model.lifecycle import Kind, Outcome, State
from disco_bus.model.options import Options
from disco_bus.schema import wire

TARGET = Path(wire.__file__).parents[1] / "client" / "results.py"
HEAD = '''"""The bus's answers as objects. `tools/results.py` writes this from `schema.wire`, which explains them."""

from datetime import datetime
from typing import Any, Literal

from disco_bus.client.result_base import Json, Listing, Result, WithBody
from disco_bus.model.lifecycle import Kind, Outcome, State
'''

SPELT: dict[Any, str] = {
    Kind: "Kind",
    Outcome: "Outcome",
    State: "State",
    NoneType: "None",
    wire.Time: "datetime",
    wire.TaskMetadata: "Json",
    dict[str, Any]: "Json",
}
# A client takes these apart, or raises them, and never returns one.
UNWRAPPED = {
    "Agents",
    "Child",
    "Error",
    "ErrorDetail",
    "Mail",
    "Receipts",
    "Schedules",
    "SignedOut",
    "Subscriptions",
    "Thread",
}
# A client has one class for a whole message, with these shapes' fields as optional ones.
FOLDED = {"Message": (wire.ReadMessage, wire.MessageWithEvents)}
# `prune` returns the sum of its steps.
LEFT_OUT = {"Pruned": {"next", "ids_left"}}
MIXED_IN = {"Input": "WithBody", "Message": "WithBody", "Page": "Listing[Summary]", "Events": "Listing[Event]"}
# Its methods raise errors that hold a Message, so they are in a subclass.
RENAMED = {"Ending": "EndingFields"}


def source() -> str:
    hidden = UNWRAPPED | {shape.__name__ for folded in FOLDED.values() for shape in folded}
    shapes = [shape for name, shape in vars(wire).items() if is_typeddict(shape) and name[0] != "_"]
    shapes = [shape for shape in shapes if shape.__name__ not in hidden and shape not in (Options, *SPELT)]
    written: dict[str, str] = {}

    def spell(hint: Any) -> str:
        """A type as the client has it. A shape's class is written first, so that none is named before it exists."""
        origin, parts = get_origin(hint), get_args(hint)
        if hint in SPELT:
            return SPELT[hint]
        if is_typeddict(hint) and hint.__name__ not in written:
            written[hint.__name__] = define(hint)
        if origin is NotRequired:
            return f"{spell(parts[0]).removesuffix(' | None')} | None"
        if origin in (Union, UnionType):
            return " | ".join(map(spell, parts))
        if origin is None:
            return hint.__name__
        inner = ", ".join(map(repr if origin is Literal else spell, parts))
        return f"{'list' if origin is Sequence else origin.__name__}[{inner}]"

    def define(shape: Any) -> str:
        name, hints = shape.__name__, dict(shape.__annotations__)
        hints = dict(sorted(hints.items(), key=lambda item: item[0] != "id"))  # A `repr` starts with the id.
        for folded in FOLDED.get(name, ()):
            hints |= {field: NotRequired[hint] for field, hint in folded.__annotations__.items() if field not in hints}
        parent = next((base for base in shape.__orig_bases__ if base in shapes), None)
        bases = [spell(parent) if parent else "Result", *([MIXED_IN[name]] if name in MIXED_IN else [])]
        skipped = {*LEFT_OUT.get(name, ()), *(parent.__annotations__ if parent else ())}
        own = {"sender" if field == "from" else field: hint for field, hint in hints.items() if field not in skipped}
        fields = "".join(f"    {field}: {spell(hint)}\n" for field, hint in own.items())
        return f"class {RENAMED.get(name, name)}({', '.join(bases)}):\n{fields}"

    for shape in shapes:
        spell(shape)
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(TARGET)]
    text = "\n\n".join([HEAD, *written.values()])
    return subprocess.run(formatter, input=text, capture_output=True, text=True, check=True).stdout


if __name__ == "__main__":
    TARGET.write_text(source())
