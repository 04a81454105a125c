"""What part of the board a picture shows. A view is its lower and upper corner, in centimetres."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

if TYPE_CHECKING:
    from wurmeln_theory.board.board import Board

NEAR = 12  # the segments to go from which the finish is kept in view
NARROWEST = 18  # the segments that a view spans at least
GLIDE = 6  # the frames before and after over which the camera spreads a change


def _around(board: "Board", points: np.ndarray) -> np.ndarray:
    margin = 1.5 * max(board.layout.segment, board.layout.post)
    return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])


def whole_view(board: "Board") -> np.ndarray:
    """The view that holds every piece."""
    return _around(board, np.vstack([*board.worms, board.posts, board.start_posts]))


def _close_view(board: "Board") -> np.ndarray:
    """The view that holds the worms, and the finish once it is near."""
    pieces = [*board.worms, board.posts] if min(board.distances) <= NEAR else [*board.worms]
    low, high = _around(board, np.vstack(pieces))
    spare = (NARROWEST * board.layout.segment - (high - low)).clip(min=0) / 2
    return np.array([low - spare, high + spare])


def _neighbours(corners: np.ndarray) -> np.ndarray:
    """Each frame's corner with those of the frames around it, by [frame, (x, y), neighbour]."""
    padded = np.pad(corners, [(GLIDE, GLIDE), (0, 0)], "edge")
    return sliding_window_view(padded, 2 * GLIDE + 1, axis=0)


def following_views(boards: Sequence["Board"]) -> np.ndarray:
    """A view for each frame that glides after the worms, by [frame, corner, (x, y)].

    Each view is widened to hold those of its neighbours, and then averaged with them (a moving average). Every
    view in that average holds the frame's own, so no worm is ever cut off.
    """
    views = np.array([_close_view(board) for board in boards])
    low = _neighbours(views[:, 0]).min(axis=2)
    high = _neighbours(views[:, 1]).max(axis=2)
    return np.stack([_neighbours(low).mean(axis=2), _neighbours(high).mean(axis=2)], axis=1)
