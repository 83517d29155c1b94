"""Each operation of the state machine. To add one, write a class here; the machine finds it.

`choose` draws its arguments. `expect` applies it to the model, and `run` to the real bus; they must give the same
answer or the same error code. A refusal rolls the model back, so `expect` need not be careful about that.
"""

import json
from dataclasses import dataclass

from hypothesis import strategies as st

from disco_bus.server.core.mail import pushes
from tests.proof.machine.model import (
    BACKLOG,
    BACKOFF_SECONDS,
    CHILDREN,
    CLAIM_SECONDS,
    DECLARED,
    INJECTION,
    OPEN,
    PUSHED,
    RANKS,
    TRIES,
    Refused,
    in_order,
    is_child,
    parent_of,
)

OPERATIONS = []
# Few values, so that keys are often repeated, with the same content and with other content.
keys = st.sampled_from([None, None, "k1", "k2", "k3"])
bodies = st.sampled_from([None, {"n": [1, "two"]}, INJECTION])
leases = st.sampled_from([20, 5, None])
attempts = st.sampled_from([None, None, 1, 2])
# No sum of these falls within a backoff's jitter.
spans = st.sampled_from([11, 30, 70, 0])


def names(model):
    """Any root, and any child that is alive or has had mail."""
    known = model.agents | {letter.to for letter in model.letters}
    return st.sampled_from([*RANKS, PUSHED, *sorted(filter(is_child, known))])


def an_id(draw, model, *states, kind=None):
    """Usually a letter in one of these states; sometimes any letter, or one that does not exist yet."""
    likely = [letter.id for letter in model.letters if letter.state in states and kind in (None, letter.kind)]
    if likely and draw(st.sampled_from([True, True, True, False])):
        return draw(st.sampled_from(likely))
    return draw(st.integers(1, len(model.letters) + 2))


def a_reader(draw, model, number):
    """Usually the recipient."""
    recipients = [letter.to for letter in model.letters if letter.id == number]
    return draw(st.sampled_from([*recipients * 8, *RANKS]))


def a_ping(draw, model, sender):
    earlier = [(asked, key) for (name, key), (asked, _) in model.keys.items() if name == sender and key in ("k1", "k2")]
    repeats = [{"to": to, "kind": kind, "priority": p, "body": b, "key": k} for (to, _, kind, _, p, b), k in earlier]
    fresh = {"to": names(model), "kind": st.sampled_from([None, None, "note"]), "priority": st.sampled_from([4, 0, 7])}
    lives = st.sampled_from([None, None, None, 50])
    fresh = st.fixed_dictionaries({**fresh, "body": bodies, "key": keys, "expires_in": lives})
    repeats = [ping for ping in repeats if ping["to"]]
    return draw(fresh | st.sampled_from(repeats) if repeats else fresh)


class Operation:
    # True if it is one call to the writer, made before any other wait. Such calls run in the order that they began.
    shares_a_batch = True
    weight = 1

    def __init_subclass__(cls):
        OPERATIONS.append(dataclass(cls))

    @staticmethod
    def possible(model):
        return True


def _expected_receipt(model, sender, ping):
    letter, duplicate = model.send(sender, **ping)
    return letter.id, letter.kind, letter.state, duplicate


def _receipt(receipt):
    return receipt["id"], receipt["kind"], receipt["state"], receipt["duplicate"]


class Send(Operation):
    sender: str
    ping: dict
    weight = 3

    @classmethod
    def choose(cls, draw, model):
        sender = draw(names(model))
        return cls(sender, a_ping(draw, model, sender))

    def expect(self, model):
        return _expected_receipt(model, self.sender, self.ping)

    async def run(self, real):
        return _receipt(await real.call(self.sender, "ping", subject="subject", **self.ping))


class Answer(Send):
    """A reply, a question back, or a delegation."""

    @classmethod
    def choose(cls, draw, model):
        number = an_id(draw, model, "SENT", "DELIVERED", "PICKED_UP")
        ways = [{}, {"kind": "reply"}, {"kind": "reply", "outcome": "declined"}, {"kind": "request"}, {"to": "b"}]
        ping = {"reply_to": number, "key": draw(keys), **draw(st.sampled_from(ways))}
        ping |= {"attempt": draw(attempts), "body": draw(bodies)}
        return cls(a_reader(draw, model, number), ping)


