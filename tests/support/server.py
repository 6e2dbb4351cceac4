"""A real HTTP server on loopback that serves a web and remembers what it was asked."""

import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.support.webs import Reply, as_response


class Asked(NamedTuple):
    path: str
    headers: object
    at: float


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        server.log.append(Asked(self.path, self.headers, time.monotonic()))
        reply = server.web(self.path) if callable(server.web) else server.web.get(self.path)
        if callable(reply):
            reply = reply(self)
        with suppress(ConnectionError):
            if isinstance(reply, Reply) and not isinstance(reply.body, bytes | str):
                self.stream(reply)
            else:
                response = as_response(self.path, reply)
                self.start(
                    response.status, {"content-length": len(response.body)} | response.headers
                )
                self.wfile.write(response.body)

    do_POST = do_GET

    def start(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def stream(self, reply):
        self.close_connection = True
        self.start(reply.status, {"connection": "close"} | reply.headers)
        for chunk in reply.body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`web` maps a path to a reply, or to a function of the request. It may itself be a function.

    A Reply whose body is an iterator of bytes is streamed.
    """

    daemon_threads = True
    request_queue_size = 256

    def __init__(self, web, host="127.0.0.1", tls=None):
        super().__init__((host, 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.web, self.log = web, []
        self.host = f"{host}:{self.server_port}"
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        self.url = self.origin + "/"

    @property
    def asked(self):
        return Counter(entry.path for entry in self.log)

    def handle_error(self, request, client_address):
        pass  # A crawler that hangs up on a huge body is not an error.


@contextmanager
def serving(web, **settings):
    with Server(web, **settings) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
