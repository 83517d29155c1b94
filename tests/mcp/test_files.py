import base64
import json
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from disco_bus import AsyncClient
from disco_bus.mcp import files
from disco_bus.mcp.project import SAVED, Project
from disco_bus.mcp.server import server_for
from tests.mcp.test_http import over_http
from tests.mcp.test_tools import refusal, use

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 20


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    return folder


@asynccontextmanager
async def working_in(folder, name="a"):
    async with AsyncClient(name, retry_for=0) as bus, Client(server_for(bus, project=Project(folder))) as client:
        yield client


async def uploaded(name, content):
    async with AsyncClient("a") as a:
        return (await a.upload(content, name=name)).id


async def test_a_picture_attached_over_stdio_is_an_image_over_http(bus, project):
    (project / "shot.jpg").write_bytes(PNG)
    line = ["-m", "disco_bus", "mcp", "--as", "a"]
    stdio = StdioServerParameters(command=sys.executable, args=line, env=dict(os.environ), cwd=project)

    async with Client(stdio) as a, over_http(bus, "b") as b, over_http(bus, "c") as stranger:
        await use(a, "ping", to="b", subject="look", files=["shot.jpg"])
        mail = await use(b, "ping_read")
        (file,) = mail["messages"][0]["files"]
        said, image = (await b.call_tool("get_file", {"id": file["id"]})).content

        assert "no file" in await refusal(stranger, "get_file", id=file["id"])
        assert "no file" in await refusal(stranger, "ping", to="b", subject="s", files=[file["id"]])
    assert (image.mime_type, base64.b64decode(image.data)) == ("image/png", PNG)
    assert json.loads(said.text)["name"] == "shot.jpg" and "get_file" in mail["next_step"]


async def test_only_the_projects_own_files_can_be_attached(bus, project, tmp_path, home):
    (secret := tmp_path / "secret").write_text("s")
    (project / "own").write_text("fine")
    (project / "link").symlink_to(secret)
    (project / "up").symlink_to(tmp_path)
    (project / "alias").symlink_to(project / "own")
    (tmp_path / ".netrc").write_text("s")

    async def refused(client, path):
        return await refusal(client, "ping", to="b", subject="s", files=[str(path)])

    async with working_in(project) as client:
        for path in (secret, "../secret", "link", "up/secret", "~/secret", "../missing"):
            assert "outside this project" in await refused(client, path)
        for path, why in (("missing", "No such file"), (".", "folder"), ("a\0b", "not a path")):
            assert why in await refused(client, path)
        assert (await bus.call("b", "inbox"))["total"] == 0
        assert (await use(client, "ping", to="b", subject="s", files="alias"))["files"][0]["size"] == 4
    async with working_in(tmp_path) as client:  # This is the user's home, and holds the bus's.
        assert "the bus's home" in await refused(client, home / "tokens" / "operator")
        assert "own settings" in await refused(client, ".netrc")
    async with working_in(tmp_path.parent) as client:
        assert "no project's folder" in await refused(client, secret)


async def test_over_http_no_path_is_read_or_written_but_a_file_can_be_written_out(bus, tmp_path):
    (tmp_path / "here.txt").write_text("the watcher's")
    written = [{"name": "fix.diff", "text": "+é\n"}, {"name": "b.bin", "base64": "AAE="}]

    async with over_http(bus, "a") as client:
        assert "no path" in await refusal(client, "ping", to="b", subject="s", files=["here.txt"])
        bad = [{"name": "x", "base64": "!!!!"}]
        assert "not base64" in await refusal(client, "ping", to="b", subject="s", files=bad)
        text, binary = (await use(client, "ping", to="b", subject="s", files=written))["files"]

        assert (await use(client, "get_file", id=text["id"]))["text"] == "+é\n"
        assert f"GET /v1/files/{binary['id']}" in (await use(client, "get_file", id=binary["id"]))["next_step"]
        assert "no path" in await refusal(client, "get_file", id=text["id"], save=True)
        assert (await use(client, "ping", to="c", subject="s", files=[text["id"]]))["files"] == [text]
    assert not (tmp_path / SAVED).exists()


@pytest.mark.parametrize(("encoding", "line"), [("utf-8", '語"😀\n'), ("latin-1", "café\n"), ("utf-16", "語😀\n")])
async def test_a_long_log_is_read_whole_in_pieces_or_from_its_end(bus, project, encoding, line):
    log = line * 9000 + "the end."
    id, text, offset = await uploaded("build.log", log.encode(encoding)), "", 0

    async with working_in(project) as client:
        while offset is not None:
            piece = await use(client, "get_file", id=id, offset=offset)
            text, offset = text + piece["text"], piece.get("next_offset")
        assert (await use(client, "get_file", id=id, offset=-22))["text"].endswith("\nthe end.")
    assert text == log


async def test_a_saved_file_stays_in_its_folder_and_replaces_nothing(bus, project, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_IMAGE_BYTES", 100)
    id = await uploaded("../../CLAUDE.png", PNG)

    async with working_in(project) as client:
        assert "save=true" in (await use(client, "get_file", id=id))["next_step"]
        (project / SAVED).symlink_to(tmp_path)
        assert "outside this project" in await refusal(client, "get_file", id=id, save=True)
        (project / SAVED).unlink()
        paths = [Path((await use(client, "get_file", id=id, save=True))["path"]) for _ in range(2)]

    assert paths == [project / SAVED / "CLAUDE.png", project / SAVED / "CLAUDE-2.png"]
    assert [path.read_bytes() for path in paths] == [PNG, PNG]
