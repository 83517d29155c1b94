"""The JSON objects in a program's output, found as it comes and in bounded memory.

They may stand one a line, or in an array that fills one enormous line.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from disco_bus.model.limits import MAX_BODY_BYTES
from disco_bus.model.text import decoded

MAX_EVENT_BYTES = MAX_BODY_BYTES  # A larger one is read as empty: no bus could take it as an answer.
# An object this deep is a tool's input or output. Those that take an event past this size are read as empty,
# so that the rest of it is still read.
_DETAIL_DEPTH = 3
MAX_DETAIL_BYTES = 2**20
_TO_END_OF_STRING = re.compile(rb'(?:[^"\\]++|\\.)*+')
_TO_BRACE = re.compile(rb'(?:[^{}"]++|"%s")*+' % _TO_END_OF_STRING.pattern)


class Events:
    """`on_prose` gets what stands outside every object. It gets no part of one, which may quote the mail or a file."""

    def __init__(self, on_prose: Callable[[bytes], None]) -> None:
        self._on_prose = on_prose
        self._in_prose = False
        self._forget()

    def feed(self, piece: bytes) -> Iterator[dict[str, Any]]:
        for part in piece.splitlines(keepends=True):
            yield from self._scan(part)
            if part.endswith(b"\n"):  # No event spans lines, so one that was cut short spoils no other.
                self._in_prose = False
                self._forget()

    def _forget(self) -> None:
        self._event = bytearray()
        self._depth, self._in_string, self._escaped = 0, False, False
        self._detail_start, self._emptied = 0, False
        self.is_cut = False  # Some part of the event just given was read as empty.

    def _scan(self, part: bytes) -> Iterator[dict[str, Any]]:
        at = 0
        while at < len(part):
            if self._depth == 0:
                prose = part[at:] if (brace := part.find(b"{", at)) < 0 else part[at:brace]
                self._in_prose |= bool(prose.strip(b"[], \r\n"))
                if self._in_prose:
                    self._on_prose(prose)
                at += len(prose)
            run = (_TO_END_OF_STRING if self._in_string else _TO_BRACE).match(part, at + self._escaped)
            assert run
            mark = part[run.end() : run.end() + 1]
            self._keep(part[at : run.end() + 1])
            at, self._escaped = run.end() + 1, mark == b"\\"
            if mark == b'"':
                self._in_string = not self._in_string
            elif mark == b"{":
                self._depth += 1
                if self._depth == _DETAIL_DEPTH:
                    self._detail_start = len(self._event)
            elif mark == b"}":
                yield from self._close()

    def _keep(self, data: bytes) -> None:
        if self._emptied or len(self._event) > MAX_EVENT_BYTES:
            return
        self._event += data
        if self._depth >= _DETAIL_DEPTH and len(self._event) > MAX_DETAIL_BYTES:
            self._event[self._detail_start :] = b"}"
            self._emptied = self.is_cut = True

    def _close(self) -> Iterator[dict[str, Any]]:
        self._depth -= 1
        self._emptied &= self._depth >= _DETAIL_DEPTH
        if self._depth == 0:
            whole, self._event = self._event, bytearray()
            with suppress(ValueError, RecursionError):
                yield json.loads(decoded(bytes(whole)), strict=False) if len(whole) <= MAX_EVENT_BYTES else {}
            self.is_cut = False
