"""A loopback proxy in front of a watcher, which misbehaves when told to."""

import http.client
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from disco_bus.model.home import Home


class Proxy(ThreadingHTTPServer):
    """Refuses to upgrade to a WebSocket. Each other request takes the next of `faults`, if any is left.

    "lose" forwards it and hangs up; "stall" forwards it and says nothing; a function edits the response's body;
    and a (status, headers, body) tuple is the answer, with nothing forwarded.
    """

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = urlsplit(upstream).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults = []
        self.seen = []
        self.arrived = threading.Semaphore(0)
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def bodies(self, path):
        return [json.loads(body) for _, target, body in self.seen if target.endswith(path)]

    def handle_error(self, request, client_address):
        """Clients and watchers are cut off on purpose here."""

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()


def record(url):
    """Let the home's tokens go to a stand-in for the watcher."""
    added = Home().added_addresses
    added.write([*added.read(), url])


def refusal(status, code, retry_after):
    return status, {"Retry-After": retry_after}, json.dumps({"error": {"code": code, "message": "Later."}}).encode()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        if "Upgrade" in self.headers:
            self.send_error(400)
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.faults.pop(0) if self.server.faults else None
        self.server.seen.append((self.command, self.path, body))
        self.server.arrived.release()
        status, headers, content = fault if isinstance(fault, tuple) else self.forward(body)
        if fault == "stall":
            self.server.closing.wait()
        if fault in ("lose", "stall"):
            self.close_connection = True
            return
        content = fault(content) if callable(fault) else content
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = do_DELETE = relay

    def forward(self, body):
        upstream = http.client.HTTPConnection(self.server.upstream)
        try:
            upstream.request(self.command, self.path, body or None, dict(self.headers))
            response = upstream.getresponse()
            return response.status, {}, response.read()
        finally:
            upstream.close()

    def log_message(self, *arguments):
        pass
