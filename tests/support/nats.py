"""A real nats-server on loopback."""

import json
import os
import shutil
import signal
import subprocess

from tests.support.listeners import eventually

PROGRAM = shutil.which("nats-server", path=f"{os.environ['PATH']}:/usr/sbin")
MAX_PAYLOAD = 4096
PASSWORD = "s3cret@/word"


class NatsServer:
    def __init__(self, folder):
        self.folder = folder
        self.port = -1  # Any free one, and then the same one after a restart.
        self.process = None

    @property
    def bridge_url(self):
        return f"nats://bridge:s3cret%40%2Fword@127.0.0.1:{self.port}"

    @property
    def client_url(self):
        return f"nats://client:client@127.0.0.1:{self.port}"

    async def start(self, admit_bridge=True):
        """Keeping the bridge out lets a test subscribe before the backlog is sent."""
        self._started_on = self.port
        self._configure(admit_bridge)
        self.process = subprocess.Popen([PROGRAM, "-c", self.folder / "nats.conf"], stderr=subprocess.DEVNULL)
        ports = self.folder / f"nats-server_{self.process.pid}.ports"
        await eventually(lambda: ports.exists() and ports.read_text().endswith("}"))
        self.port = int(json.loads(ports.read_text())["nats"][0].rpartition(":")[2])

    def admit_bridge(self):
        self._configure(True)
        self.process.send_signal(signal.SIGHUP)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _configure(self, admit_bridge):
        users = [{"user": "client", "password": "client"}] + [{"user": "bridge", "password": PASSWORD}] * admit_bridge
        settings = {"host": "127.0.0.1", "port": self._started_on, "max_payload": MAX_PAYLOAD}
        settings |= {"ports_file_dir": str(self.folder), "authorization": {"users": users}}
        (self.folder / "nats.conf").write_text(json.dumps(settings, indent=1))
