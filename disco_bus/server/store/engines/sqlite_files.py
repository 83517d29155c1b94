"""A SQLite database's files on disk. SQLite goes on writing to one that has lost its name, and never says so."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from disco_bus.model.errors import SetupError

APPLICATION_ID = 0x44427573  # "DBus"
_HEADER_BYTES = 20
_WAL_HEADER_BYTES = 32
_WAL_MAGIC = b"\x37\x7f\x06"
_RESTORE = "restore a backup as docs/how-to/backups.md says"


class Loss(NamedTuple):
    sentence: str
    overwritten: bool = False  # Otherwise only a name is gone, and open connections still see everything.
    of_the_wal: bool = False


class OpenFiles:
    """The files that were opened. Close it after every connection, since closing a handle drops SQLite's locks."""

    def __init__(self, path: Path) -> None:
        self._path, self._wal_path = path, wal_of(path)
        self._database, self._wal = (os.open(each, os.O_RDONLY) for each in (path, self._wal_path))
        self._seen, self._wal_seen = os.fstat(self._database), os.fstat(self._wal)

    def close(self) -> None:
        os.close(self._database)
        os.close(self._wal)

    def loss(self) -> Loss | None:
        """Why a commit made now would not be there at the next start, if it would not."""
        name, seen = self._path.name, self._seen
        if (now := _if_same(self._path, seen)) is None:
            rescue = f"Save the mail with `disco-bus backup` before you stop the watcher, then {_RESTORE}."
            return Loss(f"The database {name} was removed or replaced while in use, so it takes no mail. {rescue}")
        if now.st_mtime_ns != seen.st_mtime_ns or now.st_size != seen.st_size:  # Most often by a checkpoint.
            if now.st_size < seen.st_size or not _keeps_a_wal(os.pread(self._database, _HEADER_BYTES, 0)):
                return _overwritten(name)
            self._seen = now
        if (wal := _if_same(self._wal_path, self._wal_seen)) is None:
            gone = f"The database's log {self._wal_path.name} was removed or replaced while in use"
            return Loss(f"{gone}, so it takes no mail. Restart the watcher.", of_the_wal=True)
        if wal.st_size and os.pread(self._wal, len(_WAL_MAGIC), 0) not in (_WAL_MAGIC, b""):
            return _overwritten(self._wal_path.name)
        return None


def _overwritten(name: str) -> Loss:
    cause = f"The database's file {name} was cut short or overwritten while in use, so it takes no mail."
    return Loss(f"{cause} Stop the watcher, and {_RESTORE}.", overwritten=True)


def _if_same(path: Path, opened: os.stat_result) -> os.stat_result | None:
    try:
        now = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return now if os.path.samestat(now, opened) else None


def _keeps_a_wal(header: bytes) -> bool:
    return header.startswith(b"SQLite format 3\0") and header[18:20] == b"\2\2"


def wal_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def refuse_a_stray_wal(path: Path) -> None:
    """SQLite would delete a WAL beside an empty file, and replay one over a restored backup. Raises SetupError."""
    wal = wal_of(path)
    if not wal.exists() or wal.stat().st_size <= _WAL_HEADER_BYTES:
        return
    if not path.exists():
        state = "is missing"
    else:
        with path.open("rb") as file:
            if _keeps_a_wal(header := file.read(_HEADER_BYTES)):
                return
        state = "is damaged or was replaced" if header else "is empty"
    raise SetupError(
        f"{path} {state}, and {wal.name} beside it holds mail that was written to it. Nothing was changed. "
        f"Put the database back, or {_RESTORE}. To start a new bus, move {wal.name} away."
    )


def read_only(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True))


def is_damage(error: BaseException | None) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    undecodable = isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode")
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or undecodable


def copy_and_check(source: sqlite3.Connection, copy: Path, stamp: int | None) -> str | None:
    """Returns what makes the copy unfit to restore a bus from, if anything does."""
    with closing(sqlite3.connect(f"{copy.as_uri()}?mode=rw", uri=True, isolation_level=None)) as database:
        source.backup(database)  # In one step, so from one snapshot.
        database.execute("PRAGMA journal_mode = DELETE")  # So that the one file is all there is.
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return str(verdict).splitlines()[-1]
        if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            return "it is empty, or another program's"
        if not database.execute("SELECT 1 FROM counters").fetchall():
            return "its counters are missing"
        if stamp is not None:
            database.execute("REPLACE INTO records (space, key, value) VALUES ('bus', 'copied_at', ?)", [str(stamp)])
    return None
