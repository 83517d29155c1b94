"""The short form of the listeners' fault test, and the proof that its audit can fail."""

import sys
from collections import Counter
from types import SimpleNamespace

import pytest

from tests.proof.kills.audit import Record
from tests.proof.listeners import audit
from tests.proof.listeners.trial import FAULTS, ONE_OF_EACH, run_trial

SUBJECT = "slow-request-1"


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can change another process's limits.")
def test_through_faults_a_listeners_mail_is_run_owed_or_reported(tmp_path):
    counts, findings = run_trial(tmp_path, {}, faults=ONE_OF_EACH, seed=1)

    assert findings == []
    ran = [f"{kind}s run by the {worker}" for kind in ("request", "note") for worker in ("script", "function")]
    ran += ["requests run by the assistant", "notes still owed", "failures reported", "timeouts reported"]
    hurt = ["watcher kills", "watcher stops", "leases lost", "deferrals", "notes to the operator"]
    assert [each for each in (*FAULTS, *hurt, *ran) if not counts[each]] == []


@pytest.mark.parametrize(
    ("state", "outcome", "body", "starts", "finishes", "found"),
    [
        ("REPLIED", "done", SUBJECT, 1, 1, []),
        ("REPLIED", "error", "The handler timed out.", 1, 0, []),
        ("REPLIED", "done", "slow-request-2", 1, 1, ["misdirected"]),
        ("REPLIED", "done", SUBJECT, 2, 2, ["doubled"]),
        ("REPLIED", "done", SUBJECT, 1, 0, ["lost"]),
        ("REPLIED", "error", "The handler timed out.", 0, 0, ["false timeout"]),
        ("REPLIED", "error", "Too many open files.", 1, 0, ["false error"]),
        ("REPLIED", None, None, 1, 1, ["history"]),
        ("PICKED_UP", None, None, 0, 0, ["lost"]),
        ("PICKED_UP", None, None, 1, 1, ["lost"]),
        ("DELIVERED", None, None, 0, 0, ["stuck"]),
    ],
)
def test_the_audit_holds_each_ending_against_the_handlers_journal(state, outcome, body, starts, finishes, found):
    lines = [
        {"type": "message", "id": 1, "from": "a", "to": "b", "kind": "request", "subject": SUBJECT, "state": state},
        {"type": "event", "event": "picked_up", "message_id": 1},
    ]
    if outcome:
        reply = {"id": 2, "from": "b", "to": "a", "kind": "reply", "subject": "re", "outcome": outcome, "body": body}
        lines.append({"type": "message", "reply_to": 1, **reply})
    journal = SimpleNamespace(started=Counter({SUBJECT: starts}), finished=Counter({SUBJECT: finishes}))

    assert [kind for kind, _ in audit.check({SUBJECT: 1}, Record(lines), journal, Counter())] == found
