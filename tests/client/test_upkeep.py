import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from disco_bus import AsyncClient, Conflict, Unreachable
from disco_bus.server.core.history import archive, prune


async def test_a_backup_is_whole_and_private_or_replaces_nothing(bus, home, monkeypatch):
    async with AsyncClient("operator") as operator:
        await operator.ping("a", "kept")
        told = []
        await operator.backup_to("copy", on_progress=lambda *amounts: told.append(amounts))
        whole = Path("copy").read_bytes()
        assert told[-1] == (len(whole), len(whole))
        assert Path("copy").stat().st_mode & 0o777 == 0o600
        for live in ("bus.sqlite", "bus.sqlite-wal"):
            with pytest.raises(Conflict, match="in use"):
                await operator.backup_to(home / live)

        async def short(*_):
            yield whole[:-4096]

        monkeypatch.setattr(archive, "backup", short)
        with pytest.raises(Unreachable, match="backup was cut short"):
            await operator.backup_to("copy")
    assert Path("copy").read_bytes() == whole
    with closing(sqlite3.connect("copy")) as copy:
        assert copy.execute("select subject from messages").fetchall() == [("kept",)]


async def test_a_prune_goes_through_every_step_and_only_after_its_export(bus, monkeypatch):
    monkeypatch.setattr(prune, "STEP", 2)
    async with AsyncClient("operator") as operator, AsyncClient("a") as a:
        for number in range(5):
            await operator.ping("a", f"old {number}", kind="note")
        await a.ping_read(limit=5)
        await operator.ping("a", "unread")
        await bus.advance(3600)

        assert (await operator.prune("30min", export="old")).threads == 5
        with pytest.raises(FileNotFoundError):
            await operator.prune("30min", apply=True, export="no/such/folder")
        assert len(await operator.search(sender="operator")) == 6

        assert (await operator.prune("30min", apply=True, export="old")).messages == 5
        assert [message.subject for message in await operator.search(sender="operator")] == ["unread"]
        with pytest.raises(Conflict, match="never replaces"):
            await operator.prune("30min", apply=True, export="old")
    assert json.loads(Path("old").read_text().splitlines()[-1])["messages"] == 5
    assert await bus.is_consistent()


async def test_a_sign_in_link_has_the_public_address_or_else_the_one_in_use(bus):
    async with AsyncClient("operator") as operator:
        for known, expected in (("https://bus.example", "https://bus.example"), ("http://127.0.0.1:1", bus.url)):
            bus.bus.url = known
            assert (await operator.sign_in_link()).startswith(f"{expected}/#sign-in=dbi_")
