"""A loopback relay in front of a server, which a test can cut as a network would be cut."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Cuts every connection once `cut_after` bytes have gone to the server, until `mend`."""

    def __init__(self, uri, cut_after):
        server = urlsplit(uri)
        self._server = (server.hostname, server.port or 7687)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._left = cut_after
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        self.was_cut = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def mend(self):
        self._left = float("inf")

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(self._server)
                for ends in ((client, server, True), (server, client, False)):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink, is_counted):
        with source, suppress(OSError):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                self._left -= len(data) * is_counted
                if self._left < 0:
                    self.was_cut.set()
                    break
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
