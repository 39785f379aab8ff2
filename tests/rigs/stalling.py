"""Clients that stop halfway, as a phone does when it leaves the Wi-Fi. Loopback only."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

HALF_A_HANDSHAKE = b"\x16\x03\x01\x02\x00\x01"
HALF_A_HEADER = b"GET / HTTP/1.1\r\nHost: 127.0"


def half_an_upload(length: int = 50_000_000, sent: int = 1000) -> bytes:
    return (
        "POST /api/read HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Content-Type: multipart/form-data; boundary=x\r\nContent-Length: {length}\r\n\r\n"
    ).encode() + bytes(sent)


@contextmanager
def stalled(port: int, opening: bytes, count: int = 1) -> Iterator[list[socket.socket]]:
    with ExitStack() as held:
        clients = []
        for _ in range(count):
            clients.append(held.enter_context(socket.create_connection(("127.0.0.1", port), 30)))
            clients[-1].sendall(opening)
        yield clients


def past_the_warning() -> ssl.SSLContext:
    """As a browser whose user has accepted the self-made certificate."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
