"""``wurmeln serve``: a page to use at the table, and rooms for a class."""

import errno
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
  wurmeln serve --host 0.0.0.0       for the phones on your network too, as in a class
  wurmeln serve --edition worm-up    other rules
"""


@click.command(epilog=EXAMPLES)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8357, show_default=True, help="0 takes a free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--allow-host",
    "allowed",
    multiple=True,
    metavar="NAME",
    help="Another name by which browsers may call this server, such as a proxy's. May be repeated.",
)
@rule_options
def serve(port: int, host: str, allowed: tuple[str, ...], rules_for: RulesFor) -> None:
    """Serve a page for advice and races against bots, and rooms for a class to play in."""
    usual_first = sorted(PLAYER_COUNTS, key=lambda players: players != Rules.players)
    rules = [rules_for(players) for players in usual_first]
    if not all(map(find_spec, ["flask", "segno", "waitress"])):
        raise WurmelnError('the page needs the web extra: run pip install ".[web]" in the checkout')
    from wurmeln_theory.rooms.house import House
    from wurmeln_theory.rooms.store import data_folder
    from wurmeln_theory.web.addresses import Addresses
    from wurmeln_theory.web.advisers import Advisers
    from wurmeln_theory.web.app import create_app
    from wurmeln_theory.web.rooms.hosting import Hosting
    from wurmeln_theory.web.serving import server_for

    listener = _listener(host, port)
    listening, port = listener.getsockname()[:2]
    addresses = Addresses(listening, port, asked_for=host, allowed=allowed)
    advisers = Advisers(rules, progress=True)
    hosting = Hosting(House(data_folder()), advisers, addresses)
    serving = Thread(target=server_for(create_app(advisers, hosting), hosting.house, listener), daemon=True)
    # This thread solves, so that Ctrl-C stops a solve cleanly.
    with suppress(KeyboardInterrupt):
        serving.start()
        Thread(target=hosting.run_clocks, daemon=True).start()
        click.echo(addresses.url())
        click.echo("Open that address in a browser. Ctrl-C stops the server.", err=True)
        link = f"{addresses.url()}host#owner={hosting.owner_key}"
        click.echo(f"The host's link, to open rooms (keep it to yourself): {link}", err=True)
        hosting.prepare()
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
