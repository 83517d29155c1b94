"""Work that is too long for the event loop, done in side processes. A thread would still hold the interpreter's lock.

They start when first needed, run at a low priority, and end when idle. A caller has one at a time, so however much it
asks for it delays only itself. The process of a caller that leaves, or runs out of time, is killed.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from disco_bus.model.errors import Unavailable
from disco_bus.server.core import side_process
from disco_bus.server.core.side_process import LENGTH

T = TypeVar("T")
Args = TypeVarTuple("Args")
MAX_PROCESSES = 4
TURN_SECONDS = 20  # With the wait for it.
IDLE_SECONDS = 60
SHORT_CHARACTERS = 2**14


class Turn:
    """One side process, for as long as one caller has it."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.is_busy = False
        self.is_over = asyncio.Event()

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self.process.kill()

    async def reap(self) -> None:
        await self.is_over.wait()
        self.kill()
        await self.process.communicate()  # It does not count as ended while some of its answer is unread.

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` is a module's function. Raises the BusError that it raises."""
        assert self.process.stdin and self.process.stdout
        self.is_busy = True
        asked = pickle.dumps((work, args))
        self.process.stdin.write(LENGTH.pack(len(asked)) + asked)
        (length,) = LENGTH.unpack(await self.process.stdout.readexactly(LENGTH.size))
        result: T
        result, error = pickle.loads(await self.process.stdout.readexactly(length))
        self.is_busy = False
        if error:
            raise error
        return result


class Aside:
    def __init__(self) -> None:
        self._lines: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._room = asyncio.Semaphore(MAX_PROCESSES)
        self._idle: dict[Turn, asyncio.TimerHandle] = {}
        self._living: dict[Turn, asyncio.Task[None]] = {}
        self._closed = False

    async def run(self, caller: str, work: Callable[[*Args], T], *args: *Args) -> T:
        async with self.turn(caller) as turn:
            return await turn.run(work, *args)

    async def if_long(self, caller: str, work: Callable[[str], T], text: str) -> T:
        """For work that is linear in a text."""
        return work(text) if len(text) <= SHORT_CHARACTERS else await self.run(caller, work, text)

    @asynccontextmanager
    async def turn(self, caller: str) -> AsyncIterator[Turn]:
        """A caller's turns come in the order that it asked for them. Raises Unavailable."""
        line = self._lines.setdefault(caller, asyncio.Lock())
        try:
            async with asyncio.timeout(TURN_SECONDS), line, self._room:
                turn = self._take_idle() or await self._start()
                try:
                    yield turn
                finally:
                    if turn.is_busy or self._closed:
                        self._end(turn)
                    else:
                        self._idle[turn] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end, turn)
        except TimeoutError:
            raise Unavailable(
                f"Checking what {caller} sent took over {TURN_SECONDS} seconds. Send less at once."
            ) from None
        except (OSError, EOFError):
            raise Unavailable("The watcher could not run the process that checks mail. Try again shortly.") from None

    async def close(self) -> None:
        self._closed = True
        for turn in list(self._idle):
            self._end(turn)
        for turn in self._living:
            turn.kill()
        await asyncio.gather(*self._living.values())

    def _take_idle(self) -> Turn | None:
        while self._idle:
            turn, timer = self._idle.popitem()
            timer.cancel()
            if turn.process.returncode is None:
                return turn
            self._end(turn)
        return None

    async def _start(self) -> Turn:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", side_process.__name__),
            stdin=pipe,
            stdout=pipe,
            stderr=asyncio.subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            process_group=0,  # Out of the reach of Ctrl-C, so that a watcher which is stopping still gets its answers.
        )
        turn = Turn(process)
        self._living[turn] = asyncio.create_task(turn.reap())
        self._living[turn].add_done_callback(lambda _: self._living.pop(turn))
        return turn

    def _end(self, turn: Turn) -> None:
        if timer := self._idle.pop(turn, None):
            timer.cancel()
        turn.is_over.set()