class SendMany(Operation):
    sender: str
    pings: list

    @classmethod
    def choose(cls, draw, model):
        sender = draw(names(model))
        return cls(sender, [a_ping(draw, model, sender) for _ in range(draw(st.integers(1, 3)))])

    def expect(self, model):
        return [_expected_receipt(model, self.sender, ping) for ping in self.pings]

    async def run(self, real):
        answer = await real.call(self.sender, "pings", pings=[{"subject": "subject", **ping} for ping in self.pings])
        return [_receipt(receipt) for receipt in answer["receipts"]]


def _mail(mail):
    def body(message):
        value = json.loads(bytes(message["body"]))
        return value["notice"] if message["from"] == "bus" else value

    return [(m["id"], body(m), m["attempt"], m["first_read"]) for m in mail["messages"]], mail["remaining"]


class Read(Operation):
    reader: str
    limit: int
    key: str | None
    lease: int | None
    weight = 3

    @classmethod
    def choose(cls, draw, model):
        reader = a_reader(draw, model, an_id(draw, model, "DELIVERED", kind="request"))
        return cls(reader, draw(st.integers(1, 3)), draw(keys), draw(leases))

    def expect(self, model):
        model.sign_in(self.reader)
        handed = in_order(letter for letter in model.mail_of(self.reader) if self.key and letter.read_key == self.key)
        if not handed:
            handed = model.unread(self.reader)[: self.limit]
            for letter in handed:
                model.pick_up(letter, self.key, self.lease)
        return [(letter.id, letter.body, letter.attempt, True) for letter in handed], len(model.unread(self.reader))

    async def run(self, real):
        return _mail(await real.call(self.reader, "ping_read", limit=self.limit, key=self.key, lease=self.lease))


class ReadById(Operation):
    reader: str
    id: int
    key: str | None
    lease: int | None

    @classmethod
    def choose(cls, draw, model):
        number = an_id(draw, model, "SENT", "DELIVERED")
        return cls(a_reader(draw, model, number), number, draw(keys), draw(leases))

    def expect(self, model):
        letter = model.visible(self.reader, self.id)
        # An asker can come for an answer that is held.
        fresh = letter.unread or (letter.kind == "reply" and letter.state == "SENT")
        first = letter.to == self.reader and (fresh or (bool(self.key) and letter.read_key == self.key))
        if first and fresh:
            model.pick_up(letter, self.key, self.lease)
        return [(letter.id, letter.body, letter.attempt, first)], len(model.unread(self.reader))

    async def run(self, real):
        return _mail(await real.call(self.reader, "ping_read", id=self.id, key=self.key, lease=self.lease))


def some_work(draw, model):
    """Who works, on what, and as which attempt."""
    number = an_id(draw, model, *draw(st.sampled_from([["PICKED_UP"], OPEN])), kind="request")
    return a_reader(draw, model, number), number, draw(attempts)


class Progress(Operation):
    worker: str
    id: int
    attempt: int | None
    text: str | None

    @classmethod
    def choose(cls, draw, model):
        return cls(*some_work(draw, model), draw(st.sampled_from(["halfway", None])))

    def expect(self, model):
        letter = model.work_on(self.worker, self.id, self.attempt)
        model.renew(letter)
        if self.text:
            letter.events.append("progress")

    async def run(self, real):
        await real.call(self.worker, "progress", id=self.id, attempt=self.attempt, text=self.text)


class Defer(Operation):
    worker: str
    id: int
    attempt: int | None
    seconds: int

    @classmethod
    def choose(cls, draw, model):
        return cls(*some_work(draw, model), draw(st.sampled_from([15, 0, 10**6])))

    def expect(self, model):
        model.hand_back(model.work_on(self.worker, self.id, self.attempt), "deferred", self.seconds)

    async def run(self, real):
        await real.call(self.worker, "defer", id=self.id, attempt=self.attempt, seconds=self.seconds)


class Cancel(Operation):
    caller: str
    id: int

    @classmethod
    def choose(cls, draw, model):
        number = an_id(draw, model, *draw(st.sampled_from([["PICKED_UP"], ["SENT"], ["DELIVERED", "FAILED"]])))
        senders = [letter.sender for letter in model.letters if letter.id == number and letter.sender != "bus"]
        return cls(draw(st.sampled_from([*senders * 2, "operator", "operator", "a"])), number)

    def expect(self, model):
        letter = model.visible(self.caller, self.id)
        if self.caller not in ("operator", letter.sender):
            raise Refused("forbidden")
        if letter.state == "CANCELLED":
            return letter.attempt > 0 or letter.was_read
        # A request that is closed must not lose its answer, unless the operator clears one that is stuck.
        cleared = self.caller == "operator" and (letter.state == "FAILED" or letter.held in ("guardian", "depth"))
        if (letter.ended and letter.state != "FAILED") or (letter.kind == "reply" and not cleared):
            raise Refused("conflict")
        in_hand = letter.in_hand
        model.withdraw(letter)
        if self.caller != letter.sender and not (in_hand and letter.to == letter.sender):
            model.tell_sender(letter, "cancelled")
        return letter.attempt > 0 or letter.was_read

    async def run(self, real):
        return (await real.call(self.caller, "cancel", id=self.id))["already_read"]


