"""How far the track's answers hold on the board.

`record_races` simulates the races once, and each measurement reads its records. A row's `mean` comes with a
95% interval from `low` to `high`, and the `count` of things averaged. The turns of one race are not independent,
so the intervals treat whole races as the samples.

A race that nobody wins has no winner to forecast, and its many turns would drown the rest. So such races are left
out of the averages, and counted in the columns `stand_offs` and `stuck`.
"""

from collections.abc import Sequence
from dataclasses import asdict

import pandas as pd

from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.measures import Measure
from wurmeln_theory.board.races import BoardCourse
from wurmeln_theory.board.recording import COURSES, BoardRecords
from wurmeln_theory.errors import whole_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.heats import TrackCourse
from wurmeln_theory.simulation.intervals import clustered_average, wilson_interval
from wurmeln_theory.simulation.standings import standings
from wurmeln_theory.strategies.registry import BotSpec, bot

FIELDS = ("uniform", "finisher", "population")


def _estimate(values: pd.Series, races: pd.Series) -> dict[str, float]:
    mean, low, high, count = clustered_average(values.astype(float), races)
    return {"mean": mean, "low": low, "high": high, "count": count}


def _summary(records: BoardRecords, frame: pd.DataFrame, measures: dict[Measure, pd.Series]) -> pd.DataFrame:
    """A row for each course and measure. The measures are columns that go with `frame`."""
    rows = [
        {"course": course, "measure": measure.value} | _estimate(values[part.index], part.race)
        for course, part in frame.groupby("course", sort=False)
        for measure, values in measures.items()
    ]
    summary = pd.DataFrame(rows, columns=["course", "measure", "mean", "low", "high", "count"])
    return summary.join(records.unfinished(), on="course")


def calibration(records: BoardRecords, bins: int = 10) -> pd.DataFrame:
    """How often the track's forecasts come true. Every seat is forecast before every turn.

    Parameters
    ----------
    records : BoardRecords
        From `record_races`.
    bins : int
        The equal bands into which the forecasts are sorted.

    Returns
    -------
    pandas.DataFrame
        A row for each `course` and band: the mean `predicted` win chance, the `observed` win rate
        with a 95% interval from `low` to `high`, and the `count` of forecasts.
        Races that nobody won are left out, and counted in `stand_offs` and `stuck`.

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> unlikely, likely = wt.calibration(records, bins=2).query("course == 'track'").observed
    >>> unlikely < likely
    True
    """
    forecasts = records.finished(records.forecasts)
    bins = whole_number("bins", bins, 1, 1000)
    binned = (forecasts.predicted * bins).astype(int).clip(0, bins - 1)
    rows = []
    for course, seats in forecasts.groupby("course", sort=False):
        for _, part in seats.groupby(binned):
            found = _estimate(part.won, part.race)
            if not found["low"] < found["high"]:  # all won or all lost, which shows no spread
                found["low"], found["high"] = wilson_interval(found["mean"], part.race.nunique())
            rows.append({"course": course, "predicted": float(part.predicted.mean())} | found)
    frame = pd.DataFrame(rows).rename(columns={"mean": "observed"}).join(records.unfinished(), on="course")
    return frame.assign(low=frame.low.clip(0, 1), high=frame.high.clip(0, 1))


