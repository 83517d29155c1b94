"""The one folder whose files the tools may read and write. They act unasked, on mail that others wrote."""

from pathlib import Path

from disco_bus.model.errors import Invalid
from disco_bus.model.home import Home
from disco_bus.model.text import cut

SAVED = ".disco-bus-files"


class Project:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def path_of(self, given: str) -> Path:
        """With its links resolved. Raises Invalid, in the same words whether or not anything is there."""
        named = repr(cut(given, 200))
        try:
            folder, user = self._folder.resolve(), Path.home().resolve()
            path = (folder / Path(given).expanduser()).resolve()
        except (OSError, ValueError, RuntimeError):
            raise Invalid(f"{named} is not a path that can be followed.") from None
        if folder in user.parents:
            raise Invalid(f"The tools were started in {folder}, which is no project's folder, so they use no path.")
        if not path.is_relative_to(folder):
            raise Invalid(f"{named} is outside this project, or is a link that leads out. It must be in {folder}.")
        if _is_in(path, Home().path):
            raise Invalid(f"{named} is in the bus's home, which holds its tokens and its mail.")
        inside = path.relative_to(folder).parts
        if folder == user and inside and inside[0].startswith(".") and inside[0] != SAVED:
            raise Invalid(f"{named} is among the user's own settings, which are no part of a project.")
        return path

    def folder_for_saving(self) -> Path:
        """A sender chooses a file's name, so it is kept where no tool or assistant would take it for a setting."""
        folder = self.path_of(SAVED)
        if not folder.exists():
            folder.mkdir(exist_ok=True)
            (folder / ".gitignore").write_text("*\n")
        return folder


def _is_in(path: Path, folder: Path) -> bool:
    """By identity, since some file systems ignore case."""
    try:
        return folder.exists() and any(each.exists() and each.samefile(folder) for each in (path, *path.parents))
    except OSError as error:
        raise Invalid(f"That path cannot be followed: {error.strerror}.") from None
