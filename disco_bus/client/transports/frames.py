"""Calls as WebSocket frames, and frames as answers."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from disco_bus.client.transports.codec import to_json
from disco_bus.model.numbers import float_from, json_value

# Every watcher accepts a frame of this size, whatever its limits.
MAX_FRAME_BYTES = 2**16
MAX_CALL_BYTES = MAX_FRAME_BYTES - len("[]")

# msgspec would also take sets, bytes and NaN, which `Client` refuses, so it gets only what cannot hold one.
_is_flat = frozenset((str, int, bool)).issuperset
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(float_hook=float_from).decode


def call_bytes(id: int, operation: str, arguments: dict[str, Any]) -> bytes:
    """Raises Invalid."""
    call = {"id": id, "op": operation, "args": arguments}
    if _is_flat(map(type, arguments.values())):
        try:
            return _encode(call)
        except ValueError:
            pass  # Half a surrogate pair.
    return to_json(call)


def abort_bytes(id: int) -> bytes:
    return b'{"id":%d,"op":"abort"}' % id


def frames_of(calls: Iterable[bytes]) -> Iterator[bytes]:
    """The calls in order, in as few arrays as will hold them. There must be at least one."""
    batch: list[bytes] = []
    size = 1
    for call in calls:
        size += len(call) + 1
        if size > MAX_FRAME_BYTES:
            yield b"[%b]" % b",".join(batch)
            batch, size = [], len(call) + 2
        batch.append(call)
    yield b"[%b]" % b",".join(batch)


def answers_in(frame: str | bytes) -> list[dict[str, Any]]:
    """Raises ValueError."""
    try:
        document = _decode(frame)
    except ValueError:
        document = json_value(frame)  # A body may hold half a surrogate pair, which msgspec refuses.
    return document if isinstance(document, list) else [document]
