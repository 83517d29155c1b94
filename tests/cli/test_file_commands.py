"""Files on the command line, with real processes."""

import json
import os
import pty
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from disco_bus import Client, NotFound
from tests.cli.conftest import PROGRAM
from tests.support.watcher import PATIENCE

PNG = b"\x89PNG\r\n\x1a\n\xff"


def test_a_file_is_attached_listed_and_saved_as_the_hint_says(watcher, cli, follow_hint):
    Path("shot.png").write_bytes(PNG)
    assert "--attach" in cli("ping", "bob", "look", "--body-file", "shot.png", "--as", "alice", code=1).err
    assert "missing" in cli("ping", "bob", "look", "--attach", "missing", "--as", "alice", code=2).err
    cli("ping", "bob", "look", "--attach", "shot.png", "--as", "alice")

    shown = cli("read", "--as", "bob").out
    assert "File: shot.png (image/png, 9 bytes)" in shown
    assert follow_hint(shown, "To save the files: ").out == "shot-2.png\n"
    assert Path("shot-2.png").read_bytes() == PNG
    cli("reply", 1, "--attach", "shot.png", "--attach", "shot-2.png", "--as", "bob")
    assert cli("thread", 1).out.count("File: shot") == 3
    (saved,) = json.loads(cli("get", 2, "shot-2.png", "--to", "new/folder", "--json").out)["files"]
    assert list(Path("new/folder").iterdir()) == [Path(saved["path"])]
    assert "It has: shot.png, shot-2.png" in cli("get", 2, "other", code=1).err


def test_a_publication_carries_a_file_and_a_terminal_sees_it_go(watcher):
    Path("shot.png").write_bytes(PNG)
    screen, terminal = pty.openpty()
    line = [*PROGRAM, "publish", "--all", "look", "--attach", "shot.png", "--as", "alice"]
    subprocess.run(line, stderr=terminal, env=os.environ | {"TERM": "xterm"}, check=True)
    os.close(terminal)
    drawn = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as shown:
        while piece := shown.read(2**16):
            drawn += piece
    assert b"Uploading 1 of 1" in drawn
    with Client("bob") as bob:
        assert [file.name for file in bob.ping_read()[0].files] == ["shot.png"]


def _until(condition):
    give_up = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.002)


def test_30_mib_comes_back_from_a_script_through_kills_and_outlives_its_bus(
    start_watcher, database, engine, spawn, follow_hint, home, tmp_path
):
    Path("big").write_bytes(content := Random(0).randbytes(30 * 2**20))
    watcher = start_watcher({"agents": {"alice": {}, "bob": {}, "eve": {}}, **database()})
    work = 'cp "$DISCO_BUS_IN/big" "$DISCO_BUS_OUT/back"; echo >> ran; until [ -e go ]; do sleep 0.02; done'
    spawn("listen", "--as", "bob", "--on-message", work)
    asking = spawn("ask", "bob", "copy", "--attach", "big", "--as", "alice")
    _until(lambda: any(home.glob("work/*/in/big")) or Path("ran").exists())
    watcher.kill()  # In the download,
    watcher.start()
    _until(Path("ran").exists)
    Path("go").touch()
    time.sleep(0.1)
    watcher.kill()  # and most likely in the upload.
    watcher.start()

    _, said = asking.communicate(timeout=PATIENCE)
    assert (asking.returncode, Path("ran").read_text()) == (0, "\n"), said
    follow_hint(said, "To save the files: ")
    assert Path("back").read_bytes() == content
    _until(lambda: not any(home.glob("work/*")))

    def is_there_for_alice_alone(bus):
        alice, eve = (Client(url=bus.url, token=bus.token(name)) for name in ("alice", "eve"))
        with alice, eve:
            (file,) = alice.wait(1).reply.files
            with pytest.raises(NotFound):
                eve.download(file.id)
            with pytest.raises(NotFound):
                eve.ping("alice", "mine", files=[file])
            return alice.download(file, "again").read_bytes() == content

    assert is_there_for_alice_alone(watcher)
    with Client("operator") as operator:
        operator.export_to("export")
        if engine == "sqlite":
            operator.backup_to("backup")
    watcher.kill()
    if engine == "sqlite":
        for file in home.glob("bus.sqlite*"):
            file.unlink()
        shutil.copy("backup", home / "bus.sqlite")
        assert is_there_for_alice_alone(watcher.start())
    other = start_watcher({"agents": watcher.config["agents"], **database()}, home=tmp_path / "other")
    with Client(url=other.url, token=other.token("operator")) as operator:
        operator.import_from("export")
        assert operator.verify().differences == []
    assert is_there_for_alice_alone(other)
