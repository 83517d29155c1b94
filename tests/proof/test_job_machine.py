"""Work that runs by itself, against a model of its own, and the proof that this can fail."""

from collections import Counter

import pytest

from disco_bus.schema.cadence import Cadence
from disco_bus.server.core.jobs import ledgers
from disco_bus.server.core.mail import moves
from disco_bus.server.store.engines.postgres import PostgresEngine
from disco_bus.server.store.engines.sqlite import SqliteEngine
from disco_bus.server.store.transaction import Transaction
from tests.proof.job_machine.run import Run

SEEDS, STEPS = range(10), 150
MUST_HAPPEN = {
    *("offered after a delay", "offered after a backoff", "tried again", "revived"),
    *(f"moved after {why}" for why in ("error", "stale", "abandoned", "agent_removed")),
    *(f"failed as {reason}" for reason in ("dependency", "expired", "abandoned", "agent_removed", "stopped")),
    *(f"read with an input that is {outcome}" for outcome in ("done", "failed")),
    *("a schedule sent", "missed runs", "a run was skipped", "a schedule was stopped"),
    *("a read met the cap", "released by a budget", "handed back by a stop"),
}


async def run_seeds(database, folder):
    reached = Counter()
    for seed in SEEDS:
        url, file = database().get("database_url"), folder / f"bus-{seed}.sqlite"
        reached += await Run(lambda url=url, file=file: PostgresEngine(url) if url else SqliteEngine(file), seed).go(
            STEPS
        )
    return reached


async def test_jobs_do_what_their_model_does_and_no_request_goes_silent(database, tmp_path):
    assert MUST_HAPPEN - (await run_seeds(database, tmp_path)).keys() == set(), "The runs were too few to prove much."


@pytest.mark.parametrize(
    ("owner", "name", "broken", "finding"),
    [
        (Transaction, "wake_steps_after", lambda *_: None, "the state of"),
        (Cadence, "latest", lambda self, first, now: (first, 0), "what the schedules sent"),
        (ledgers, "count_run", lambda tx, request, worker: request, "the budget"),
        (moves, "tell_sender", lambda bus, tx, message, *_: message, "the notices of"),
    ],
    ids=["steps sleep on", "every missed run is sent", "runs are not counted", "nobody is told"],
)
async def test_the_job_machine_catches_a_broken_core(monkeypatch, tmp_path, owner, name, broken, finding):
    monkeypatch.setattr(owner, name, broken)
    with pytest.raises(AssertionError, match=finding):
        await run_seeds(dict, tmp_path)
