"""A parent shares out texts among two children, one a task and one a subprocess, on a throwaway bus."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from disco_bus import AsyncClient

CHILD = Path(__file__).with_name("child.py")
BUS = (sys.executable, "-m", "disco_bus")
TEXTS = {"lead--near": "every request ends in an answer", "lead--far": "nothing is lost"}


async def main() -> None:
    async with AsyncClient("lead", retry_for=60) as lead:
        lead.on_ask(lambda ask: TEXTS[ask.sender])
        near, far = await lead.spawn_child("near"), await lead.spawn_child("far")

        identity = {"DISCO_BUS_AGENT": far.name, "DISCO_BUS_TOKEN": far.token}
        process = await asyncio.create_subprocess_exec(sys.executable, CHILD, env=os.environ | identity)
        text = await near.ask_parent("What shall I count?", timeout=60)
        await near.notify_parent({"words": len(text.split())})
        await process.wait()

        for note in sorted(await lead.drain_notes(), key=lambda note: note.sender):
            print(f"{note.sender} counted {note.body['words']} words")
        for child in (near, far):
            await child.close()
        print("Children left:", sum(agent.parent == "lead" for agent in await lead.agents()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith(("DISCO_BUS_", "DISCORD_"))]:
            del os.environ[name]
        os.environ["DISCO_BUS_HOME"] = str(Path(folder, "home"))
        config = Path(folder, "config.json")
        config.write_text(json.dumps({"port": 0, "agents": {"lead": {}}}))
        quiet = subprocess.DEVNULL
        with subprocess.Popen([*BUS, "watch", "--config", config], stdout=quiet, stderr=quiet) as watcher:
            try:
                asyncio.run(main())
            finally:
                watcher.terminate()
