"""A real PgBouncer on loopback, in front of the tests' PostgreSQL."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

PROGRAM = shutil.which("pgbouncer", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
_AS_OWNER = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}  # It refuses to run as root.


@contextmanager
def pooled(postgres, mode):
    """The address of a new database, through a pooler in that mode."""
    database = postgres.new_database().rpartition("/")[2]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (file := postgres.folder / f"{database}.ini").write_text(
        f"[databases]\n{database} = host=127.0.0.1 port={postgres.port} user=bus\n[pgbouncer]\npool_mode = {mode}\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    )
    file.chmod(0o644)
    with subprocess.Popen([PROGRAM, file], stderr=subprocess.PIPE, text=True, **_AS_OWNER) as process:
        try:
            assert any("process up" in line for line in process.stderr), "PgBouncer did not start"
            yield f"postgresql://bus@127.0.0.1:{port}/{database}"
        finally:
            process.kill()
