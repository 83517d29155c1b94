"""Agents that send, read and reply through the faults, and write down everything that they were told."""

import asyncio
import itertools
from collections import Counter
from dataclasses import dataclass, field

from disco_bus.model.errors import BusError
from tests.proof.kills.ways import NO_ANSWER

ASKERS, WORKERS = ("asker-1", "asker-2"), ("worker-1", "worker-2")
# It reads with a lease, and drops or dawdles over some work. It gets no notes, which a lease does not bring back.
LEASED = "leased-worker"
LEASE_SECONDS = 1
TRY_SECONDS = 3
GIVE_UP_SECONDS = 60
_PAUSE_SECONDS = 0.2


@dataclass
class Ledger:
    """A message is known by its subject, which no other has: the ids are among the things on trial."""

    tried: dict[str, dict] = field(default_factory=dict)
    receipts: dict[str, dict] = field(default_factory=dict)
    batches: list[list[str]] = field(default_factory=list)
    handed: list[dict] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)


class Fleet:
    def __init__(self, watchers, http, socket, random):
        self.ledger = Ledger()
        self.acknowledged = asyncio.Event()
        self._watchers, self._random = watchers, random
        self._http, self._socket = http, socket
        self._tokens = {name: watchers[0].token(name) for name in ("operator", *ASKERS, *WORKERS, LEASED)}
        self._numbers = itertools.count()
        self._finishing = set()

    async def work_during(self, faults):
        """Work until `faults` is done. Then the senders stop, the workers finish, and the askers read the replies."""
        ways = self._http, self._socket
        async with asyncio.TaskGroup() as group:
            senders = [
                self._send(asker, way, most, keyed)
                for asker, way in zip(ASKERS, ways, strict=True)
                for most, keyed in ((1, True), (1, False), (5, True), (3, False))
            ]
            # Two readers share each name.
            stages = {
                "senders": senders,
                "workers": [self._read("workers", name, way) for name in (*WORKERS, LEASED) for way in ways],
                "askers": [self._read("askers", name, way) for name in ASKERS for way in ways],
            }
            running = {stage: list(map(group.create_task, work)) for stage, work in stages.items()}
            await faults
            for stage, tasks in running.items():
                self._finishing.add(stage)
                await asyncio.wait_for(asyncio.wait(tasks), 2 * GIVE_UP_SECONDS)

    async def as_operator(self, operation, **arguments):
        return await self._persist("operator", self._http, operation, arguments, GIVE_UP_SECONDS)

    async def _send(self, asker, way, most, keyed):
        while "senders" not in self._finishing:
            mail = [(LEASED, "request"), *itertools.product(WORKERS, ["request", "note"]), (LEASED, "request")]
            chosen = self._random.choices(mail, k=self._random.randint(min(2, most), most))
            pings = [{"to": to, "kind": kind} for to, kind in chosen]
            await self._ping(asker, way, pings, keyed)
            await asyncio.sleep(self._random.uniform(0, _PAUSE_SECONDS * most))

    async def _ping(self, sender, way, pings, keyed):
        """With keys, until it is acknowledged. Without, once: nothing else would be safe."""
        for ping in pings:
            subject = f"m{next(self._numbers)}"
            ping |= {"subject": subject, "body": {"text": f"{subject} " * 20}, **({"key": subject} if keyed else {})}
            self.ledger.tried[subject] = {"from": sender, **ping}
        operation, arguments = ("ping", pings[0]) if len(pings) == 1 else ("pings", {"pings": pings})
        if len(pings) > 1:
            self.ledger.batches.append([ping["subject"] for ping in pings])
        if answer := await (self._persist if keyed else self._try)(sender, way, operation, arguments):
            for ping, receipt in zip(pings, answer.get("receipts", [answer]), strict=True):
                self.ledger.receipts[ping["subject"]] = receipt
                self.ledger.counts["sends found already stored when repeated"] += receipt["duplicate"]
                self.ledger.counts[f"sends acknowledged by {type(way).__name__}"] += 1
            self.acknowledged.set()

    async def _read(self, stage, name, way):
        key = f"r{next(self._numbers)}"
        while True:
            last = stage in self._finishing
            arguments = {"limit": self._random.randint(1, 10), "wait": 0 if last else 0.3, "key": key}
            if name == LEASED:
                arguments |= {"lease": LEASE_SECONDS, "wait": 0.3}
                last = last and not (await self.as_operator("inbox", agent=name, filter="owed", limit=1))["total"]
            mail = await self._persist(name, way, "ping_read", arguments)
            if not (mail and mail["messages"]):
                if last or not mail:
                    return
                # The key is kept until it has brought mail: a frozen watcher may still hold a read made with it.
                continue
            key = f"r{next(self._numbers)}"
            self.ledger.handed += [{"reader": name, **message} for message in mail["messages"]]
            requests = [message for message in mail["messages"] if message["kind"] == "request"]
            await asyncio.gather(*(self._answer(name, way, request) for request in requests))

    async def _answer(self, name, way, request):
        if name == LEASED and request["attempt"] == 1:
            luck = self._random.random()
            if luck < 0.2 or not self.ledger.counts["leased requests dropped"]:
                self.ledger.counts["leased requests dropped"] += 1
                return
            if luck < 0.25:
                await asyncio.sleep(LEASE_SECONDS * 1.3)
        reply = {"to": request["from"], "kind": "reply", "reply_to": request["tracking_id"]}
        await self._ping(name, way, [reply | {"attempt": request["attempt"]}], keyed=True)

    async def _persist(self, agent, way, operation, arguments, seconds=TRY_SECONDS):
        """The answer, or None after a refusal."""
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while (answer := await self._try(agent, way, operation, arguments, seconds)) is False:
                await asyncio.sleep(self._random.uniform(0, _PAUSE_SECONDS))
        return answer

    async def _try(self, agent, way, operation, arguments, seconds=TRY_SECONDS):
        """The answer; False if none came; None after a refusal, which no call here deserves."""
        url = self._random.choice(self._watchers).url
        try:
            async with asyncio.timeout(seconds):
                return await way.call(url, self._tokens[agent], operation, arguments)
        except NO_ANSWER:
            self.ledger.counts["tries with no answer, or a 503"] += 1
            return False
        except BusError as error:
            self.ledger.refusals.append(f"{operation} by {agent}: {error}")
            return None
