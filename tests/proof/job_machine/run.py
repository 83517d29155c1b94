"""One seeded run: each operation goes to the real bus and to the model, and then the two are compared."""

from collections import Counter
from random import Random

import pytest

from disco_bus.model.errors import Conflict
from disco_bus.model.times import parse_iso
from disco_bus.schema.settings import BusSettings, Limits, Retry
from disco_bus.server.core import views
from disco_bus.server.core.jobs.budgets import RECHECK_MS
from tests.proof.job_machine.model import (
    ASKER,
    ATTEMPTS,
    CHOOSY,
    PAID,
    RUNS,
    STALE,
    TEMPORARY,
    WINDOW,
    WORKERS,
    Model,
    Request,
    Schedule,
)
from tests.proof.machine.promise import broken_promises
from tests.proof.machine.real import Real, StoppedClock
from tests.support.events import assert_fits

OVERDUE = 1000
SETTINGS = BusSettings(
    retry=Retry(attempts=ATTEMPTS, base_seconds=1, max_seconds=1),
    limits=Limits(sends_per_minute=0),
    stale_seconds=STALE,
    overdue_seconds=OVERDUE,
)
AGENTS = {name: {} for name in (ASKER, *WORKERS)} | {
    PAID: {"budget": {"runs": RUNS, "per": WINDOW}, "stale_seconds": 0},
    CHOOSY: {"accept": ["nobody"]},
}
WEIGHTS = {
    "send": 14,
    "read": 16,
    "answer": 14,
    "advance": 9,
    "retry": 5,
    "cancel": 1,
    "restart": 1,
    "come_or_go": 2,
    "pause": 2,
    "resume": 5,
    "pause_all": 1,
    "resume_all": 4,
    "allow_more": 1,
    "change_a_schedule": 2,
}
_STATES = {"SENT": "backoff", "DELIVERED": "ready", "PICKED_UP": "in hand"}


