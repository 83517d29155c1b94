"""The worker of each contender in the row `jobs`, as a process: `python -m benchmarks.job_workers KIND ADDRESS`."""

import asyncio
import sys
import threading
from typing import Any

from benchmarks.texts import BODIES

ASKERS = 32
ANSWER = BODIES[0]
POLL_SECONDS = 0.002


def disco_bus(style: str) -> None:
    from disco_bus import listener

    async def coroutine(job: Any) -> str:
        return ANSWER

    listener(concurrency=ASKERS)(coroutine if style == "async" else lambda job: ANSWER).run()


def saq(url: str) -> None:
    from saq import Queue, Worker

    async def answer(context: Any, *, body: str) -> str:
        return ANSWER

    async def serve() -> None:
        await (queue := Queue.from_url(url)).connect()
        await Worker(queue, functions=[("answer", answer)], concurrency=ASKERS).start()

    asyncio.run(serve())


def dbos(url: str) -> None:
    from dbos import DBOS

    @DBOS.workflow(name="answer")
    def answer(body: str) -> str:
        return ANSWER

    DBOS(config={"name": "benchmark", "system_database_url": url, "log_level": "ERROR"})
    DBOS.launch()
    DBOS.register_queue("jobs", polling_interval_sec=POLL_SECONDS)
    threading.Event().wait()


if __name__ == "__main__":
    {"disco-bus": disco_bus, "saq": saq, "dbos": dbos}[sys.argv[1]](sys.argv[2])
