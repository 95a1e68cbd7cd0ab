"""Listens on loopback, and runs the application until it is told to stop."""

import signal
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from alak_gtp.errors import InputError
from alak_gtp.web import USUAL_PORT
from alak_gtp.web.sgf_transfer import MAX_FILE_BYTES

HOST = "127.0.0.1"


def listen(port: int | None) -> socket.socket:
    """Opens `port`. With none, it takes the usual one, or else any that is free."""
    if port is None:
        with suppress(InputError):
            return listen(USUAL_PORT)
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(f"cannot listen on port {port}: {cause}. Choose another --port") from None


def serve(app: ASGIApp, listener: socket.socket) -> None:
    """Returns, or raises `KeyboardInterrupt`, once every tab's engines have ended."""
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=MAX_FILE_BYTES * 3 // 2,  # A file travels in Base64.
        ws_per_message_deflate=False,
        lifespan="off",
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=10,
    )
    server = uvicorn.Server(config)
    if hasattr(signal, "SIGHUP"):  # Its terminal was closed.
        signal.signal(signal.SIGHUP, server.handle_exit)
    server.run([listener])
