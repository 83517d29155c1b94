"""A request's files on their way to a handler, and the handler's on their way back."""

import asyncio
import errno
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from disco_bus import Answer, AsyncClient, Unreachable
from disco_bus.worker import shortages
from disco_bus.worker.files import folders
from tests.support.assistant_runs import runs
from tests.support.listeners import UNTIL_GO, answer_to, eventually, handler_of, hanging_process, listening
from tests.support.watcher import PATIENCE
from tests.worker.test_loop import serving

ECHO = 'cp "$DISCO_BUS_IN"/* "$DISCO_BUS_OUT"'


def script(command, **options):
    return listening(handler_of("script", command=command), **options)


async def ask(asker, files=None, subject="work", **options):
    uploads = [await asker.upload(content, name=name) for name, content in (files or {}).items()]
    return (await asker.wait(await asker.ping("b", subject, files=uploads, **options), timeout=PATIENCE)).reply


async def files_of(asker, message):
    found = {}
    for file in message.files or ():
        await asker.download(file, content := io.BytesIO())
        found[file.name] = content.getvalue()
    return found


def in_use(home):
    return list(home.glob("work/*"))


async def test_a_script_finds_files_under_safe_names_and_returns_what_it_leaves(bus, home):
    async with script(f"cat; {ECHO}") as asker:
        reply = await ask(asker, {"../../up.log": b"caf\xe9", "up.log": b"other", "-rf": b""})
        assert await files_of(asker, reply) == {"up.log": b"caf\xe9", "up-2.log": b"other", "_-rf": b""}
    assert [Path(file["path"]).name for file in json.loads(reply.body)["files"]] == ["up.log", "up-2.log", "_-rf"]
    assert in_use(home) == []


@pytest.mark.parametrize(
    "command",
    [
        'ln -s "$PWD/secret" "$DISCO_BUS_OUT/x"',
        'ln -s "$PWD" "$DISCO_BUS_OUT/x"',
        'ln secret "$DISCO_BUS_OUT/x"',
        'mkfifo "$DISCO_BUS_OUT/x"',
        'rmdir "$DISCO_BUS_OUT"; ln -s "$PWD" "$DISCO_BUS_OUT"',
    ],
)
async def test_nothing_is_sent_or_removed_through_a_link(bus, home, command):
    Path("secret").write_text("private")
    async with script(command) as asker:
        reply = await ask(asker)
        assert "only regular files" in (await asker.show(reply.reply_to)).progress.text
    assert (reply.outcome, reply.files, in_use(home), Path("secret").read_text()) == ("done", None, [], "private")


@pytest.mark.parametrize(
    ("command", "cause", "sent", "kept"),
    [
        ("mkdir site; touch site/x y", "pack it", 1, "site/x"),
        ("touch a b c d e f g h i j k", "at most 10", 10, "k"),
        ("head -c 9000000 /dev/zero > big; touch y", "limits.file_bytes", 1, "big"),
    ],
)
async def test_what_cannot_be_sent_is_kept_and_the_reply_is_an_error(serve, home, command, cause, sent, kept):
    await serve({"agents": {"a": {}, "b": {}}, "limits": {"file_bytes": 1000}})
    async with script(f'cd "$DISCO_BUS_OUT"; {command}; echo built') as asker:
        reply = await ask(asker)
    assert (reply.outcome, len(reply.files), cause in reply.body) == ("error", sent, True)
    assert reply.body.endswith("built\n")
    (file,) = home.glob(f"output/*/{kept}")
    assert str(file).removesuffix(f"/{kept}") in reply.body


async def test_a_failures_files_go_with_its_error_whatever_their_names(bus):
    async with script(
        r"""cd "$DISCO_BUS_OUT"; touch "$(printf 'caf\351\033')" "$(printf '%0250d')"; exit 1"""
    ) as asker:
        reply = await ask(asker)
    assert (reply.outcome, [file.name for file in reply.files]) == ("error", ["0" * 200, "caf\ufffd_"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("answer.txt", b"x" * (2**20 + 1)),
        ("answer.txt", b"x" * (2**24 + 2**18)),
        ("answer.bin", b"caf\xe9 is safe"),
        ("answer.png", b"\x89PNG\r\n"),
    ],
    ids=range(4),
)
async def test_an_answer_too_long_or_too_binary_for_a_body_becomes_a_file(bus, home, name, content):
    Path("said").write_bytes(content)
    async with script("cat said") as asker:
        reply = await ask(asker)
        assert await files_of(asker, reply) == {name: content}
    assert (reply.outcome, name in reply.body) == ("done", True)
    assert reply.body.startswith("caf\ufffd is safe\n" if name == "answer.bin" else "The answer is")
    assert [*home.glob("output/*"), *in_use(home)] == []


def plain(job):
    (job.out_folder / "upper").write_bytes((job.in_folder / "x").read_bytes().upper())
    return Answer(["long"] * 200_000, files=job.message.files)


async def coroutine(job):
    return plain(job)


