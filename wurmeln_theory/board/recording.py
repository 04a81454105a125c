"""Simulated races on the track and on the board, recorded for the measurements in `board`."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.board.board import Board, path_lengths, track_states
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.moves import Step, make_moves
from wurmeln_theory.board.races import BoardCourse, BoardTurn
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import NOBODY, Rules
from wurmeln_theory.simulation.heats import Heat
from wurmeln_theory.simulation.history import History
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.races import SHARED, STUCK, win_shares, winners_of
from wurmeln_theory.track.strategy import Lineup

COURSES = {"track": None, "racers": "racer", "blockers": "blocker"}  # with the steering of all their worms
MAX_RECORDED = 100_000


class BoardRecords(NamedTuple):
    """What happened in some races. Every frame has a `course` and a `race`; lengths are in segments."""

    rules: Rules
    races: int  # on each course
    bidder: str
    endings: pd.DataFrame  # each race: its `winner`, which is a seat, SHARED after a stand-off, or STUCK
    forecasts: pd.DataFrame  # each seat before each turn: its `predicted` win chance, and the share it `won`
    moves: pd.DataFrame  # each move: what it and its swing did to the mover's path and to the rivals' paths
    orders: pd.DataFrame  # each turn with two movers or more: what the first gains over the reverse order

    def finished(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The rows of one of the frames that come from races which somebody won."""
        won = self.endings.set_index(["course", "race"]).winner >= 0
        return frame[won.reindex(pd.MultiIndex.from_frame(frame[["course", "race"]])).to_numpy()]

    def unfinished(self) -> pd.DataFrame:
        """The races that nobody won, by course: the `stand_offs`, and those that got `stuck`."""
        winner = self.endings.winner
        kinds = pd.DataFrame({"stand_offs": winner == SHARED, "stuck": winner == STUCK})
        return kinds.groupby(self.endings.course, sort=False).sum()


def _endings(winners: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"race": np.arange(len(winners)), "winner": winners})


def _forecasts(races: np.ndarray, chances: np.ndarray, winners: np.ndarray) -> pd.DataFrame:
    players = chances.shape[1]
    won = win_shares(winners[races], players)
    return pd.DataFrame({"race": races.repeat(players), "predicted": chances.ravel(), "won": won.ravel()})


def _on_track(
    lineup: Lineup, judge: Recommended, count: int, rng: np.random.Generator
) -> dict[str, pd.DataFrame]:
    history = History.play(lineup, count, rng)
    forecasts = _forecasts(history.race, judge.rough_chances(history.states), history.winners)
    return {"endings": _endings(history.winners), "forecasts": forecasts}


def _moves(start: Board, races: np.ndarray, step: Step) -> pd.DataFrame:
    before = path_lengths(start.layout, step.before)
    swung = path_lengths(start.layout, step.swung)
    after = path_lengths(start.layout, step.after)
    posts_moved = (step.after - start.cells)[:, :2]
    own = np.arange(before.shape[1]) == step.seats[:, None]
    columns = {
        "race": races[step.rows],
        "segments": step.segments,
        "won": step.won,
        "degrees": step.swings[:, 1],
        "swing_own": (swung - before)[own],
        "swing_rivals": (swung - before).mean(axis=1, where=~own),
        "move_own": (after - swung)[own],
        "move_rivals": (after - swung).sum(axis=1, where=~own),
        "line": posts_moved.real.mean(axis=1),  # how far its middle has gone down the course
    }
    return pd.DataFrame(columns)


