"""A large file on its way in and out: its speed, its memory, and its cost to a bystander.

Run as a program, this is the client that moves one file, or the plain server that it is compared with.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import quantiles

import aiohttp
import psutil
from aiohttp import web

from benchmarks.fairness import PAUSE_SECONDS
from benchmarks.rig import Rig, client_of, peak_mebibytes
from benchmarks.rows import memory_use, ratio, row
from benchmarks.texts import BODIES
from disco_bus import AsyncClient, Client

MEBIBYTES = 100
_PROGRAM = sys.executable, "-m", "benchmarks.files"


@row
async def files(rig: Rig) -> list[str]:
    """100 MiB up and down, against a plain synced write through aiohttp."""
    rounds = [await _round(rig) for _ in range(rig.rounds)]
    of = {name: [each[name] for each in rounds] for name in rounds[0]}
    return [
        ratio("An upload against a plain synced write", of["up"], of["plain"], "MiB/s", least=0.3),
        ratio("A download against a plain synced write", of["down"], of["plain"], "MiB/s", least=0.3),
        memory_use("Added to the watcher, at most", max(of["watcher"]), under=32),
        memory_use("Added to the client, at most", max(of["client"]), under=32),
        ratio("A bystander's p99 beside them", of["crowded"], of["quiet"], "ms", most=5),
    ]


async def _round(rig: Rig) -> dict[str, float]:
    """On a new watcher, whose caches are yet to grow. The second file passes a bystander, and is not timed."""
    watcher, path = rig.watcher(), rig.folder() / "large"
    plain = f"http://127.0.0.1:{rig.server(*_PROGRAM, 'serve', str(path.parent))}"
    process = psutil.Process(watcher.process.pid)

    async def move(meanwhile: Callable[[Callable[[], bool]], Awaitable[float]] | None = None) -> dict[str, float]:
        line = *_PROGRAM, "move", watcher.url, watcher.token("b"), str(path)
        mover = await asyncio.create_subprocess_exec(*line, stdout=asyncio.subprocess.PIPE)
        assert mover.stdout
        await mover.stdout.readline()
        report = asyncio.create_task(mover.stdout.readline())
        crowded = {"crowded": await meanwhile(report.done)} if meanwhile else {}
        if await mover.wait():
            raise RuntimeError("The file did not go up and come down.")
        return dict(json.loads(await report)) | crowded

    async with client_of(watcher, "a") as bystander:
        await bystander.ping("b", "warm-up", kind="note")
        _fill(path)
        figures = {"plain": await _plain_rate(plain, path)}
        before = process.memory_info().rss / 2**20
        figures |= await move()
        figures["watcher"] = peak_mebibytes(watcher) - before
        _fill(path)
        until = time.monotonic() + rig.seconds
        figures["quiet"] = await _p99(bystander, lambda: time.monotonic() > until)
        figures["crowded"] = (await move(partial(_p99, bystander)))["crowded"]
    rig.close()
    return figures


def _fill(path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(os.urandom(2**20) for _ in range(MEBIBYTES))
        os.fsync(file.fileno())


async def _p99(bystander: AsyncClient, has_ended: Callable[[], bool]) -> float:
    took: list[float] = []
    while not has_ended() or len(took) < 2:
        started = time.perf_counter()
        await bystander.ping("b", "bystander", BODIES[0], kind="note")
        took.append(time.perf_counter() - started)
        await asyncio.sleep(PAUSE_SECONDS)
    return 1000 * quantiles(took, n=100, method="inclusive")[-1]


async def _plain_rate(url: str, path: Path) -> float:
    async with aiohttp.ClientSession(raise_for_status=True) as session:
        started = time.perf_counter()
        with path.open("rb") as file:
            async with session.post(url, data=file):
                return MEBIBYTES / (time.perf_counter() - started)


def _serve(folder: str, port: str) -> None:
    async def write(request: web.Request) -> web.Response:
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            async for piece in request.content.iter_any():
                file.write(piece)
            file.flush()
            os.fsync(file.fileno())
        return web.Response()

    app = web.Application()
    app.router.add_post("/", write)
    web.run_app(app, host="127.0.0.1", port=int(port), access_log=None, print=None)


def _move(url: str, token: str, path: str) -> None:
    with Client(url=url, token=token) as client:
        client.me()
        before = psutil.Process().memory_info().rss / 2**20
        os.write(1, b"ready\n")
        started = time.perf_counter()
        file = client.upload(path)
        uploaded = time.perf_counter()
        client.download(file, Path(path).parent)
        rates = {"up": MEBIBYTES / (uploaded - started), "down": MEBIBYTES / (time.perf_counter() - uploaded)}
    os.write(1, f"{json.dumps(rates | {'client': peak_mebibytes(psutil.Process()) - before})}\n".encode())


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        _serve(*sys.argv[2:])
    else:
        _move(*sys.argv[2:])
