"""Every feature, small and large, through the command line and the API. (`page` times the page.)

- cold: the command as a newcomer meets it, with no compiled code and no table;
- warm: the same command again, as a whole process;
- API: the same work in a process that has done it once.

A solve starts from an empty table cache each time, and a report is never taken from the cache. With ``--warm``, all
rows share their compiled code, and the first column is only a first run. Exits with 1 if a target is missed.
"""

import os
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from shutil import rmtree

import numpy as np
from _common import empty_cache, show, timed

import wurmeln_theory as wt
from wurmeln_theory import Rules, State

LOG = Path(__file__).parents[1] / "examples" / "simulated-games.csv"
BOTS = ["recommended", "uniform", "finisher"]
LEARNING = ["learner", "level-1", "one-turn"]
# Seconds, cold and warm, for the plain answers.
LIMITS = {"--help": (1, 0.2), "advise": (60, 1), "report": (300, 30)}


def against(*distances):
    return wt.advise(State(distances), against=["finisher", "level-1"])


def game(actions):
    return wt.read_game(f"{actions}.csv")


def write_hard_game(actions):
    """Two rivals whose payoffs have a correlation of -0.9, so that they mix about half their actions."""
    first, noise = np.random.default_rng(2027).normal(size=(2, actions, actions))
    second = 0.19**0.5 * noise - 0.9 * first
    rows = [";".join(f"{one:.6f},{other:.6f}" for one, other in row) for row in np.dstack([first, second])]
    Path(f"{actions}.csv").write_text("\n".join(rows))


FEATURES = {
    "--help": None,
    "turn --players 2": lambda: wt.symmetric_equilibrium(wt.one_turn_game(Rules(2))),
    "turn --players 5": lambda: wt.symmetric_equilibrium(wt.one_turn_game(Rules(5))),
    "advise 21 23": lambda: wt.advise(State((21, 23))),
    "advise 12 9 15": lambda: wt.advise(State((12, 9, 15))),
    "advise 12 9 15 --details": lambda: wt.advise(State((12, 9, 15))).in_detail(),
    "advise 28 31 24 30": lambda: wt.advise(State((28, 31, 24, 30))),
    "advise 33 19 27 30 22 --explain": lambda: wt.advise(State((33, 19, 27, 30, 22)), explain=True),
    "advise 12 9 15 --seen 7,5,X --seen 6,5,7": lambda: wt.advise(
        State((12, 9, 15)), seen=[(7, 5, "X"), (6, 5, 7)]
    ),
    "advise 12 9 15 --bounds": lambda: wt.advise(State((12, 9, 15)), bounds=True),
    "advise 12 9 15 --against finisher --against level-1": lambda: against(12, 9, 15),
    "advise 33 29 35 --against finisher --against level-1": lambda: against(33, 29, 35),
    "crib --out crib.html": lambda: wt.draw_crib("recommended", rules=Rules(3)),
    "crib --players 5 --out crib.html": lambda: wt.draw_crib("recommended", rules=Rules(5)),
    "game 6.csv --many --correlated": lambda: (wt.find_equilibria(game(6)), wt.correlated_range(game(6))),
    "game 100.csv": lambda: wt.solve_game(game(100)),
    "game 200.csv": lambda: wt.solve_game(game(200)),
    "game 200.csv --pure --dominance": lambda: (
        wt.pure_equilibria(game(200)),
        wt.iterated_dominance(game(200)),
    ),
    "solve --players 2": lambda: wt.solve(Rules(2)),
    "solve --players 3": lambda: wt.solve(Rules(3)),
    "export --players 3 --out table.csv": lambda: wt.open_table(Rules(3)).export("table.csv"),
    f"tournament {' '.join(BOTS)}": lambda: wt.tournament(BOTS),
    f"tournament {' '.join(BOTS)} --races 3000000": lambda: wt.tournament(BOTS, races=3_000_000),
    f"tournament {' '.join(BOTS)} --board --races 1000": lambda: wt.tournament(BOTS, races=1000, board=True),
    "tournament learner level-1 one-turn --evening 5": lambda: wt.tournament(LEARNING, evening=5),
    "tournament recommended finisher --cross-play 3": lambda: wt.cross_play(BOTS[::2], Rules(3)),
    "race --out race.gif": lambda: wt.save_race(wt.race(["recommended"] * 3), "race.gif"),
    "race --out race.html": lambda: wt.save_race(wt.race(["recommended"] * 3), "race.html"),
    "chart win-chances": lambda: wt.save(wt.chart("win-chances"), "chart.png"),
    "compare fixed-line x-last": lambda: wt.compare(variants=["fixed-line", "x-last"]),
    "review small.csv": lambda: wt.review("small.csv").to_dict(),
    "review large.csv": lambda: wt.review("large.csv").to_dict(),
    "report --players 3 --out report": lambda: wt.write_report(Rules(3), "report"),
    "report --players 5 --out report": lambda: wt.write_report(Rules(5), "report"),
}


def measure(line, call, folder, cold):
    environment = os.environ | ({"NUMBA_CACHE_DIR": str(folder / "code")} if cold else {})
    command = [sys.executable, "-m", "wurmeln_theory", *line.split()]

    def as_command():
        subprocess.run(command, env=environment, check=True, capture_output=True)

    times = []
    for work in (as_command, as_command, call, call):
        if line.startswith("solve"):
            rmtree(folder / "tables", ignore_errors=True)
        rmtree(folder / "reports", ignore_errors=True)
        times.append(work and timed(work)[1])
    return times[0], times[1], times[3]


def main(cold):
    rows = []
    missed = False
    large = wt.logged_tournament(["population"] * 3, races=1000).log
    for line, call in FEATURES.items():
        with empty_cache() as folder, chdir(folder):
            Path("small.csv").write_bytes(LOG.read_bytes())
            wt.write_log(large, "large.csv")
            for actions in 6, 100, 200:
                write_hard_game(actions)
            times = measure(line, call, Path(folder), cold)
        rows.append([f"`{line}`", *("" if took is None else f"{took:.3g}" for took in times)])
        limits = () if "--bounds" in line or "--against" in line else LIMITS.get(line.split()[0], ())
        missed |= any(took > limit for took, limit in zip(times, limits, strict=False))
        print(*rows[-1], file=sys.stderr)
    show(rows, ["seconds", "cold" if cold else "first run", "warm", "API"])
    return missed


if __name__ == "__main__":
    sys.exit(main(cold="--warm" not in sys.argv))
