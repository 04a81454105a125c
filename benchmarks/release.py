"""This checkout beside release 1.0, on the same work: ``python -m benchmarks release``.

The release is unpacked from git. Each side has its own empty cache, and they take turns. Commands are whole
processes on all cores, timed by the clock. Exits with 1 if a target is missed.
"""

import io
import os
import subprocess
import sys
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from _common import show, timed

ROOT = Path(__file__).parents[1]
RELEASE = "37591f9"

FIRST_ADVICE = ["21 23", "12 9 15", "12 9 15 --json", "28 31 24 30", "33 19 27 30 22"]
SOLVES = {(3, 35): 1.5, (4, 20): 2, (5, 12): 2.5}  # the target for each number of players and length
SOLVE = """
import time
import wurmeln_theory as wt
wt.solve(wt.Rules(2, 3))
start = time.perf_counter()
states = len(wt.solve(wt.Rules({players}, {length}), threads=1))
print((time.perf_counter() - start) / states * 1e6)
"""


class Side:
    """One version of the package, with a cache of its own."""

    def __init__(self, source, folder):
        self.folder = folder
        self.cache = folder / "cache"
        self.environment = os.environ | {
            "PYTHONPATH": str(source),
            "WURMELN_CACHE": str(self.cache),
            "NUMBA_CACHE_DIR": str(self.cache / "code"),
        }
        folder.mkdir()

    def python(self, *words):
        options = {"cwd": self.folder, "env": self.environment, "capture_output": True, "text": True}
        return subprocess.run([sys.executable, *words], check=True, **options).stdout

    def seconds(self, line):
        return timed(self.python, "-m", "wurmeln_theory", *line.split())[1]

    def first_seconds(self, line):
        rmtree(self.cache, ignore_errors=True)
        return self.seconds(line)

    def microseconds_a_state(self, players, length):
        rmtree(self.cache / "tables", ignore_errors=True)
        return float(self.python("-c", SOLVE.format(players=players, length=length)))


def comparisons(old, new):
    """Yield what is timed, the old and the new time, and the target for their ratio."""
    for seats in FIRST_ADVICE:
        line = f"advise {seats}"
        yield f"a first `{line}`, s", old.first_seconds(line), new.first_seconds(line), 2

    for (players, length), target in SOLVES.items():
        times = [side.microseconds_a_state(players, length) for side in (old, new)]
        yield f"{players} players, length {length}: µs a state on one thread", *times, target

    for players in 3, 5:
        line = f"report --players {players} --out report"
        for side in old, new:
            side.seconds(line)
        before = old.seconds(line)  # the release works it all out again, whatever the seed
        yield f"`report --players {players}` once more, s", before, new.seconds(line), 2
        yield "the same with a new seed, s", before, new.seconds(f"{line} --seed 1"), 2

    line = "compare fixed-line x-last --strategy recommended"  # the release's default
    for side in old, new:
        side.seconds(line)
    yield f"`{line}` once more, s", old.seconds(line), new.seconds(line), 2


def main():
    rows = []
    missed = False
    with TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(
            ["git", "archive", "--format=zip", RELEASE, "wurmeln_theory"], cwd=ROOT
        )
        ZipFile(io.BytesIO(archive)).extractall(folder / "release")
        sides = Side(folder / "release", folder / "old"), Side(ROOT, folder / "new")
        for work, before, now, target in comparisons(*sides):
            rows.append([work, f"{before:.3g}", f"{now:.3g}", f"{before / now:.2f}", target])
            missed |= before / now < target
            print(*rows[-1], file=sys.stderr)
    show(rows, ["", "release 1.0", "now", "ratio", "target"])
    return missed


if __name__ == "__main__":
    sys.exit(main())