class Reassign(Operation):
    id: int
    to: str

    @classmethod
    def choose(cls, draw, model):
        return cls(
            an_id(draw, model, *draw(st.sampled_from([["PICKED_UP"], [*OPEN, "FAILED"]])), kind="request"),
            draw(names(model)),
        )

    def expect(self, model):
        letter = model.visible("operator", self.id)
        model.require(self.to)
        same = letter.to == self.to and model.is_for_a_living_agent(letter)
        if letter.kind != "request" or same or letter.state not in (*OPEN, "FAILED"):
            raise Refused("conflict")
        if not model.admits(letter.sender, self.to):
            raise Refused("forbidden")
        guarded = letter.held == "guardian"
        if letter.in_hand:
            model.notify(letter.to, letter, "reassigned")
        if not guarded:
            letter.former.add(letter.to)
        letter.to = self.to
        model.start_again(letter, "reassigned")
        if guarded or model.alarms_the_guardian(letter):
            model.hold(letter, "guardian")
        else:
            model.dispatch(letter)

    async def run(self, real):
        await real.call("operator", "reassign", id=self.id, to=self.to)


class Pause(Operation):
    name: str
    shares_a_batch = False

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(names(model)))

    def expect(self, model):
        model.require(self.name)
        model.paused.add(self.name)
        held = [letter for letter in model.unread(self.name) if letter.claim is None]
        with model.in_any_order():
            for letter in held:
                model.hold(letter, "paused")
        return len(held)

    async def run(self, real):
        return (await real.call("operator", "pause", name=self.name))["messages"]


class Resume(Operation):
    name: str
    shares_a_batch = False
    weight = 2

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(st.sampled_from(sorted(model.paused) or ["a"])))

    def expect(self, model):
        model.require(self.name)
        model.paused.discard(self.name)
        return model.release(self.name)

    async def run(self, real):
        return (await real.call("operator", "resume", name=self.name))["messages"]


class ClaimPush(Operation):
    weight = 3

    @classmethod
    def choose(cls, draw, model):
        return cls()

    def expect(self, model):
        due = [letter for letter in model.unread(PUSHED) if letter.state == "SENT" and "push" not in letter.timers]
        if not due:
            return None
        due[0].claim, due[0].timers["push"] = len(model.claims), model.now + CLAIM_SECONDS
        model.claims.append(due[0].id)
        return due[0].id

    async def run(self, real):
        if claim := await pushes.claim(real.bus, PUSHED, 0):
            real.claims.append(claim)
        return claim and claim.message["id"]


class SettlePush(Operation):
    """The claim may be stale: run out, settled already, or overtaken by a read or a reply."""

    claim: int
    result: str
    weight = 3

    @staticmethod
    def possible(model):
        return bool(model.claims)

    @classmethod
    def choose(cls, draw, model):
        live = [letter.claim for letter in model.letters if letter.claim is not None]
        claim = draw(st.sampled_from([*live * 4, *range(len(model.claims))[-4:]]))
        return cls(claim, draw(st.sampled_from(["failed", "gone", "accepted"])))

    def expect(self, model):
        letter = model.letters[model.claims[self.claim] - 1]
        if letter.claim != self.claim:
            return
        if self.result == "accepted":
            model.deliver(letter)
            return
        letter.events.append("attempt_failed")
        letter.failed_tries += 1
        letter.claim, letter.timers["push"] = None, model.now + BACKOFF_SECONDS
        if self.result == "gone" or letter.failed_tries == TRIES:
            model.fail(letter, "undeliverable")

    async def run(self, real):
        failure = None if self.result == "accepted" else pushes.PushFailed("no", permanent=self.result == "gone")
        await pushes.settle(real.bus, real.claims[self.claim], failure)


