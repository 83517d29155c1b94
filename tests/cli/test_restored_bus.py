"""What was remembered before a restore is not taken for anything after it, even where ids are given out again."""

import asyncio
import json
import shutil
import time
from contextlib import suppress

import pytest

from disco_bus import Answer, AsyncClient, Client, NotFound
from disco_bus.cli.assistants.briefing import UNREAD, Briefing
from disco_bus.client import asks, channels
from disco_bus.worker.loop import listen
from disco_bus.worker.terms import Terms
from tests.support.watcher import PATIENCE


@pytest.fixture
def restore(start_watcher, tmp_path):
    """Puts the whole home back as it was at the start, so that the bus cannot know what it has lost."""
    watcher = start_watcher({"agents": {"alice": {}, "bob": {}}, "retry": {"base_seconds": 0.01}})
    watcher.stop()
    shutil.copytree(watcher.home, tmp_path / "copy")
    watcher.start()

    def restore():
        next_second = time.time() // 1 + 1  # A tracking id has whole seconds.
        watcher.kill()
        for each in watcher.home.iterdir():
            if each.is_file():
                each.unlink()
        shutil.copytree(tmp_path / "copy", watcher.home, dirs_exist_ok=True)
        watcher.start()
        time.sleep(max(next_second - time.time(), 0))

    return restore


def lengthen_the_log():
    Client("bob").pings([{"to": "alice", "subject": "filler", "kind": "note"}] * 20)


async def test_a_listener_gives_no_answer_that_it_kept_for_a_lost_request(restore):
    started, finish = asyncio.Event(), asyncio.Event()

    async def handler(job):
        started.set()
        with suppress(asyncio.CancelledError):
            await finish.wait()
        return Answer(job.message.subject)

    async with AsyncClient("alice") as alice, AsyncClient("bob") as bob:
        listening = asyncio.create_task(listen(bob, handler, Terms(), stop=(stop := asyncio.Event())))
        lost = await alice.ping("bob", "lost")
        await started.wait()
        await asyncio.to_thread(restore)
        finish.set()
        reply = await alice.ask("bob", "new", timeout=PATIENCE)
        stop.set()
        await listening
    assert (reply.reply_to, reply.body) == (lost.id, "new")


def test_a_remembered_attempt_stays_with_its_own_request(restore):
    alice, bob = Client("alice"), Client("bob")
    lost = alice.ping("bob", "lost")
    bob.ping_read(lease=0.01)
    assert bob.ping_read(wait=PATIENCE, lease=60)[0].attempt == 2
    restore()
    assert alice.ping("bob", "new").id == lost.id
    with pytest.raises(NotFound):
        bob.reply(lost.id, "for the lost one")
    bob.ping_read()
    assert bob.reply(lost.id, "for the new one").kind == "reply"


@pytest.mark.parametrize("outgrown", [False, True])
def test_a_hook_tells_of_mail_that_came_after_a_restore_once(restore, outgrown):
    told, briefing = [], Briefing(Client("bob"), "bob", "conversation")
    Client("alice").pings([{"to": "bob", "subject": "lost"}] * 3)
    briefing.give(told.append, UNREAD)
    restore()
    Client("alice").ping("bob", "new")
    if outgrown:
        lengthen_the_log()
    assert [briefing.give(told.append, UNREAD) for _ in range(2)] == [True, False]
    assert '"new"' in told[-1]


def test_a_followed_log_says_so_and_goes_on_with_what_is_new(restore, spawn):
    lengthen_the_log()
    follower = spawn("log", "--follow", "--json", "--tail", "1", "--type", "sent")
    assert json.loads(follower.stdout.readline())["message"]["subject"] == "filler"
    restore()
    Client("alice").pings([{"to": "bob", "subject": f"new {number}"} for number in range(30)])
    assert json.loads(follower.stdout.readline())["message"]["subject"] == "new 0"
    assert any("was restored" in line for line in follower.stderr)


async def test_waits_on_the_log_see_mail_that_came_after_a_restore(restore, monkeypatch):
    monkeypatch.setattr(asks, "POLL_SECONDS", 0.2)
    monkeypatch.setattr(channels, "MAX_WAIT_SECONDS", 0.2)
    lengthen_the_log()
    async with AsyncClient("alice") as alice, AsyncClient("bob") as bob:
        bob.on_ask(lambda ask: ask.question * 2)
        stream = bob.messages("from:alice")
        await alice.ping("bob", "lost")
        await anext(stream)
        coming = asyncio.ensure_future(anext(stream))
        await asyncio.to_thread(restore)
        await alice.ping("bob", "new")
        assert (await asyncio.wait_for(coming, PATIENCE)).subject == "new"
        assert await (await bob.spawn_child("w1")).ask_parent(21, timeout=PATIENCE) == 42
