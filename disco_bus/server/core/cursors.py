"""Cursors: a place in a list, as numbers with dots between."""

import re

from disco_bus.model.errors import Invalid

_CURSOR = re.compile(r"\d{1,18}(\.\d{1,18})*", re.ASCII)


def place(cursor: str, parts: int = 1) -> list[int]:
    if not _CURSOR.fullmatch(cursor) or cursor.count(".") != parts - 1:
        raise Invalid("cursor: give the `next` of the previous page of this same list.")
    return [int(part) for part in cursor.split(".")]


def last_id(cursor: str | None) -> int | None:
    return None if cursor is None else place(cursor)[0]