def brier_scores(records: BoardRecords) -> pd.DataFrame:
    """The squared error of a turn's forecast, summed over the seats (Brier, 1950).

    Beside it stands the error of always forecasting even chances.

    Parameters
    ----------
    records : BoardRecords
        From `record_races`.

    Returns
    -------
    pandas.DataFrame
        A row for each `course` and `measure`: its `mean`, a 95% interval from `low` to `high`, and
        the `count` of cases.
        Races that nobody won are left out, and counted in `stand_offs` and `stuck`.

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> forecast, even = wt.brier_scores(records).query("course == 'track'")["mean"]
    >>> round(even, 3)
    0.667
    """
    seats = records.finished(records.forecasts)
    players = records.rules.players
    measures = {
        Measure.BRIER: players * (seats.predicted - seats.won) ** 2,
        Measure.BRIER_OF_EVEN: players * (1 / players - seats.won) ** 2,
    }
    summary = _summary(records, seats, measures)
    return summary.assign(count=summary["count"] // players)


def blocking_losses(records: BoardRecords) -> pd.DataFrame:
    """The segments that a worm lays in a race, and those of them that bring it no nearer.

    It loses some in its own moves, by swerving or squeezing past. It loses others when a rival's move
    lengthens its path, less what it gets back when the rival moves on. Swings and winning moves are left
    out.

    Parameters
    ----------
    records : BoardRecords
        From `record_races`.

    Returns
    -------
    pandas.DataFrame
        A row for each `course` and `measure`: its `mean`, a 95% interval from `low` to `high`, and
        the `count` of cases.
        Races that nobody won are left out, and counted in `stand_offs` and `stuck`.

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> wt.blocking_losses(records).measure.unique().tolist()
    ['segments laid', 'lost in its own moves', "lost to rivals' moves", 'lost in all']
    """
    moves = records.finished(records.moves)
    lost = {"laid": moves.segments, "own": moves.segments + moves.move_own, "rivals": moves.move_rivals}
    by_race = (
        pd.DataFrame(lost).mask(moves.won, 0, axis=0).groupby([moves.course, moves.race], sort=False).sum()
    )
    races = (by_race / records.rules.players).reset_index()
    measures = {
        Measure.LAID: races.laid,
        Measure.LOST_MOVING: races.own,
        Measure.LOST_TO_RIVALS: races.rivals,
        Measure.LOST: races.own + races.rivals,
    }
    return _summary(records, races, measures)


def first_move_worth(records: BoardRecords) -> pd.DataFrame:
    """What the first mover of a turn gains by not moving last, with the same numbers and no swing.

    The lead is over the last mover, in turns that nobody wins. On the track it would be 0: there the order
    counts only when two worms can both finish.

    Parameters
    ----------
    records : BoardRecords
        From `record_races`.

    Returns
    -------
    pandas.DataFrame
        A row for each `course` and `measure`: its `mean`, a 95% interval from `low` to `high`, and
        the `count` of cases.
        Races that nobody won are left out, and counted in `stand_offs` and `stuck`.

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> worth = wt.first_move_worth(records).set_index(["course", "measure"])
    >>> bool(worth["mean"]["racers", "win chance"] > 0)
    True
    """
    turns = records.finished(records.orders)
    measures = {
        Measure.LEAD: turns.lead,
        Measure.WIN_CHANCE: turns.chance,
        Measure.ORDER_DECIDES: turns.decides,
    }
    return _summary(records, turns, measures)


def swing_sizes(records: BoardRecords) -> pd.DataFrame:
    """By how many segments X's swings change the paths.

    Parameters
    ----------
    records : BoardRecords
        From `record_races`.

    Returns
    -------
    pandas.DataFrame
        A row for each `course` and `measure`: its `mean`, a 95% interval from `low` to `high`, and
        the `count` of cases.
        Races that nobody won are left out, and counted in `stand_offs` and `stuck`. `track` is what the track allows.

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> swings = wt.swing_sizes(records).set_index(["course", "measure"])
    >>> float(swings.track["blockers", "mean path changes by"])
    2.0
    """
    rules = records.rules
    moves = records.finished(records.moves[records.moves.degrees.notna()])
    swung = moves.degrees != 0
    change = ((moves.swing_own + (rules.players - 1) * moves.swing_rivals) / rules.players).where(swung)
    measures = {
        Measure.SWUNG: swung,
        Measure.PATH_CHANGE: change.abs(),
        Measure.PULL: -change.where(change < 0),
        Measure.PUSH: change.where(change > 0),
        Measure.X_GAIN: (moves.swing_rivals - moves.swing_own).where(swung),
        Measure.LINE_OFFSET: moves.line.abs().where(swung),
    }
    on_track = {
        Measure.PATH_CHANGE: rules.line_step,
        Measure.PULL: rules.line_step,
        Measure.PUSH: rules.line_step,
        Measure.X_GAIN: 0,
        Measure.LINE_OFFSET: rules.line_step * rules.line_reach,
    }
    summary = _summary(records, moves, measures)
    return summary.assign(track=summary.measure.map(on_track))


def board_edge(
    rules: Rules | None = None,
    races: int = 2_000,
    seed: int = 0,
    layout: Layout | None = None,
    fields: Sequence[BotSpec] = FIELDS,
    progress: bool = False,
) -> pd.DataFrame:
    """The share that one recommended seat wins against each field, on the track and on the board.

    Parameters
    ----------
    rules : Rules, optional
        By default, the rule sheet's.
    races : int
        For each field and course.
    seed : int
        The same seed gives the same races.
    layout : Layout, optional
    fields : sequence of bots
        Each in turn fills all the other seats. All the worms steer alike.
    progress : bool
        Whether to show progress bars.

    Returns
    -------
    pandas.DataFrame
        A row for each `course` and `field`: the `share`, with a 95% interval from `low` to `high`,
        beside the `fair` one. Races that nobody won are shared, and counted in `stand_offs` and `stuck`.

    Examples
    --------
    >>> edge = wt.board_edge(wt.Rules(players=3, length=10), races=150, fields=["uniform"])
    >>> bool((edge.share > edge.fair).all())
    True
    """
    rules = rules or Rules()
    advised = bot("recommended", rules, progress)
    rows = []
    for field in [bot(spec, rules, progress) for spec in fields]:
        bots = [advised] + [field] * (rules.players - 1)
        for name, steering in COURSES.items():
            course = BoardCourse(rules, layout or True, steering) if steering else TrackCourse()
            result = standings(bots, course, races, seed, progress=progress)
            about = {
                "fair": 1 / rules.players,
                "races": races,
                "stand_offs": result.stand_offs,
                "stuck": result.stuck,
            }
            rows.append({"course": name, "field": field.name} | asdict(result.seats[0]) | about)
    return pd.DataFrame(rows)
