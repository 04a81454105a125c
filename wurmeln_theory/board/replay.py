"""One seeded race on the board, kept segment by segment so that it can be watched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from html import escape
from typing import NamedTuple

import numpy as np

from wurmeln_theory.board.board import Board
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.markup import race_page
from wurmeln_theory.board.moves import Step
from wurmeln_theory.board.races import BoardCourse, BoardSpec, BoardTurn, SteeringSpec
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.simulation.heats import heats
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.text import replay as words
from wurmeln_theory.track.drawing import bids_of
from wurmeln_theory.track.races import SHARED, STUCK, winners_of


class Frame(NamedTuple):
    board: Board
    caption: str


class WormMove(NamedTuple):
    """One worm's move, after it has swung the line by some `degrees` anticlockwise."""

    seat: int
    segments: int
    degrees: float

    def __str__(self) -> str:
        return words.move_text(self)


class RaceTurn(NamedTuple):
    """A turn, and the distances that it leaves."""

    bids: tuple[str, ...]
    moves: tuple[WormMove, ...]
    distances: tuple[int, ...]
    frame: int  # its first


class Ending(StrEnum):
    WON = "won"
    STAND_OFF = "stand-off"
    STUCK = "stuck"


@dataclass(frozen=True, repr=False)
class Race:
    """A simulated race on the board, from `race`. It prints its turns, and plays itself in a notebook.

    Attributes
    ----------
    names : tuple of str
        Each seat's bot and steering.
    seed : int
    turns : tuple
        Each has its `bids`, its `moves` (`seat`, `segments` and the `degrees` of a swing), its first `frame`, and the
        `distances` that it leaves.
    frames : tuple
        A `board` and a `caption` for each segment that is laid.
    ending : str
        "won", "stand-off" or "stuck".
    winner : int or None
        The seat that won.

    Examples
    --------
    >>> played = wt.race([{6: 1}, {5: 1}], wt.Rules(players=2, length=12), steering="racer")
    >>> played.turns[0].bids, played.turns[0].distances
    (('6', '5'), (6, 7))
    """

    names: tuple[str, ...]
    seed: int
    turns: tuple[RaceTurn, ...]
    frames: tuple[Frame, ...]
    ending: Ending
    winner: int | None

    def to_dict(self) -> dict[str, object]:
        """The race without its frames.

        Returns
        -------
        dict
            The turns, with their moves in words, and the last board, ready for JSON.
        """
        turns = [
            {"bids": turn.bids, "moves": tuple(map(str, turn.moves)), "distances": turn.distances}
            for turn in self.turns
        ]
        about = {"names": self.names, "seed": self.seed, "ending": self.ending.value, "winner": self.winner}
        return about | {"turns": turns, "board": self.frames[-1].board.to_dict()}

    def __str__(self) -> str:
        return words.race_text(self)

    def __repr__(self) -> str:
        return f"<race: {self.frames[-1].caption}>"

    def _repr_html_(self) -> str:
        page = race_page(self)
        return f'<iframe srcdoc="{escape(page)}" style="width: 100%; height: 34rem; border: 0"></iframe>'


def _move(step: Step) -> WormMove:
    return WormMove(int(step.seats[0]), int(step.segments[0]), float(np.nan_to_num(step.swings[0, 1])))


def _boards(layout: Layout, step: Step) -> Iterator[Board]:
    """The board after the swing, if there is one, and after each segment."""
    board = Board(layout, step.swung[0])
    if _move(step).degrees:
        yield board
    for aim in layout.to_points(step.aims[0, : step.segments[0]])[:-1]:
        board = board.moved(step.seats[0], [aim])
        if board.winner is not None:
            break
        yield board
    yield Board(layout, step.after[0])


def _film(layout: Layout, number: int, turn: BoardTurn, first_frame: int) -> tuple[RaceTurn, list[Frame]]:
    """One race's turn, and its frames."""
    bids = tuple(FACES[face] for face in bids_of(turn.profiles, turn.states.players)[0])
    moves = tuple(map(_move, turn.steps))
    frames = [Frame(Board(layout, turn.cells[0]), words.bids_caption(number, bids, cancelled=not moves))]
    for step, move in zip(turn.steps, moves, strict=True):
        frames += [Frame(board, words.move_caption(number, bids, move)) for board in _boards(layout, step)]
    return RaceTurn(bids, moves, frames[-1].board.distances, first_frame), frames


def race(
    bots: Sequence[BotSpec],
    rules: Rules | None = None,
    seed: int = 0,
    board: BoardSpec = True,
    steering: SteeringSpec = None,
    progress: bool = False,
) -> Race:
    """Play one seeded race on the board, and keep it segment by segment.

    Parameters
    ----------
    bots : sequence of bots
        One for each seat: names such as ``"uniform"``, mixes, `Bot` classes or strategies.
    rules : Rules, optional
        By default, the rule sheet's.
    seed : int
        The same seed gives the same race.
    board : bool, Layout or Board
        The default sizes, other sizes, or a position to start from.
    steering : str, Steering or a list of them, optional
        How the worms steer on the board: "blocker" (the default), "racer" or your own; for all, or
        for each bot.
    progress : bool
        Whether to show progress bars.

    Returns
    -------
    Race

    Examples
    --------
    >>> wt.race([{6: 1}, {5: 1}], wt.Rules(players=2, length=12), steering="racer")
    <race: Worm 1 wins in turn 2.>
    """
    strategies = seat_bots(bots, rules, progress)
    course = BoardCourse(strategies[0].rules, board, steering)
    heat = next(heats(strategies, 1, seed, 1))
    played = [turn for turn in course.turns(heat) if len(turn.races)]
    turns = []
    frames = [Frame(course.start, words.start_caption())]
    for number, turn in enumerate(played, 1):
        told, shown = _film(course.start.layout, number, turn, len(frames))
        turns.append(told)
        frames += shown
    winner = int(winners_of(played, 1)[0])
    ending = {SHARED: Ending.STAND_OFF, STUCK: Ending.STUCK}.get(winner, Ending.WON)
    frames.append(Frame(frames[-1].board, words.ending_caption(ending, winner, len(turns))))
    names = tuple(f"{bot.name}, {way.name}" for bot, way in zip(strategies, course.steerings, strict=True))
    return Race(names, int(seed), tuple(turns), tuple(frames), ending, winner if winner >= 0 else None)
