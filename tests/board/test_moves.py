"""The rules of movement on the board, on positions built by hand."""

import json
import math

import numpy as np
import pytest

from wurmeln_theory.board.board import Board
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.steering import BLOCKER, RACER
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.track.state import State

POSTS = [(70, 8), (70, -8)]


def straight(x, y, degrees=0):
    """A worm with its head at (x, y), facing that way."""
    angle = math.radians(degrees)
    return [(x - 2 * k * math.cos(angle), y - 2 * k * math.sin(angle)) for k in range(7)]


def steered(board, seat, segments, steering=RACER):
    return board.moved(seat, steering.aims(board, seat, segments))


def test_a_move_takes_segments_from_the_tail_and_lays_them_at_the_head():
    board = Board.of([straight(30, 0), straight(30, -6)], POSTS)
    after = board.moved(0, [(30, 99)] * 3)
    assert after.worms[0] == pytest.approx(np.array([(30, 6), (30, 4), (30, 2), *straight(30, 0)[:4]]))
    assert after.worms[1] == pytest.approx(board.worms[1])
    assert board.worms[0] == pytest.approx(np.array(straight(30, 0)))


def test_a_segment_aimed_at_a_rival_is_laid_beside_it():
    board = Board.of([straight(30, 0), straight(32, 0, 90)], POSTS)
    assert board.moved(0, [(70, 0)]).worms[0, 0] == pytest.approx((31, math.sqrt(3)))


def test_the_worm_that_reaches_the_line_between_the_posts_wins_and_stops():
    board = Board.of([straight(63, 0), straight(63, 12)], POSTS)
    assert board.moved(0, [(99, 0)] * 2).winner is None
    assert board.moved(0, [(99, 0)] * 7).winner == 0
    assert board.moved(0, [(99, 0)] * 7).worms[0, 0] == pytest.approx((69, 0))
    assert board.moved(1, [(99, 12)] * 7).winner is None  # it passes outside the posts


def test_a_block_costs_the_rival_more_than_the_blocker_and_stops_its_win():
    board = Board.of([straight(55, 4), straight(59, 6)], POSTS)  # the rival's way runs close to a post
    raced, blocked = steered(board, 0, 4), steered(board, 0, 4, BLOCKER)
    given_up, inflicted = blocked.lengths - raced.lengths
    assert 0 < given_up < inflicted
    assert steered(raced, 1, 5).winner == 1
    assert steered(blocked, 1, 5).winner is None


def test_a_worm_with_no_room_in_front_goes_backwards():
    ring = [(30 + 2 * math.cos(k * math.pi / 3), 2 * math.sin(k * math.pi / 3)) for k in (2, 1, 0, -1, -2)]
    cage = [*ring, (27, -math.sqrt(3)), (25, -math.sqrt(3))]  # five discs round the head at (30, 0)
    board = Board.of([straight(30, 0), cage], POSTS)
    after = board.moved(0, [(0, 0)] * 2)
    assert after.worms[0] == pytest.approx(np.array(straight(14, 0, 180)))
    assert steered(board, 0, 1).worms[0, 1:] == pytest.approx(board.worms[0, :0:-1])  # though it aims ahead


def test_a_worm_with_no_room_at_either_end_stays():
    ring = np.array(
        [(2 * math.cos(k * math.pi / 3), 2 * math.sin(k * math.pi / 3)) for k in (2, 1, 0, -1, -2)]
    )
    cage = np.array([*ring, (-3, -math.sqrt(3)), (-5, -math.sqrt(3))])
    board = Board.of([straight(30, 0), cage + (30, 0), (18, 0) - cage], POSTS)
    assert steered(board, 0, 7).worms == pytest.approx(board.worms)


def test_a_swing_changes_the_winner():
    board = Board.of([straight(53, 5), straight(59, -5)], POSTS)  # 8 and 5 to go; X names 4, then 5 moves

    def winner(board):
        board = steered(board, 0, 4)
        return steered(board, 1, 5).winner if board.winner is None else board.winner

    assert winner(board) == 1
    assert board.swung(0, -90).posts == pytest.approx(np.array([(70, 8), (54, 8)]))
    assert winner(board.swung(0, -90)) == 0
    assert winner(board.swung(*BLOCKER.swing(board, 0, 4, 0))) == 0


@pytest.mark.parametrize("asked", [-2, 2])
def test_a_racer_swings_as_far_as_its_bidder_asks(asked):
    board = Board.start()
    assert board.swung(*RACER.swing(board, 1, 5, asked)).distances[1] == 35 + asked
    assert RACER.swing(board, 1, 5, 0) is None


def test_a_swing_may_not_land_on_a_worm_or_pass_the_limit():
    with pytest.raises(WurmelnError, match="on a worm"):
        Board.of([straight(64, 0), straight(30, 0)], POSTS).swung(0, -45)
    limited = Board.start(layout=Layout(max_swing=15))
    with pytest.raises(WurmelnError, match="at most 15"):
        limited.swung(0, 16)
    assert abs(BLOCKER.swing(limited, 0, 7, 0).degrees) <= 15


def test_a_board_gives_its_track_state_and_its_points():
    board = Board.of([straight(45, 0), straight(51, 4), straight(39, -4)], POSTS)
    assert board.state(Rules(), ("7", None, "X")) == State((12, 9, 15), ("7", None, "X"))
    plain = json.loads(json.dumps(board.to_dict()))
    assert Board.of(plain["worms"], plain["posts"]).distances == (12, 9, 15)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Layout(spacing=3), "too close for a worm"),
        (lambda: Layout(segment=0), "segment must be"),
        (lambda: Layout(course=math.nan), "course must be"),
        (lambda: Layout(max_swing="far"), "max_swing must be"),
        (lambda: Board.start(Rules(players=5), Layout(start_width=9)), "would overlap"),
        (lambda: Board.start(layout=Layout(course=5000)), "1,000 segments"),
        (lambda: Board.of([straight(30, 0), straight(30, 1)], POSTS), "worm 2 overlaps worm 1"),
        (lambda: Board.of([straight(30, 0), straight(70, 9)], POSTS), "worm 2 overlaps a post"),
        (lambda: Board.of([straight(30, 0), [(k, 30) for k in range(0, 21, 3)]], POSTS), "worm 2 is broken"),
        (lambda: Board.of([straight(30, 0), straight(30, 4)[:6]], POSTS), "the worms must be"),
        (lambda: Board.of([straight(30, 0), straight(30, 4)], [(70, 1), (70, -1)]), "too close"),
        (lambda: Board.start().moved(3, [(1, 1)]), "the seat"),
        (lambda: Board.start().moved(0, [(1, math.nan)]), "the aims"),
        (lambda: RACER.aims(Board.start(), 0, 8), "segments"),
    ],
)
def test_impossible_geometry_is_refused(make, message):
    with pytest.raises(WurmelnError, match=message):
        make()
