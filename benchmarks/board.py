"""Four-player races of blockers on one core, compiled and in plain Python.

    python benchmarks/board.py

The plain version is the same source with numba switched off, in a child process. So that it is not slowed by
numpy's scalars, its board kernels are handed Python's own numbers. Both play the same races, and the winners
must agree. Exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import time

import numpy as np

from wurmeln_theory.board import batch

BOTS = ["finisher", "uniform", "finisher", "uniform"]
RACES, SHARED_RACES = 2048, 32
RACES_A_SECOND, SPEED_UP = 100, 50  # the targets


def with_python_numbers(kernel):
    def plain(value):
        if isinstance(value, tuple):
            return type(value)(*map(plain, value))
        if isinstance(value, np.ndarray):
            return value.tolist() if value.ndim == 1 else value.astype(object)
        return value

    def call(*args):
        copies = [plain(arg) for arg in args]
        kernel(*copies)
        for arg, copy in zip(args, copies, strict=True):
            if isinstance(arg, np.ndarray):
                arg[...] = copy

    return call


def timed(races, steering="blocker"):
    """The CPU seconds that some seeded races take, with their bidding, and their winners."""
    from wurmeln_theory.board.races import BoardCourse
    from wurmeln_theory.simulation.heats import Heat
    from wurmeln_theory.strategies.registry import seat_bots
    from wurmeln_theory.track.strategy import Lineup

    lineup = Lineup(seat_bots(BOTS))
    course, entrants = BoardCourse(lineup.rules, steering=steering), np.arange(len(BOTS))
    course.winners(Heat(entrants, lineup, 1, np.random.default_rng(1)))  # loads or compiles the kernels
    began = time.process_time()
    winners = course.winners(Heat(entrants, lineup, races, np.random.default_rng(0)))
    return time.process_time() - began, winners.tolist()


def main():
    if os.environ.get("NUMBA_DISABLE_JIT"):
        for name in ("measure_all", "choose_swings", "choose_aims", "swing_all", "move_all"):
            setattr(batch, name, with_python_numbers(getattr(batch, name)))
        print(json.dumps(timed(SHARED_RACES)))
        return 0
    rate, racers = RACES / timed(RACES)[0], RACES / timed(RACES, "racer")[0]
    compiled, winners = timed(SHARED_RACES)
    child = subprocess.check_output([sys.executable, __file__], env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    plain, plain_winners = json.loads(child)
    print(f"blockers: {rate:,.0f} races a second (target {RACES_A_SECOND}); racers: {racers:,.0f}")
    print(f"the same {SHARED_RACES} races: {compiled:.3f} s compiled, {plain:.1f} s in plain Python")
    print(
        f"{plain / compiled:.0f} times as fast (target {SPEED_UP}); same winners: {winners == plain_winners}"
    )
    return int(rate < RACES_A_SECOND or plain / compiled < SPEED_UP or winners != plain_winners)


if __name__ == "__main__":
    sys.exit(main())