class Retry(Operation):
    id: int
    weight = 2

    @classmethod
    def choose(cls, draw, model):
        return cls(an_id(draw, model, "FAILED", "SENT"))

    def expect(self, model):
        letter = model.visible("operator", self.id)
        waits = letter.held not in (None, "suspended") or (letter.deferred and "offer" in letter.timers)
        if letter.state != "FAILED" and not (letter.state == "SENT" and waits):
            raise Refused("conflict")
        model.require(letter.to)
        if not model.is_for_a_living_agent(letter):
            raise Refused("conflict")
        held = letter.held
        if held == "depth":
            letter.depth = 0
        model.start_again(letter, "retried")
        model.dispatch(letter, despite_pause=held == "paused")
        return letter.state

    async def run(self, real):
        return (await real.call("operator", "retry", id=self.id))["state"]


class Replay(Operation):
    id: int
    to: str | None
    include_answered: bool
    apply: bool
    shares_a_batch = False

    @classmethod
    def choose(cls, draw, model):
        number = an_id(draw, model, "DELIVERED", "REPLIED", "FAILED")
        return cls(
            number, draw(st.none() | names(model)), draw(st.booleans()), draw(st.sampled_from([True, True, False]))
        )

    def expect(self, model):
        if self.to:
            model.require(self.to)
        letter = model.visible("operator", self.id)
        to = self.to or letter.to
        answered = letter.state == "REPLIED" and not self.include_answered
        gathered = letter.published and letter.kind == "request"
        living = model.is_from_a_living_agent(letter) and (self.to or model.is_for_a_living_agent(letter))
        if letter.kind == "reply" or answered or gathered or not living:
            return []
        if not model.admits(letter.sender, to):
            raise Refused("forbidden")
        if self.apply:
            copied = {"kind": letter.kind, "priority": letter.priority, "body": letter.body}
            letter, _ = model.send(letter.sender, to, **copied, by_operator=True)
        return [letter.id]

    async def run(self, real):
        options = {"to": self.to, "include_answered": self.include_answered, "apply": self.apply}
        return [copy["id"] for copy in (await real.call("operator", "replay", ids=[self.id], **options))["messages"]]


class RemoveAgent(Operation):
    name: str
    shares_a_batch = False

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(names(model)))

    def expect(self, model):
        model.require(self.name)
        if self.name in model.declared:
            raise Refused("conflict")
        return model.remove(self.name)

    async def run(self, real):
        return (await real.call("operator", "remove_agent", name=self.name))["failed"]


class AddAgent(Operation):
    name: str
    restore: bool = False
    shares_a_batch = False
    weight = 4

    @classmethod
    def choose(cls, draw, model):
        return cls(
            draw(st.sampled_from(sorted(RANKS.keys() - model.agents - {DECLARED}) or ["a"])), draw(st.booleans())
        )

    def expect(self, model):
        if self.name in model.agents and not (self.restore and self.name in model.heirs):
            raise Refused("conflict")
        model.enlist(self.name, self.restore)
        (model.heirs.discard if self.restore else model.heirs.add)(self.name)

    async def run(self, real):
        await real.add_agent(self.name, restore=self.restore)


class EditConfig(Operation):
    """The one declared agent leaves the config, or comes back to it."""

    declared: bool
    shares_a_batch = False
    weight = 2

    @classmethod
    def choose(cls, draw, model):
        return cls(not model.declared)

    def expect(self, model):
        model.declare({DECLARED} if self.declared else set())
        with model.in_any_order():
            model.withdraw_asks_of(set(CHILDREN) - model.agents)

    async def run(self, real):
        real.is_declared = self.declared
        await real.read_config()


class Spawn(Operation):
    child: str
    reuse: bool = False
    weight = 2

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(st.sampled_from(CHILDREN)), draw(st.booleans()))

    def expect(self, model):
        model.sign_in(parent_of(self.child))
        if self.child in model.agents and not self.reuse:
            raise Refused("conflict")
        if self.child not in model.agents:
            model.enlist(self.child)
        return self.child

    async def run(self, real):
        parent, _, name = self.child.rpartition("--")
        return (await real.call(parent, "spawn", name=name, reuse=self.reuse))["name"]


class Close(Operation):
    caller: str
    child: str
    shares_a_batch = False

    @staticmethod
    def possible(model):
        return any(map(is_child, model.agents))

    @classmethod
    def choose(cls, draw, model):
        child = draw(st.sampled_from(sorted(filter(is_child, model.agents))))
        return cls(draw(st.sampled_from([*[parent_of(child)] * 12, *sorted(model.agents)])), child)

    def expect(self, model):
        model.sign_in(self.caller)
        if not self.child.startswith(f"{self.caller}--"):
            raise Refused("forbidden")
        return model.remove(self.child)

    async def run(self, real):
        return (await real.call(self.caller, "remove_agent", name=self.child))["failed"]


