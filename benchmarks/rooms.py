"""How soon a class sees a reveal: ``python -m benchmarks rooms``.

This starts `wurmeln serve` on 127.0.0.1, with its rooms in a temporary folder. Each simulated phone waits for news
on one connection and bids on another, as the page does, and the host and the projector watch too. They bid within
a few seconds of one another, and then all at the same moment, which is the worst case. A delay runs from the sending
of a table's last bid until one of its phones has the reveal. The times are by the wall clock, and the phones share
the processors with the server.
"""

import asyncio
import json
import os
import random
import secrets
import subprocess
import sys
import time
from collections import defaultdict
from itertools import product
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
from _common import show

PHONES = 200
SEATS = 4
TURNS = 4
SPREADS = (3, 0)  # seconds over which a turn's bids are sent
TARGET = 1.0  # seconds
GIVE_UP = 300
PHONE_REST = 0.1  # between requests for news, as on the pages
SCREEN_REST = 0.25


class Connection:
    """A plain HTTP/1.1 client, light enough to leave the processors to the server."""

    def __init__(self, port: int, key: str):
        self.port = port
        self.key = key
        self.streams = None

    async def ask(self, path: str, **body: object) -> dict:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        content = json.dumps(body) if body else ""
        writer.write(
            f"{'POST' if body else 'GET'} /api/rooms/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.key}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.split(b"Content-Length: ")[1].split()[0])
        return json.loads(await reader.readexactly(length))


class Screen:
    """It follows a room, and notes when it first saw each turn's reveal."""

    def __init__(self, port: int, key: str):
        self.send = Connection(port, key).ask
        self.watch = Connection(port, key).ask
        self.view: dict = {}
        self.seen_at: dict[tuple[int, int], float] = {}

    def take(self, view: dict) -> None:
        assert "error" not in view, view
        if view["version"] < self.view.get("version", 0):
            return
        self.view = view
        if view.get("last"):
            self.seen_at.setdefault((view["last"]["round"], view["last"]["turn"]), time.perf_counter())

    async def follow(self, rest: float) -> None:
        while True:
            self.take(await self.watch(f"view?since={self.view.get('version', 0)}"))
            await asyncio.sleep(rest)


async def until(condition) -> None:
    while not condition():
        await asyncio.sleep(0.02)


async def play_turn(phones: list[Screen], step: tuple[int, int], spread: float) -> list[float]:
    """Each phone's delay. Nobody bids 7 or X, so no lock or choice gets in the way."""
    last_bid = defaultdict(float)

    async def bid(phone: Screen) -> None:
        await asyncio.sleep(random.uniform(0, spread))
        last_bid[phone.view["table"]["number"]] = time.perf_counter()
        phone.take(await phone.send("bid", round=step[0], turn=step[1], face=random.choice("3456")))

    await asyncio.gather(*map(bid, phones))
    await until(lambda: all(step in phone.seen_at for phone in phones))
    return [phone.seen_at[step] - last_bid[phone.view["table"]["number"]] for phone in phones]


async def delays(
    server: psutil.Process, port: int, activity: str, spread: float
) -> tuple[list[float], float]:
    """Every delay, and the processor time that the server spent on the average turn's bids and reveals."""
    host_key = secrets.token_hex(16)
    host = Screen(port, host_key)
    while "error" in (opened := await host.send("open", key=host_key, activity=activity, seats=SEATS)):
        await asyncio.sleep(1)  # the server is getting ready
    phones = []
    for number in range(PHONES):
        key = secrets.token_hex(16)
        phones.append(Screen(port, key))
        phones[-1].take(await phones[-1].send("join", code=opened["code"], name=f"Phone {number}", key=key))
    projector = Screen(port, opened["projector_key"])
    following = [asyncio.create_task(phone.follow(PHONE_REST)) for phone in phones]
    following += [asyncio.create_task(screen.follow(SCREEN_REST)) for screen in (host, projector)]
    found = []
    work = 0.0
    for number in range(1, TURNS + 1):
        step = (number, 1) if activity == "turns" else (1, number)
        await host.send("host/start", round=step[0])
        await until(lambda step=step: all(phone.view["round"] == step[0] for phone in phones))
        await asyncio.sleep(1)
        before = sum(server.cpu_times()[:2])
        found += await play_turn(phones, step, spread)
        work += sum(server.cpu_times()[:2]) - before
    for task in following:
        task.cancel()
    await host.send("delete", room=opened["code"])
    return found, work / TURNS


def wait_until_idle(server: psutil.Process) -> None:
    """A server that has just started is still preparing its advisers."""
    for _ in range(GIVE_UP):
        if server.cpu_percent(1) < 5:
            return


def main(folder: str) -> bool:
    command = [sys.executable, "-m", "wurmeln_theory", "serve", "--port", "0"]
    environment = os.environ | {"WURMELN_DATA": folder}
    rows = []
    slowest = 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            port = urlsplit(server.stdout.readline().strip()).port
            process = psutil.Process(server.pid)
            wait_until_idle(process)
            for spread, activity in product(SPREADS, ["turns", "races"]):
                busy = psutil.cpu_percent(2)
                found, work = asyncio.run(asyncio.wait_for(delays(process, port, activity, spread), GIVE_UP))
                rows.append(
                    [
                        f"{activity}, bids within {spread} s",
                        *(f"{each:.2f}" for each in (median(found), max(found), work)),
                        f"{busy:.0f}%",
                    ]
                )
                slowest = max(slowest, *found)
        finally:
            server.kill()
    show(
        rows, [f"{PHONES} phones", "median s", "slowest s", "server's CPU s a turn", "processors busy before"]
    )
    return slowest > TARGET


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        sys.exit(main(temporary))
