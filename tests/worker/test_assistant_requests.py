"""What an operator and a sender can ask of an assistant: its model, its role, its mail and its conversation."""

import os
from pathlib import Path

import pytest

from disco_bus import AsyncClient, Client
from disco_bus.model.errors import Invalid
from tests.support.assistant_runs import HANDLERS, both, claude_handler, job, runs, write
from tests.support.listeners import listening
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")


async def answer(asker, subject, body=None, **options):
    sent = await asker.ping("b", subject, body, kind="request", **options)
    return (await asker.wait(sent, timeout=PATIENCE)).reply


@both
def test_the_model_and_the_role_reach_every_run(kind, start_watcher, start_helper, repos):
    start_watcher({"agents": {"alice": {}, "helper": {}}})
    write("role.md", "Review the code.")
    start_helper(f"--{kind}", "--repo", "api", "--model", "small", "--instructions", "role.md")
    with Client("alice") as alice:
        assert [alice.ask("helper", each, timeout=PATIENCE).body for each in ("one", "two")] == ["one", "one + two"]
    for run in runs():
        assert run["flags"]["model"] == "small"
        assert "Review the code." in run["prompt"].partition("MAIL-")[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_instructions_are_read_as_windows_saves_them(encoding):
    write("role.md", "Sé breve.\r\nCite files.\r\n".encode(encoding))
    await claude_handler(instructions=Path("role.md"))(job("go"))
    assert "\n\nSé breve.\nCite files.\n\n" in runs()[0]["prompt"]


@pytest.mark.parametrize(
    ("data", "cause"), [(b" \n", "empty"), (b"S\xe9 breve", "UTF-8"), (b"x" * 200_000, "128 KiB")], ids=range(3)
)
def test_unusable_instructions_are_refused_with_the_cause(data, cause):
    write("role.md", data)
    with pytest.raises(Invalid, match=cause):
        claude_handler(instructions=Path("role.md"))


@pytest.mark.parametrize(
    ("flags", "woke"), [([], ["work"]), (["--kind", "note", "--kind", "request"], ["news", "work"])]
)
def test_a_note_stays_unread_unless_notes_are_asked_for(flags, woke, start_watcher, start_helper, repos):
    start_watcher({"agents": {"alice": {}, "helper": {}}})
    with Client("alice") as alice:
        note = alice.ping("helper", "news", kind="note")
        start_helper("--claude", "--repo", "api", *flags)
        assert alice.ask("helper", "work", timeout=PATIENCE).body == " + ".join(woke)
        assert (alice.show(note).state == "DELIVERED") == (not flags)


@both
async def test_fresh_starts_a_conversation_that_later_requests_go_on_with(kind):
    handle = HANDLERS[kind]()
    jobs = [job("one"), job("two", {"fresh": False}), job("new", {"fresh": True}), job("more")]
    assert [(await handle(each)).body for each in jobs] == ["one", "one + two", "new", "new + more"]


@both
async def test_a_request_in_an_old_thread_resumes_its_conversation_and_repo(kind, bus, repos, home):
    async with listening(HANDLERS[kind](repos=repos)) as asker:
        old = await answer(asker, "old", {"repo": "web"})
        await answer(asker, "new", {"repo": "web", "fresh": True})
        assert (await answer(asker, "why", reply_to=old.id)).body == "old + why"
        assert (await answer(asker, "more", {"repo": "web"})).body == "new + more"
    for record in (home / "assistants").rglob("*.json"):
        os.utime(record, (0, 0))
    async with listening(HANDLERS[kind](repos=repos)) as asker:
        assert (await answer(asker, "still", reply_to=old.id)).body == "old + why + still"
    assert {Path(run["cwd"]).name for run in runs()} == {"web"}


async def test_a_thread_is_resumed_only_by_its_asker_or_the_operator(bus, repos):
    async with listening(claude_handler(repos=repos)) as asker, AsyncClient("c") as other:
        first = await answer(asker, "mine", {"repo": "web"})
        shared = await asker.ping("c", "look", kind="note", reply_to=first.id)
        reply = await answer(other, "theirs", reply_to=shared.id)
        assert (reply.thread_id, reply.body) == (first.thread_id, "theirs")
        async with AsyncClient("operator") as operator:
            assert (await answer(operator, "explain", reply_to=first.id)).body == "mine + explain"
    assert [Path(run["cwd"]).name for run in runs()] == ["web", "api", "web"]


async def test_a_follow_up_keeps_its_repo_without_a_conversation_and_never_lands_in_another(bus, repos):
    async with listening(claude_handler(repos=repos, one_shot=True)) as asker:
        first = await answer(asker, "one", {"repo": "web"})
        assert (await answer(asker, "two", reply_to=first.id)).body == "two"
    async with listening(claude_handler(repos={"api": repos["api"]})) as asker:
        assert (await answer(asker, "three", reply_to=first.id)).outcome == "declined"
    assert [Path(run["cwd"]).name for run in runs()] == ["web", "web"]
