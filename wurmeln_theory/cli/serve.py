"""``wurmeln serve``: a page to use at the table."""

import errno
import logging
import socket
from contextlib import suppress
from importlib.util import find_spec
from threading import Thread

import click

from wurmeln_theory.cli._options import RulesFor, rule_options
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import PLAYER_COUNTS, Rules

EXAMPLES = """\b
Examples:
  wurmeln serve                      then open the address that it prints
  wurmeln serve --host 0.0.0.0       for the phones on your network too
  wurmeln serve --edition worm-up    other rules
"""


@click.command(epilog=EXAMPLES)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8357, show_default=True, help="0 takes a free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@rule_options
def serve(port: int, host: str, rules_for: RulesFor) -> None:
    """Serve a page that gives advice at the table, and races you against bots."""
    usual_first = sorted(PLAYER_COUNTS, key=lambda players: players != Rules.players)
    rules = [rules_for(players) for players in usual_first]
    if not (find_spec("flask") and find_spec("waitress")):
        raise WurmelnError('the page needs the web extra: run pip install ".[web]" in the checkout')
    listener = _listener(host, port)
    from waitress.server import create_server

    from wurmeln_theory.web.advisers import Advisers
    from wurmeln_theory.web.app import create_app
    from wurmeln_theory.web.reading import MAX_BYTES

    advisers = Advisers(rules, progress=True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no cause for alarm
    # The application refuses a large request by name. The server cuts off a huge one unread.
    server = create_server(create_app(advisers), sockets=[listener], max_request_body_size=50 * MAX_BYTES)
    serving = Thread(target=server.run, daemon=True)
    # This thread solves, so that Ctrl-C stops a solve cleanly.
    with suppress(KeyboardInterrupt):
        serving.start()
        click.echo(_url(*listener.getsockname()[:2]))
        click.echo("Open that address in a browser. Ctrl-C stops the server.", err=True)
        advisers.prepare()
        while serving.is_alive():
            serving.join(0.5)  # Windows does not see Ctrl-C during an endless wait


def _listener(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise WurmelnError("--host is empty: give an address, such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        *_, address = socket.getaddrinfo(host, port, family)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise WurmelnError(f"port {port} is in use: choose another with --port") from None
        raise WurmelnError(
            f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', error)}"
        ) from None


def _url(address: str, port: int) -> str:
    """Where a browser finds the page. A server on every address is found by the computer's name."""
    if address in ("0.0.0.0", "::"):
        address = socket.gethostname()
    elif ":" in address:
        address = f"[{address}]"
    return f"http://{address}:{port}/"
