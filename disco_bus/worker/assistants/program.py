"""An assistant's executable: what one run of it is given, and what comes back."""

import asyncio
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from disco_bus.model.ends import Ends, Stream
from disco_bus.model.errors import Invalid
from disco_bus.model.masking import masked
from disco_bus.model.text import cut, harmless
from disco_bus.model.workers import WorkerOptions
from disco_bus.worker import process
from disco_bus.worker.assistants.events import Events
from disco_bus.worker.assistants.totals import Totals, difference
from disco_bus.worker.environment import confined
from disco_bus.worker.files.folders import Folders
from disco_bus.worker.job import HandlerError, Job, Shortage
from disco_bus.worker.usage import Usage

EXIT_SECONDS = 3.0  # For a program to exit once it has printed its result. Some never do.
NETWORK = (
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
)
# So that an MCP server of the bus's finds it. None is a secret.
_WHEREABOUTS = ("DISCO_BUS_HOME", "DISCO_BUS_AGENT", "DISCO_BUS_URL", "DISCO_BUS_CA_FILE")
_SESSION_ID = re.compile(r"\w[\w-]{0,127}", re.ASCII)
_MOST_DENIALS = 10
T = TypeVar("T")


class Turn(NamedTuple):
    """`session` is the one to resume. With `keep` false, none is saved. `scratch` is this job's own private folder."""

    job: Job
    prompt: bytes
    folder: Path
    scratch: Path
    files: Folders
    ends: Ends
    on_tool: Callable[[str], None]
    session: str | None = None
    keep: bool = True

    @property
    def project(self) -> Path:
        """Whose settings hold. A goal's worktree lacks those that are not committed, and a round may edit the rest."""
        return self.job.lap.repo if self.job.lap else self.folder


@dataclass
class Result:
    """What a run has said so far: in the end an `answer`, or else an `error` in the program's words, or neither."""

    session: str | None = None
    answer: str | None = None
    error: str = ""
    finished: bool = False  # It has no more to say.
    code: int | None = None
    skipped: bool = False  # An event was too large to read.
    is_cut: bool = False  # So was a part of the latest event.
    status: int | None = None  # The provider's HTTP status.
    limited: bool = False  # The provider said that a limit is reached,
    resets_at: float | None = None  # and until when.
    own_limit: bool = False  # It met a limit that we set.
    spent: bool = False  # Its session has no budget left.
    totals: Usage | None = None  # Of its whole conversation, if it said.
    own_tokens: int = 0  # This run used at least so many.
    denied: list[str] = field(default_factory=list)

    def deny(self, tool: object, target: object) -> None:
        call = f"{tool}({target})" if isinstance(target, str) and target else str(tool)
        if (shown := one_line(call)) not in self.denied and len(self.denied) <= _MOST_DENIALS:
            self.denied.append(shown if len(self.denied) < _MOST_DENIALS else "and more")


