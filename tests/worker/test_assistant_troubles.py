"""What becomes of a run that fails."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from disco_bus.model.ends import Ends
from disco_bus.worker.assistants import troubles
from disco_bus.worker.assistants.program import Result
from disco_bus.worker.job import Answer, Defer
from tests.support.assistant_runs import HANDLERS, both, claude_handler, job, runs
from tests.support.listeners import listening
from tests.support.watcher import PATIENCE

pytestmark = pytest.mark.usefixtures("stand_ins")
HOUR = 3600


@both
async def test_a_spoiled_conversation_starts_afresh_and_the_new_one_goes_on(kind):
    handle = HANDLERS[kind]()
    assert [(await handle(job(each))).body for each in ("fill", "two", "three")] == ["fill", "two", "two + three"]
    assert [bool(run["flags"]["resume"]) for run in runs()] == [False, True, False, True]


@both
async def test_a_request_that_spoils_any_conversation_is_tried_only_once_more(kind):
    handle = HANDLERS[kind]()
    await handle(job("one"))
    answer = await handle(job("fail 400 Prompt is too long"))
    assert (answer.outcome, "too long" in answer.body, len(runs())) == ("error", True, 3)
    assert await handle(job("next")) == Answer("next")
    assert len(runs()) == 4


@both
async def test_passing_trouble_defers_by_status_whatever_its_words_and_spoils_nothing(kind):
    handle = HANDLERS[kind]()
    await handle(job("one"))
    waits = {"fail 429 Request too large": 900, "fail 529 Please run /login": 60, "fail 0 Unable to connect to API": 60}
    for subject, seconds in waits.items():
        deferred = await handle(job(subject))
        assert (type(deferred), deferred.seconds) == (Defer, seconds), subject
    assert (await handle(job("two"))).body == " + ".join(["one", *waits, "two"])


async def test_the_reset_in_the_stream_counts_before_the_one_in_words():
    deferred = await claude_handler()(job("fail 429 Out for 2 hours, or try again in 9 minutes"))
    assert deferred.seconds == pytest.approx(2 * HOUR, abs=60)


async def test_our_own_limits_stay_errors_even_while_the_account_is_limited():
    handle = claude_handler()
    for subject in ("error_max_turns", "error_max_budget_usd"):
        assert (await handle(job(subject))).outcome == "error"
    spent = Result(error="it used its budget", own_limit=True, limited=True, status=429)
    assert troubles.trouble_of(spent, Ends()) == "other"


@both
@pytest.mark.parametrize(
    ("subject", "told"), [("fail 400 Credit balance is too low", "has no credit"), ("login", "is not logged in")]
)
async def test_what_waiting_cannot_cure_is_an_error_that_alerts(kind, subject, told, bus):
    async with listening(HANDLERS[kind]()) as asker:
        reply = (await asker.wait(await asker.ping("b", subject), timeout=PATIENCE)).reply
    assert (reply.outcome, told in reply.body, len(runs())) == ("error", True, 1)
    assert len(await bus.alerts()) == 1


@pytest.mark.parametrize(
    ("status", "words", "trouble"),
    [
        (None, "API Error: Request rejected (429)", "limit"),
        (None, "Server is temporarily limiting requests", "limit"),
        (None, "You've hit your Opus limit", "limit"),
        (400, "Workspace spend limit reached", "limit"),
        (None, "Repeated 529 errors", "outage"),
        (None, "Selected model is at capacity", "outage"),
        (None, "stream disconnected before completion", "outage"),
        (None, "Unable to connect: self-signed certificate", "other"),
        (404, "No model named overloaded", "other"),
        (401, "See your rate limits", "login"),
        (429, "insufficient_quota", "credit"),
        (None, "Conversation too long", "spoiled"),
        (413, "", "spoiled"),
        (400, "due to tool use concurrency issues", "spoiled"),
        (400, "unexpected `tool_use_id` found", "spoiled"),
        (400, "`thinking` blocks cannot be modified", "spoiled"),
        (None, "This violates our Usage Policy. Start a new session", "spoiled"),
    ],
)
def test_the_vendors_wordings_are_understood(status, words, trouble):
    assert troubles.trouble_of(Result(error=words, status=status), Ends()) == trouble


def test_a_crash_is_judged_by_its_last_words_alone():
    ends = Ends()
    ends.add("stderr", b"An MCP server hit a rate limit\nSegmentation fault\n")
    assert troubles.trouble_of(Result(), ends) == "other"


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("resets 3:45pm (UTC)", 3.75 * HOUR),
        ("resets 12am (Asia/Tokyo)", 3 * HOUR),
        ("resets 9am (UTC)", 21 * HOUR),
        ("resets Thu 12pm (UTC)", 48 * HOUR),
        ("resets Jan 2 at 1pm (UTC)", 97 * HOUR),
        ("Try again in 1 day 2 hours 30 minutes.", 26.5 * HOUR),
        ("try again in 20ms", 5),
        ("You will regain access on 2026-12-30 at 00:00 UTC.", 12 * HOUR),
        ("You will regain access on 2027-06-01 at 00:00 UTC.", 7 * 24 * HOUR),
        ("resets 11:59am (UTC)", 900),
        ("resets 3pm (Middle/Earth)", 900),
        ("resets 3:99pm", 900),
    ],
)
def test_a_limit_defers_until_the_reset_that_it_names(words, seconds, monkeypatch):
    tuesday_noon = datetime(2026, 12, 29, 12, tzinfo=UTC).timestamp()
    monkeypatch.setattr(troubles, "time", SimpleNamespace(time=lambda: tuesday_noon))
    assert troubles.seconds_until_reset(Result(error=f"You've hit your limit · {words}"), Ends()) == seconds
