"""Following a task for a caller that is waiting on its connection."""

import asyncio
from collections.abc import AsyncGenerator

from disco_bus.schema import requests
from disco_bus.server.a2a.inbound import timeline
from disco_bus.server.a2a.inbound.call import Call
from disco_bus.server.a2a.inbound.tasks import Task
from disco_bus.server.a2a.inbound.timeline import Step
from disco_bus.server.core.mail import reads
from disco_bus.server.store.reader import Filter

# The SDK's client gives up after five seconds of silence.
SIGN_OF_LIFE_SECONDS = 2.0
# On a busy bus the log grows at every commit, mostly with others' events.
PAUSE_SECONDS = 0.05


async def later_steps(call: Call, task: Task, after: int) -> AsyncGenerator[Step | None, None]:
    """Each step past `after`, and None whenever a sign of life is due. It ends only when the watcher stops."""
    store, clock = call.bus.store, asyncio.get_running_loop().time
    thread, due = Filter(thread_id=task.message.thread_id), clock() + SIGN_OF_LIFE_SECONDS
    while not store.closing:
        if await store.log_beyond(after, max(0, due - clock())):
            end = (await store.reader.counters()).seq
            if await store.reader.events(thread, timeline.EVENT_TYPES, after=after, upto=end, limit=1):
                for step in await timeline.steps(call.bus, task.message, end, after):
                    if step.seq > after:
                        yield step
            else:
                await asyncio.sleep(PAUSE_SECONDS)
            after = end
        if clock() >= due:
            yield None
            due = clock() + SIGN_OF_LIFE_SECONDS


async def collect(call: Call, task: Task, step: Step) -> None:
    """A caller that is handed the reply has picked it up, as with `wait`."""
    if step.state in timeline.TERMINAL and step.mail and not step.mail.has_ended:
        await reads.wait(call.bus, call.caller, requests.WaitForEnding(id=task.message.id, timeout=0))
