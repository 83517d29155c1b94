"""The bus against a small model, over seeded runs of operations. `machine/operations.py` lists them."""

import asyncio
import itertools
import pickle
from collections import Counter, defaultdict

import pytest
from hypothesis import Phase, note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from disco_bus.model.errors import BusError
from disco_bus.server.store.engines.postgres import PostgresEngine
from disco_bus.server.store.engines.sqlite import SqliteEngine
from tests.proof.machine.model import DECLARED, OPEN, OVERDUE_SECONDS, RANKS, Model, Refused
from tests.proof.machine.operations import (
    OPERATIONS,
    AddAgent,
    Advance,
    Cancel,
    ClaimPush,
    Close,
    Defer,
    EditConfig,
    Pause,
    Publish,
    Read,
    Reassign,
    RemoveAgent,
    Restart,
    Resume,
    Retry,
    Send,
    Spawn,
    Subscribe,
)
from tests.proof.machine.promise import broken_promises
from tests.proof.machine.real import Real
from tests.support.events import assert_fits

MUST_HAPPEN = {
    *(kind.__name__ for kind in OPERATIONS),
    *("replied", "attempt_failed", "retried", "lease_expired", "progress", "released"),
    *("skipped for its backlog", "skipped by the Guardian"),
    *(f"{kind} {where}" for kind in ("note", "request") for where in ("on a channel", "to everyone")),
    *(f"error {reason}" for reason in ("undeliverable", "agent_removed", "expired", "abandoned")),
    *(f"held {reason}" for reason in ("guardian", "depth")),
    *("an answer past the depth limit", "notice suspended", "notice deferred"),
    *(
        f"notice {cause}"
        for cause in ("stale", "overdue", "failed", "held", "paused", "cancelled", "reassigned", "reply_held")
    ),
}


