"""Accepting connections, for as long as the process has files to spare.

asyncio's own listener takes the very last file, and then logs a traceback for each place in its backlog.
"""

import asyncio
import errno
import logging
import os
import resource
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

from disco_bus.server.core import services

log = logging.getLogger(__name__)
BACKLOG = 4096
AT_ONCE = 256
SPARE_FILES = 128  # For the database, the config, pushes and workers. At most a quarter of the limit.
RETRY_SECONDS = 0.1


class Door:
    """While it is shut, callers wait in the listener's backlog and those inside are served as usual."""

    def __init__(
        self, listener: socket.socket, protocol: Callable[[], asyncio.BaseProtocol], tls: ssl.SSLContext | None
    ) -> None:
        self._listener, self._protocol, self._tls = listener, protocol, tls
        self._loop = asyncio.get_running_loop()
        self._entering: set[asyncio.Task[None]] = set()
        self._retry: asyncio.TimerHandle | None = None
        self._is_crowded = False
        listener.setblocking(False)
        listener.listen(BACKLOG)

    def open(self) -> None:
        self._loop.add_reader(self._listener, self._accept)

    async def close(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._loop.remove_reader(self._listener)
        self._listener.close()
        await asyncio.sleep(0)  # A task that is cancelled before it starts would leave its socket open.
        await services.stop(self._entering)

    def _accept(self) -> None:
        for _ in range(AT_ONCE):
            try:
                self._check_room()
                connection, _ = self._listener.accept()
            except BlockingIOError:
                self._is_crowded = False
                return
            except ConnectionError:
                continue
            except OSError as error:
                self._shut(error)
                return
            self._entering.add(task := asyncio.create_task(self._admit(connection)))
            task.add_done_callback(self._entering.discard)

    def _check_room(self) -> None:
        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        os.close(lowest_free := os.dup(self._listener.fileno()))
        if limit != resource.RLIM_INFINITY and lowest_free >= limit - min(SPARE_FILES, limit // 4):
            raise OSError(errno.EMFILE, f"it is near its limit of {limit:,} open files (`ulimit -n`)")

    def _shut(self, error: OSError) -> None:
        if not self._is_crowded:
            self._is_crowded = True
            log.warning("The watcher takes no new connection until some close: %s.", error.strerror)
        self._loop.remove_reader(self._listener)
        self._retry = self._loop.call_later(RETRY_SECONDS, self.open)

    async def _admit(self, connection: socket.socket) -> None:
        with suppress(OSError):  # The caller left, or failed the TLS handshake.
            await self._loop.connect_accepted_socket(self._protocol, connection, ssl=self._tls)
