"""Which attempt at a request a caller is working on, so that it need not say."""

import threading
from collections import OrderedDict
from collections.abc import Iterable

from disco_bus.client.results import Envelope, Message

REMEMBERED = 10_000


class Attempts:
    """The latest requests that were picked up again. A first attempt takes no room: it is what the bus assumes."""

    def __init__(self) -> None:
        # Each one's tracking id and attempt, under its number and under its tracking id.
        self._by_name: OrderedDict[str, tuple[str, int]] = OrderedDict()
        self._lock = threading.Lock()

    def remember(self, picked_up: Iterable[Message]) -> None:
        with self._lock:
            for message in picked_up:
                if message.attempt > 1 or self._by_name:
                    self._note(message)

    def of(self, request: int | str | Envelope | None) -> int | None:
        """The attempt to name in a call about this request, or None for the first."""
        if not isinstance(request, Envelope):
            known = self._by_name.get(str(request).strip())
            return known[1] if known else None
        # Only a message from `ping_read` is sure to show the attempt as it was picked up.
        known = None if "first_read" in request.raw else self._by_name.get(request.tracking_id)
        attempt = known[1] if known else request.attempt
        return attempt if attempt > 1 else None

    def name_for(self, request: int | str | Envelope | None) -> int | str | None:
        """What to call it in that call. An attempt goes with its tracking id, as a restore may reuse the number."""
        if isinstance(request, Envelope):
            return request.tracking_id
        known = self._by_name.get(str(request).strip()) if self._by_name else None
        return known[0] if known else request

    def _note(self, message: Message) -> None:
        for name in (str(message.id), message.tracking_id):
            self._by_name.pop(name, None)  # A retry starts the count again.
            if message.attempt > 1:
                self._by_name[name] = message.tracking_id, message.attempt
        while len(self._by_name) > 2 * REMEMBERED:
            self._by_name.popitem(last=False)
