"""Starts a throwaway bus and the fleet, and puts the planner's question to you at this terminal."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from disco_bus import Client

HERE = Path(__file__).resolve().parent
BUS = (sys.executable, "-m", "disco_bus")


@contextmanager
def running(*argv: str | Path, quiet: bool = True) -> Iterator[subprocess.Popen[bytes]]:
    output = subprocess.DEVNULL if quiet else None
    with subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process:
        try:
            yield process
        finally:
            process.terminate()


def main(notes: str = "Faster search, and a smaller install.") -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name in [name for name in os.environ if name.startswith(("DISCO_BUS_", "DISCORD_"))]:
            del os.environ[name]
        os.environ["DISCO_BUS_HOME"] = str(folder / "home")

        stack.enter_context(running(*BUS, "watch", "--config", HERE / "config.json"))
        human = stack.enter_context(Client("operator", retry_for=60))
        human.me()  # Waits for the watcher.

        review = shlex.join([sys.executable, str(HERE / "reviewer.py")])
        stack.enter_context(running(*BUS, "listen", "--as", "reviewer", "--on-message", review))
        shell = ("--shell", "--allow-from", "planner", "--cwd", folder)
        stack.enter_context(running(*BUS, "listen", "--as", "builder", *shell))
        planner = stack.enter_context(running(sys.executable, HERE / "planner.py", notes, quiet=False))

        while planner.poll() is None:
            for question in human.ping_read(wait=0.2):
                if question.choices:
                    print(f"{question.sender} asks: {question.subject} [{'/'.join(question.choices)}]", flush=True)
                    human.reply(question, sys.stdin.readline().strip())

        print("\nThe requests, as the bus recorded them:")
        for sent in reversed(human.search(kind="request").messages):
            print(f"  {sent.sender} -> {sent.to}: {sent.subject} ({sent.state})")
        return planner.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
