"""The folder that a goal's rounds work in.

Its `.git` leads to a throwaway directory that borrows the repository's objects. So git works there as usual, and what
a round commits, configures or hooks in it reaches neither the user's repository nor the bus's own commands.
"""

import asyncio
import os
import shutil
import tempfile
from pathlib import Path

from disco_bus.worker.files.folders import remove_tree
from disco_bus.worker.goals.git import Git, GitError, make_directory

_SUBMODULE = "160000 "
_MOST_NESTED = 10


class Worktree:
    def __init__(self, git: Git, root: Path, name: str, branch: str) -> None:
        """It has no files until `reset`."""
        self._git, self._root, self._branch = git, root / "round", branch
        self.folder = self._root / "files" / (name or "repo")

    async def reset(self, commit: str) -> None:
        """Exactly this commit, in a new folder: an ignored file, or a process that lingers, must not sway a check."""
        await self.remove()
        self.folder.mkdir(parents=True)
        self._git.index.unlink(missing_ok=True)
        await self._git("read-tree", "--reset", "-u", commit, tree=self.folder)
        tags = await self._git("for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        make_directory(view := self._root / "git", self._git.repository, bare=False)
        shutil.copy2(self._git.index, view / "index")
        (view / "refs").mkdir()
        (view / "objects" / "info").mkdir(parents=True)
        lines = {
            view / "objects" / "info" / "alternates": str(self._git.repository.common / "objects"),
            view / "packed-refs": f"{commit} refs/heads/{self._branch}\n{tags}".strip(),
            view / "HEAD": f"ref: refs/heads/{self._branch}",
            self.folder / ".git": f"gitdir: {view}",
        }
        for file, line in lines.items():
            file.write_bytes(os.fsencode(f"{line}\n"))

    async def snapshot(self) -> str:
        """The tree of its files as they stand, but for those that are ignored. Raises GitError.

        Not by `git add`, which runs git inside each nested repository, with that one's config.
        """
        if self.folder.is_symlink() or not self.folder.is_dir():
            raise GitError("The worktree's folder was removed.")
        await self._stage(await self._new_files(), "--add", "--replace")
        entries = await self._listed("--stage")
        await self._stage([each.partition("\t")[2] for each in entries if not each.startswith(_SUBMODULE)], "--remove")
        return await self._git("write-tree")

    async def remove(self) -> None:
        if self._root.exists():
            bin = Path(tempfile.mkdtemp(prefix="old-", dir=self._root.parent))
            self._root.rename(bin / "round")
            await asyncio.to_thread(remove_tree, bin)

    async def _new_files(self) -> list[str]:
        """Git lists a nested repository, such as `cargo new` makes, as a folder. Its files belong in the commit."""
        for _ in range(_MOST_NESTED):
            names = await self._listed("--others", "--exclude-standard")
            if not (nested := [name for name in names if name.endswith("/")]):
                return names
            for name in nested:
                (self.folder / name / ".git").rename(Path(tempfile.mkdtemp(dir=self._root), "git"))
        raise GitError(f"Repositories are nested over {_MOST_NESTED} deep.")

    async def _listed(self, *flags: str) -> list[str]:
        return (await self._git("ls-files", "-z", *flags, tree=self.folder)).split("\0")[:-1]

    async def _stage(self, names: list[str], *flags: str) -> None:
        listed = os.fsencode("".join(f"{name}\0" for name in names))
        await self._git("update-index", *flags, "-z", "--stdin", stdin=listed, tree=self.folder)
