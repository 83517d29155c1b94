"""How fast mail is sent durably, against peers on the same machine."""

from functools import partial

from benchmarks.rig import Rig
from benchmarks.rows import Turn, in_turns, ratio, row
from benchmarks.texts import BODIES

PING = '{"to": "b", "subject": "benchmark", "key": "%s", "body": "%s"}'


def posting(rig: Rig, url: str, token: str) -> Turn:
    return partial(rig.wrk, f"{url}/v1/ping", token, PING, BODIES)


@row
async def http(rig: Rig) -> list[str]:
    """POST /v1/ping under wrk, against a bare aiohttp echo."""
    watcher = rig.watcher()
    ours, echo = await in_turns(rig, posting(rig, watcher.url, watcher.token("a")), posting(rig, rig.echo(), "none"))
    return [ratio("POST /v1/ping, against an echo", ours, echo, "a second", least=0.4)]