class Subscribe(Operation):
    name: str
    interest: str
    weight = 2

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(names(model)), draw(st.sampled_from([">", "e.>", "e.*", "*.x.done", "e", "from:a", "id:5"])))

    def expect(self, model):
        model.sign_in(self.name)
        model.subscriptions.add((self.name, self.interest))

    async def run(self, real, operation="subscribe"):
        await real.call(self.name, operation, **{"filter" if ":" in self.interest else "pattern": self.interest})


class Unsubscribe(Subscribe):
    weight = 1

    @staticmethod
    def possible(model):
        return bool(model.subscriptions)

    @classmethod
    def choose(cls, draw, model):
        name, interest = draw(st.sampled_from(sorted(model.subscriptions)))
        return cls(name, draw(st.sampled_from([interest, interest, "e.*"])))

    def expect(self, model):
        model.sign_in(self.name)
        if (self.name, self.interest) not in model.subscriptions:
            raise Refused("not_found")
        model.subscriptions.remove((self.name, self.interest))

    async def run(self, real):
        await super().run(real, "unsubscribe")


class Publish(Operation):
    sender: str
    channel: str | None
    kind: str = "note"
    body: object = None
    key: str | None = None
    expires_in: int | None = None
    weight = 3

    @classmethod
    def choose(cls, draw, model):
        channels, kinds = st.sampled_from(["e.x", "e.x.done", "e", None, None]), st.sampled_from(["request", "note"])
        fresh = st.builds(cls, names(model), channels, kinds, bodies, keys, st.sampled_from([None, None, 50]))
        repeats = [
            cls(sender, channel, kind, body, key)
            for (sender, key), ((_, channel, kind, outcome, _, body), _) in model.keys.items()
            if key and outcome == "published"
        ]
        return draw(fresh | st.sampled_from(repeats) if repeats else fresh)

    def expect(self, model):
        model.sign_in(self.sender)
        # Publications and pings share their keys, and a publication is never equal to a ping.
        asked = None, self.channel, self.kind, "published", 4, self.body
        before = model.done_before(self.sender, self.key, asked)
        numbers, skipped = before or self._fan_out(model)
        if numbers:
            model.keys[self.sender, self.key] = asked, (numbers, skipped)
        receipts = [(number, self.kind, model.letters[number - 1].state, bool(before)) for number in numbers]
        return receipts, skipped, bool(skipped or not numbers)

    def _fan_out(self, model):
        copies, skipped = [], []
        for name in model.audience(self.sender, self.channel):
            waiting = sum(letter.state in ("SENT", "DELIVERED") for letter in model.mail_of(name))
            if waiting >= BACKLOG or not model.admits(self.sender, name):
                skipped.append(name)
                model.seen.add("skipped for its backlog" if waiting >= BACKLOG else "skipped by the Guardian")
            else:
                copy, _ = model.send(self.sender, name, kind=self.kind, body=self.body, expires_in=self.expires_in)
                copy.published = True
                copies.append(copy)
                model.seen.add(f"{self.kind} {'on a channel' if self.channel else 'to everyone'}")
        if copies:
            copies[0].events.append("published")
        return [copy.id for copy in copies], skipped

    async def run(self, real):
        fields = {name: value for name, value in vars(self).items() if name != "sender"}
        answer = await real.call(self.sender, "publish", subject="subject", **fields)
        return [_receipt(receipt) for receipt in answer["receipts"]], answer["skipped"], bool(answer["warnings"])


class Advance(Operation):
    seconds: int
    awake: bool = True
    shares_a_batch = False
    weight = 8

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(spans), draw(st.sampled_from([True, True, True, False])))

    def expect(self, model):
        model.advance(self.seconds, self.awake or not self.seconds)

    async def run(self, real):
        await real.advance(self.seconds, self.awake)


class Restart(Operation):
    """A watcher that knows itself to be alone frees the claims; one of several lets them run out."""

    alone: bool
    down_for: int
    shares_a_batch = False

    @classmethod
    def choose(cls, draw, model):
        return cls(draw(st.booleans()), draw(spans))

    def expect(self, model):
        # The operator may have started a closed child's request again.
        with model.in_any_order():
            model.withdraw_asks_of(set(CHILDREN) - model.agents)
        if self.alone:
            model.release_claims()
        model.advance(self.down_for, awake=False)

    async def run(self, real):
        await real.close()
        real.clock.time += self.down_for * 1000
        await real.open()
        if self.alone:
            await pushes.release_claims(real.bus)
        await real.advance(0)
