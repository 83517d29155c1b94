"""A job's two folders, under `<home>/work`. A lock shows that they are in use, so a dead listener's can be swept."""

import fcntl
import os
import shutil
import stat
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from disco_bus.model.home import Home
from disco_bus.worker.kept import kept_folder

FULL_BYTES = 2**20  # A disk with less room than this is full.
_A_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW


class Left(NamedTuple):
    """The names in the outgoing folder."""

    files: list[str]
    folders: list[str]  # That hold something.
    others: list[str]  # Links of either kind, pipes and devices.
    size: int


class Folders:
    def __init__(self) -> None:
        """Raises OSError."""
        if not (work := Home().path / "work").is_dir():
            Home().create()
            work.mkdir(mode=0o700, exist_ok=True)
        while not self._make_in(work.resolve()):
            pass
        self.incoming, self.outgoing = self.root / "in", self.root / "out"

    def _make_in(self, work: Path) -> bool:
        """False if another listener's sweep took the folder before it was locked."""
        self.root, self._handle = Path(tempfile.mkdtemp(prefix="job-", dir=work)), -1
        try:
            self._handle = os.open(self.root, _A_FOLDER)
            with suppress(OSError):  # Where a folder cannot be locked, it cannot be swept either.
                fcntl.flock(self._handle, fcntl.LOCK_EX)
            for name in ("in", "out"):
                os.mkdir(name, 0o700, dir_fd=self._handle)
        except OSError as error:
            self.remove()
            if isinstance(error, FileNotFoundError):
                return False
            raise
        return True

    @property
    def variables(self) -> dict[str, str]:
        return {"DISCO_BUS_IN": str(self.incoming), "DISCO_BUS_OUT": str(self.outgoing)}

    def left(self) -> Left:
        """Raises OSError."""
        try:
            os.rmdir("out", dir_fd=self._handle)  # The usual case, which so needs no file descriptor.
        except FileNotFoundError:
            pass
        except NotADirectoryError:
            return Left([], [], ["$DISCO_BUS_OUT"], 0)
        except OSError:
            return self._listed()
        return Left([], [], [], 0)

    def _listed(self) -> Left:
        folder = os.open("out", _A_FOLDER, dir_fd=self._handle)
        try:
            found = {name: os.lstat(name, dir_fd=folder) for name in sorted(os.listdir(folder))}  # noqa: PTH208
        finally:
            os.close(folder)
        files = [name for name, about in found.items() if _is_plain(about)]
        folders = [name for name, about in found.items() if stat.S_ISDIR(about.st_mode)]
        others = sorted(found.keys() - {*files, *folders})
        filled = [name for name in folders if any((self.outgoing / name).iterdir())]
        return Left(files, filled, others, sum(found[name].st_size for name in files))

    def open(self, name: str) -> BinaryIO:
        """A file that was left. What the handler started may still run, and swap it for a link. Raises OSError."""
        folder = os.open("out", _A_FOLDER, dir_fd=self._handle)
        try:
            file = os.fdopen(os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder), "rb")
        finally:
            os.close(folder)
        if not _is_plain(os.fstat(file.fileno())):
            file.close()
            raise OSError(0, "It is no longer a regular file")
        return file

    def is_disk_full(self, but_for: int) -> bool:
        usage = shutil.disk_usage(self.root)
        return usage.total > 0 and usage.free + but_for < FULL_BYTES

    def keep(self, label: str) -> Path | None:
        """Move what was left to where it outlasts the job, if anything was. Raises OSError."""
        if self.outgoing.is_symlink() or not self.outgoing.is_dir() or not any(self.outgoing.iterdir()):
            return None
        return self.outgoing.replace(tempfile.mkdtemp(prefix=f"{label}-", dir=kept_folder()))

    def remove(self) -> None:
        if self._handle >= 0:
            for name in ("in", "out"):
                with suppress(OSError):
                    os.rmdir(name, dir_fd=self._handle)
        remove_tree(self.root)
        if self._handle >= 0:
            os.close(self._handle)
            self._handle = -1


def sweep() -> None:
    """Remove the folders of listeners that were killed."""
    with suppress(OSError):
        for root in (Home().path / "work").glob("job-*"):
            with suppress(OSError):
                handle = os.open(root, _A_FOLDER)
                try:
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove_tree(root)
                finally:
                    os.close(handle)


def _is_plain(about: os.stat_result) -> bool:
    return stat.S_ISREG(about.st_mode) and about.st_nlink == 1


def remove_tree(root: Path) -> None:
    try:
        root.rmdir()
    except OSError:
        for parent, names, _ in os.walk(root):  # An unpacked archive may have folders that are read-only.
            for folder in (Path(parent, name) for name in names):
                with suppress(OSError):
                    if not folder.is_symlink():
                        folder.chmod(0o700)
        shutil.rmtree(root, ignore_errors=True)
