"""Attaching files to mail, and saving those that came with it."""

from collections.abc import Sequence
from pathlib import Path

import click

from disco_bus.cli.options import as_viewer, command_as, json_output, viewer_client
from disco_bus.cli.output import meter, one_line, say, say_json
from disco_bus.client.blocking import Client
from disco_bus.client.files import safe_name
from disco_bus.client.results import File
from disco_bus.model.limits import MAX_FILES


def _few(context: click.Context, parameter: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    if len(paths) > MAX_FILES:
        raise click.BadParameter(f"a message carries at most {MAX_FILES} files. Pack them as one.")
    return paths


attach_option = click.option(
    "--attach",
    "files",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="PATH",
    multiple=True,
    callback=_few,
    help=f"Send this file with it. Repeat it, for up to {MAX_FILES}.",
)


def uploaded(bus: Client, paths: Sequence[Path]) -> list[File]:
    files = []
    for number, path in enumerate(paths, 1):
        with meter(f"Uploading {number} of {len(paths)}", in_bytes=True) as advance:
            files.append(bus.upload(path, on_progress=advance))
    return files


@click.command()
@click.argument("id")
@click.argument("wanted", metavar="[NAME]", required=False)
@click.option(
    "--to",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="FOLDER",
    help="Save them here.  [default: this folder]",
)
@as_viewer
@json_output
def get(id: str, wanted: str | None, folder: Path, name: str | None, as_json: bool) -> None:
    """Save a message's files, or the one called NAME.

    Prints each path. Nothing is replaced: a name that is taken gets a number. A step's files include its inputs'.
    """
    bus = viewer_client(name)
    message = bus.show(id)
    files = [*(message.files or ()), *(file for each in message.inputs or () for file in each.files)]
    if not files:
        hint = f" For its reply's: {command_as(name, 'get', message.reply_id)}" if message.reply_id else ""
        raise click.ClickException(f"{message.tracking_id} has no files.{hint}")
    chosen = [file for file in files if wanted in (None, file.name, safe_name(file.name), file.id)]
    if not chosen:
        names = one_line(", ".join(file.name for file in files))
        raise click.ClickException(f"{message.tracking_id} has no file called {wanted!r}. It has: {names}")
    folder.mkdir(parents=True, exist_ok=True)
    saved = []
    for number, file in enumerate(chosen, 1):
        try:
            with meter(f"Saving {number} of {len(chosen)}", in_bytes=True) as advance:
                path = bus.download(file, folder, on_progress=advance)
        except OSError as error:
            raise click.ClickException(f"Cannot save {one_line(file.name)} in {folder}: {error.strerror}.") from None
        saved.append(file.raw | {"path": str(path)})
        if not as_json:
            say(str(path))
    if as_json:
        say_json({"files": saved})