class Machine(RuleBasedStateMachine):
    def __init__(self, new_engine, reached):
        super().__init__()
        self.model, self.real, self.reached = Model(), Real(new_engine), reached
        self.runner = asyncio.Runner()
        # `Runner.run` would set and restore a signal handler on each of thousands of calls.
        self.run = self.runner.get_loop().run_until_complete
        self.messages, self.events = [], []
        self.in_step = False

    @initialize()
    def start(self):
        self.run(self.real.open())
        for name in sorted(RANKS.keys() - {DECLARED}):
            self.run(self.real.add_agent(name))

    def teardown(self):
        with self.runner:
            try:
                if self.in_step:
                    self._let_the_clock_run_on()
                    assert self.events == self.run(self.real.everything("events", "events"))
                    for event in self.events:
                        assert_fits(event)
                    assert list(broken_promises(self.messages, self.events, self.model.orphans)) == []
                    assert self.call("operator", "verify")["differences"] == []
            finally:
                self.run(self.real.close())
        self.reached.update(self.model.seen)
        for letter in self.model.letters:
            self.reached.update([*letter.events, f"error {letter.error}", f"held {letter.held}"])
            self.reached[f"notice {letter.body}"] += letter.sender == "bus"

    def _let_the_clock_run_on(self):
        """Long enough for a lease to run out, its request to be offered again, and that to go stale."""
        for operation in [*map(Resume, sorted(self.model.paused)), *[Advance(OVERDUE_SECONDS)] * 3, EditConfig(True)]:
            self.step([operation])

    def call(self, agent, operation, /, **arguments):
        return self.run(self.real.call(agent, operation, **arguments))

    @rule(data=st.data(), count=st.sampled_from([1, 1, 3, 6]))
    def operate(self, data, count):
        """Several operations at once share a batch, and must behave as if they had come one after another."""
        kinds = [kind for kind in OPERATIONS if kind.possible(self.model) and (count == 1 or kind.shares_a_batch)]
        weighted = st.sampled_from([kind for kind in kinds for _ in range(kind.weight)])
        operations = [data.draw(weighted).choose(data.draw, self.model) for _ in range(count)]
        note(operations)
        self.step(operations)

    def step(self, operations):
        self.in_step, commits, known = False, self.real.commits, len(self.messages)
        self.real.clock.time += 1

        answers = self.run(self._run_together(operations))
        self.events += self.run(self.real.everything("events", "events", after=len(self.events)))
        self.messages = self.run(self.real.everything("search", "messages"))[::-1]
        self.model.notice_order = [(m["to"], m["reply_to"], _cause(m)) for m in self.messages[known:]]

        for operation, answer in zip(operations, answers, strict=True):
            assert answer == self._expect(operation), operation
        # The Guardian's refusals are logged in a commit of their own.
        assert len(operations) == 1 or self.real.commits - commits <= 1 + answers.count("forbidden")
        self._every_message_and_its_history_are_as_in_the_model()
        self.in_step = True

    async def _run_together(self, operations):
        async def run(operation):
            try:
                return await operation.run(self.real)
            except BusError as error:
                return error.code

        return await asyncio.gather(*map(run, operations))

    def _expect(self, operation):
        before = pickle.dumps(self.model)  # Many times quicker than deepcopy.
        try:
            answer = operation.expect(self.model)
        except Refused as refusal:
            self.model = pickle.loads(before)
            return str(refusal)
        self.reached[type(operation).__name__] += 1
        return answer

    def _every_message_and_its_history_are_as_in_the_model(self):
        assert [event["seq"] for event in self.events] == list(range(1, len(self.events) + 1))
        histories = defaultdict(list)
        for event in self.events:
            histories[event["message_id"]].append(event["type"])
        fields = "id", "from", "to", "kind", "state", "outcome", "reply_to", "attempt"
        for message, m in zip(self.messages, self.model.letters, strict=True):
            reasons = [message[name] and message[name]["reason"] for name in ("held", "error")]
            expected = m.id, m.sender, m.to, m.kind, m.state, m.outcome, m.reply_to, m.attempt, m.held, m.error
            assert (*map(message.get, fields), *reasons, histories[m.id]) == (*expected, m.events)
            assert _cause(message) == (m.body if m.sender == "bus" else None)

    @invariant()
    def an_inbox_lists_and_counts_what_the_model_does(self):
        """The inbox of whoever got the latest message. `verify` recounts them all at the end."""
        name = self.model.letters[-1].to if self.model.letters else "a"
        requests = [letter for letter in self.model.letters if letter.kind == "request" and letter.state in OPEN]
        expected = {
            "unread": self.model.unread(name),
            "owed": [letter for letter in requests if letter.to == name and not letter.held],
            "awaiting": [
                letter for letter in requests if (letter.sender, letter.writer) == (name, self.model.generation(name))
            ],
        }
        calls = [self.real.call("operator", "inbox", agent=name, filter=wanted, limit=500) for wanted in expected]
        for inbox, letters in zip(self.run(asyncio.gather(*calls)), expected.values(), strict=True):
            assert [message["id"] for message in inbox["messages"]] == [letter.id for letter in letters]
            assert inbox["total"] == len(letters)


def _cause(message):
    return message["subject"].partition(":")[0].replace(" ", "_") if message["from"] == "bus" else None


@pytest.fixture
def new_machine(database, tmp_path):
    numbers = itertools.count()

    def make(reached):
        url, file = database().get("database_url"), tmp_path / f"bus-{next(numbers)}.sqlite"
        return Machine(lambda: PostgresEngine(url) if url else SqliteEngine(file), reached)

    return make


