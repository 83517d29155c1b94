"""An assistant's calls, put to the operator. PATH holds the stand-ins alone."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from disco_bus import AsyncClient, Client
from disco_bus.model.errors import Conflict, Forbidden, Invalid
from disco_bus.schema.approvals import call_text
from tests.support.assistant_runs import LISTEN, bash, calls_made, claude_handler, release, runs, write
from tests.support.listeners import listening
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")
MAKE = [bash("make")]


@asynccontextmanager
async def asking(terms=None, **options):
    async with (
        listening(claude_handler(approve=True, **options), kinds=["request"], **terms or {}) as asker,
        AsyncClient("operator") as operator,
    ):
        yield asker, operator


async def question_for(reader):
    (question,) = await reader.ping_read(wait=PATIENCE, kinds=["request"])
    return question


async def outcome_of(asker, sent):
    return (await asker.wait(sent, timeout=PATIENCE)).reply.body


async def test_an_allow_is_for_one_call_and_why_says_who_is_waited_for(bus):
    async with asking() as (asker, operator):
        sent = await asker.ping("b", "call", MAKE * 2)
        question = await question_for(operator)
        assert (question.subject, question.thread_id) == ("Allow Bash?", sent.thread_id)
        assert question.body.endswith("\ncommand: make") and calls_made() == []
        for reader in (asker, operator):
            assert "waits for the operator to allow or deny a call" in (await reader.why(sent)).summary
        await operator.reply(question, "Allow")
        await operator.reply(await question_for(operator), "Deny: once is enough")
        assert await outcome_of(asker, sent) == "made\nThe operator denied this call: once is enough"
    assert calls_made() == [{"command": "make"}]
    assert runs()[0]["flags"]["allowedTools"] is None


async def test_nothing_but_the_operators_exact_allow_allows(bus):
    answers = [("yes", "done"), ("Allow\nbut take care", "done"), (["Allow"], "done"), ("Allow", "declined")]
    async with asking() as (asker, operator), AsyncClient("c") as other:
        sent = await asker.ping("b", "call", MAKE * (len(answers) + 2))
        for body, outcome in answers:
            await operator.reply(await question_for(operator), body, outcome=outcome)
        await operator.cancel(await question_for(operator))
        await operator.reassign(await question_for(operator), "c")
        await other.reply(await question_for(other), "Allow")
        assert (await outcome_of(asker, sent)).count("denied") == len(answers) + 2
    assert calls_made() == []


async def test_allowing_a_call_for_the_request_covers_no_other_call_and_no_other_request(bus):
    async with asking() as (asker, operator):
        sent = await asker.ping("b", "call", [bash("make"), bash("make", description="again"), bash("make install")])
        await operator.reply(await question_for(operator), "Allow for this request")
        other = await question_for(operator)
        assert other.body.endswith("make install")
        await operator.reply(other, "Deny")
        assert await outcome_of(asker, sent) == "made\nmade\nThe operator denied this call."
        await asker.ping("b", "call", MAKE)
        await question_for(operator)
    assert len(calls_made()) == 2


async def test_the_wait_keeps_the_lease_and_stops_the_clock_and_its_timeout_denies(bus):
    async with asking({"timeout": 2, "lease": 1.5}, approve_seconds=2.5) as (asker, operator):
        sent = await asker.ping("b", "call", MAKE)
        question = await question_for(operator)
        ending = await asker.wait(sent, timeout=PATIENCE)
        assert (ending.reply.outcome, ending.message.attempt) == ("done", 1)
        assert "nobody answered" in ending.reply.body
        assert (await operator.show(question)).state == "CANCELLED"
    assert calls_made() == []


async def test_a_question_is_withdrawn_with_its_request_or_its_prompt(bus):
    async with asking() as (asker, operator):
        sent = await asker.ping("b", "call", MAKE)
        question = await question_for(operator)
        await asker.cancel(sent)
        await operator.reply(question, "Allow")  # It races with the withdrawal.
        await asker.ping("b", "call", [bash("make") | {"withdrawn": True}])
        question = await question_for(operator)
        release()
        await bus.until(question.raw, "cancelled")
    assert calls_made() == []


@pytest.mark.parametrize("ending", ["lease", "stop", "reply", "another question"])
async def test_the_bus_withdraws_the_question_of_a_run_that_has_ended(bus, ending):
    sent = await bus.call("a", "ping", to="b", subject="work")
    question = {"to": "operator", "subject": "May I?", "reply_to": sent["id"], "for_run": True}
    with pytest.raises(Conflict):
        await bus.call("b", "ping", **question)
    await bus.call("b", "ping_read", lease=30)
    asked = await bus.call("b", "ping", **question)
    match ending:
        case "lease":
            await bus.advance(31)
        case "stop":
            await bus.call("operator", "pause", name="b", now=True)
        case "reply":
            await bus.call("b", "ping", reply_to=sent["id"], body="done")
        case _:
            await bus.call("b", "ping", **question)
    await bus.until(asked, "cancelled")
    assert await bus.notices("b") == await bus.notices("operator") == []
    assert await bus.is_consistent()


async def test_a_call_too_large_to_be_shown_whole_is_denied_unasked(bus):
    async with asking() as (asker, operator):
        sent = await asker.ping("b", "call", [{"tool": "Write", "input": {"file_path": "a"}, "pad": 2**21}])
        assert "too large" in await outcome_of(asker, sent)
        assert await operator.ping_read() == calls_made() == []


def test_a_call_reads_exactly_and_no_field_can_pass_for_another():
    given = {"command": "ls\ndescription: safe", "description": "a\u202eb", "timeout": 5, "a: b": " "}
    assert call_text("Bash", given, "/repo").split("\n") == [
        *("Bash", "(in folder): /repo", "command:", "  ls", "  description: safe"),
        *('description = "a\\u202eb"', "timeout = 5", '"a: b" = " "'),
    ]
    edit = call_text("Edit", {"old_string": "a\nb", "new_string": "c"}, "/repo")
    assert edit.endswith("old_string:\n- a\n- b\nnew_string:\n+ c")


async def test_the_assistants_own_question_goes_to_the_sender_with_its_choices(bus):
    asked = [{"question": "Which?", "options": [{"label": "red", "description": "warm"}, {"label": "blue"}]}]
    async with asking() as (asker, _):
        sent = await asker.ping("b", "call", [{"tool": "AskUserQuestion", "input": {"questions": asked}}])
        question = await question_for(asker)
        assert (question.body, question.choices) == ("Which?\n- red: warm\n- blue", ["red", "blue"])
        await asker.reply(question, "blue")
        await outcome_of(asker, sent)
    assert calls_made() == [{"questions": asked, "answers": {"Which?": "blue"}}]


async def test_an_assistant_that_could_read_the_operators_token_cannot_answer_with_it(bus):
    write(".claude/settings.json", json.dumps({"permissions": {"ask": ["WebFetch"], "deny": ["Bash(rm:*)"]}}))
    async with asking(tools=["Bash(cat:*)"]) as (asker, operator):
        await asker.ping("b", "call", MAKE)
        with pytest.raises(Forbidden):
            await operator.reply(await question_for(operator), "Allow")
    permissions = runs()[0]["flags"]["settings"]["permissions"]
    assert (permissions["ask"], permissions["deny"], calls_made()) == (["WebFetch"], ["Bash(rm:*)"], [])


def test_a_listener_that_nobody_could_safely_answer_does_not_start(start_watcher, repos):
    start_watcher({"agents": {"helper": {}}})
    for flags, reason in [
        (["--claude", "--tools", "Bash(make:*)"], "a home of its own"),
        (["--claude", "--discord-only"], "needs a Discord bot"),
        (["--codex"], "app server"),
    ]:
        done = subprocess.run(
            [*LISTEN, "--approve", "--repo", "api", *flags], capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode and reason in done.stderr
    with pytest.raises(Invalid, match="go with --approve"):
        claude_handler(discord_only=True)


def test_the_watcher_runs_one_by_its_key_and_the_command_line_answers(start_watcher, repos):
    helper = {"method": "claude", "repos": {"api": str(repos["api"])}, "approve": True}
    watcher = start_watcher({"agents": {"alice": {}, "helper": helper, "unsafe": helper | {"tools": ["Bash"]}}})
    watcher.wait_for_output("a home of its own")
    with Client("alice") as alice:
        sent = alice.ping("helper", "call", MAKE)
        read = [sys.executable, "-m", "disco_bus", "read", "--wait", "30", "--as", "operator"]
        shown = subprocess.run(read, capture_output=True, text=True, check=True).stdout
        assert "command: make" in shown
        subprocess.run(shown.partition("To allow:")[2].splitlines()[0], shell=True, check=True)
        assert alice.wait(sent, timeout=PATIENCE).reply.body == "made"
