"""Cutting what a NATS server sends into messages, so that one bad message costs only itself.

The server passes on any bytes as a subject or a header. On some of them nats-py hangs up, and on others it stops
reading without a word. It has no public hook for this, so its parser is replaced.
"""

import logging

from nats.aio.client import Client
from nats.protocol.parser import Parser

log = logging.getLogger(__name__)


class _Framing(Parser):
    def reset(self) -> None:
        super().reset()
        self._unread = bytearray()

    async def parse(self, data: bytes = b"") -> None:
        unread = self._unread
        unread += data
        while (end := unread.find(b"\r\n")) >= 0:
            line, start = bytes(unread[:end]), end + 2
            if not line.startswith((b"MSG ", b"HMSG ")):
                del unread[:start]
                await super().parse(line + b"\r\n")
                continue
            verb, subject, sid, *rest = filter(None, line.split(b" "))
            end = start + int(rest.pop())
            if len(unread) < end + 2:
                return
            middle = start + (int(rest.pop()) if verb == b"HMSG" else 0)
            headers, payload = bytes(unread[start:middle]), bytes(unread[middle:end])
            del unread[: end + 2]
            try:
                await self.nc._process_msg(int(sid), subject, b"".join(rest), payload, headers)  # noqa: SLF001
            except (UnicodeError, IndexError):
                log.warning("Dropped a NATS message whose subject is not UTF-8, or whose headers are malformed.")


def new_client() -> Client:
    client = Client()
    client._ps = _Framing(client)  # noqa: SLF001
    return client
