"""What the A2A gateway adds to the cost of a send."""

from functools import partial

from benchmarks.rig import Rig, client_of
from benchmarks.rows import in_turns, ratio, row
from benchmarks.sending import posting
from benchmarks.texts import BODIES

SEND = (
    '{"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"configuration": {"returnImmediately": true}, '
    '"message": {"messageId": "%s", "role": "ROLE_USER", "parts": [{"text": "%s"}]}}}'
)


@row
async def a2a(rig: Rig) -> list[str]:
    """Immediate A2A sends, against POST /v1/ping."""
    watcher = rig.watcher(agents={"a": {}, "b": {}, "c": {"expose": True}})
    sending = partial(rig.wrk, f"{watcher.url}/a2a/c", watcher.token("a"), SEND, BODIES)
    await sending()  # The first call loads the SDK.
    sent, pinged = await in_turns(rig, sending, posting(rig, watcher))
    async with client_of(watcher, "a") as client:
        stored = next(agent.backlog for agent in await client.agents() if agent.name == "c")
    # A JSON-RPC error comes with HTTP 200, so wrk would count it as a send.
    if stored < sum(sent) * rig.seconds * 0.9:
        raise RuntimeError(f"Only {stored:,} of the A2A sends were stored.")
    return [ratio("Immediate A2A sends, against POST /v1/ping", sent, pinged, "a second", least=0.3)]