CORNERS = {
    "a suspension tells every sender, and its end releases the mail": [
        Send("a", {"to": "b"}),
        Read("b", 1, None, 20),
        Send("a", {"to": "b"}),
        Send("b", {"to": "a"}),
        EditConfig(False),
        Send("a", {"reply_to": 3}),
        Send("b", {"reply_to": 1}),
        Advance(70),
        Retry(2),
    ],
    "an answer passes the depth limit, and an answer to that does not": [
        Send("a", {"to": "b"}),
        Send("b", {"reply_to": 1, "kind": "request"}),
        Send("a", {"reply_to": 2}),
        Send("b", {"reply_to": 3}),
    ],
    "one long deferral is not silent": [Send("a", {"to": "b"}), Defer("b", 1, None, 10**6)],
    "an answer to a removed agent is not for the next of its name": [
        Send("a", {"to": "b", "key": "k1"}),
        RemoveAgent("a"),
        AddAgent("a"),
        Send("b", {"reply_to": 1}),
        Send("a", {"to": "b", "key": "k1"}),
        Retry(2),
    ],
    "a cancel tells an agent that asked itself once": [
        Send("a", {"to": "a"}),
        Read("a", 1, None, None),
        Cancel("operator", 1),
    ],
    "an answer that waits for a paused asker cannot be withdrawn": [
        Send("a", {"to": "b"}),
        Pause("a"),
        Send("b", {"reply_to": 1}),
        Cancel("b", 2),
        Cancel("operator", 2),
    ],
    "closing a tree cancels its asks and tells those outside it": [
        *map(Spawn, ["a--v", "a--w", "a--w--x"]),
        Send("a--w--x", {"to": "a--w"}),
        Send("a--w", {"to": "a--w--x"}),
        Send("a--w", {"to": "a--v"}),
        Read("a--v", 1, None, None),
        Send("a", {"to": "a--w--x"}),
        Send("a", {"to": "a--w", "kind": "note"}),
        Close("a", "a--w"),
        Send("a--v", {"to": "a"}),
        RemoveAgent("a"),
    ],
    "a first copy stays held or due for its push": [
        Subscribe("b", "e.>"),
        Subscribe("hook", "e.*"),
        Pause("b"),
        Publish("a", "e.x", "request", key="k1"),
        Publish("a", "e.x"),
        Resume("b"),
        EditConfig(False),
        RemoveAgent("b"),
        Publish("a", "e.x", "request", key="k1"),
        Publish("a", "e.x", "request"),
        *[ClaimPush()] * 3,
    ],
    "a restart pushes nothing to a paused agent": [
        Send("a", {"to": "hook"}),
        ClaimPush(),
        Pause("hook"),
        Restart(alone=True, down_for=0),
        ClaimPush(),
    ],
}


@pytest.mark.parametrize("corner", CORNERS)
def test_the_bus_follows_the_model_where_chance_seldom_leads(new_machine, corner):
    machine = new_machine(Counter())
    try:
        machine.start()
        for operation in CORNERS[corner]:
            machine.step([operation])
    finally:
        machine.teardown()


def test_a_reassignment_hides_no_mail_from_a_read_in_the_same_commit(new_machine):
    machine = new_machine(Counter())
    try:
        machine.start()
        machine.step([Send("a", {"to": "b"})] * 2)
        machine.step([Reassign(1, "a"), Read("b", 1, None, None)])
    finally:
        machine.teardown()


def test_the_bus_does_what_the_model_does(new_machine):
    reached = Counter()

    # Hypothesis also draws on the constants in our source, so what one seed reaches changes with any edit.
    for number in range(1, 7):
        run_state_machine_as_test(
            seed(number)(lambda: new_machine(reached)),
            settings=settings(max_examples=12 if number == 1 else 6, stateful_step_count=60, phases=[Phase.generate]),
        )
        if not MUST_HAPPEN - (+reached).keys():
            break

    assert MUST_HAPPEN - (+reached).keys() == set(), "The runs were too few to prove much."


def test_the_promise_is_broken_by_silence_and_by_a_second_notice_but_not_by_one_after_a_retry():
    request = {"id": 1, "from": "a", "kind": "request", "state": "FAILED"}
    notice = {"id": 2, "from": "bus", "to": "a", "kind": "note", "reply_to": 1, "held": None}
    told = {"type": "sent", "message_id": 2, "data": {"notice": "failed"}}
    retried = {"type": "retried", "message_id": 1}

    for events, broken in ([], 1), ([told], 0), ([told, told], 1), ([told, retried], 1), ([told, retried, told], 0):
        assert len(list(broken_promises([request, notice], events, set()))) == broken


@pytest.fixture(autouse=True)
def index_only_for_a_search(monkeypatch):
    """Its commits would be counted among a step's."""
    monkeypatch.setattr("disco_bus.server.store.search_index.LAG_SECONDS", 3600)
