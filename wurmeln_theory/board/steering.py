"""Steering: where a worm lays its segments, and how it swings the line when its X stands."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.board.batch import choose_aims, choose_swings
from wurmeln_theory.board.board import Board, Swing, as_points
from wurmeln_theory.board.geometry import SEGMENTS
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.tactics import new_bench
from wurmeln_theory.errors import WurmelnError, whole_number


class Steering:
    """Where a worm lays its segments, and how it swings the line.

    Subclass this and replace `aims`, `swing` or both. What you leave is done as a racer does it. Steering
    only points the way. The board lays the segments, so no steering can break a rule.

    Examples
    --------
    >>> class Backwards(wt.Steering):
    ...     def aims(self, board, seat, segments):
    ...         return [(-100, 0)] * segments
    >>> wt.race(["uniform"] * 2, wt.Rules(players=2, length=10), steering=[Backwards(), "racer"]).winner
    1
    """

    @property
    def name(self) -> str:
        """What replays and messages call it."""
        return type(self).__name__

    def aims(self, board: Board, seat: int, segments: int) -> ArrayLike:
        """Where to lay the segments of one move.

        Parameters
        ----------
        board : Board
        seat, segments : int
            Who moves, and how far.

        Returns
        -------
        array_like
            A point (x, y) for each segment, which is laid as nearly towards it as there is room.
        """
        return RACER.aims(board, seat, segments)

    def swing(self, board: Board, seat: int, segments: int, asked: int) -> Swing | None:
        """How to swing the line, just before a successful X moves.

        Parameters
        ----------
        board : Board
        seat, segments : int
            Who moves, and how far.
        asked : int
            By how many segments the bidder wants the line further away. Negative is nearer.

        Returns
        -------
        Swing or None
            None leaves the line alone.
        """
        return RACER.swing(board, seat, segments, asked)

    def all_aims(self, layout: Layout, cells: np.ndarray, moves: np.ndarray) -> np.ndarray:
        """`aims` for many boards at once, as races ask for them.

        Parameters
        ----------
        layout : Layout
        cells : numpy.ndarray
            The `cells` of each board.
        moves : numpy.ndarray
            By [board, (seat, segments, asked)].

        Returns
        -------
        numpy.ndarray
            By [board, segment], as from `Layout.to_cells`.
        """
        aims = np.zeros((len(cells), SEGMENTS), complex)
        with self._blamed():
            for row, (seat, segments, _) in enumerate(moves.tolist()):
                if segments:
                    points = self.aims(Board(layout, cells[row]), seat, segments)
                    aims[row, :segments] = layout.to_cells(as_points("the aims", points, segments))
        return aims

    def all_swings(self, layout: Layout, cells: np.ndarray, moves: np.ndarray) -> np.ndarray:
        """`swing` for many boards at once, as races ask for them.

        Parameters
        ----------
        layout, cells, moves
            As for `all_aims`.

        Returns
        -------
        numpy.ndarray
            By [board, (pivot, degrees)].
        """
        swings = np.zeros((len(cells), 2))
        with self._blamed():
            for row, move in enumerate(moves.tolist()):
                board = Board(layout, cells[row])
                if chosen := self.swing(board, *move):
                    board.swung(*chosen)  # refuses an illegal swing
                    swings[row] = chosen
        return swings

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise WurmelnError(f"the steering {self.name} failed: {type(error).__name__}: {error}") from error

    def __repr__(self) -> str:
        return f"<steering {self.name}>"


class _Compiled(Steering):
    """The racer or the blocker, which answer for many boards in one call of a kernel."""

    def __init__(self, blocks: bool):
        self.blocks = blocks

    @property
    def name(self) -> str:
        return "blocker" if self.blocks else "racer"

    def aims(self, board: Board, seat: int, segments: int) -> np.ndarray:
        aims = self.all_aims(board.layout, board.cells[None], _one_move(board, seat, segments, 0))
        return board.layout.to_points(aims[0, :segments])

    def swing(self, board: Board, seat: int, segments: int, asked: int) -> Swing | None:
        move = _one_move(board, seat, segments, asked)
        pivot, degrees = self.all_swings(board.layout, board.cells[None], move)[0]
        return Swing(int(pivot), float(degrees)) if degrees else None

    def all_aims(self, layout: Layout, cells: np.ndarray, moves: np.ndarray) -> np.ndarray:
        aims = np.zeros((len(cells), SEGMENTS), complex)
        choose_aims(cells, layout.limits, moves, self.blocks, new_bench(cells.shape[1]), aims)
        return aims

    def all_swings(self, layout: Layout, cells: np.ndarray, moves: np.ndarray) -> np.ndarray:
        swings = np.zeros((len(cells), 2))
        bench = new_bench(cells.shape[1])
        choose_swings(cells, layout.limits, layout.max_swing, moves, self.blocks, bench, swings)
        return swings


def _one_move(board: Board, seat: int, segments: int, asked: int) -> np.ndarray:
    seat = whole_number("the seat", seat, 0, board.players - 1)
    return np.array([[seat, whole_number("segments", segments, 0, SEGMENTS), asked]], np.int64)


RACER = _Compiled(blocks=False)
BLOCKER = _Compiled(blocks=True)
STEERINGS = {steering.name: steering for steering in (RACER, BLOCKER)}
