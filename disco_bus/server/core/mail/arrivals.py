"""Reading what a caller sent, on the event loop only if that is sure to be quick."""

from collections.abc import Callable
from typing import Any

from disco_bus.schema.body import is_light, parse_json
from disco_bus.server.core.bus import Bus, Caller
from disco_bus.server.core.mail import packing
from disco_bus.server.core.pace import LARGE_BYTES


async def request(
    bus: Bus, caller: Caller, data: bytes | str, pack: Callable[[bytes | str, int], Any] = packing.request_in
) -> Any:
    """Its JSON. A body in it may be Packed, which only `sends.prepared` opens. Raises BusError."""
    if len(data) > LARGE_BYTES and bus.pace.pause(payer := bus.payer(caller.name), len(data)):
        await bus.pace.wait(payer, len(data))
    if is_light(data):
        return parse_json(data)
    return await bus.aside.run(bus.payer(caller.name), pack, data, bus.settings.limits.body_bytes)


async def body(bus: Bus, caller: Caller, text: str) -> Any:
    """The same for a bare body, which need not be JSON."""
    if is_light(text):
        return packing.json_or_text(text)
    return await bus.aside.run(bus.payer(caller.name), packing.text_in, text, bus.settings.limits.body_bytes)
