"""The bus against a small model, over seeded runs of operations. `machine/operations.py` lists them."""

import asyncio
import itertools
from collections import Counter, defaultdict
from copy import deepcopy

from hypothesis import note, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from disco_bus.model.errors import BusError
from disco_bus.store.postgres import PostgresEngine
from disco_bus.store.sqlite import SqliteEngine
from tests.proof.machine.model import OPEN, RANKS, Model, Refused
from tests.proof.machine.operations import OPERATIONS
from tests.proof.machine.real import Real


class Machine(RuleBasedStateMachine):
    def __init__(self, new_engine, reached):
        super().__init__()
        self.model, self.real, self.reached = Model(), Real(new_engine), reached
        self.runner = asyncio.Runner()

    @initialize()
    def start(self):
        self.runner.run(self.real.open())
        for name in RANKS:
            self.runner.run(self.real.add_agent(name))

    def teardown(self):
        with self.runner:
            try:
                if self.real.commits:
                    assert self.call("operator", "verify")["differences"] == []
            finally:
                self.runner.run(self.real.close())
        self.reached.update(event for letter in self.model.letters for event in letter.events)

    def call(self, agent, operation, /, **arguments):
        return self.runner.run(self.real.call(agent, operation, **arguments))

    @rule(data=st.data(), count=st.sampled_from([1, 1, 3, 6]))
    def operate(self, data, count):
        """Several operations at once share a batch, and must behave as if they had come one after another."""
        kinds = [kind for kind in OPERATIONS if kind.possible(self.model) and (count == 1 or kind.shares_a_batch)]
        weighted = st.sampled_from([kind for kind in kinds for _ in range(kind.weight)])
        operations = [data.draw(weighted).choose(data.draw, self.model) for _ in range(count)]
        note(operations)
        commits = self.real.commits
        self.real.clock.time += 1

        assert self.runner.run(self._run_together(operations)) == [self._expect(each) for each in operations]
        if count > 1:
            assert self.real.commits - commits <= 1

    async def _run_together(self, operations):
        async def run(operation):
            try:
                return await operation.run(self.real)
            except BusError as error:
                return error.code

        return await asyncio.gather(*map(run, operations))

    def _expect(self, operation):
        before = deepcopy(self.model)
        try:
            answer = operation.expect(self.model)
        except Refused as refusal:
            self.model = before
            return str(refusal)
        self.reached[type(operation).__name__] += 1
        return answer

    @invariant()
    def every_message_and_its_history_are_as_in_the_model(self):
        events = self.runner.run(self.real.everything("events", "events"))
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        histories = defaultdict(list)
        for event in events:
            histories[event["message_id"]].append(event["type"])
        fields = "id", "from", "to", "kind", "state", "outcome", "reply_to"
        messages = reversed(self.runner.run(self.real.everything("search", "messages")))
        assert [(*map(message.get, fields), histories[message["id"]]) for message in messages] == [
            (m.id, m.sender, m.to, m.kind, m.state, m.outcome, m.reply_to, m.events) for m in self.model.letters
        ]

    @invariant()
    def an_inbox_lists_and_counts_what_the_model_does(self):
        """The inbox of whoever got the latest message. `verify` recounts them all at the end."""
        name = self.model.letters[-1].to if self.model.letters else "a"
        requests = [letter for letter in self.model.letters if letter.kind == "request" and letter.state in OPEN]
        expected = {
            "unread": self.model.unread(name),
            "owed": [letter for letter in requests if letter.to == name],
            "awaiting": [letter for letter in requests if letter.sender == name],
        }
        for wanted, letters in expected.items():
            inbox = self.call("operator", "inbox", agent=name, filter=wanted, limit=500)
            assert [message["id"] for message in inbox["messages"]] == [letter.id for letter in letters]
            assert inbox["total"] == len(letters)


def test_the_bus_does_what_the_model_does(database, tmp_path):
    numbers, reached = itertools.count(), Counter()

    @seed(1)
    def new_machine():
        url, file = database().get("database_url"), tmp_path / f"bus-{next(numbers)}.sqlite"
        return Machine(lambda: PostgresEngine(url) if url else SqliteEngine(file), reached)

    run_state_machine_as_test(new_machine, settings=settings(max_examples=12, stateful_step_count=40))

    events = {"delivered", "picked_up", "replied", "attempt_failed", "failed", "retried"}
    assert {kind.__name__ for kind in OPERATIONS} | events <= reached.keys(), "The runs were too few to prove much."
