"""Why a text is not JSON, in the words of what its writer did. The parser's own message names only what it expected."""

import re
from json import JSONDecodeError

# What stands where the parser stopped. The first that fits wins.
_AHEAD = {
    "```|~~~": "a Markdown fence; remove the lines of ``` and any words around them",
    "//|/\\*|#|<!--": "a comment, which JSON does not allow; {comments}",
    "[“”„‘’]": 'a curly quote; JSON wants straight ones (")',
    "'": 'a single quote; JSON wants double ones (")',
    "[\u00a0\u2000-\u200f\u202f\u2060\u3000\ufeff]": "an invisible character, such as a no-break space; retype it",
    "(?i:true|false|null|none)\\b": "JSON spells these true, false and null",
    "\x1a|\0": "a control character; remove it, and save the file as UTF-8",
}
_BY_MESSAGE = {
    "Invalid \\": "a single backslash; write it twice, or use / in a path",
    "Invalid control": "a line break or tab inside quotes; close the quotes, or write \\n or \\t",
    "Unterminated": "these quotes are never closed",
    "Extra data": "more follows the end of the JSON; keep one value",
    "Expecting property": "a key needs double quotes",
    "Expecting ','": "a comma or a closing bracket is missing, or a quote inside text needs a backslash",
}


def json_fault(error: JSONDecodeError, comments: str = "remove it") -> str:
    """The place and the cause. It quotes none of the text, which may hold a secret."""
    return f"line {error.lineno}, column {error.colno}: {_cause(error).format(comments=comments)}"


def _cause(error: JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :]
    if not rest.strip():
        return "it ends before its brackets close" if before else "it is empty"
    if not error.msg.startswith(("Invalid", "Unterminated")):
        for start, cause in _AHEAD.items():
            if re.match(start, rest):
                return cause
    # Python 3.13 points at the comma, and earlier ones past it.
    if "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        return "a trailing comma, which JSON does not allow; remove the comma before the bracket"
    if not before:
        return "words before the JSON; keep only the JSON, with no title or Markdown fence"
    return next((cause for start, cause in _BY_MESSAGE.items() if error.msg.startswith(start)), error.msg)
