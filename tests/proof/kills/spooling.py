"""A sender that spools numbered notes and files through the faults, beside a second flush, and is killed too."""

import asyncio
import io
import itertools
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from disco_bus import BusError, Client
from disco_bus.client.calls import to_completion

SENDER, RECIPIENT = "asker-1", "worker-1"
GIVE_UP_SECONDS = 60
_PAUSE_SECONDS = 0.1


def content_of(number):
    """Every other note has a file."""
    return Random(number).randbytes(20_000) if number % 2 else None


class Spooler:
    def __init__(self, watchers, ledger, random):
        self._watchers, self._ledger, self._random = watchers, ledger, random
        self._folder = watchers[0].config_file.parent / "spooler"
        self._env = os.environ | {
            "DISCO_BUS_HOME": str(self._folder / "home"),
            "DISCO_BUS_URL": ",".join(watcher.url for watcher in watchers),
            "DISCO_BUS_AGENT": SENDER,
            "DISCO_BUS_TOKEN": watchers[0].token(SENDER),
        }
        self._next, self._accepted, self._findings = 0, [], []
        self._at_work, self._finishing = asyncio.Event(), False

    async def during(self, faults):
        """Work until `faults` is done, and then flush what is left."""
        self._folder.mkdir()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._live_and_die())
            await asyncio.wait_for(self._at_work.wait(), GIVE_UP_SECONDS)
            await faults
            self._finishing = True
        flush = await self._start("-m", "disco_bus", "outbox", "flush")
        said, _ = await flush.communicate()
        if flush.returncode:
            self._findings.append(("refused", f"the last flush said: {said.decode()}"))

    async def _start(self, *words):
        output = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
        return await asyncio.create_subprocess_exec(sys.executable, "-P", *words, env=self._env, **output)

    async def _live_and_die(self):
        while not self._finishing:
            process = await self._start(__file__, str(self._next), str(self._folder))
            try:
                for _ in range(self._random.randint(20, 60)):
                    if not self._finishing:
                        self._hear(await process.stdout.readline())
                await asyncio.sleep(self._random.uniform(0, 2 * _PAUSE_SECONDS))
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                for line in (await process.communicate())[0].splitlines():
                    self._hear(line)
            self._ledger.counts["spooler kills"] += 1

    def _hear(self, line):
        match line.decode().split():
            case ["trying", number]:
                self._next = int(number) + 1
                self._ledger.tried[f"s{number}"] = {"from": SENDER, "to": RECIPIENT, "kind": "note", "body": number}
            case ["sent" | "spooled" as how, number]:
                self._accepted.append(int(number))
                self._ledger.counts[f"notes {how} by the spooler"] += 1
                self._at_work.set()
            case _:
                self._findings.append(("crash", f"the spooler said {line}"))

    def check(self, record):
        """`audit.check_sends` finds what is doubled or changed."""
        stored = {m["id"]: int(m["subject"][1:]) for m in record.messages.values() if m["subject"].startswith("s")}
        stored = dict(sorted(stored.items()))
        findings = [*self._findings, *check_order(self._accepted, list(stored.values()))]
        watcher = self._watchers[0]
        with Client(url=watcher.url, token=watcher.token("operator")) as operator:
            for id, number in stored.items():
                if content := content_of(number):
                    fetched = io.BytesIO()
                    for file in operator.show(id).files or ():
                        operator.download(file, fetched)
                    self._ledger.counts["uploads fetched again"] += 1
                    findings += [("lost", f"the file of s{number} differs")] * (fetched.getvalue() != content)
        return findings


def check_order(accepted, stored):
    yield from (("lost", f"s{n} was sent or spooled, and is not there") for n in sorted(set(accepted) - set(stored)))
    yield from (("order", f"s{b} came after s{a}") for a, b in itertools.pairwise(stored) if b < a)


def _keep_flushing():
    with Client(retry_for=0) as client:
        while True:
            with suppress(BusError):
                to_completion(client._methods._flush_outbox())
            time.sleep(_PAUSE_SECONDS)


def _send_from(first, folder):
    threading.Thread(target=_keep_flushing, daemon=True).start()
    with Client() as client:
        for number in itertools.count(first):
            if content := content_of(number):
                (folder / "data.bin").write_bytes(content)
            os.write(1, f"trying {number}\n".encode())
            files = [folder / "data.bin"] if content else None
            receipt = client.spool(RECIPIENT, f"s{number}", str(number), kind="note", files=files)
            os.write(1, f"{'sent' if receipt else 'spooled'} {number}\n".encode())
            time.sleep(_PAUSE_SECONDS)


if __name__ == "__main__":
    _send_from(int(sys.argv[1]), Path(sys.argv[2]))
