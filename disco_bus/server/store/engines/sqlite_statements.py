"""Running the store's statements on a SQLite connection."""

import json
import re
import sqlite3
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from typing import Any

from disco_bus.server.store.engine import BadData, Insert, Query, Row, Statement, StoreError, Update

# Rows are padded to one of these counts, so that a few prepared statements serve every batch.
_ROW_COUNTS = (1, 2, 4, 8, 12, 16, 24, 32, 48, 64, 100, 128, 200)


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, OverflowError, UnicodeError) as error:
        raise BadData(f"The database refused the data ({type(error).__name__}).") from error
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"The database is not available: {error}. Try again shortly.") from error


@translated()
def run_now(connection: sqlite3.Connection, statements: Sequence[Statement]) -> list[list[Row]]:
    results: list[list[Row]] = []
    for statement in statements:
        if isinstance(statement, Query):
            results.append(connection.execute(*bound(statement)).fetchall())
        else:
            for sql, values in _in_chunks(statement):
                connection.execute(sql, values)
            results.append([])
    return results


def bound(query: Query) -> tuple[str, dict[str, Any]]:
    return _with_lists(query.sql), {
        name: json.dumps(v) if isinstance(v, list) else v for name, v in query.params.items()
    }


@lru_cache(maxsize=512)
def _with_lists(sql: str) -> str:
    return re.sub(r"IN (:\w+)", r"IN (SELECT value FROM json_each(\1))", sql)


def _in_chunks(statement: Insert | Update) -> Iterator[tuple[str, list[Any]]]:
    names = tuple(statement.columns)
    values = list(chain.from_iterable(zip(*statement.columns.values(), strict=True)))
    step = _ROW_COUNTS[-1] * len(names)
    for start in range(0, len(values), step):
        chunk = values[start : start + step]
        rows = len(chunk) // len(names)
        padded = _ROW_COUNTS[bisect_left(_ROW_COUNTS, rows)]
        on_conflict = statement.on_conflict if isinstance(statement, Insert) else None
        chunk += [0] * ((padded - rows) * len(names)) + [rows]
        yield _bulk_sql(statement.table, names, padded, on_conflict), chunk


@lru_cache(maxsize=256)
def _bulk_sql(table: str, names: tuple[str, ...], rows: int, on_conflict: str | None) -> str:
    row = f"({','.join('?' * len(names))})"
    source = f"SELECT * FROM (VALUES {','.join([row] * rows)}) WHERE true LIMIT ?"
    # OR FAIL spares each statement its own undo journal; after any failure the whole batch is rolled back.
    if on_conflict is not None:
        return f"INSERT OR FAIL INTO {table} ({', '.join(names)}) {source} {on_conflict}"
    changes = ", ".join(f"{name} = new.column{number}" for number, name in enumerate(names[1:], 2))
    return f"UPDATE OR FAIL {table} SET {changes} FROM ({source}) AS new WHERE {table}.id = new.column1"
