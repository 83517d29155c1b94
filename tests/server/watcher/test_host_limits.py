"""A watcher whose output nobody reads, or that has run out of files."""

import http.client
import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, suppress

import psutil

from disco_bus import Client
from disco_bus.model.home import Home
from disco_bus.server.api.door import SPARE_FILES
from tests.support.listeners import eventually
from tests.support.watcher import PATIENCE

PAIR = {"agents": {"a": {}, "b": {}}}


async def test_a_watcher_serves_and_stops_although_its_output_is_a_full_pipe(tmp_path, home):
    (config := tmp_path / "config.json").write_text(json.dumps({"port": 0, **PAIR}))
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w"):
        os.set_blocking(writing, False)
        with suppress(BlockingIOError):
            while True:
                os.write(writing, b"." * 4096)
        os.set_blocking(writing, True)
        command = [sys.executable, "-m", "disco_bus.watcher", "--config", config]
        with subprocess.Popen(command, stdout=writing, stderr=writing) as watcher:
            try:
                await eventually(Home(home).url_file.exists)
                with Client("a") as a:
                    assert [a.ping("b", "s").id for _ in range(3)] == [1, 2, 3]
                watcher.terminate()
                assert watcher.wait(PATIENCE) == 0
            finally:
                watcher.kill()


def test_at_its_limit_of_files_a_watcher_keeps_some_spare_says_so_once_and_recovers(start_watcher):
    limit = 200
    limited = ["sh", "-c", f'ulimit -n {limit} && exec "$@"', "sh", sys.executable, "-m", "disco_bus.watcher"]
    watcher = start_watcher(PAIR, command=limited)
    address = "127.0.0.1", watcher.config["port"]

    def health(link):
        link.request("GET", "/healthz")
        return json.load(link.getresponse())["status"]

    with ExitStack() as stack:
        early, late = (stack.enter_context(closing(http.client.HTTPConnection(*address, PATIENCE))) for _ in "12")
        assert health(early) == "ok"
        with ExitStack() as crowd:
            for _ in range(limit):
                crowd.enter_context(socket.create_connection(address))
            watcher.wait_for_output("takes no new connection")
            late.connect()
            assert health(early) == "ok"
            assert psutil.Process(watcher.process.pid).num_fds() < limit - min(SPARE_FILES, limit // 4) + 5
        assert health(late) == "ok"
    assert watcher.stop() == 0
    assert (watcher.output().count("takes no new connection"), watcher.output().count("Traceback")) == (1, 0)
