"""The figures of docs/board.md: how far the track holds on the board, and how fast races run there.

    python -m benchmarks board

The speed is that of four-player races of blockers on one core, compiled and in plain Python.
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
from _common import show

import wurmeln_theory as wt
from wurmeln_theory.board import batch
from wurmeln_theory.board.measures import Measure

BOTS = ["finisher", "uniform", "finisher", "uniform"]
RACES = 2048
SHARED_RACES = 32
MEASURED_RACES = 4000
TARGET_RATE = 100  # races a second
TARGET_SPEED_UP = 50
COURSES = ["track", "racers", "blockers"]


def figure(mean, low, high, style):
    """Such as "96 ± 1%". A style is a scale, the decimals and a unit."""
    scale, decimals, unit = style
    return f"{scale * mean:z.{decimals}f} ± {scale * (high - low) / 2:.{decimals}f}{unit}".replace("-", "−")


def cells(frame, column, style):
    """One cell for each course. Where the track is not simulated, it has what the rules say, or nothing."""
    found = {
        row["course"]: figure(row[column], row["low"], row["high"], style) for _, row in frame.iterrows()
    }
    if "track" in frame:
        found["track"] = f"{frame.track.iloc[0]:g}"
    return [found.get(course, "") for course in COURSES]


def show_measurements(races=MEASURED_RACES):
    records = wt.record_races(races=races, progress=True)
    percent = (100, 0, "%")
    segments = (1, 2, "")
    likeliest = wt.calibration(records).query("predicted > 0.9")
    rows = [["`calibration`", "wins of seats forecast at over 90%", *cells(likeliest, "observed", percent)]]
    for function, measure, label, style in [
        (wt.brier_scores, Measure.BRIER, "Brier score; even chances score 0.667", (1, 3, "")),
        (wt.blocking_losses, Measure.LOST, "segments that a worm loses in a race", segments),
        (
            wt.first_move_worth,
            Measure.WIN_CHANCE,
            "points of win chance for moving first, not last",
            (100, 1, ""),
        ),
        (wt.first_move_worth, Measure.LEAD, "segments of lead for it", segments),
        (wt.swing_sizes, Measure.PATH_CHANGE, "segments by which a swing changes the mean path", segments),
        (wt.swing_sizes, Measure.X_GAIN, "segments that X gains on its rivals by it", segments),
    ]:
        frame = function(records)
        rows.append([f"`{function.__name__}`", label, *cells(frame[frame.measure == measure], "mean", style)])
    edge = wt.board_edge(races=races, fields=["uniform", "finisher"], progress=True)
    for field, part in edge.groupby("field", sort=False):
        rows.append(
            [
                "`board_edge`",
                f"one recommended seat's wins against two `{field}`",
                *cells(part, "share", percent),
            ]
        )
    unfinished = records.unfinished()
    for column, label in {"stand_offs": "stand-offs", "stuck": "stuck races"}.items():
        rows.append(["`record_races`", f"{label} among the {races:,}", *unfinished[column][COURSES]])
    show(rows, ["function", "measure", *COURSES])


def show_one_blocker(races=MEASURED_RACES):
    for line, rules in {"free": wt.Rules(), "fixed": wt.Rules(line_reach=0)}.items():
        steering = ["blocker", "racer", "racer"]
        won = wt.tournament(["finisher"] * 3, rules, races, board=True, steering=steering).seats[0]
        share = figure(won.share, won.low, won.high, (100, 0, "%"))
        print(
            f"one blocker against two racers, all `finisher`, with the line {line}: {share} of {races:,} races"
        )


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
    course = BoardCourse(lineup.rules, steering=steering)
    entrants = np.arange(len(BOTS))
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
    show_measurements()
    show_one_blocker()
    rate = RACES / timed(RACES)[0]
    racers = RACES / timed(RACES, "racer")[0]
    compiled, winners = timed(SHARED_RACES)
    child = subprocess.check_output([sys.executable, __file__], env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    plain, plain_winners = json.loads(child)
    print(f"blockers: {rate:,.0f} races a second (target {TARGET_RATE}); racers: {racers:,.0f}")
    print(f"the same {SHARED_RACES} races: {compiled:.3f} s compiled, {plain:.1f} s in plain Python")
    print(
        f"{plain / compiled:.0f} times as fast (target {TARGET_SPEED_UP}); same winners: {winners == plain_winners}"
    )
    return int(rate < TARGET_RATE or plain / compiled < TARGET_SPEED_UP or winners != plain_winners)


if __name__ == "__main__":
    sys.exit(main())
