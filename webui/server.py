"""The app on waitress."""

import errno
import logging
import socket
from typing import cast

from flask import Flask
from waitress.server import TcpWSGIServer, create_server

from engine.errors import PegsightError
from webui import limits, spool


def listen(app: Flask, host: str, port: int) -> TcpWSGIServer:
    """A server that holds the port and answers once `run`. Port 0 takes any free one."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    try:
        # Not left to waitress, whose SO_REUSEADDR lets two servers share a port on Windows.
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PegsightError(
                "port_in_use",
                f"Port {port} is in use. Stop the program that has it (another Pegsight?), "
                "or choose another with --port.",
            ) from error
        raise PegsightError(
            "cannot_listen",
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.",
        ) from error
    server = create_server(
        app,
        sockets=[listener],
        threads=limits.THREADS,
        ident="Pegsight",
        # Twice the app's limit, so that a photo that is merely too large gets the app's message.
        max_request_body_size=2 * limits.MAX_UPLOAD_BYTES,
        max_request_header_size=32 * 2**10,
        inbuf_overflow=2 * 2**20,  # what the page sends fits in memory
        recv_bytes=256 * 2**10,
    )
    server = cast(TcpWSGIServer, server)
    server.channel_class = spool.Channel
    return server
