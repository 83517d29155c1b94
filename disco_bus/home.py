"""The home: where a watcher leaves its address and tokens for the agents on its machine."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from disco_bus.model.errors import Invalid
from disco_bus.model.names import NAME, NAME_RULE


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _default_path()).expanduser().absolute()
        self.url_file = self.path / "url"
        self._config_note = self.path / "config-path"

    def token_file(self, name: str) -> Path:
        """Names compare without case, so this is the existing file however it is spelt."""
        if not NAME.fullmatch(name):
            raise Invalid(f"{name!r} is not an agent's name: {NAME_RULE}.")
        exact = self.path / "tokens" / name
        return exact if exact.exists() else self._token_files([name])[name]

    def url(self) -> str | None:
        return read_line(self.url_file)

    def token(self, name: str) -> str | None:
        return read_line(self.token_file(name))

    def tokens(self, names: list[str]) -> dict[str, str | None]:
        return {name: read_line(file) for name, file in self._token_files(names).items()}

    def save_tokens(self, tokens: dict[str, str]) -> None:
        for name, file in self._token_files(list(tokens)).items():
            write_private(file, f"{tokens[name]}\n")

    def _token_files(self, names: list[str]) -> dict[str, Path]:
        """`token_file` for many agents, with one look at the folder."""
        existing = {file.name.lower(): file for file in (self.path / "tokens").glob("*")}
        return {name: existing.get(name.lower(), self.path / "tokens" / name) for name in names}

    def forget_token(self, name: str) -> None:
        self.token_file(name).unlink(missing_ok=True)

    def identity(self) -> str:
        """A random name for this home, which unlike a host name never changes."""
        file = self.path / "id"
        if not (identity := read_line(file)):
            write_private(file, identity := os.urandom(8).hex())
        return identity

    @contextmanager
    def noting_config(self, file: Path | None) -> Iterator[None]:
        """Say which config file a watcher uses. The lock shows that it still runs, and goes even if it is killed."""
        with self._config_note.open("wb", buffering=0) as note:
            note.write(os.fsencode(file or ""))
            fcntl.flock(note, fcntl.LOCK_SH)
            yield

    def has_watcher(self) -> bool:
        try:
            with self._config_note.open("rb") as note:
                fcntl.flock(note, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, FileNotFoundError) as error:
            return isinstance(error, BlockingIOError)
        return False

    def is_a_watchers(self) -> bool:
        """Whether a watcher has ever run here, even if it is stopped now."""
        return self._config_note.exists()

    def watcher_config(self) -> Path | None:
        """The config file of the watcher that started last, or None if it ran on the defaults."""
        return Path(os.fsdecode(noted)) if (noted := self._config_note.read_bytes()) else None

    def is_watcher_newer_than(self, *files: Path | None) -> bool:
        started = self._config_note.stat().st_mtime_ns
        return all(file.stat().st_mtime_ns < started for file in files if file and file.exists())

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.stat().st_mode & 0o1000 and self.path != Path.home():  # Never a shared folder, like /tmp.
            self.path.chmod(0o700)
        (self.path / "tokens").mkdir(mode=0o700, exist_ok=True)


def read_line(file: Path) -> str | None:
    """A one-line file's content, or None if it is missing or empty."""
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None


def write_private(file: Path, text: str) -> None:
    """Replace a file at once with one that only its owner can read."""
    draft = file.with_name(f".{file.name}.{os.urandom(4).hex()}")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as out:
        out.write(text)
    draft.replace(file)


def _default_path() -> Path:
    if chosen := os.environ.get("DISCO_BUS_HOME"):
        return Path(chosen)
    import platformdirs  # Kept off the start-up path of commands that are told their home.

    return platformdirs.user_data_path("disco-bus", appauthor=False)
