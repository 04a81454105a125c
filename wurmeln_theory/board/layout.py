"""The sizes of the pieces, and where they stand at the start."""

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np

from wurmeln_theory.board.geometry import Limits
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, SEGMENT_CM, Rules

DINING_TABLE = (120.0, 80.0)  # the default tabletop
CLEARANCE = 5  # the segments that a default tabletop leaves round every piece
SHEET_COURSE = Rules.length * SEGMENT_CM
RANGES = {"max_swing": (0, 180), "table_length": (0.1, 10**7), "table_width": (0.1, 10**7)}


@dataclass(frozen=True)
class Layout:
    """The board's sizes in centimetres. The rule sheet gives only the `course`; the rest are assumed.

    Parameters
    ----------
    segment, post : float
        The diameters of a worm's discs and of the four posts.
    course : float, optional
        From the start line to the finish. By default 2 cm for each segment of the rules' `length`,
        which makes the sheet's 70 cm.
    spacing : float
        Between the centres of the finish posts.
    start_width : float
        Between those of the start posts, where the worms line up in equal lanes.
    max_swing : float
        The most degrees by which one X may turn the line.
    table_length, table_width : float, optional
        The tabletop, which no piece may leave. The course lies in its middle. By default it is 120 by 80 cm,
        or as much more as leaves five segments round every piece. A board's own `layout` has the sizes filled in.

    Examples
    --------
    >>> wt.Board.start(wt.Rules(players=2), wt.Layout(segment=2.5))
    <board with distances 28 28>
    """

    segment: float = SEGMENT_CM
    post: float = 1.0
    course: float | None = None
    spacing: float = 16.0
    start_width: float = 16.0
    max_swing: float = 180.0
    table_length: float | None = None
    table_width: float | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low, high = RANGES.get(name, (0.1, 10_000))
            if value is None and name in ("course", "table_length", "table_width"):
                continue
            if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
                raise WurmelnError(f"{name} must be a number from {low} to {high:,}, not {value!r}")
            object.__setattr__(self, name, float(value))
        if self.spacing <= self.segment + self.post:
            raise WurmelnError(
                f"the posts are too close for a worm: spacing must be over {self.segment + self.post:g} cm"
                f" (a segment and a post), not {self.spacing:g}"
            )

    @property
    def berth(self) -> float:
        """How far apart the centres of a segment and a post are when they touch, in segments."""
        return (self.segment + self.post) / 2 / self.segment

    @property
    def table(self) -> np.ndarray:
        """The lower and upper corner of the tabletop, in centimetres."""
        middle = np.array([(self.course or SHEET_COURSE) / 2, 0])
        size = np.array([self.table_length or DINING_TABLE[0], self.table_width or DINING_TABLE[1]])
        return np.array([middle - size / 2, middle + size / 2])

    @cached_property
    def limits(self) -> Limits:
        """The `berth` and the `table`, as the kernels take them."""
        return Limits(self.berth, *self.to_cells(self.table).tolist())

    def holding(self, discs: np.ndarray, posts: np.ndarray) -> "Layout":
        """This layout, with a tabletop that holds these pieces. A given size that is too small is refused.

        Parameters
        ----------
        discs, posts : numpy.ndarray
            Their centres, by [piece, (x, y)].

        Returns
        -------
        Layout
        """
        middle = self.table.mean(axis=0)
        for_discs = 2 * abs(discs - middle).max(axis=0) + self.segment
        for_posts = 2 * abs(posts - middle).max(axis=0) + self.post
        least = np.maximum(for_discs, for_posts).round(6)
        roomy = np.maximum(DINING_TABLE, least + 2 * CLEARANCE * self.segment)
        length = self.table_length or roomy[0]
        width = self.table_width or roomy[1]
        if length < least[0] or width < least[1]:
            raise WurmelnError(
                f"the pieces do not fit on a table of {length:g} by {width:g} cm: they need a table_length of"
                f" {least[0]:g} and a table_width of {least[1]:g}"
            )
        return replace(self, table_length=length, table_width=width)

    def to_cells(self, points: np.ndarray) -> np.ndarray:
        """Points as the kernels take them.

        Parameters
        ----------
        points : numpy.ndarray
            In centimetres, by [..., (x, y)].

        Returns
        -------
        numpy.ndarray
            Complex numbers, measured in segments.
        """
        return (points[..., 0] + 1j * points[..., 1]) / self.segment

    def to_points(self, cells: np.ndarray) -> np.ndarray:
        """The inverse of `to_cells`.

        Parameters
        ----------
        cells : numpy.ndarray

        Returns
        -------
        numpy.ndarray
        """
        return np.stack([cells.real, cells.imag], axis=-1) * self.segment

    def opening(self, rules: Rules) -> tuple[np.ndarray, np.ndarray]:
        """Where the pieces stand at the start.

        Parameters
        ----------
        rules : Rules

        Returns
        -------
        posts : numpy.ndarray
            The centres of the finish posts.
        heads : numpy.ndarray
            Each worm's head: in the middle of its lane, with its nose at the start line.
        """
        course = self.course or rules.length * SEGMENT_CM
        if not self.post <= course <= MAX_LENGTH * self.segment:
            raise WurmelnError(
                f"the course must be from one post to {MAX_LENGTH:,} segments long, not {course:g} cm"
            )
        lane = self.start_width / rules.players
        narrowest = self.segment + self.post
        if lane < narrowest:
            raise WurmelnError(
                f"the worms would overlap each other or a post at the start: {rules.players} worms need a"
                f" start_width of {narrowest * rules.players:g} cm, not {self.start_width:g}"
            )
        heads = [
            (-self.segment / 2, (self.start_width - lane) / 2 - seat * lane) for seat in range(rules.players)
        ]
        return np.array([(course, self.spacing / 2), (course, -self.spacing / 2)]), np.array(heads)
