"""The kill test for work that runs by itself: schedules, chains and a budget, with their own audit."""

import asyncio
import itertools
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import aiohttp

from disco_bus.model.times import parse_iso
from tests.proof.kills.fleet import GIVE_UP_SECONDS
from tests.proof.kills.trial import KILLS_FOR_EACH_OTHER_FAULT, Outcome, watchers_in
from tests.proof.kills.ways import NO_ANSWER
from tests.support.watcher import call

SCHEDULES, EVERY_MS, CHAIN = 20, 1000, 5
# So the cap is reached two thirds of the way through, and kills fall on both sides of it.
RUNS_FOR_EACH_KILL, ASKED_FOR_EACH_KILL = 2, 3


def run_trial(folder, database, *, kills, seed, watchers=1, postgres=None):
    """`database` holds config keys. Given `postgres`, the trial also kills that cluster."""
    agents = {"owner": {}, "sink": {}, "worker": {}, "paid": {"budget": {"runs": RUNS_FOR_EACH_KILL * kills}}}
    config = {**database, "agents": agents, "limits": {"sends_per_minute": 0}}
    with watchers_in(Path(folder), watchers, config, forked=True) as processes:
        return asyncio.run(_Trial(processes, postgres, seed).run(kills))


class _Trial:
    def __init__(self, watchers, postgres, seed):
        self._watchers, self._postgres, self._random = watchers, postgres, Random(seed)
        self._keys = (f"k{number}" for number in itertools.count())
        self._counts = Counter()
        self.first_times, self.steps, self.handed = {}, {}, defaultdict(list)

    async def run(self, kills):
        runs = RUNS_FOR_EACH_KILL * kills
        async with aiohttp.ClientSession() as self._session, asyncio.timeout(GIVE_UP_SECONDS + 10 * kills):
            for name in (f"job{number}" for number in range(SCHEDULES)):
                terms = {"every": EVERY_MS / 1000, "overlap": "allow", "ping": {"to": "sink", "subject": "s"}}
                schedule = await self._call("owner", "add_schedule", name=name, **terms)
                self.first_times[name] = parse_iso(schedule["next_at"])
                await asyncio.sleep(EVERY_MS / 1000 / SCHEDULES)  # So that one is always about to come due.
            async with asyncio.TaskGroup() as group:
                readers = [group.create_task(self._work(name)) for name in ("worker", "worker", "paid", "paid")]
                await asyncio.gather(self._kill(kills), self._plan(kills))
                await self._until(lambda: len(self.handed["paid"]) >= runs)
                for reader in readers:
                    reader.cancel()
            ended_at = await self._let_every_schedule_run_again()
            messages = await self._everything("search", "messages", to="sink")
            skips = await self._everything("events", "events", type="skipped")
            starts = await self._everything("events", "events", type="picked_up", agent="paid")
            self._counts["scheduled messages"], self._counts["steps"] = len(messages), len(self.steps)
            self._counts["due times logged as skipped"] = sum(each["data"]["runs"] for each in skips)
            self._counts["paid runs"] = len(self.handed["paid"])
            findings = [
                *check_schedules(self.first_times, ended_at, messages, skips),
                *check_chains(self.steps, self.handed["worker"]),
                *check_budget(self.handed["paid"], starts, runs),
                *(("verify", each) for each in (await self._call("operator", "verify"))["differences"]),
                *(("crash", each.output()) for each in self._watchers if "Traceback" in each.output()),
            ]
        return Outcome(self._counts, findings)

    async def _kill(self, kills):
        for number in range(1, kills + 1):
            await asyncio.sleep(self._random.uniform(0.1, 0.7))
            if self._postgres and not number % KILLS_FOR_EACH_OTHER_FAULT:
                self._postgres.kill()
                await asyncio.to_thread(self._postgres.start)
                self._counts["PostgreSQL kills"] += 1
            victim = self._random.choice(self._watchers)
            assert victim.process.poll() is None, f"A watcher ended by itself:\n{victim.output()}"
            victim.kill()
            await asyncio.to_thread(victim.start)
            self._counts["watcher kills"] += 1

    async def _plan(self, kills):
        """One chain after another, and now and then a request to the paid agent."""
        counts = self._counts
        while counts["watcher kills"] < kills or counts["paid requests"] < ASKED_FOR_EACH_KILL * kills:
            if counts["paid requests"] < ASKED_FOR_EACH_KILL * (counts["watcher kills"] + 1):
                await self._call("owner", "ping", to="paid", subject="s", key=next(self._keys))
                counts["paid requests"] += 1
            chain = []
            for _ in range(CHAIN):
                step = await self._call(
                    "owner", "ping", to="worker", subject="s", after=chain[-2:], key=next(self._keys)
                )
                self.steps[step["id"]] = chain[-2:]
                chain.append(step["id"])
            while not (await self._call("owner", "wait", id=chain[-1], timeout=1))["reply"]:
                pass

    async def _work(self, name):
        while True:
            key = next(self._keys)
            while not (mail := (await self._call(name, "ping_read", wait=1, key=key))["messages"]):
                pass
            self.handed[name] += mail
            for message in mail:
                await self._call(name, "ping", reply_to=message["id"], body=message["id"], key=next(self._keys))

    async def _let_every_schedule_run_again(self):
        """Then each is paused. Returns the last time that each has sent for."""
        since = {each["name"]: each["next_at"] for each in (await self._call("owner", "schedules"))["schedules"]}
        while any(
            since[each["name"]] == each["next_at"] for each in (await self._call("owner", "schedules"))["schedules"]
        ):
            await asyncio.sleep(0.1)
        paused = [await self._call("owner", "pause_schedule", name=name) for name in since]
        return {each["name"]: parse_iso(each["last"]["scheduled_for"]) for each in paused}

    async def _until(self, holds):
        while not holds():
            await asyncio.sleep(0.05)

    async def _everything(self, operation, listed, **only):
        found, cursor = [], {}
        while True:
            page = await self._call("operator", operation, limit=500, **cursor, **only)
            found += page[listed]
            if not page.get("more", page["next"]):
                return found
            cursor = {"cursor": page["next"]}

    async def _call(self, agent, operation, /, **arguments):
        while True:
            watcher = self._random.choice(self._watchers)
            try:
                return await call(self._session, watcher.url, self._watchers[0].token(agent), operation, **arguments)
            except NO_ANSWER:
                await asyncio.sleep(0.05)


def check_schedules(first_times, last_times, messages, skips):
    """Each due time has one message, unless the log counts it as missed while no watcher ran."""
    for name, first in first_times.items():
        due = set(range(first, last_times[name] + 1, EVERY_MS))
        sent = Counter(parse_iso(each["scheduled_for"]) for each in messages if each["schedule"] == name)
        skipped = sum(each["data"]["runs"] for each in skips if each["data"]["schedule"] == name)
        yield from (
            ("doubled", f"{name} sent {count} for {time}") for time, count in sent.items() if count > (time in due)
        )
        if len(due - sent.keys()) != skipped:
            yield "lost", f"{name} sent nothing for {sorted(due - sent.keys())}, and logged {skipped} as skipped"


def check_chains(steps, handed):
    """Each step was read once, with the answers to its inputs. An answer is its request's id."""
    read = sorted((each["id"], [input["body"] for input in each.get("inputs", ())]) for each in handed)
    if read != sorted(steps.items()):
        yield "chains", f"the steps {steps} were read as {read}"


def check_budget(handed, starts, cap):
    if not len(handed) == sum(each["actor"] == "paid" for each in starts) == cap:
        yield "budget", f"{len(handed)} runs were handed out under a cap of {cap}, and the log has {starts}"
