"""A relay on loopback that counts the bytes going both ways, TLS and headers included."""

import socket
import threading
import time
from contextlib import suppress
from typing import Self

import numpy as np


class Meter:
    def __init__(self, server_port: int) -> None:
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._passed: list[tuple[float, int]] = []

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()

    @property
    def total(self) -> int:
        return sum(size for _, size in self._passed)

    def busiest(self, seconds: float) -> float:
        """Bytes a second, in the fullest stretch of this length."""
        times, sizes = np.array(sorted(self._passed)).T
        totals = np.cumsum(sizes)
        ends = np.searchsorted(times, times + seconds) - 1
        return float((totals[ends] - totals + sizes).max() / seconds)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                server = socket.create_connection(("127.0.0.1", self._server_port))
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source: socket.socket, target: socket.socket) -> None:
        with source, suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(2**16):
                self._passed.append((time.monotonic(), len(data)))
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
