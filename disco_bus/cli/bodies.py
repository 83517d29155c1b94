"""A message's body, as a command is given it: an argument, a file or standard input."""

import json
import sys
from pathlib import Path
from typing import Any, BinaryIO

import click

from disco_bus.cli.options import together
from disco_bus.model.json_faults import json_fault
from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.model.numbers import json_value

body_input = together(
    click.argument("body", required=False),
    click.option("--body-file", type=click.Path(path_type=Path), help="Read BODY from this file."),
    click.option("--json-body", is_flag=True, help="Parse BODY as JSON."),
)


def take_body(given: dict[str, Any]) -> Any:
    """The body, from the parameters of `body_input`, which it removes."""
    return read_body(given.pop("body"), given.pop("body_file"), given.pop("json_body"), "send it with --attach")


def read_body(body: str | None, file: Path | None, as_json: bool, instead: str = "") -> Any:
    """`instead` is another way to send what no body can hold."""
    if body is not None and file is not None:
        raise click.UsageError("Give BODY or --body-file, not both.")
    # Back to the bytes that were typed, so that ones which are not text are refused as they are in a file.
    source = None if body is None else body.encode(errors="surrogateescape")
    label = "BODY"
    if "-" in (body, str(file)):
        label = "Standard input"
        source = _read_bounded(sys.stdin.buffer, label, instead)
    elif file is not None:
        label = str(file)
        with file.open("rb") as opened:
            source = _read_bounded(opened, label, instead)
    if source is None:
        if as_json:
            raise click.UsageError("--json-body needs a BODY, '-' or --body-file to parse.")
        return None
    try:
        return json_value(source) if as_json else source.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        problem = f"is not UTF-8 text (at byte {error.start}); {instead and f'{instead}, or '}save it as UTF-8"
    except json.JSONDecodeError as error:
        problem = f"is not JSON ({json_fault(error)})"
    except ValueError:
        problem = "has a number of more than 4,300 digits; send it as a string"
    except RecursionError:
        problem = "is nested too deeply"
    raise click.ClickException(f"{label} {problem}. Nothing was sent.")


def _read_bounded(stream: BinaryIO, label: str, instead: str) -> bytes:
    content = stream.read(MAX_BODY_BYTES + 1)
    if len(content) > MAX_BODY_BYTES:
        limit = f"no bus takes a body over {MAX_BODY_BYTES // 2**20} MiB"
        raise click.ClickException(f"{label} is too large: {limit}{instead and f'; {instead}'}.")
    return content
