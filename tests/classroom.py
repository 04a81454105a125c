"""A room in a temporary folder, with a clock that the test moves, and a real server for the tests that need one."""

import json
import os
import re
import secrets
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from wurmeln_theory.rooms import commands
from wurmeln_theory.rooms.events import Activity, Setup
from wurmeln_theory.rooms.house import House
from wurmeln_theory.rooms.store import Role
from wurmeln_theory.rooms.views import host_view, player_view
from wurmeln_theory.rules import Option, Rules

ALWAYS_3 = (1, 0, 0, 0, 0, 0)  # in place of the equilibrium, so that the bots of single turns are known


def new_key():
    return secrets.token_hex(16)


class Classroom:
    def __init__(self, folder, names, activity="turns", seats=3, rematch=False, seconds=None):
        self.now = 0.0
        self.folder = folder
        self.house = House(folder, lambda: self.now)
        self.host_key = new_key()
        self.rules = Rules(seats, length=10)
        self.house.open(Setup(self.rules, Activity(activity), rematch, seconds, ALWAYS_3), self.host_key)
        self.keys = {}
        for name in names:
            self.join(name)

    @property
    def room(self):
        with self.house.visit(self.host_key, Role.HOST) as visit:
            return visit.room

    def restart(self):
        self.house.close()
        self.house = House(self.folder, lambda: self.now)

    def wait(self, seconds):
        self.now += seconds
        self.house.tick()

    def join(self, name):
        key = new_key()
        self.house.join(self.room.opened.code, name, key, "10.0.0.1")
        self.keys[name] = key

    def do(self, command, *arguments):
        room = self.room
        self.house.carry_out(room, command(room, *arguments))

    def start(self):
        self.do(commands.start_round, len(self.room.rounds) + 1)

    def player(self, name):
        return self.room.by_key[self.keys[name]]

    def view(self, name=None):
        return player_view(self.room, self.player(name), self.now) if name else host_view(self.room, self.now)

    def bid(self, **faces):
        for name, face in faces.items():
            view = self.view(name)
            self.do(commands.bid, self.player(name), view["round"], view["table"]["turn"], str(face))

    def choose(self, name, number, shift):
        view = self.view(name)
        self.do(
            commands.choose, self.player(name), view["round"], view["table"]["turn"], Option(number, shift)
        )

    def scores(self):
        return {player["name"]: player["score"] for player in self.view()["players"]}


class Server:
    """``wurmeln serve`` in its own process, on 127.0.0.1, with its rooms in `folder`."""

    def __init__(self, folder):
        self.folder = folder
        self.port = 0
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            "wurmeln_theory",
            "serve",
            "--port",
            str(self.port),
            "--length",
            "10",
        ]
        environment = os.environ | {"WURMELN_DATA": str(self.folder)}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.url = self.process.stdout.readline().strip()
        self.port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/", self.url)[1])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def ask(self, path, bearer="", **body):
        return ask_rooms(self.url, path, bearer, **body)


def ask_rooms(url, path, bearer="", **body):
    """The status and the answer."""
    headers = {"Authorization": f"Bearer {bearer}", "Content-Type": "application/json"}
    request = Request(f"{url}api/rooms/{path}", json.dumps(body).encode() if body else None, headers)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return answer.status, json.load(answer)
    except HTTPError as refusal:
        return refusal.code, json.load(refusal)
