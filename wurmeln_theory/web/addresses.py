"""The names by which the server may be called, and the addresses at which phones can find it.

A request for any other name is refused. Otherwise a foreign site could point its own name at this computer, and
use the server from a visitor's browser (DNS rebinding).
"""

import socket
from collections.abc import Sequence
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil

from wurmeln_theory.errors import WurmelnError

EVERYWHERE = ("0.0.0.0", "::")
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun")


def name_in(host: str) -> str:
    """A Host header without its port and brackets, or "" if it is none."""
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    is_plain = parts.netloc == host and "@" not in host
    return (parts.hostname or "").removesuffix(".") if is_plain else ""


def is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def with_port(name: str, port: int) -> str:
    return f"[{name}]:{port}" if ":" in name else f"{name}:{port}"


class Addresses:
    """A server that is `listening` on an IP address and a `port`. It was told to listen on `asked_for`,
    which may be a name. `allowed` are its further names.
    """

    def __init__(
        self,
        listening: str = "127.0.0.1",
        port: int = 80,
        asked_for: str = "localhost",
        allowed: Sequence[str] = (),
    ):
        for host in allowed:
            if not name_in(host) or not host.isascii() or " " in host:
                raise WurmelnError(f"--allow-host takes a name such as games.example.org, not {host!r}")
        self.listening = listening
        self.port = port
        self.allowed = list(allowed)
        computer = socket.gethostname().lower()
        self._names = {
            listening,
            asked_for.lower(),
            computer,
            f"{computer.split('.')[0]}.local",
            *map(name_in, allowed),
        }

    def url(self) -> str:
        """Where a browser finds the page."""
        name = self.listening
        if name in EVERYWHERE:
            name = next(iter(self._reachable()), "localhost")
        return f"http://{with_port(name, self.port)}/"

    def knows(self, host: str) -> bool:
        name = name_in(host)
        if name not in self._names and self.listening in EVERYWHERE and name in self._own():
            self._names.add(name)
        return name in self._names or is_loopback(name)

    def is_this_computer(self, peer: str, host: str) -> bool:
        """Whether a request was made here. With `allowed` names there may be a proxy, and then all seem to be."""
        return not self.allowed and is_loopback(peer) and is_loopback(name_in(host))

    def for_phones(self) -> list[str]:
        """Hosts with their ports, the likeliest first. There is none if only this computer can connect."""
        named = [host if ":" in host else with_port(host, self.port) for host in self.allowed]
        return [*named, *(with_port(name, self.port) for name in self._reachable())]

    def _reachable(self) -> list[str]:
        own = self._own() if self.listening in EVERYWHERE else [self.listening]
        return [name for name in own if not is_loopback(name) and not ip_address(name).is_link_local]

    def _own(self) -> list[str]:
        """This computer's addresses just now: a laptop may change networks. Those of virtual networks come last."""
        family = socket.AF_INET6 if ":" in self.listening else socket.AF_INET
        down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
        cards = sorted(psutil.net_if_addrs().items(), key=lambda card: card[0].lower().startswith(VIRTUAL))
        return [
            entry.address.split("%")[0]
            for name, entries in cards
            for entry in entries
            if entry.family == family and name not in down
        ]
