"""A real watcher, put back to a backup."""

import shutil

import pytest

from disco_bus import Client


@pytest.mark.parametrize("home_is_lost", [False, True])
def test_a_restored_bus_uses_no_id_or_seq_again(start_watcher, home, tmp_path, home_is_lost):
    watcher = start_watcher({"agents": {"a": {}}})
    with Client("a") as a, Client("operator") as operator:
        a.ping("a", "kept")
        operator.backup_to(tmp_path / "copy")
        lost, cursor = a.ping("a", "lost"), a.events(tail=0).next
    watcher.kill()
    if home_is_lost:
        (home / "issued").unlink()
    for file in home.glob("bus.sqlite*"):
        file.unlink()
    shutil.copy(tmp_path / "copy", home / "bus.sqlite")
    watcher.start()

    with Client("a") as a:
        new = a.ping("a", "new")
        assert new.id > lost.id + 1 if home_is_lost else new.id == lost.id + 1
        assert [event.message_id for event in a.events(after=cursor, type="sent")] == [new.id]
    watcher.wait_for_output("RESTORED")
