"""Waitress, set up for a class of phones."""

import logging
import socket
import sys
from collections.abc import Callable

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer, create_server

from wurmeln_theory.rooms.limits import MAX_WATCHERS
from wurmeln_theory.web.reading import MAX_BYTES

SPARE_THREADS = 16  # for the requests that do not wait for news
MOST_CONNECTIONS = 2000  # a browser opens up to six while it loads a page
SPARE_FILES = 100
IDLE_SECONDS = 15  # after which a connection with no request is closed


class _QuietChannel(HTTPChannel):
    """A connection that the main loop does not write to while a thread is answering on it.

    That thread sends its own answer, and wakes the loop when it is done or has too much left over. Waitress's loop
    would meanwhile spin over every connection, and keep the interpreter's lock from the very threads it waits for.
    """

    def writable(self) -> bool:
        is_answering = bool(self.requests) and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not is_answering and bool(super().writable())


def server_for(app: Flask, listener: socket.socket) -> Callable[[], None]:
    """A function that serves for ever."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no cause for alarm
    server = create_server(
        app,
        sockets=[listener],
        threads=MAX_WATCHERS + SPARE_THREADS,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,  # select() stops at 1,024 files
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 3,
        # The application refuses a large request by name. The server cuts off a huge one unread.
        max_request_body_size=50 * MAX_BYTES,
    )
    assert isinstance(server, TcpWSGIServer)  # since there is one socket
    server.channel_class = _QuietChannel
    return server.run


def _connection_limit() -> int:
    """As many as the system allows, once its limit on open files has been raised. On macOS that starts at 256."""
    if sys.platform == "win32":
        return 500  # Windows has only select(), which Python builds for 512 sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = MOST_CONNECTIONS + SPARE_FILES
    if hard != resource.RLIM_INFINITY:
        files = min(files, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return files - SPARE_FILES
