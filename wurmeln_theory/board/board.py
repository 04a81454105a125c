"""One position on the board, in centimetres: x runs from the start line to the finish, and y across."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.board.batch import measure_all
from wurmeln_theory.board.geometry import POSTS, SEGMENTS, SLACK, lay, swing
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.markup import board_svg
from wurmeln_theory.board.path import GRAZE, new_search, path_length, write_route
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import NO_LOCK, Rules, player_count
from wurmeln_theory.track.state import State, States


class Swing(NamedTuple):
    """A turn of the finish line round one of its posts.

    Attributes
    ----------
    pivot : int
        The post that stays, 0 or 1.
    degrees : float
        Anticlockwise.

    Examples
    --------
    >>> wt.Board.start().swung(*wt.Swing(pivot=0, degrees=-90)).posts.round().tolist()
    [[70.0, 8.0], [54.0, 8.0]]
    """

    pivot: int
    degrees: float


def as_points(name: str, value: ArrayLike, *shape: int) -> np.ndarray:
    """Return `value` as an array of that shape of points (x, y). A size of -1 stands for any."""
    try:
        points = np.array(value, float)
    except (TypeError, ValueError):
        points = np.empty(0)
    fits = points.ndim == len(shape) + 1 and all(
        n in (-1, m) for n, m in zip((*shape, 2), points.shape, strict=True)
    )
    if not fits or not (abs(points) <= 1e6).all():
        sizes = ", ".join("any" if size < 0 else str(size) for size in (*shape, 2))
        raise WurmelnError(f"{name} must be (x, y) in centimetres, in an array of shape [{sizes}]")
    return points


def path_lengths(layout: Layout, cells: np.ndarray) -> np.ndarray:
    """Each worm's shortest free path in segments, by [board, seat]."""
    lengths = np.empty((len(cells), (cells.shape[1] - POSTS) // SEGMENTS))
    measure_all(cells, layout.limits, new_search(cells.shape[1]), lengths)
    return lengths


def track_states(lengths: np.ndarray, locks: ArrayLike, rules: Rules) -> States:
    """The track states that stand for boards with these paths. All lie in the table for `rules`.

    The line is always at 0, as a board's line can swing either way wherever it is.
    """
    distances = np.maximum(np.ceil(lengths - GRAZE), 1)
    states = States(
        np.column_stack([distances, np.broadcast_to(locks, lengths.shape), np.zeros(len(lengths))])
    )
    return states.nearest_within(rules)


def _piece(cell: int) -> str:
    return "a post" if cell < POSTS else f"worm {(cell - POSTS) // SEGMENTS + 1}"


def _check_pieces(layout: Layout, cells: np.ndarray) -> None:
    """Refuse a position that real pieces could not take."""
    if abs(cells[1] - cells[0]) <= 2 * layout.berth:
        raise WurmelnError("the posts are too close for a worm to pass between them")
    links = abs(np.diff(cells[POSTS:].reshape(-1, SEGMENTS)))
    broken = (abs(links - 1) > GRAZE).any(axis=1)
    if broken.any():
        raise WurmelnError(
            f"worm {broken.argmax() + 1} is broken: its centres must be {layout.segment:g} cm apart"
        )
    radii = np.where(np.arange(len(cells)) < POSTS, layout.berth - 0.5, 0.5)
    overlaps = np.triu(abs(cells - cells[:, None]) < radii + radii[:, None] - 2 * SLACK, 1)
    if overlaps.any():
        one, other = np.argwhere(overlaps)[0]
        raise WurmelnError(f"{_piece(other)} overlaps {_piece(one)}")


class Board:
    """Where the worms and posts are. Points are (x, y) in centimetres, with x along the course.

    Make one with `Board.start` or `Board.of`. A board never changes: `moved` and `swung` return new ones.

    Parameters
    ----------
    layout : Layout
    cells : numpy.ndarray
        The pieces as the kernels hold them. They are not checked.

    Attributes
    ----------
    layout : Layout
    players : int

    Examples
    --------
    >>> board = wt.Board.start(wt.Rules(players=3))
    >>> board.moved(1, [(70, 0)] * 7)  # seven segments, each laid towards a point
    <board with distances 35 28 35>
    """

    def __init__(self, layout: Layout, cells: np.ndarray):
        self.layout = layout
        self.cells = np.array(cells)
        self.players = (len(cells) - POSTS) // SEGMENTS

    @classmethod
    def start(cls, rules: Rules | None = None, layout: Layout | None = None) -> "Board":
        """The opening of a race: straight worms side by side behind the start line.

        Parameters
        ----------
        rules : Rules, optional
            By default, the rule sheet's.
        layout : Layout, optional

        Returns
        -------
        Board
        """
        layout = layout or Layout()
        posts, heads = layout.opening(rules or Rules())
        worms = heads[:, None] - np.outer(range(SEGMENTS), (layout.segment, 0))
        return cls.of(worms, posts, replace(layout, course=posts[0, 0]))

    @classmethod
    def of(cls, worms: ArrayLike, posts: ArrayLike, layout: Layout | None = None) -> "Board":
        """Any position that real pieces could take.

        Parameters
        ----------
        worms : array_like
            The centres of the discs, by [seat, segment from the head, (x, y)].
        posts : array_like
            The centres of the two finish posts.
        layout : Layout, optional

        Returns
        -------
        Board
        """
        layout = layout or Layout()
        worms = as_points("the worms", worms, -1, SEGMENTS)
        posts = as_points("the posts", posts, 2)
        player_count(len(worms), "the number of worms")
        start_posts = [(0, layout.start_width / 2), (0, -layout.start_width / 2)]
        cells = layout.to_cells(np.concatenate([posts, start_posts, *worms]))
        _check_pieces(layout, cells)
        return cls(layout.holding(worms.reshape(-1, 2), np.vstack([posts, start_posts])), cells)

    @property
    def worms(self) -> np.ndarray:
        """The centres of the discs, by [seat, segment from the head, (x, y)]."""
        return self.layout.to_points(self.cells[POSTS:].reshape(-1, SEGMENTS))

    @property
    def posts(self) -> np.ndarray:
        """The centres of the two finish posts."""
        return self.layout.to_points(self.cells[:2])

    @property
    def start_posts(self) -> np.ndarray:
        """The centres of the two start posts."""
        return self.layout.to_points(self.cells[2:POSTS])

    @property
    def lengths(self) -> np.ndarray:
        """The length of each worm's shortest free path to the line, in segments."""
        return path_lengths(self.layout, self.cells[None])[0]

    @property
    def distances(self) -> tuple[int, ...]:
        """The whole segments that those paths take; 0 for a worm that has reached the line."""
        return tuple(np.ceil(self.lengths - GRAZE).astype(int).tolist())

    @property
    def winner(self) -> int | None:
        """The seat whose head has reached the line, if there is one."""
        return self.distances.index(0) if 0 in self.distances else None

    def path(self, seat: int) -> np.ndarray:
        """A worm's shortest free path. If it is walled in, the straight way.

        Parameters
        ----------
        seat : int

        Returns
        -------
        numpy.ndarray
            Points along it, from the head to the line.
        """
        search = new_search(len(self.cells))
        path_length(self.cells, self.layout.limits, self._seat(seat), search)
        route = search.route[: write_route(self.cells, search)]
        return np.vstack([self.worms[seat, 0], self.layout.to_points(route[::-1])])

    def state(self, rules: Rules, locks: Sequence[object] | None = None) -> State:
        """The track state that stands for this board.

        Parameters
        ----------
        rules : Rules
        locks : sequence, optional
            As for `State`.

        Returns
        -------
        State
        """
        (state,) = track_states(self.lengths[None], NO_LOCK, rules).check(rules)
        return State(state.distances, locks)

    def moved(self, seat: int, aims: ArrayLike) -> "Board":
        """The board after a worm's move. The worm stops if it reaches the line.

        Parameters
        ----------
        seat : int
        aims : array_like
            A point for each segment, which is laid as nearly towards it as there is room.

        Returns
        -------
        Board
        """
        board = Board(self.layout, self.cells)
        for aim in self.layout.to_cells(as_points("the aims", aims, -1)):
            if lay(board.cells, self.layout.limits, self._seat(seat), aim):
                break
        return board

    def swung(self, pivot: int, degrees: float) -> "Board":
        """The board after the line turns round a post. A swing that breaks a rule is refused.

        Parameters
        ----------
        pivot : int
            The post that stays, 0 or 1.
        degrees : float
            Anticlockwise.

        Returns
        -------
        Board
        """
        board = Board(self.layout, self.cells)
        limit = self.layout.max_swing
        if not abs(degrees) <= limit:
            raise WurmelnError(
                f"the line may swing by at most {limit:g} degrees (max_swing), not {degrees:g}"
            )
        if not swing(board.cells, self.layout.limits, whole_number("the pivot", pivot, 0, 1), float(degrees)):
            raise WurmelnError(
                f"a swing of {degrees:g} degrees would end on a worm, on a post or off the table"
            )
        return board

    def to_dict(self) -> dict[str, object]:
        """All that it takes to draw the board.

        Returns
        -------
        dict
            Centres and sizes, ready for JSON.
        """
        points = {name: getattr(self, name).tolist() for name in ("worms", "posts", "start_posts")}
        return points | {
            "segment": self.layout.segment,
            "post": self.layout.post,
            "table": self.layout.table.tolist(),
        }

    def _seat(self, seat: int) -> int:
        return whole_number("the seat", seat, 0, self.players - 1)

    def __repr__(self) -> str:
        return f"<board with distances {' '.join(map(str, self.distances))}>"

    def _repr_svg_(self) -> str:
        return board_svg(self)