class Run:
    def __init__(self, new_engine, seed):
        self.model, self.real, self.random = Model(), Real(new_engine, SETTINGS), Random(seed)
        self.messages, self.events, self.steps = [], [], []
        self._by_id, self._rationed = {}, set()

    async def go(self, steps):
        await self.real.open()
        try:
            for name, settings in AGENTS.items():
                await self._operator("add_agent", name=name, **settings)
            for name in self.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=steps):
                self.steps.append(name)
                await getattr(self, name)()
                if self.random.random() < 0.75:  # Otherwise the next operation comes before the timers.
                    await self.advance(0)
                await self._compare()
            await self._nothing_is_silent()
        except AssertionError as error:
            error.add_note(f"At {self.model.now} s, after {self.steps}")
            raise
        finally:
            await self.real.close()
        return self.model.seen

    def _operator(self, operation, /, **arguments):
        return self.real.call("operator", operation, **arguments)

    def _one_of(self, choices):
        return self.random.choice(choices) if choices else None

    def _worker(self):
        return self.random.choice([name for name in WORKERS if name in self.model.present])

    async def send(self):
        random, model = self.random, self.model
        recent, others = list(model.requests)[-5:], sorted(model.present - {ASKER})
        after = random.sample(recent, min(len(recent), random.choice([0, 0, 1, 1, 2])))
        chosen = {
            "after": after,
            "always": bool(after) and random.random() < 0.3,
            "retries": random.choice([0, 0, 1, 2]),
            "fallback": random.sample(others, random.choice([0, 1, 2])),
            "expires_in": random.choice([None, None, None, 30]),
            "delay": random.choice([0, 0, 0, 20, 200]),
        }
        given, to = {name: value for name, value in chosen.items() if value}, self._worker()
        receipt = await self.real.call(ASKER, "ping", to=to, subject="s", **given)
        model.send(Request(receipt["id"], to, not_until=model.now + given.pop("delay", 0), **given))

    async def read(self):
        model, lease, limit = self.model, self.random.choice([None, 20, 20]), self.random.choice([1, 3])
        name = self._one_of([each.to for each in model.having("ready")]) or self._worker()
        once = bool(lease) and self.random.random() < 0.3
        if settled := name == PAID and self.random.random() < 0.5:
            await self.advance(RECHECK_MS // 1000)
        read = (await self.real.call(name, "ping_read", kinds=["request"], limit=limit, lease=lease, once=once))[
            "messages"
        ]

        got = [message["id"] for message in read]
        ready = [each.id for each in model.having("ready", to=name) if name not in model.paused]
        if name == PAID:  # Room can come up to a recheck before the budget's timer sees it.
            most = min(limit, len(ready), model.runs_left())
            assert set(got) <= set(ready) and (len(got) == most if settled else len(got) <= most), "the budget"
            model.seen["a read met the cap"] += most < min(limit, len(ready))
        else:
            assert got == ready[:limit], "what was read"
        for message in read:
            model.pick_up(request := model.requests[message["id"]], lease, once)
            inputs = [(each["id"], each["outcome"], bytes(each["body"])) for each in message.get("inputs", ())]
            expected = [(n, end, f'"{body}"'.encode() if body else b"null") for n, end, body in request.inputs or ()]
            assert inputs == expected, "a step's inputs"
            model.seen.update(f"read with an input that is {outcome}" for _, outcome, _ in inputs)

    async def answer(self):
        # Some work is dropped every time, until its attempts run out.
        if request := self._one_of([each for each in self.model.having("in hand") if each.id % 4]):
            outcome = self.random.choice(["done", "done", "done", "error", "error", "error", "declined"])
            said = {"outcome": outcome, "body": f"answer {len(self.steps)}"}
            await self.real.call(request.to, "ping", reply_to=request.id, attempt=request.attempt, **said)
            self.model.answer(request, **said)

    async def advance(self, seconds=None):
        model = self.model
        seconds = self.random.choice([10, 20, 20, 40, 110]) if seconds is None else seconds
        model.now += seconds
        await self.real.advance(seconds)
        due = model.run_timers()
        sent = [each for each in await self._catch_up() if "schedule" in each and each["id"] not in model.requests]
        times = [(each["schedule"], (parse_iso(each["scheduled_for"]) - StoppedClock.time) / 1000) for each in sent]
        assert sorted(times) == sorted(due.items()), "what the schedules sent"
        for message in sent:
            schedule = model.schedules[message["schedule"]]
            schedule.last = model.send(Request(message["id"], schedule.to))
            model.seen["a schedule sent"] += 1

    async def restart(self):
        await self.real.close()
        self.model.now += (down := self.random.choice([0, 10, 300]))
        self.model.awake_since = self.model.now
        self.real.clock.time += 1000 * down
        await self.real.open()
        await self.advance(0)

    async def retry(self):
        # With a sweep on each side, since a step with `always` may rightly see either side of a revival.
        await self.advance(0)
        failed = [each for each in self.model.having("failed") if not each.orphaned]
        for request in self.random.sample(failed, min(2, len(failed))):
            if request.reason == "dependency":
                with pytest.raises(Conflict):
                    await self._operator("retry", id=request.id)
            else:
                await self._operator("retry", id=request.id)
                self.model.afresh(request)
                await self.advance(0)
                return

    async def cancel(self):
        if request := self._one_of([each for each in self.model.requests.values() if not each.has_ended]):
            await self.real.call(ASKER, "cancel", id=request.id)
            request.state, request.reason = "cancelled", None

    async def come_or_go(self):
        if TEMPORARY in self.model.present:
            await self._operator("remove_agent", name=TEMPORARY)
            self.model.remove(TEMPORARY)
        else:
            await self._operator("add_agent", name=TEMPORARY)
            self.model.add(TEMPORARY)

    async def pause(self):
        name = self._one_of([each.to for each in self.model.having("in hand")]) or self._worker()
        await self._operator("pause", name=name, now=(now := self.random.random() < 0.7))
        self.model.pause(name, now)
        self.model.paused_with_all.discard(name)
        self.model.stopped_with_all.discard(name)

    async def resume(self):
        if name := self._one_of(sorted(self.model.paused)):
            await self._operator("resume", name=name)
            self.model.resume(name)

    async def pause_all(self):
        await self._operator("pause_all", now=(now := self.random.random() < 0.7))
        for name in self.model.present:
            self.model.pause_with_all(name, now)

    async def resume_all(self):
        await self._operator("resume_all")
        self.model.stopped -= self.model.stopped_with_all
        self.model.stopped_with_all.clear()
        for name in sorted(self.model.paused_with_all):
            self.model.resume(name)

    async def allow_more(self):
        await self._operator("allow_more", name=PAID)
        self.model.allowances.append(self.model.now)

    async def change_a_schedule(self):
        random, now, name = self.random, self.model.now, self.random.choice(["one", "two"])
        if (schedule := self.model.schedules.get(name)) is None:
            to, every = self._worker(), random.choice([30, 90])
            terms = {"every": every, "overlap": random.choice(["skip", "allow"]), "catch_up": random.random() < 0.5}
            await self.real.call(ASKER, "add_schedule", name=name, ping={"to": to, "subject": "s"}, **terms)
            self.model.schedules[name] = Schedule(to, due=now + every, **terms)
        else:
            await self.real.call(ASKER, "pause_schedule" if schedule.due else "resume_schedule", name=name)
            schedule.due, schedule.alerting = None if schedule.due else now + schedule.every, False

    async def _catch_up(self):
        self.events += (events := await self.real.everything("events", "events", after=len(self.events)))
        if changed := await self.real.bus.messages.many({event["message_id"] for event in events} - {None}):
            self._by_id |= {number: views.envelope(changed[number]) for number in sorted(changed)}
            self.messages = list(self._by_id.values())
        for event in events:
            assert_fits(event)
            number = event["message_id"]
            if event["type"] == "held" and event["data"]["reason"] == "budget":
                self._rationed.add(number)
            elif number in self._rationed:
                assert event["type"] != "released" or number == min(self._rationed), "the order of a budget's releases"
                self.model.seen["released by a budget"] += event["type"] == "released"
                self._rationed.remove(number)
        return self.messages

    async def _compare(self):
        model, messages = self.model, await self._catch_up()
        real = {each["id"]: each for each in messages if each["kind"] == "request"}
        assert list(real) == list(model.requests), "the requests"
        answers = Counter(m["reply_to"] for m in messages if m["kind"] == "reply" and m["state"] != "CANCELLED")
        told = self._told_of_failure()
        for request in model.requests.values():
            message = real[request.id]
            held = message["held"] and message["held"]["reason"]
            state = held or message["outcome"] or _STATES.get(message["state"], message["state"].lower())
            if state in ("ready", "paused", "budget"):
                assert state == "budget" or (state == "paused") == (request.to in model.paused), f"a pause: {request}"
                assert state != "budget" or request.to == PAID, f"the budget: {request}"
                state = "ready"
            found = message["to"], state, message["attempt"], message["error"] and message["error"]["reason"]
            reason = request.reason if request.state == "failed" else None
            assert found == (request.to, request.state, request.attempt, reason), f"the state of {request}"
            assert answers[request.id] == bool(request.answer), f"the answers to {request}"
            assert told[request.id] == (request.state == "failed"), f"the notices of {request}"
        faults = await self.real.bus.records.with_prefix("faults", "")
        alerting = {f"schedule:{ASKER}:{name}" for name, each in model.schedules.items() if each.alerting}
        assert faults.keys() - {f"budget:{PAID}"} == alerting, "the incidents of schedules"

    def _told_of_failure(self):
        """How often since each request last started afresh."""
        about, told = {message["id"]: message["reply_to"] for message in self.messages}, Counter()
        for event in self.events:
            if event["type"] == "retried":
                told[event["message_id"]] = 0
            elif event["type"] == "sent" and event["data"].get("notice") == "failed":
                told[about[event["message_id"]]] += 1
        return told

    async def _nothing_is_silent(self):
        """With the workers idle, every sender must hear. With them at work, every request must end."""
        model = self.model
        for name in model.schedules:
            await self.real.call(ASKER, "remove_schedule", name=name)
        model.schedules.clear()
        while model.paused:
            await self.resume()
        while any(each.timer for each in model.requests.values() if not each.has_ended):
            await self.advance(OVERDUE)
        await self.advance(OVERDUE)
        await self._compare()
        # A step's sender hears of the input that holds it up, and the paid agent has no deadline for a pickup.
        excused = {each.id for each in (*model.having("after"), *model.having("ready", to=PAID))}
        final = [each for each in self.messages if each["kind"] != "reply" or each["state"] != "CANCELLED"]
        assert list(broken_promises(final, self.events, excused)) == []

        while model.having("after", "delay", "ready", "in hand", "backoff"):
            await self.advance(WINDOW)
            await self._compare()
            for name in sorted(model.present & set(WORKERS)):
                for message in (await self.real.call(name, "ping_read", limit=100))["messages"]:
                    if message["kind"] == "request":
                        model.pick_up(model.requests[message["id"]], None, False)
            for request in model.having("in hand"):
                await self.real.call(request.to, "ping", reply_to=request.id, attempt=request.attempt, body="last")
                model.answer(request, "done", "last")
            assert model.now < 100 * OVERDUE, "some requests never end"
        await self._compare()
        assert (await self._operator("verify"))["differences"] == []
