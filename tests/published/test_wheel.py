"""A wheel, installed into a fresh environment, works away from the checkout and writes nothing into itself."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[2]


def test_the_wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 5e6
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

    command = [scripts / "wurmeln", "serve", "--port", "0", "--length", "6"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **elsewhere) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            assert b"<title>" in build_opener(ProxyHandler({})).open(address, timeout=60).read()
        finally:
            server.kill()
    assert set(package.rglob("*")) == installed
