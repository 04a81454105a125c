"""The sizes of the pieces, and where they stand at the start."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, SEGMENT_CM, Rules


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

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low, high = (0, 180) if name == "max_swing" else (0.1, 10_000)
            if name == "course" and value is None:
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