def _replay(
    course: BoardCourse, judge: Recommended, cells: np.ndarray, moves: np.ndarray, locks: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Make `moves` with no swing. Return the paths and the win chances that follow, and the winners."""
    layout = course.start.layout
    cells = cells.copy()
    winners = np.full(len(cells), NOBODY)
    for step in make_moves(layout, cells, moves, np.full(len(cells), NOBODY), course.steerings):
        winners[step.rows[step.won]] = step.seats[step.won]
    lengths = path_lengths(layout, cells)
    ended = winners != NOBODY
    chances = np.array(judge.rough_chances(track_states(lengths, locks, judge.rules)))
    chances[ended] = np.eye(course.start.players)[winners[ended]]
    return lengths, chances, winners


def _orders(course: BoardCourse, judge: Recommended, turn: BoardTurn) -> pd.DataFrame:
    """Play each turn again twice, in the order of the bids and in the reverse order."""
    plan = plan_of(judge.rules)
    several = plan.moves[turn.plays, 1, 0] != NOBODY
    moves = plan.moves[turn.plays[several]]
    locks = plan.locks[turn.plays[several]]
    cells = turn.cells[several]
    rows = np.arange(len(moves))
    movers = (moves[:, :, 0] != NOBODY).sum(axis=1)
    reverse = moves[rows[:, None], movers[:, None] - 1 - np.arange(moves.shape[1])]  # the padding stays last
    lengths, chances, winners = _replay(course, judge, cells, moves, locks)
    other_lengths, other_chances, other_winners = _replay(course, judge, cells, reverse, locks)
    first = moves[:, 0, 0]
    last = reverse[:, 0, 0]
    saved = other_lengths - lengths
    running = (winners == NOBODY) & (other_winners == NOBODY)
    columns = {
        "race": turn.races[several],
        "lead": np.where(running, saved[rows, first] - saved[rows, last], np.nan),
        "chance": (chances - other_chances)[rows, first],
        "decides": winners != other_winners,
    }
    return pd.DataFrame(columns)


def _on_board(
    course: BoardCourse, lineup: Lineup, judge: Recommended, count: int, rng: np.random.Generator
) -> dict[str, list[pd.DataFrame]]:
    turns = list(course.turns(Heat(np.arange(course.start.players), lineup, count, rng)))
    winners = winners_of(turns, count)
    return {
        "endings": [_endings(winners)],
        "forecasts": [_forecasts(turn.races, judge.rough_chances(turn.states), winners) for turn in turns],
        "moves": [_moves(course.start, turn.races, step) for turn in turns for step in turn.steps],
        "orders": [_orders(course, judge, turn) for turn in turns],
    }


def record_races(
    rules: Rules | None = None,
    races: int = 2_000,
    seed: int = 0,
    layout: Layout | None = None,
    bidder: BotSpec | None = None,
    progress: bool = False,
) -> BoardRecords:
    """Play races on the track, and on the board with racers and with blockers, for the measurements.

    The forecasts in the records are the track's win chances if all follow the recommended strategy.

    Parameters
    ----------
    rules : Rules, optional
        By default, the rule sheet's.
    races : int
        On each of the three courses.
    seed : int
        The same seed gives the same races.
    layout : Layout, optional
    bidder : bot, optional
        How all seats bid. By default as recommended; but two such players only ever reach a stand-
        off, so with two it is "population".
    progress : bool
        Whether to show progress bars.

    Returns
    -------
    BoardRecords
        For `calibration`, `brier_scores`, `blocking_losses`, `first_move_worth` and `swing_sizes`.
        Its `unfinished()` counts the races that nobody won.

    Examples
    --------
    >>> records = wt.record_races(wt.Rules(players=3, length=10), races=40)
    >>> records.forecasts.course.unique().tolist()
    ['track', 'racers', 'blockers']
    """
    rules = rules or Rules()
    races = whole_number("races", races, 1, MAX_RECORDED)
    courses = {name: BoardCourse(rules, layout or True, way) for name, way in COURSES.items() if way}
    rng = np.random.default_rng(whole_number("seed", seed, 0, 2**64))
    judge = recommended(rules, progress=progress)
    if bidder is None:
        bidder = judge if rules.players > 2 else "population"
    strategy = bot(bidder, rules, progress)
    lineup = Lineup([strategy] * rules.players)
    frames = defaultdict(list)
    for kind, part in _on_track(lineup, judge, races, rng).items():
        frames[kind].append(part.assign(course="track"))
    with progress_bar(races * len(courses), "board", "races", progress) as bar:
        for (name, course), first in product(courses.items(), range(0, races, BoardCourse.heat_size)):
            count = min(course.heat_size, races - first)
            for kind, parts in _on_board(course, lineup, judge, count, rng).items():
                frames[kind] += [part.assign(course=name, race=part.race + first) for part in parts]
            bar.update(count)
    if not frames["moves"]:
        raise WurmelnError(f"there is nothing to measure: no worm moves when all bid as {strategy.name}")
    records = {kind: pd.concat(parts, ignore_index=True) for kind, parts in frames.items()}
    if (records["endings"].winner < 0).all():
        raise WurmelnError(f"there is nothing to measure: nobody wins a race when all bid as {strategy.name}")
    return BoardRecords(rules, races, strategy.name, **records)
