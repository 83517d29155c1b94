"""NATS with nats-py, as a peer: JetStream on file storage, with and without a sync before it acknowledges."""

import re
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import nats
from nats.aio.client import Client

from benchmarks.rig import Missing, Rig, program


def nats_server(rig: Rig, *, sync: bool) -> str:
    version = subprocess.run([program("nats-server"), "-v"], capture_output=True, text=True, check=True).stdout
    if [int(part) for part in re.findall(r"\d+", version)[:2]] < [2, 10]:
        raise Missing("nats-server 2.10 or later on PATH, for sync_interval: always")
    folder = rig.folder()
    config = folder / "nats.conf"
    config.write_text(f'jetstream {{ store_dir: "{folder}"\n{"sync_interval: always" if sync else ""} }}')
    return f"nats://127.0.0.1:{rig.server(program('nats-server'), '-c', str(config), '-a', '127.0.0.1', '-p')}"


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Client]:
    """A connection, with a stream on file that keeps `mail.*`."""
    async with await nats.connect(url) as connection:
        await connection.jetstream().add_stream(name="mail", subjects=["mail.*"], storage="file")
        yield connection