class Program(ABC):
    title: ClassVar[str]
    command: ClassVar[str]
    folder_variable: ClassVar[str]  # It says where the user's settings and login are.

    def __init__(self, options: WorkerOptions, env: Mapping[str, str], own: Path) -> None:
        """`own` is a folder that it may make, and keep files in."""
        self.options, self.own, self._whole_env = options, own, dict(env)
        wanted = options.executable or self.command
        if not (found := shutil.which(wanted, path=env.get("PATH", os.defpath))):
            raise Invalid(f"Cannot find {self.title} as {wanted!r}. Install it, or give its path as the executable.")
        self._executable = str(Path(found).absolute())
        if options.model and not re.fullmatch(r"[^\s\0-][^\0]*", options.model):
            raise Invalid(f"{options.model!r} is not a model's name.")
        self.model = ["--model", options.model] if options.model else []

    @classmethod
    @abstractmethod
    def variables(cls, env: Mapping[str, str]) -> list[str]:
        """The names of those in `env` that hold its login, its provider or its proxy."""

    @abstractmethod
    def check(self, folder: Path) -> None:
        """Raises Invalid if the user's settings for work in this folder cannot be carried over."""

    @abstractmethod
    def too_long(self, prompt: bytes) -> str | None:
        """The limit that the prompt passes, if it does."""

    @abstractmethod
    async def run(self, turn: Turn) -> Result:
        """Raises OSError or Invalid only before the program starts."""

    @property
    def can_write_files(self) -> bool:
        """Whether it can leave files for its reply."""
        return True

    def environment(self) -> dict[str, str]:
        also = (*self.variables(self._whole_env), *_WHEREABOUTS, *self.options.pass_env)
        return confined(self._whole_env, also) | {"DISCO_BUS_NO_HOOK": "1"}

    async def execute(
        self,
        flags: list[str],
        env: Mapping[str, str],
        turn: Turn,
        read: Callable[[dict[str, Any], Result], None],
        stdin: process.Input | None = None,
    ) -> Result:
        """`read` is given each event, to add what it says to the result. `stdin` stands in for the bare prompt."""
        result, patience = Result(), asyncio.timeout(None)
        events = Events(lambda prose: turn.ends.add("stdout", prose))

        async def on_output(stream: Stream, piece: bytes) -> None:
            if stream == "stderr":
                turn.ends.add(stream, piece)
                return
            for event in events.feed(piece):
                result.skipped |= not event
                result.is_cut = events.is_cut
                read(event, result)
            if not patience.expired() and result.finished != (patience.when() is not None):
                patience.reschedule(asyncio.get_running_loop().time() + EXIT_SECONDS if result.finished else None)

        turn.job.paid_runs += 1
        turn.job.uncounted_runs += 1
        try:
            async with patience:
                argv, env = [self._executable, *flags], {**env, **turn.files.variables}
                result.code = await process.run(argv, on_output, stdin=stdin or turn.prompt, cwd=turn.folder, env=env)
        except (Shortage, HandlerError):  # It never started.
            turn.job.paid_runs -= 1
            turn.job.uncounted_runs -= 1
            raise
        except asyncio.CancelledError:
            if not result.finished or result.answer is None:  # Otherwise it is paid for, and goes to the sender.
                raise
        except OSError as error:  # TimeoutError is one.
            if not result.finished:
                raise HandlerError(turn.ends.after(f"Lost touch with {self.title}: {error}.")) from None
        finally:
            self._report_usage(turn, result)
        return result

    def _report_usage(self, turn: Turn, result: Result) -> None:
        """A run that ended before it said is left unreported, which the bus shows as unknown."""
        if (now := result.totals) is None:
            return
        kept = Totals(self.own)
        turn.job.uncounted_runs -= 1
        turn.job.report_usage(**difference(now, kept.of(turn.session), result.own_tokens)._asdict())
        if turn.keep and (session := result.session or turn.session) and any(now):
            kept.keep(session, now)


def matching(names: Iterable[str], patterns: Iterable[str]) -> list[str]:
    return [name for name in names if any(fnmatchcase(name, pattern) for pattern in patterns)]


def settings_folder(env: Mapping[str, str], variable: str, default: str) -> Path:
    return Path(env.get(variable) or Path(env.get("HOME") or Path.home(), default)).absolute()


def read_settings(file: Path, parse: Callable[[bytes], T]) -> T | None:
    """None if there are none. Running without the denials that a broken file may hold would be unsafe."""
    try:
        return parse(data) if (data := file.read_bytes()).strip() else None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, SyntaxError) as error:
        if getattr(error, "errno", None) in Shortage.CODES:
            raise
        raise Invalid(f"Cannot carry over the settings in {file}: {getattr(error, 'strerror', error)}.") from None


def one_line(text: str) -> str:
    return cut(" ".join(harmless(masked(text[:2000])).split()), 120)


def session_id(printed: object) -> str | None:
    """It goes back on a command line, so it must not be able to pass for a flag."""
    return printed if isinstance(printed, str) and _SESSION_ID.fullmatch(printed) else None
