"""One run of the listeners' fault test: break listeners while mail flows, let them recover, and audit what is left."""

import asyncio
import io
import itertools
import json
import os
import resource
import signal
import time
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random

from disco_bus import AsyncClient
from disco_bus.worker.claims import patiently
from tests.proof.kills.audit import Record
from tests.proof.kills.trial import Outcome
from tests.proof.listeners import audit, handlers
from tests.proof.listeners.handlers import ASSISTANT, LEASE_SECONDS, WORKERS
from tests.proof.listeners.process import ListenerProcess
from tests.support.watcher import PATIENCE, WatcherProcess

ASKERS = [f"asker-{number}" for number in range(6)]
FAULTS = "kills in a request", "kills in a note", "stops", "freezes", "dead logs", "full disks", "few files", "hangs"
ONE_OF_EACH = len(FAULTS) * len(WORKERS)
FAULTS_FOR_EACH_RESTART = 12


def run_trial(folder, database, *, faults, seed):
    """The seed fixes the faults and their order; the scheduler, what each one hits."""
    folder = Path(folder)
    config = {**database, "agents": {name: {} for name in (*ASKERS, *WORKERS)}, "limits": {"sends_per_minute": 0}}
    # No message runs out of attempts, so one that listeners keep dropping stays open and is found.
    config["retry"] = {"attempts": 1000, "base_seconds": 0.1, "max_seconds": 0.1}
    watcher = WatcherProcess(config, folder, folder / "home").launch()
    try:
        return asyncio.run(_Trial(watcher.until_serving(), folder, seed).run(faults))
    finally:
        watcher.kill()


