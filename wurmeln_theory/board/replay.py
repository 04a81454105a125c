"""One seeded race on the board, kept segment by segment so that it can be watched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from wurmeln_theory.board.board import Board, bounds
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.moves import Step
from wurmeln_theory.board.races import BoardCourse, BoardSpec, BoardTurn, SteeringSpec
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.tournaments import heats
from wurmeln_theory.track.drawing import bids_of
from wurmeln_theory.track.races import SHARED, STUCK

FRAMES_A_SECOND = 8


class Frame(NamedTuple):
    board: Board
    caption: str


class Told(NamedTuple):
    """A turn in words, and the distances that it leaves."""

    bids: tuple[str, ...]
    moves: tuple[str, ...]
    distances: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Race:
    """A simulated race. Its `ending` is "won", or else "stand-off" or "stuck", which have no `winner`."""

    names: tuple[str, ...]
    seed: int
    turns: tuple[Told, ...]
    frames: tuple[Frame, ...]
    ending: str
    winner: int | None

    def to_dict(self) -> dict[str, Any]:
        about = {name: getattr(self, name) for name in ("names", "seed", "ending", "winner")}
        return about | {"turns": [t._asdict() for t in self.turns], "board": self.frames[-1].board.to_dict()}

    def __str__(self) -> str:
        from tabulate import tabulate

        rows = [
            [
                number,
                " ".join(turn.bids),
                " ".join(f"{d:2}" for d in turn.distances),
                "; ".join(turn.moves) or "all cancelled",
            ]
            for number, turn in enumerate(self.turns, 1)
        ]
        table = tabulate(
            rows, ["turn", "bids", "to go", "moves"], disable_numparse=True, preserve_whitespace=True
        )
        seats = "\n".join(f"worm {seat}: {name}" for seat, name in enumerate(self.names, 1))
        return f"A simulated race, seed {self.seed}\n{seats}\n\n{table}\n\n{self.frames[-1].caption}"

    def __repr__(self) -> str:
        return f"<race: {self.frames[-1].caption}>"

    def _repr_html_(self) -> str:
        page = race_page(self)
        return f'<iframe srcdoc="{escape(page)}" style="width: 100%; height: 30rem; border: 0"></iframe>'


def race_page(race: Race) -> str:
    """A race as a page with a play button and a slider. It needs no other file."""
    from jinja2 import Template

    frames = [
        {
            "caption": caption,
            "worms": board.worms.round(2).tolist(),
            "posts": board.posts.round(2).tolist(),
            "paths": [board.path(seat).round(2).tolist() for seat in range(board.players)],
        }
        for board, caption in race.frames
    ]
    (left, bottom), (right, top) = bounds([frame.board for frame in race.frames])
    template = files(__package__).joinpath("replay.html").read_text(encoding="utf-8")
    return Template(template, autoescape=True).render(
        race=race,
        frames=frames,
        start=race.frames[0].board.to_dict(),
        colours=SEAT_COLOURS,
        view=f"{left} {-top} {right - left} {top - bottom}",
        pause=1000 / FRAMES_A_SECOND,
    )


def _in_words(step: Step) -> str:
    degrees = step.swings[0, 1]
    swing = f"swings the line {abs(degrees):g}° and " if abs(degrees) > 0 else ""
    return f"worm {step.seats[0] + 1} {swing}moves {step.segments[0]}"


def _boards(layout: Layout, step: Step) -> Iterator[Board]:
    """The board after the swing, if there is one, and after each segment."""
    board = Board(layout, step.swung[0])
    if abs(step.swings[0, 1]) > 0:
        yield board
    for aim in layout.to_points(step.aims[0, : step.segments[0]])[:-1]:
        board = board.moved(step.seats[0], [aim])
        if board.winner is not None:
            break
        yield board
    yield Board(layout, step.after[0])


def _tell(layout: Layout, number: int, turn: BoardTurn) -> tuple[Told, list[Frame]]:
    bids = tuple(FACES[face] for face in bids_of(turn.profiles, turn.states.players)[0])
    heading, moves = f"Turn {number}. Bids {' '.join(bids)}", tuple(map(_in_words, turn.steps))
    frames = [Frame(Board(layout, turn.cells[0]), heading if moves else f"{heading}: all cancelled")]
    for step, words in zip(turn.steps, moves, strict=True):
        frames += [Frame(board, f"{heading}: {words}") for board in _boards(layout, step)]
    return Told(bids, moves, frames[-1].board.distances), frames


def race(
    bots: Sequence[BotSpec],
    rules: Rules | None = None,
    seed: int = 0,
    board: BoardSpec = True,
    steering: SteeringSpec = None,
    progress: bool = False,
) -> Race:
    """Play one seeded race on the board between `bots`, one a seat. The options are `tournament`'s."""
    strategies = seat_bots(bots, rules, progress)
    course, winners = BoardCourse(strategies[0].rules, board, steering), np.empty(1, int)
    entrants, lineup, _, rng = next(heats(strategies, 1, seed))
    turns: list[Told] = []
    frames = [Frame(course.start, "The start")]
    for turn in course.turns(entrants, lineup, winners, rng):
        if len(turn.races):
            told, shown = _tell(course.start.layout, len(turns) + 1, turn)
            turns.append(told)
            frames += shown
    names = tuple(f"{bot.name}, {way.name}" for bot, way in zip(strategies, course.steerings, strict=True))
    winner = int(winners[0])
    ending, verdict = {
        SHARED: ("stand-off", "A stand-off: the bids would go on cancelling, so the win is shared."),
        STUCK: ("stuck", f"Stuck: no worm has reached the line in {len(turns)} turns."),
    }.get(winner, ("won", f"Worm {winner + 1} wins in turn {len(turns)}."))
    frames.append(Frame(frames[-1].board, verdict))
    return Race(names, int(seed), tuple(turns), tuple(frames), ending, winner if winner >= 0 else None)
