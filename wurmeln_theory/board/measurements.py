"""How far the track's answers hold on the board.

`record_races` simulates the races once, and each measurement reads its records. A row's `mean` comes with a
95% interval from `low` to `high`, and the `count` of things averaged. The turns of one race are not independent,
so the intervals treat whole races as the samples.
"""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.recording import COURSES, BoardRecords
from wurmeln_theory.errors import whole_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.intervals import clustered_average, wilson_interval
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.tournaments import tournament

FIELDS = ("uniform", "finisher", "population")


def _estimate(values: pd.Series, races: pd.Series) -> dict[str, float]:
    mean, low, high, count = clustered_average(values.astype(float), races)
    return {"mean": mean, "low": low, "high": high, "count": count}


def _summary(frame: pd.DataFrame, measures: dict[str, pd.Series]) -> pd.DataFrame:
    """A row for each course and measure. The measures are columns that go with `frame`."""
    rows = [
        {"course": course, "measure": measure} | _estimate(values[part.index], part.race)
        for course, part in frame.groupby("course", sort=False)
        for measure, values in measures.items()
    ]
    return pd.DataFrame(rows, columns=["course", "measure", "mean", "low", "high", "count"])


def calibration(records: BoardRecords, bins: int = 10) -> pd.DataFrame:
    """The `observed` win rate of seats whose `predicted` chance before a turn fell in each of some bins."""
    forecasts, bins = records.forecasts, whole_number("bins", bins, 1, 1000)
    binned = (forecasts.predicted * bins).astype(int).clip(0, bins - 1)
    rows = []
    for course, seats in forecasts.groupby("course", sort=False):
        for _, part in seats.groupby(binned):
            found = _estimate(part.won, part.race)
            if not found["low"] < found["high"]:  # all won or all lost, which shows no spread
                found["low"], found["high"] = wilson_interval(found["mean"], part.race.nunique())
            rows.append({"course": course, "predicted": float(part.predicted.mean())} | found)
    frame = pd.DataFrame(rows).rename(columns={"mean": "observed"})
    return frame.assign(low=frame.low.clip(0, 1), high=frame.high.clip(0, 1))


def brier_scores(records: BoardRecords) -> pd.DataFrame:
    """The squared error of a turn's forecast, summed over the seats, beside that of forecasting even chances."""
    seats, players = records.forecasts, records.rules.players
    measures = {
        "Brier score": players * (seats.predicted - seats.won) ** 2,
        "Brier score of even chances": players * (1 / players - seats.won) ** 2,
    }
    summary = _summary(seats, measures)
    return summary.assign(count=summary["count"] // players)


def blocking_losses(records: BoardRecords) -> pd.DataFrame:
    """The segments that a worm lays in a race, and those of them that bring it no nearer.

    It loses some in its own moves, by swerving or squeezing past. It loses others when a rival's move
    lengthens its path, less what it gets back when the rival moves on. Swings and winning moves are left out.
    """
    moves = records.moves
    lost = {"laid": moves.segments, "own": moves.segments + moves.move_own, "rivals": moves.move_rivals}
    by_race = pd.DataFrame(lost).mul(~moves.won, axis=0).groupby([moves.course, moves.race], sort=False).sum()
    races = (by_race / records.rules.players).reset_index()
    measures = {
        "segments laid": races.laid,
        "lost in its own moves": races.own,
        "lost to rivals' moves": races.rivals,
        "lost in all": races.own + races.rivals,
    }
    return _summary(races, measures)


def first_move_worth(records: BoardRecords) -> pd.DataFrame:
    """What the first mover of a turn gains by not moving last, with the same numbers and no swing.

    The lead is over the last mover, in turns that nobody wins. On the track it would be 0: there the order
    counts only when two worms can both finish.
    """
    turns = records.orders
    measures = {
        "lead in segments": turns.lead,
        "win chance": turns.chance,
        "share of turns in which the order changes who wins": turns.decides,
    }
    return _summary(turns, measures)


def swing_sizes(records: BoardRecords) -> pd.DataFrame:
    """By how many segments X's swings change the paths, beside what the `track` allows."""
    rules, moves = records.rules, records.moves[records.moves.degrees.notna()]
    swung = moves.degrees != 0
    change = ((moves.swing_own + (rules.players - 1) * moves.swing_rivals) / rules.players).where(swung)
    measures = {  # each with its value on the track
        "share of X that swing": (swung, np.nan),
        "mean path changes by": (change.abs(), rules.line_step),
        "a pull shortens it by": (-change.where(change < 0), rules.line_step),
        "a push lengthens it by": (change.where(change > 0), rules.line_step),
        "X gains on its rivals": ((moves.swing_rivals - moves.swing_own).where(swung), 0),
        "line then lies from where it began": (
            moves.line.abs().where(swung),
            rules.line_step * rules.line_reach,
        ),
    }
    summary = _summary(moves, {name: values for name, (values, _) in measures.items()})
    return summary.assign(track=[measures[name][1] for name in summary.measure])


def board_edge(
    rules: Rules | None = None,
    races: int = 2_000,
    seed: int = 0,
    layout: Layout | None = None,
    fields: Sequence[BotSpec] = FIELDS,
    progress: bool = False,
) -> pd.DataFrame:
    """The `share` that one recommended seat wins against each `field`, on each course. All steer alike."""
    rules = rules or Rules()
    advised, rows = bot("recommended", rules, progress), []
    for field in [bot(spec, rules, progress) for spec in fields]:
        for course, steering in COURSES.items():
            bots, board = [advised] + [field] * (rules.players - 1), bool(steering) and (layout or True)
            result = tournament(bots, rules, races, seed, progress=progress, board=board, steering=steering)
            about = {"fair": 1 / rules.players, "races": races, "stuck": result.stuck}
            rows.append({"course": course, "field": field.name} | asdict(result.seats[0]) | about)
    return pd.DataFrame(rows)
