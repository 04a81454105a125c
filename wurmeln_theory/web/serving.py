"""Waitress, set up for a class of phones."""

import logging
import re
import socket
import sys
from collections.abc import Callable
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer, create_server

from wurmeln_theory.rooms.house import House
from wurmeln_theory.web.reading import MAX_BYTES
from wurmeln_theory.web.rooms.reading import VIEW_PATH

THREADS = 4
MOST_CONNECTIONS = 2000  # a browser opens up to six while it loads a page
SPARE_FILES = 100
IDLE_SECONDS = 15  # after which a connection with no request is closed


class _Connection(HTTPChannel):
    """A connection on which a request for news waits without a thread (long polling).

    Waitress calls `service` on one of its few threads for each task that is added to it.
    """

    house: House
    _woken = False

    def service(self) -> None:
        """Answer the next request, or put it aside until the house wakes it."""
        asked: Any = self.requests[0]  # the stubs do not know its path and query
        is_view = not asked.error and asked.path == VIEW_PATH
        since = re.fullmatch("since=([0-9]{1,9})", asked.query) if is_view else None
        if since and not self._woken:
            key = asked.headers.get("AUTHORIZATION", "").removeprefix("Bearer ")
            self.house.watch(key, int(since[1]), self._wake)
        else:
            self._woken = False
            super().service()

    def _wake(self) -> None:
        self._woken = True
        self.server.add_task(self)  # type: ignore[arg-type]

    def writable(self) -> bool:
        """A thread sends its own answer, and wakes the main loop when it is done or has too much left over.

        Until then the loop has nothing to write, and would only spin over every connection.
        """
        is_answering = bool(self.requests) and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        return not is_answering and bool(super().writable())


def server_for(app: Flask, house: House, listener: socket.socket) -> Callable[[], None]:
    """A function that serves for ever."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no cause for alarm
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,  # select() stops at 1,024 files
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 3,
        # The application refuses a large request by name. The server cuts off a huge one unread.
        max_request_body_size=50 * MAX_BYTES,
    )
    assert isinstance(server, TcpWSGIServer)  # since there is one socket
    server.channel_class = type("Connection", (_Connection,), {"house": house})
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
