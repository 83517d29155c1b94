"""Schedules, chains and a budget through kills, and the proof that their audit can fail."""

import pytest

from disco_bus.model.times import iso
from tests.proof.kills import jobs


def test_through_kills_each_due_time_sends_once_each_step_runs_once_and_a_cap_holds(engine, database, tmp_path):
    counts, findings = jobs.run_trial(tmp_path, database(), kills=6, seed=1, watchers=2 if engine == "postgres" else 1)

    assert findings == []
    assert counts["paid requests"] > counts["paid runs"] == 12


@pytest.mark.parametrize(
    ("seconds", "skipped", "found"),
    [
        ([1, 2, 3], 0, []),
        ([1, 3], 1, []),
        ([1, 3], 0, ["lost"]),
        ([1, 2, 2, 3], 0, ["doubled"]),
        ([1, 2, 3], 1, ["lost"]),
    ],
)
def test_the_audit_catches_a_due_time_with_two_messages_or_with_none_and_no_word(seconds, skipped, found):
    messages = [{"schedule": "job", "scheduled_for": iso(1000 * second)} for second in seconds]
    skips = [{"data": {"schedule": "job", "runs": skipped}}]

    assert [kind for kind, _ in jobs.check_schedules({"job": 1000}, {"job": 3000}, messages, skips)] == found


def test_the_audit_catches_a_step_run_twice_or_without_its_input_and_a_run_past_the_cap():
    root, step, starts = {"id": 1}, {"id": 2, "inputs": [{"body": 1}]}, [{"actor": "paid"}] * 3

    for handed, sound in ([root, step], True), ([root, step, step], False), ([root, {"id": 2}], False):
        assert (not list(jobs.check_chains({1: [], 2: [1]}, handed))) == sound
    assert [len(list(jobs.check_budget(starts, log, 3))) for log in (starts, starts * 2)] == [0, 1]