@pytest.mark.parametrize("function", [plain, coroutine])
async def test_a_function_has_the_same_folders(bus, home, function):
    async with serving(function) as asker:
        files = await files_of(asker, await ask(asker, {"x": b"text"}))
    assert json.loads(files.pop("answer.json")) == ["long"] * 200_000
    assert (files, in_use(home)) == ({"x": b"text", "upper": b"TEXT"}, [])


async def step_after_an_answer(asker, subject):
    first = await asker.ping("c", "test")
    async with AsyncClient("c") as c:
        await c.reply(first, "2 failed", files=[await c.upload(b"log\n", name="tests.log")])
    return first, await ask(asker, {"inputs": b"own\n"}, subject, after=[first])


async def test_a_script_gets_a_steps_inputs_with_their_files(bus):
    async with script('cat; cp "$DISCO_BUS_IN"/inputs/*/* "$DISCO_BUS_IN"/inputs-2 "$DISCO_BUS_OUT"') as asker:
        first, reply = await step_after_an_answer(asker, "sum up")
        assert await files_of(asker, reply) == {"tests.log": b"log\n", "inputs-2": b"own\n"}
    (given,) = json.loads(reply.body)["inputs"]
    assert (given["body"], given["files"][0]["path"].endswith(f"/inputs/{first.id}/tests.log")) == ("2 failed", True)


@pytest.mark.parametrize(("kind", "edits"), [("claude", False), ("codex", False), ("codex", True)])
async def test_an_assistant_reads_files_and_inputs_and_returns_files(bus, stand_ins, home, kind, edits):
    async with listening(handler_of(kind, allow_edits=edits)) as asker:
        _, reply = await step_after_an_answer(asker, "copy")
        assert await files_of(asker, reply) == {"tests.log": b"LOG\n", "inputs-2": b"OWN\n"}
    (run,) = runs()
    assert (reply.body, in_use(home)) == ("copied\n", [])
    assert "2 failed" in run["prompt"].split("\nMAIL-")[1]
    assert "tests.log" not in str(run["argv"])


@pytest.mark.parametrize("ending", ["cancel", "stop", "timeout"])
async def test_the_folders_go_however_a_job_ends(bus, home, ending):
    command = f'mkdir "$DISCO_BUS_IN/d"; touch "$DISCO_BUS_IN/d/x"; chmod 0 "$DISCO_BUS_IN/d"; {UNTIL_GO}'
    async with script(command, timeout=0.5 if ending == "timeout" else None) as asker:
        sent = await asker.ping("b", "work")
        await hanging_process()
        if ending != "stop":
            await (asker.cancel(sent) if ending == "cancel" else asker.wait(sent))
            await eventually(lambda: not in_use(home))
    assert in_use(home) == []


async def test_a_listener_sweeps_up_after_a_killed_one_and_not_after_a_living_one(bus, home):
    living = folders.Folders()
    program = "from disco_bus.worker.files.folders import Folders; (Folders().incoming / 'x').touch()"
    await asyncio.to_thread(subprocess.run, [sys.executable, "-c", program], check=True)
    assert len(in_use(home)) == 2
    async with script("true") as asker:
        await answer_to(asker)
    assert in_use(home) == [living.incoming.parent]
    living.remove()


async def test_a_script_with_no_files_runs_where_no_folder_can_be_made(bus, home):
    (home / "work").touch()
    async with script("echo ran") as asker:
        assert (await ask(asker)).body == "ran\n"
        assert "folders cannot be made" in (await ask(asker, {"x": b""})).body


async def test_a_full_disk_hands_the_request_back_with_no_attempt_spent(bus, monkeypatch):
    monkeypatch.setattr(shortages, "FIRST_PAUSE_SECONDS", 0.001)
    download, usage = AsyncClient.download, shutil.disk_usage(".")

    async def no_room(*_):
        monkeypatch.setattr(AsyncClient, "download", download)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(AsyncClient, "download", no_room)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
    async with script(f"{ECHO}; [ -e failed ] || {{ touch failed; exit 1; }}") as asker:
        reply = await ask(asker, {"x": b"text"})
        assert (reply.outcome, (await asker.show(reply.reply_to)).attempt) == ("done", 1)
    assert (await bus.history({"id": reply.reply_to})).count("deferred") == 2


@pytest.mark.parametrize("transfer", ["download", "upload"])
async def test_a_transfer_outlasts_an_outage_under_the_lease_and_outside_the_timeout(bus, monkeypatch, transfer):
    async with script(f"echo ran >> ran; {ECHO}", lease=0.9, timeout=1) as asker:
        file, real, renewals = await asker.upload(b"text", name="x"), getattr(AsyncClient, transfer), set()

        async def cut_off(client, *arguments, **options):
            renewals.add((await asker.show(sent)).lease_until)
            if len(renewals) < 4:
                raise Unreachable("The bus is away.")
            return await real(client, *arguments, **options)

        monkeypatch.setattr(AsyncClient, transfer, cut_off)
        sent = await asker.ping("b", "work", files=[file], delay=0.05)
        reply = (await asker.wait(sent, timeout=PATIENCE)).reply
    assert (reply.outcome, reply.files[0].sha256, Path("ran").read_text()) == ("done", file.sha256, "ran\n")
