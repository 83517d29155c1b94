import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from disco_bus import AsyncClient, Client
from tests.client.proxy import Proxy, record


class OnLoop:
    """An AsyncClient called like a Client, so that one suite runs against both."""

    def __init__(self, client, loop):
        self.client, self.loop = client, loop

    def __getattr__(self, name):
        method = getattr(self.client, name)
        return lambda *args, **kwargs: asyncio.run_coroutine_threadsafe(method(*args, **kwargs), self.loop).result()


@pytest.fixture(params=["Client", "AsyncClient"])
def connect(request):
    with ExitStack() as stack:
        loop = asyncio.new_event_loop()
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        stack.callback(loop.close)
        stack.callback(thread.join)
        stack.callback(loop.call_soon_threadsafe, loop.stop)

        def connect(*args, **kwargs):
            blocking = request.param == "Client"
            client = Client(*args, **kwargs) if blocking else OnLoop(AsyncClient(*args, **kwargs), loop)
            stack.callback(client.close)
            return client

        yield connect


@pytest.fixture
def watcher(start_watcher):
    return start_watcher({"agents": {"alice": {}, "bob": {}}})


@pytest.fixture
def proxy(watcher):
    with Proxy(watcher.url) as running:
        record(running.url)
        yield running


@pytest.fixture
def background():
    with ThreadPoolExecutor(8) as pool:
        yield pool


@pytest.fixture
def closed_url():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"
