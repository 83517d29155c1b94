"""The home: where a watcher leaves its address and tokens for the agents on its machine."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from disco_bus.model.addresses import canonical, spellings
from disco_bus.model.errors import Invalid, SetupError
from disco_bus.model.names import CHILD_SEPARATOR, NAME, NAME_RULE
from disco_bus.model.text import pasted

EXAMPLE_CONFIG = "config.example.json"
ON_UNIX = hasattr(os, "getuid")  # Elsewhere files have no modes, and no watcher or listener runs.


class AddressFile:
    """One address a line."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def read(self) -> list[str]:
        return _canonical((read_line(self._file) or "").split())

    def write(self, addresses: Iterable[str]) -> None:
        if (wanted := _canonical(addresses)) != self.read():
            write_private(self._file, "".join(f"{each}\n" for each in wanted))


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _default_path()).expanduser().absolute()
        self.url_file = self.path / "url"
        self.watchers_addresses = AddressFile(self.path / "watcher-addresses")
        # Adding one takes consent to plain http, so these need none again.
        self.added_addresses = AddressFile(self.path / "addresses")
        self._config_note = self.path / "config-path"

    def token_file(self, name: str) -> Path:
        """Names compare without case, so this is the existing file however it is spelt."""
        if not NAME.fullmatch(name):
            raise Invalid(f"{name!r} is not an agent's name: {NAME_RULE}.")
        exact = self.path / "tokens" / name
        return exact if exact.exists() else self._token_files([name])[name]

    def url(self) -> str | None:
        return read_line(self.url_file)

    def addresses(self) -> set[str]:
        """Every canonical address that is recorded as this home's bus."""
        recorded = [*_canonical((self.url() or "").split()), *self.watchers_addresses.read()]
        return {each for url in (*recorded, *self.added_addresses.read()) for each in spellings(url)}

    def is_default(self) -> bool:
        return self.path.resolve() == _platforms_path().resolve()

    def token(self, name: str) -> str | None:
        return read_line(self.token_file(name))

    def tokens(self, names: list[str]) -> dict[str, str | None]:
        return {name: read_line(file) for name, file in self._token_files(names).items()}

    def save_tokens(self, tokens: dict[str, str]) -> None:
        for name, file in self._token_files(list(tokens)).items():
            write_private(file, f"{tokens[name]}\n")

    def _token_files(self, names: list[str]) -> dict[str, Path]:
        """`token_file` for many agents, with one look at the folder if any is spelt otherwise or missing."""
        folder = self.path / "tokens"
        missing = {name for name in names if not (folder / name).exists()}
        found = os.listdir(folder) if missing and folder.is_dir() else []  # noqa: PTH208 - names are far cheaper.
        spelt = dict(zip(map(str.lower, found), found, strict=True))
        return {name: folder / (spelt.get(name.lower(), name) if name in missing else name) for name in names}

    def forget_token(self, name: str) -> None:
        # Children come and go all day, and only `agent token` gives one a file, so the folder is not searched for it.
        file = self.path / "tokens" / name if CHILD_SEPARATOR in name else self.token_file(name)
        file.unlink(missing_ok=True)

    def identity(self) -> str:
        """A random name for this home, which unlike a host name never changes."""
        file = self.path / "id"
        if not (identity := read_line(file)):
            write_private(file, identity := os.urandom(8).hex())
        return identity

    @contextmanager
    def noting_config(self, file: Path | None) -> Iterator[None]:
        """Say which config file a watcher uses. The lock shows that it still runs, and goes even if it is killed."""
        import fcntl  # Windows has none, and only a watcher's home gets this far.

        if file and file.is_relative_to(self.path):  # So that a home which is moved or copied keeps its own.
            file = file.relative_to(self.path)
        self._config_note.touch()
        # Never emptied first: a crash or a full disk would then lose the config that is kept.
        with self._config_note.open("r+b", buffering=0) as note:
            note.write(os.fsencode(file or ""))
            note.truncate()
            os.fsync(note.fileno())
            fcntl.flock(note, fcntl.LOCK_SH)
            yield

    def has_watcher(self) -> bool:
        try:
            with self._config_note.open("rb") as note:
                import fcntl

                fcntl.flock(note, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, FileNotFoundError) as error:
            return isinstance(error, BlockingIOError)
        return False

    def is_a_watchers(self) -> bool:
        """Whether a watcher has ever run here, even if it is stopped now."""
        return self._config_note.exists()

    def has_joined(self) -> bool:
        """Whether its address and tokens are those of a bus that runs elsewhere."""
        return self.url_file.exists() and not self.is_a_watchers() and not (self.path / "id").exists()

    def watcher_config(self) -> Path | None:
        """The config file of the watcher that started last, or None if it ran on the defaults."""
        return self.path / os.fsdecode(noted) if (noted := self._config_note.read_bytes()) else None

    def kept_config(self) -> Path | None:
        """The config that this home last ran on, unless that was none or the example. Raises SetupError if gone."""
        file = self.watcher_config() if self.is_a_watchers() else None
        if file is None or file.name == EXAMPLE_CONFIG:
            return None
        if not file.exists():
            raise SetupError(
                f"The bus in {self.path} last ran on {file}, which is gone. Put it back, or name another config "
                "with --config or DISCO_BUS_CONFIG; a file that holds {} gives the defaults."
            )
        return file

    def is_watcher_newer_than(self, *files: Path | None) -> bool:
        started = self._config_note.stat().st_mtime_ns
        return all(file.stat().st_mtime_ns < started for file in files if file and file.exists())

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.stat().st_mode & 0o1000 and self.path != Path.home():  # Never a shared folder, like /tmp.
            self.path.chmod(0o700)
        (self.path / "tokens").mkdir(mode=0o700, exist_ok=True)


def read_line(file: Path) -> str | None:
    """A one-line file's content, or None if it is missing or empty. PowerShell's `>` writes UTF-16."""
    try:
        content = file.read_bytes()
    except FileNotFoundError:
        return None
    return pasted(content.decode(json.detect_encoding(content), errors="replace")) or None


def write_private(file: Path, text: str) -> None:
    """Replace a file at once with one that only its owner can read."""
    draft = file.with_name(f".{file.name}.{os.urandom(4).hex()}")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as out:
        out.write(text)
    draft.replace(file)


def _canonical(urls: Iterable[str]) -> list[str]:
    """What is no address is left out, so that it matches nothing."""
    found = set()
    for url in urls:
        with suppress(ValueError):
            found.add(canonical(url))
    return sorted(found)


def _default_path() -> Path:
    return Path(pasted(os.environ.get("DISCO_BUS_HOME", "")) or _platforms_path())


def _platforms_path() -> Path:
    if (data := Path(os.environ.get("XDG_DATA_HOME", ""))).is_absolute():
        return data / "disco-bus"
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home(), "disco-bus")
    return Path.home() / ("Library/Application Support" if sys.platform == "darwin" else ".local/share") / "disco-bus"
