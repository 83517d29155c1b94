"""Fetching a message's files before its handler starts, and uploading what the handler leaves."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from disco_bus.client.files import Damaged, new_path
from disco_bus.client.results import File
from disco_bus.model.errors import BusError
from disco_bus.model.limits import MAX_FILES
from disco_bus.model.text import cut, decoded, harmless
from disco_bus.worker.claims import kept_whereabouts, patiently, text_of, upload
from disco_bus.worker.files.folders import Folders
from disco_bus.worker.job import Answer, HandlerError, Job, Shortage, shortage_in

log = logging.getLogger(__name__)
NAMES_CHARACTERS = 300
STRAY_TEXT_BYTES = 2**16  # Up to here, text with a stray byte is still worth reading in the reply.


async def fetch(job: Job) -> None:
    """Save the message's files, and each input's under `inputs/ID/`. Raises Shortage or HandlerError."""
    inputs = [each for each in job.message.inputs or () if each.files]
    if job.lap or not (inputs or job.message.files):  # A goal fetches them before its first round.
        return
    folder = job.in_folder
    job.is_fetching = True
    try:
        for each in inputs:  # First, so that no file takes the name `inputs`.
            await _save(job, each.files, folder / "inputs" / str(each.id))
        await _save(job, job.message.files or (), folder)
    finally:
        job.is_fetching = False
        job.began = job.offered = time.monotonic()


async def _save(job: Job, files: Sequence[File], folder: Path) -> None:
    for file in files:
        try:
            job.paths[file.id] = await _saved(job, file, folder)
        except OSError as error:
            shortage = shortage_in(error, "A request's file cannot be saved")
            raise shortage or HandlerError(f"Cannot save {file.name}: {error.strerror}. Nothing was run.") from None
        except BusError as error:
            raise HandlerError(f"Cannot fetch {file.name}, so nothing was run. {error}") from None


async def _saved(job: Job, file: File, folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # noqa: ASYNC240

    async def once(_: str) -> Path:
        # As a stream, since a working copy need not wait for the disk.
        with new_path(folder, file.name) as path, path.open("wb") as out:
            try:
                await job.client.download(file, out)
            except Damaged as error:  # No wait would mend it.
                raise HandlerError(f"{error} Nothing was run.") from None
        return path

    return await patiently(once)


async def ship(job: Job, answer: Answer) -> Answer | Shortage:
    """The answer, with all its files on the bus. If one cannot go, it is an error that says where they are kept."""
    files: list[File] = []
    try:
        if isinstance(answer.body, bytes):
            answer = replace(answer, body=await _as_file(job, answer.body, files))
        for each in answer.files:
            files.append(each if isinstance(each, File) else await upload(job, each))
        problems = await _ship_left(job, job.folders, answer, files) if job.folders else []
    except Shortage as shortage:
        return shortage
    except OSError as error:
        if lack := shortage_in(error, "An answer's files cannot be read"):
            return lack
        problems = [f"Its files cannot be read: {error.strerror}."]
    except BusError as error:
        problems = [str(error)]
    if len(files) > MAX_FILES:
        problems.append(f"A reply carries at most {MAX_FILES} files.")
    if not problems:
        return replace(answer, files=tuple(files))
    said = "" if answer.body is None or isinstance(answer.body, bytes) else text_of(answer)
    told = " ".join(["Not all of the answer's files could be sent.", *problems, kept_whereabouts(job, answer)])
    return Answer(f"{told}\n[answer]\n{said}" if said else told, "error", tuple(files[:MAX_FILES]))


async def _as_file(job: Job, content: bytes, files: list[File]) -> str:
    files.append(file := await upload(job, content, answer_name(content)))
    if file.name.endswith(".bin") and b"\0" not in content and len(content) <= STRAY_TEXT_BYTES:
        return f"{decoded(content).rstrip()}\n[Some of this was not UTF-8. The file {file.name} has the exact bytes.]"
    return f"The answer is not UTF-8 text, so it is in the file {file.name}."


async def _ship_left(job: Job, folders: Folders, answer: Answer, files: list[File]) -> list[str]:
    left, problems = folders.left(), []
    # Its own files are not counted, or a job that fills any disk would be run for ever.
    if answer.outcome == "error" and left.files and folders.is_disk_full(but_for=left.size):
        raise Shortage("An answer's files cannot be written: the disk is full.")
    if left.others:
        line = f"Left out of the reply, as only regular files are sent: {_named(left.others)}"
        log.warning("%s: %s", job.message.tracking_id, line)
        with suppress(BusError):
            await job.progress(line)
    if left.folders:
        problems.append(f"A folder cannot be sent ({_named(left.folders)}): pack it as one file.")
    room = max(0, MAX_FILES - len(files))
    if left.files[room:]:
        problems.append(f"A reply carries at most {MAX_FILES} files: pack them as one.")
    for name in left.files[:room]:
        try:
            with folders.open(name) as opened:
                files.append(await upload(job, opened, os.fsencode(name).decode(errors="replace")))
        except BusError as error:
            problems.append(f"{_named([name])}: {error}")
    return problems


def _named(names: list[str]) -> str:
    return cut(" ".join(harmless(", ".join(names)).split()), NAMES_CHARACTERS)


_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"GIF8": "gif", b"%PDF": "pdf", b"\x1f\x8b": "gz"}


def answer_name(start: bytes) -> str:
    """For an answer that is not text. With the right ending, the phone and the page show a picture as one."""
    return f"answer.{next((ending for mark, ending in _SIGNATURES.items() if start.startswith(mark)), 'bin')}"
