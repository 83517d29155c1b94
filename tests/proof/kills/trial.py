"""One run of the kill test: start the watchers, break them while the fleet works, and audit what is left."""

import asyncio
import json
import signal
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import aiohttp

from disco_bus.server.core import services
from tests.proof.kills import audit
from tests.proof.kills.fleet import ASKERS, GIVE_UP_SECONDS, LEASE_SECONDS, LEASED, WORKERS, Fleet
from tests.proof.kills.spooling import Spooler
from tests.proof.kills.ways import Http, Socket
from tests.support.discord import DiscordStandIn, rest
from tests.support.watcher import WatcherProcess

LAUNCHER = [sys.executable, "-P", str(Path(__file__).with_name("launcher.py"))]
KILLS_FOR_EACH_OTHER_FAULT = 20


class Outcome(NamedTuple):
    counts: Counter
    findings: list[tuple[str, str]]


@contextmanager
def watchers_in(folder, count, config, **options):
    """Watchers that are serving, each with a home of its own."""
    with ExitStack() as stack:
        processes = []
        for number in range(count):
            (place := folder / f"watcher-{number}").mkdir()
            processes.append(WatcherProcess(config, place, place / "home", **options).launch())
            stack.callback(processes[-1].kill)
        yield [process.until_serving() for process in processes]


def run_trial(folder, database, *, kills, seed, watchers=1, postgres=None, acknowledge_early=False):
    """`database` holds config keys. Given `postgres`, the trial also kills that cluster and freezes watchers.

    The seed fixes the faults, their victims and their delays. What is in flight at each is up to the scheduler.
    """
    with ExitStack() as stack:
        stack.enter_context(patch.object(rest, "_POSTS_PER_WINDOW", 1000))
        discord = stack.enter_context(DiscordStandIn())
        agents = {name: {} for name in (*ASKERS, *WORKERS)} | {LEASED: {"overdue_seconds": LEASE_SECONDS * 0.7}}
        config = {**database, "agents": agents, "discord": discord.config(), "limits": {"sends_per_minute": 0}}
        config["retry"] = {"attempts": 1000, "base_seconds": 0.1, "max_seconds": 0.1}
        command = [*LAUNCHER, *["--acknowledge-early"] * acknowledge_early]
        processes = stack.enter_context(watchers_in(Path(folder), watchers, config, env=discord.env, command=command))
        return asyncio.run(_Trial(processes, discord, postgres, seed).run(kills))


class _Trial:
    def __init__(self, watchers, discord, postgres, seed):
        self._watchers, self._discord, self._postgres = watchers, discord, postgres
        self._random = Random(seed)

    async def run(self, kills):
        listeners = []
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            fleet = Fleet(self._watchers, Http(session), Socket(session, listeners), Random(self._random.random()))
            self._fleet, self._counts = fleet, fleet.ledger.counts
            self._spooler = Spooler(self._watchers, fleet.ledger, Random(kills))
            try:
                await fleet.work_during(self._spooler.during(self._break_things(kills)))
                findings = await self._audit(session)
            finally:
                await services.stop(listeners)
        return Outcome(self._counts, findings)

    async def _break_things(self, kills):
        faults = [self._kill_a_watcher] * kills
        if self._postgres:
            faults += [self._kill_postgres, self._freeze_a_watcher] * max(1, kills // KILLS_FOR_EACH_OTHER_FAULT)
        self._random.shuffle(faults)
        for number, fault in enumerate(faults):
            victim = self._random.choice(self._watchers)
            await self._an_acknowledgement()
            await asyncio.sleep(self._random.uniform(0, 0.5))
            # Every other fault comes at the worst moment for a bus that acknowledges too soon.
            if number % 2 == 0:
                await self._an_acknowledgement()
            await fault(victim)
        await self._an_acknowledgement()

    async def _an_acknowledgement(self):
        self._fleet.acknowledged.clear()
        await asyncio.wait_for(self._fleet.acknowledged.wait(), GIVE_UP_SECONDS)

    async def _kill_a_watcher(self, victim):
        assert victim.process.poll() is None, f"A watcher ended by itself:\n{victim.output()}"
        victim.kill()
        self._counts["watcher kills"] += 1
        await asyncio.to_thread(victim.start)

    async def _kill_postgres(self, _):
        self._postgres.kill()
        self._counts["PostgreSQL kills"] += 1
        await asyncio.to_thread(self._postgres.start)

    async def _freeze_a_watcher(self, victim):
        victim.process.send_signal(signal.SIGSTOP)
        self._counts["watcher freezes"] += 1
        try:
            await asyncio.sleep(self._random.uniform(2, 8))
        finally:
            victim.process.send_signal(signal.SIGCONT)

    async def _audit(self, session):
        fleet, ledger = self._fleet, self._fleet.ledger
        record = await self._export(session)
        findings = [*audit.check_sends(ledger, record), *audit.check_pickups(ledger, record)]
        findings += await asyncio.to_thread(self._spooler.check, record)
        findings += [("verify", difference) for difference in (await fleet.as_operator("verify"))["differences"]]

        # The feed has caught up once it has reached one more message.
        last = await fleet.as_operator("ping", to=ASKERS[0], subject="last", kind="note", key="last")
        delivery = await fleet.as_operator("events", after=record.events[-1]["seq"], type="delivered", wait=30)
        seq = delivery["events"][-1]["seq"]
        alerts = len(audit.alerts_owed(record))

        def caught_up():
            latest = [entry for post in self._discord.posts("dispatch")[-2:] for entry in post.entries]
            alerted = sum(audit.alerts_counted(self._discord.entries("alerts")).values()) >= alerts
            return alerted and any(audit.reaches(entry, seq, last["tracking_id"]) for entry in latest)

        with suppress(AssertionError):  # `check_feed` says what is missing.
            await self._discord.until(caught_up, GIVE_UP_SECONDS)
        findings += audit.check_feed(self._discord.entries("dispatch"), await self._export(session), self._counts)
        findings += audit.check_alerts(self._discord.entries("alerts"), record)
        findings += [("feed", text) for text in self._discord.violations]
        outputs = [watcher.output() for watcher in self._watchers]
        findings += [("crash", text[text.index("Traceback") :][:3000]) for text in outputs if "Traceback" in text]

        self._counts["messages stored"] = len(record.messages)
        self._counts["pickups acknowledged"] = len(ledger.handed)
        self._counts["replies acknowledged"] = sum(receipt["kind"] == "reply" for receipt in ledger.receipts.values())
        self._counts["keyless sends stored but never acknowledged"] = len(
            (record.by_subject.keys() & ledger.tried) - ledger.receipts.keys()
        )
        self._counts["pickups by a later attempt"] = sum(message["attempt"] > 1 for message in ledger.handed)
        self._counts["late replies kept as notes"] = sum(
            r["from"] == LEASED and r["kind"] == "note" for r in ledger.receipts.values()
        )
        self._counts["notices"] = sum(message["from"] == "bus" for message in record.messages.values())
        return findings

    async def _export(self, session):
        watcher = self._watchers[0]
        headers = {"Authorization": f"Bearer {watcher.token('operator')}"}
        async with session.get(f"{watcher.url}/v1/export", headers=headers, raise_for_status=True) as response:
            lines = [json.loads(line) async for line in response.content]
        assert lines[-1]["type"] == "end"
        return audit.Record(lines)
