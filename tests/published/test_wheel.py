"""A wheel, installed into a fresh environment, works away from the checkout and writes nothing into itself."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
import venv
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from classroom import ask_rooms, new_key

ROOT = Path(__file__).parents[2]


def play_in_a_room(address):
    """The pages, the QR code and the translations have all come with the wheel."""
    for path in ["join", "host", "projector", "rooms/seat.js", "rooms/rooms.css", "static/language.js"]:
        assert build_opener(ProxyHandler({})).open(f"{address}/{path}", timeout=60).read()
    ask = partial(ask_rooms, f"{address}/")
    host = new_key()
    player = new_key()
    while ask("open", key=host, activity="turns", seats=2)[0] == 503:
        time.sleep(0.5)
    link = ask("invitations", host)[1]["invitations"][0]["link"]
    ask("join", code=link.split("#")[1], name="Anna", key=player)
    ask("host/start", host, round=1)
    assert ask("bid", player, round=1, turn=1, face="5")[1]["table"]["stage"] == "played"
    assert "déjà misé" in ask("bid?lang=fr", player, round=1, turn=1, face="6")[1]["error"]


def test_the_wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 10e6
    venv.create(tmp_path / "env", with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", f"{wheel}[web]"], check=True)
    (package,) = (tmp_path / "env").rglob("wurmeln_theory")
    assert (package / "py.typed").exists()
    installed = set(package.rglob("*"))
    elsewhere = {
        "cwd": tmp_path,
        "text": True,
        "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "code")},
    }

    def wurmeln(line):
        return subprocess.check_output([scripts / "wurmeln", *line.split()], **elsewhere)

    assert json.loads(wurmeln("advise 8 9:7 5 --length 10 --json"))["exact"]
    assert not json.loads(wurmeln("advise 30 31 25 22 35 --json"))["exact"]
    wurmeln("report --players 3 --length 10 --out report")
    assert "certificate" in (tmp_path / "report" / "index.html").read_text(encoding="utf-8").lower()

    wurmeln("crib --length 10 --lang de --out crib.html")
    assert 'lang="de"' in (tmp_path / "crib.html").read_text(encoding="utf-8")

    command = [scripts / "wurmeln", "serve", "--port", "0", "--length", "6"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **elsewhere) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            assert b"<title>" in build_opener(ProxyHandler({})).open(address, timeout=60).read()
            play_in_a_room(address)
        finally:
            server.kill()
    assert set(package.rglob("*")) == installed
