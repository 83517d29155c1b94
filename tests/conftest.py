import gc
import itertools
import json
import os
import socket
from contextlib import AsyncExitStack

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from disco_bus.model.home import Home
from disco_bus.schema.config import load_config
from disco_bus.server.assembly import serving
from disco_bus.server.core import services
from tests.support.postgres import Postgres
from tests.support.watcher import MovableClock, Served, WatcherProcess
from tests.support.webhook import webhook

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

TRIO = {"agents": {"a": {}, "b": {}, "c": {}}}


def pytest_collection_finish():
    gc.freeze()  # Walking all that the imports made, again and again, takes a tenth of the suite's time.


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own home and folder, and none of the user's settings or secrets."""
    for name in list(os.environ):
        if name.startswith(
            ("DISCO_BUS_", "DISCORD_", "XDG_", "CLAUDE_", "ANTHROPIC_", "CODEX_", "OPENAI_")
        ) or name.upper() in ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DISCO_BUS_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def new_watcher(tmp_path, home):
    """Makes watcher processes that are not yet started, and ends them afterwards."""
    made = []

    def make(config=None, *, env=None, home=home, command=None):
        folder = tmp_path / f"watcher-{len(made)}"
        folder.mkdir()
        # Whatever bears on how the interpreter starts needs an interpreter of its own.
        forked = command is None and not any(name.startswith(("PYTHON", "LC_")) for name in env or {})
        made.append(WatcherProcess(config or {}, folder, home, env, command, forked))
        return made[-1]

    yield make
    for watcher in made:
        if watcher.process:
            watcher.kill()


@pytest.fixture
def start_watcher(new_watcher):
    return lambda config=None, **options: new_watcher(config, **options).start()


@pytest.fixture
async def serve(tmp_path, home, caplog):
    """Starts watchers inside the test's event loop, on real sockets, with a clock that the test can move."""
    numbers = itertools.count()
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)))

        async def start(config=None, *, home=home):
            file = tmp_path / f"served-{next(numbers)}.json"
            file.write_text(json.dumps({"port": 0, **(config or {})}))
            watcher = await stack.enter_async_context(serving(load_config(file), Home(home), MovableClock()))
            return Served(watcher, session)

        yield start
    # Background work that crashes is started again, so no other check would notice.
    logged = [record for phase in ("setup", "call") for record in caplog.get_records(phase)]
    assert [r.getMessage() for r in logged if r.name == services.log.name and r.exc_info] == []


@pytest.fixture
async def bus(serve):
    """A bus with the agents a, b and c."""
    return await serve(TRIO)


@pytest.fixture
async def hook():
    async with webhook() as running:
        yield running


@pytest.fixture
def dead_url():
    """A loopback address that refuses connections, and that nothing else can take meanwhile."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/hook"


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.installed():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgres"])
def engine(request):
    return request.param


@pytest.fixture
def database(engine, request):
    """Gives the config keys for a new, empty database."""
    if engine == "sqlite":
        yield dict
        return
    cluster, urls = request.getfixturevalue("postgres"), []

    def new():
        urls.append(cluster.new_database())
        return {"database_url": urls[-1]}

    yield new
    cluster.take_back(urls)
