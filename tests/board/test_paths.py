"""Shortest free paths, against closed forms and against a plain search of a fine visibility graph."""

import math

import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from wurmeln_theory.board.board import Board, track_states
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.steering import BLOCKER, RACER
from wurmeln_theory.rules import NO_LOCK, Rules

WIDE = [(70, 50), (70, -50)]


def straight(x, y, degrees=0):
    """A worm with its head at (x, y), facing that way."""
    angle = math.radians(degrees)
    return [(x - 2 * k * math.cos(angle), y - 2 * k * math.sin(angle)) for k in range(7)]


def clearance(starts, ends, centres):
    """How near each straight leg comes to each centre, by [..., centre]. Points are complex."""
    leg, towards = (ends - starts)[..., None], centres - starts[..., None]
    along = ((towards * leg.conj()).real / np.maximum(abs(leg) ** 2, 1e-18)).clip(0, 1)
    return abs(towards - along * leg)


def obstacles(board, seat):
    worms, posts = board.worms @ (1, 1j), np.r_[board.posts, board.start_posts] @ (1, 1j)
    discs = np.r_[posts, worms[seat, 1:4], np.delete(worms, seat, axis=0).ravel()]
    return discs, np.r_[[1.5] * 4, [2 * math.sqrt(3) - 2] * 3, [2.0] * (len(discs) - 7)]


def plain_length(board, seat, sides=32):
    """Dijkstra over points round every disc and along both edges of the line."""
    discs, radii = obstacles(board, seat)
    ring = np.exp(2j * np.pi * np.arange(sides) / sides)
    line = discs[1] - discs[0]
    goals = (discs[0] + line * np.linspace(0, 1, 65) + np.array([[1j], [-1j]]) * line / abs(line)).ravel()
    points = np.r_[board.worms[seat, 0] @ (1, 1j), (discs[:, None] + radii[:, None] * ring).ravel(), goals]
    is_goal = np.arange(len(points)) >= len(points) - len(goals)
    free = (abs(points[:, None] - discs) >= radii - 1e-6).all(axis=1)
    points, is_goal = points[free], is_goal[free]
    starts, ends = np.broadcast_arrays(points[:, None], points)
    seen = (clearance(starts, ends, discs) >= radii * math.cos(math.pi / sides) - 1e-6).all(axis=2)
    return dijkstra(np.where(seen, abs(ends - starts), 0), indices=0)[is_goal].min(initial=np.inf) / 2


def tangled_boards(count):
    """Boards on which worms have wandered at random, and the line has swung."""
    rng = np.random.default_rng(7)
    while count:
        board = Board.start(Rules(players=3, length=14))
        for seat in rng.integers(3, size=10).tolist():
            aim = board.worms[seat, 0] + rng.normal((5, 0), 8)
            board = board.moved(seat, [aim] * 3)
            if board.winner is not None:
                break
        else:
            swing = BLOCKER.swing(board, count % 3, 3, 0)
            yield board.swung(*swing) if swing else board
            count -= 1


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_opening_is_the_tracks(players):
    assert Board.start(Rules(players=players)).distances == (35,) * players
    assert Board.start(Rules(players=players, length=12)).distances == (12,) * players


def test_smaller_segments_need_more_moves_over_the_same_70_cm():
    assert Board.start(layout=Layout(segment=1.5)).distances == (47, 47, 47)


def test_a_path_round_the_end_of_a_wall_has_its_closed_form():
    board = Board.of([straight(20, 0), straight(30, 0, 90)], WIDE)  # the wall's head is dead ahead, 10 cm on
    tangent, arc = math.sqrt(10**2 - 2**2), 2 * math.asin(2 / 10)
    assert board.lengths[0] == pytest.approx((tangent + arc + 69 - 30) / 2)


def test_a_worm_outside_the_posts_heads_for_the_gap_beside_the_nearer_one():
    board = Board.of([straight(40, 20), straight(20, -30)], [(70, 8), (70, -8)])
    beside_post = (69, 8 - math.sqrt(1.5**2 - 1))
    assert board.path(0)[-1] == pytest.approx(beside_post)
    assert board.lengths[0] == pytest.approx(math.dist((40, 20), beside_post) / 2, abs=0.01)


def test_paths_are_free_and_as_short_as_a_plain_search_finds():
    bent = 0
    for board in tangled_boards(15):
        for seat, length in enumerate(board.lengths):
            plain = plain_length(board, seat)
            if plain == math.inf:  # walled in
                continue
            path, (discs, radii) = board.path(seat) @ (1, 1j), obstacles(board, seat)
            assert (abs(path[:, None] - discs) >= radii - 1e-5).all()
            assert (clearance(path[:-1], path[1:], discs) >= 0.85 * radii).all()  # chords stand for arcs
            assert abs(np.diff(path)).sum() / 2 == pytest.approx(length, abs=0.15)
            assert length == pytest.approx(plain, abs=0.15)
            bent += len(path) > 2
    assert bent > 15


def test_a_racer_left_alone_needs_about_its_distance():
    for board in tangled_boards(40):
        distance, laid = board.distances[0], 0
        while board.winner is None:
            board, laid = board.moved(0, RACER.aims(board, 0, 1)), laid + 1
            assert laid <= distance + 1


def test_a_line_that_is_walled_off_counts_as_the_straight_way_and_a_worm_more():
    guards = [straight(67.6, 6, 90), straight(72.4, 6, 90)]
    board = Board.of([straight(29, 0), *guards], [(70, 5), (70, -5)])
    assert board.distances[0] == 20 + 7


@pytest.mark.parametrize(
    ("lengths", "distances"),
    [
        ((12.2, 35, 0.3), (13, 35, 1)),
        ((47, 44, 40), (35, 32, 28)),  # the gaps are kept
        ((60, 20, 25), (35, 17, 22)),  # the leader is not brought past half way
        ((60, 4, 25), (35, 4, 25)),
    ],
)
def test_every_board_maps_into_the_table(lengths, distances):
    (state,) = track_states(np.array([lengths], float), NO_LOCK, Rules())
    assert (state.distances, state.line) == (distances, 0)