class _Trial:
    def __init__(self, watcher, folder, seed):
        self._watcher, self._folder, self._seed = watcher, folder, seed
        self._counts, self._findings = Counter(), []
        self._sent, self._numbers = {}, itertools.count()
        self._faults_done, self._calm = 0, False

    async def run(self, faults):
        async with AsyncExitStack() as stack:
            self._journal = handlers.Journal(self._folder / "journal")
            stack.callback(self._journal.close)
            self._clients = {}
            for name in ("operator", *ASKERS):
                client = AsyncClient(url=self._watcher.url, token=self._watcher.token(name))
                self._clients[name] = await stack.enter_async_context(client)
            # Two listeners share each name, so a lease that one loses can pass to the other.
            plans = {}
            for worker, number in itertools.product(WORKERS, (0, 1)):
                listener = self._start(worker, f"{worker}-{number}")
                stack.callback(listener.kill)
                plans[listener] = self._plan(worker, faults)[number::2]
            async with asyncio.TaskGroup() as group:
                for worker in WORKERS:
                    group.create_task(self._keep_sending(worker))
                breaking = [group.create_task(self._break(listener, plan)) for listener, plan in plans.items()]
                await asyncio.wait([*breaking, group.create_task(self._restart_watcher(faults))])
                self._calm = True
            await self._audit()
            for listener in plans:
                self._revive(listener)
        return Outcome(self._counts, self._findings)

    def _random(self, purpose):
        return Random(f"{self._seed} {purpose}")

    def _plan(self, worker, faults):
        """A worker's share of the faults. It meets every kind before it meets one again."""
        random, share = self._random(f"plan of {worker}"), len(range(WORKERS.index(worker), faults, len(WORKERS)))
        rounds = (random.sample(FAULTS, len(FAULTS)) for _ in itertools.count())
        return list(itertools.islice(itertools.chain.from_iterable(rounds), share))

    def _start(self, worker, name):
        (user := self._folder / "user").mkdir(exist_ok=True)
        env = {key: value for key, value in os.environ.items() if key == "PATH" or key.startswith("PYTHON")}
        env |= {"HOME": str(user), "DISCO_BUS_HOME": str(self._watcher.home)}
        return ListenerProcess(worker, name, partial(handlers.command, worker, self._journal), self._folder, env)

    async def _send(self, worker, behaviour, kind):
        number = next(self._numbers)
        subject, asker = f"{behaviour}-{kind}-{number}", self._clients[ASKERS[number % len(ASKERS)]]
        receipt = await patiently(lambda key: asker.ping(worker, subject, kind=kind, key=key))
        self._sent[subject] = receipt.id

    async def _keep_sending(self, worker):
        random = self._random(f"mail to {worker}")
        while not self._calm:
            await self._send(worker, random.choice(["quick", "slow", "fail"]), random.choice(["request", "note"]))
            await asyncio.sleep(random.uniform(0.1, 0.6))

    async def _restart_watcher(self, faults):
        random, restarts = self._random("watcher"), max(1, faults // FAULTS_FOR_EACH_RESTART)
        for number in range(1, restarts + 1):
            while self._faults_done < faults * number // (restarts + 1):
                await asyncio.sleep(0.05)
            await asyncio.sleep(random.uniform(0, 0.5))
            if self._watcher.process.poll() is not None:
                self._findings.append(("crash", f"the watcher ended by itself:\n{self._watcher.output()[-2000:]}"))
            await asyncio.to_thread(self._watcher.kill if number % 2 else self._watcher.stop)
            self._counts["watcher kills" if number % 2 else "watcher stops"] += 1
            await asyncio.to_thread(self._watcher.start)

    async def _break(self, listener, plan):
        """Each fault comes in mid-work, which also shows that the listener has got over the one before."""
        random, last = self._random(listener.name), "its start"
        for fault in plan:
            kind = {"kills in a request": "request", "kills in a note": "note"}.get(fault)
            kind = "request" if listener.worker == ASSISTANT else kind or random.choice(["request", "note"])
            await self._until_working(listener, kind, last)
            await self._inflict(fault, listener, kind, random)
            self._counts[fault] += 1
            self._faults_done += 1
            last = f"one of the {fault}"
        await self._until_working(listener, "request", last)

    async def _inflict(self, fault, listener, kind, random):
        match fault:
            case "kills in a request" | "kills in a note":
                listener.restart()
            case "stops":
                listener.process.terminate()
                if not await _within(PATIENCE, listener.has_ended):
                    self._findings.append(("stalled", f"{listener.name} did not end on SIGTERM"))
                listener.restart()
            case "freezes":
                listener.process.send_signal(signal.SIGSTOP)
                await asyncio.sleep(LEASE_SECONDS * random.uniform(1.3, 2))
                listener.process.send_signal(signal.SIGCONT)
            case "dead logs":
                listener.close_log()
            case "full disks":
                await self._starve(listener, resource.RLIMIT_FSIZE, 0)
            case "few files":  # With a few to spare, a start gets part of the way.
                await self._starve(listener, resource.RLIMIT_NOFILE, listener.open_files() + random.randint(-4, 4))
            case "hangs":  # With more behind it than the other listener can clear before the timeout.
                await self._send(listener.worker, "hang", kind)
                for _ in range(6):
                    await self._send(listener.worker, "slow", "request")

    async def _starve(self, listener, what, limit):
        with listener.limited(what, limit):
            for kind in ("request", "note") * 3:
                await self._send(listener.worker, "slow", kind)
            await asyncio.sleep(1)
            if (listener.worker, what) == (ASSISTANT, resource.RLIMIT_FSIZE):  # It can start nothing without a disk.
                await self._until_operator_is_told(listener)

    async def _until_operator_is_told(self, listener):
        give_up = time.monotonic() + PATIENCE
        while not await patiently(lambda _: self._clients["operator"].search(sender=listener.worker, to="operator")):
            if time.monotonic() > give_up:
                self._findings.append(("untold", f"{listener.name} never told the operator of its full disk"))
                return
            await self._send(listener.worker, "quick", "request")
            await asyncio.sleep(0.4)

    async def _until_working(self, listener, kind, last_fault):
        """Send slow mail until this listener starts some."""
        since, give_up = len(self._journal.starts), time.monotonic() + PATIENCE

        def has_started():
            starts = self._journal.starts[since:]
            return any(by == listener.signature and subject.startswith(f"slow-{kind}") for by, subject in starts)

        while True:
            await self._send(listener.worker, "slow", kind)
            if await _within(0.4, has_started) and not listener.has_ended():
                listener.has_worked = True
                return
            self._revive(listener)
            if time.monotonic() > give_up:
                self._findings.append(("stalled", f"{listener.name} ran nothing after {last_fault}: {listener.log!r}"))
                listener.restart()
                return

    def _revive(self, listener):
        """One that starts while the watcher is down may give up. After that, none has a reason to end."""
        if listener.has_ended():
            if listener.has_worked:
                self._findings.append(("crash", f"{listener.name} ended by itself: {listener.log!r}"))
            listener.restart()

    async def _export(self):
        await self._clients["operator"].export_to(file := io.BytesIO())
        return Record([json.loads(line) for line in file.getvalue().splitlines()])

    async def _audit(self):
        give_up = time.monotonic() + PATIENCE
        while True:
            record = await self._export()
            waiting = any(audit.is_open(record.messages[n], record.history[n]) for n in self._sent.values())
            if not waiting or time.monotonic() > give_up:
                break
            await asyncio.sleep(0.3)
        self._journal.catch_up()
        self._findings += audit.check(self._sent, record, self._journal, self._counts)
        self._findings += [("verify", text) for text in (await self._clients["operator"].verify()).differences]
        if "Traceback" in (output := self._watcher.output()):
            self._findings.append(("crash", output[output.index("Traceback") :][:3000]))

        events = Counter(event["event"] for event in record.events)
        self._counts["messages sent"] = len(self._sent)
        self._counts["leases lost"], self._counts["deferrals"] = events["lease_expired"], events["deferred"]
        self._counts["notes to the operator"] = sum(each["to"] == "operator" for each in record.messages.values())


async def _within(seconds, condition):
    give_up = time.monotonic() + seconds
    while not condition() and time.monotonic() < give_up:
        await asyncio.sleep(0.02)
    return condition()
