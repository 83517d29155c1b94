"""Git, run so that it starts no program that a repository names.

Hooks, filters, diff drivers and file monitors all come from a config or a git directory. So only the questions that
find a repository are asked of the user's. All else runs in a directory of our own, which shares its objects and refs.
"""

import asyncio
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from disco_bus.model.ends import Ends, Stream
from disco_bus.model.errors import Invalid
from disco_bus.worker import process
from disco_bus.worker.environment import confined
from disco_bus.worker.job import HandlerError

GIT_SECONDS = 600


class GitError(HandlerError):
    pass


class Repository(NamedTuple):
    common: Path  # The git directory that all its worktrees share.
    hash: str
    head: str
    ignores: str  # The user's own file of patterns.


def find_git(env: Mapping[str, str]) -> str:
    """By its whole path, or a `.` in PATH would find one in a worktree. Raises Invalid."""
    if not (found := shutil.which("git", path=env.get("PATH", os.defpath))):
        raise Invalid("Goals need git, which is not on PATH.")
    return str(Path(found).absolute())


async def _run(
    argv: list[str], cwd: Path, env: Mapping[str, str], stdin: bytes = b"", to: Callable[[bytes], object] | None = None
) -> str:
    out, ends = bytearray(), Ends()

    async def on_output(stream: Stream, piece: bytes) -> None:
        if stream == "stderr":
            ends.add(stream, piece)
        else:
            (to or out.extend)(piece)

    try:
        async with asyncio.timeout(GIT_SECONDS):
            code = await process.run(argv, on_output, stdin=stdin, cwd=cwd, env=env)
    except TimeoutError:
        raise GitError(f"git {argv[1]} took over {GIT_SECONDS}s.") from None
    if code:
        raise GitError(f"git {argv[1]} failed: {ends.of('stderr') or f'exit code {code}'}")
    return os.fsdecode(bytes(out)).removesuffix("\n")


async def repository_at(git: str, folder: Path, env: Mapping[str, str]) -> Repository:
    """Raises Invalid. No question here reads an object or the index, so none can fetch or start a monitor."""

    async def ask(*words: str) -> str:
        return await _run([git, *words], folder, confined(env, ["XDG_CONFIG_HOME"]))

    try:
        found = await ask("rev-parse", "--show-object-format", "--show-cdup", "--git-common-dir")
        hash, up, common = found.split("\n", 2)
    except GitError as error:
        raise Invalid(f"{folder} is not a git repository that can be used. {error}") from None
    except ValueError:
        raise Invalid(f"{folder} is not a git repository with files checked out.") from None
    if up:
        raise Invalid(f"{folder} is not a git repository, but a folder inside one. Give the listener its top folder.")
    try:
        head = await ask("rev-parse", "--verify", "HEAD")
    except GitError:
        raise Invalid(f"The repository {folder} has no commit. A goal starts from one, so make the first.") from None
    usual = Path(env.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git", "ignore")
    ignores = await ask("config", "--type=path", f"--default={usual}", "core.excludesFile")
    return Repository((folder / common).resolve(), hash, head, ignores)


def make_directory(path: Path, repository: Repository, *, bare: bool, reftable: bool = False) -> None:
    """A git directory with no hook, and no setting but its format."""
    (path / "info").mkdir(parents=True)
    extensions = f"objectFormat = {repository.hash}\n" + "refStorage = reftable\n" * reftable
    (path / "config").write_text(f"[core]\nrepositoryFormatVersion = 1\nbare = {bare:d}\n[extensions]\n{extensions}")
    (path / "HEAD").write_text("ref: refs/heads/none\n")
    for name in ("shallow", "info/exclude"):
        if (repository.common / name).is_file():
            shutil.copyfile(repository.common / name, path / name)


class Git:
    """The bus's own git directory for one goal, made at `path`."""

    def __init__(self, program: str, repository: Repository, path: Path, author: str) -> None:
        self.repository, self.index, self._program, self._path = repository, path / "index", program, path
        make_directory(path, repository, bare=True, reftable=(repository.common / "reftable").is_dir())
        for name in ("refs", "packed-refs", "reftable"):
            (path / name).symlink_to(repository.common / name)
        settings = {"core.hooksPath": os.devnull, "core.fsync": "committed", "core.excludesFile": repository.ignores}
        # With no HOME, it finds none of the user's config.
        self._env = {
            "GIT_DIR": str(path),
            "GIT_OBJECT_DIRECTORY": str(repository.common / "objects"),
            "GIT_CONFIG_COUNT": str(len(settings)),
            **dict.fromkeys(("GIT_CONFIG_NOSYSTEM", "GIT_ATTR_NOSYSTEM", "GIT_NO_REPLACE_OBJECTS"), "1"),
            **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), f"{author} (Disco-Bus)"),
            **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), f"{author}@disco-bus.invalid"),
        }
        for number, (key, value) in enumerate(settings.items()):
            self._env |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}

    async def __call__(
        self, *words: str, stdin: bytes = b"", tree: Path | None = None, to: Callable[[bytes], object] | None = None
    ) -> str:
        """What it printed, unless that goes `to` a function. With no `tree`, it reads no attributes either."""
        env = self._env | ({"GIT_WORK_TREE": str(tree)} if tree else {})
        return await _run([self._program, *words], tree or self._path, env, stdin, to)

    async def ref(self, name: str) -> str:
        """Empty if there is none."""
        return await self("for-each-ref", "--format=%(objectname)", name)

    async def move(self, name: str, to: str, was: str) -> None:
        """Fails if someone else has moved it."""
        await self("update-ref", "--no-deref", name, to, was)

    async def commit(self, tree: str, parents: list[str], message: bytes) -> str:
        return await self("commit-tree", tree, *(word for each in parents for word in ("-p", each)), stdin=message)

    async def size(self, old: str, new: str) -> tuple[int, int, int]:
        """The files that differ, and the lines added and removed."""
        rows = [line.split("\t") for line in (await self("diff-tree", "-r", "-M", "--numstat", old, new)).splitlines()]
        added, removed = (sum(int(row[column]) for row in rows if row[column] != "-") for column in (0, 1))
        return len(rows), added, removed
