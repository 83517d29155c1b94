"""Gives two workers a job each, asks the human, and ships only on a yes."""

import sys

from disco_bus import Client, RequestNotDone, TimedOut


def release(bus: Client, notes: str) -> bool:
    # Both are sent before either is awaited, so the workers run side by side.
    review = bus.ping("reviewer", "review the notes", {"notes": notes})
    build = bus.ping("builder", "build", {"shell": "mkdir -p dist && echo 1.0 > dist/VERSION"}, pickup_in=60)
    verdict = bus.wait(review).result().body
    bus.wait(build).result()
    print(f"Built. The reviewer says: {verdict}.", flush=True)

    answer = bus.ask("operator", "Ship 1.0?", verdict, choices=["ship", "wait"], timeout=660, expires_in=600)
    if answer.body != "ship":
        return False
    bus.ask("builder", "ship", {"shell": "mv dist shipped && cat shipped/VERSION"}, pickup_in=60)
    return True


with Client("planner") as planner:
    try:
        print("Shipped 1.0." if release(planner, sys.argv[1]) else "Held back.")
    except RequestNotDone as ended:
        sys.exit(f"{ended}\n{ended.reply.body if ended.reply else ''}")
    except TimedOut as late:
        sys.exit(str(late))
