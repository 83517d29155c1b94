"""Reading an error's text: the line that says what went wrong, its end, and what tells it from another failure."""

import re
from hashlib import blake2b

from disco_bus.model.masking import masked
from disco_bus.model.names import CHILD_SEPARATOR
from disco_bus.model.text import cut

_LINE_CHARACTERS = 200
_END_LINES, _END_CHARACTERS = 8, 360
_STREAM = re.compile(r"^\[std(?:out|err)\]$", re.MULTILINE)
# These say only that a program failed. Its output says why.
_BARE_EXIT = re.compile(r'The handler exited with code|\{"exit_code"')
# Node.js and Java print the stack after the error.
_TRAILER = re.compile(r"\s+at |\s+\.\.\. \d+ more|Node\.js v\d")
# How a monitored run with no output is reported. The units of its time change from run to run.
_TIME_TAKEN = re.compile(r" after \d[\d dhms.]*$")
_DIGITS = re.compile(r"\b[0-9a-f-]{8,}\b|\d+")


def gist(error: str) -> str:
    """Its last line, unless the listener named the cause above the program's output, as it does for a timeout."""
    said = _STREAM.split(error := masked(error))[0]
    return _last_line(error if _BARE_EXIT.match(said) else said) or _last_line(error)


def end(error: str) -> str:
    """As many of its last lines as a phone shows at a glance."""
    lines = [cut(line.rstrip(), _END_CHARACTERS) for line in masked(error).splitlines() if line.strip()][-_END_LINES:]
    while len("\n".join(lines)) > _END_CHARACTERS:
        del lines[0]
    return "\n".join(lines)


def signature(reason: str, error: str, root: str) -> str:
    """The same for each repeat of a failure anywhere in one tree, whatever numbers and ids its last line holds."""
    line = re.sub(rf"{re.escape(root + CHILD_SEPARATOR)}[\w-]+", root, _last_line(masked(error)))
    return digest(reason, _DIGITS.sub("0", _TIME_TAKEN.sub("", line)))


def digest(*parts: str) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def _last_line(text: str) -> str:
    telling = (line for line in reversed(text.splitlines()) if re.search(r"\w", line) and not _TRAILER.match(line))
    return cut(next(telling, "").strip(), _LINE_CHARACTERS)
