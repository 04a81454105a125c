"""The edge of the table, on positions built by hand."""

import math

import numpy as np
import pytest

from wurmeln_theory import Board, Layout, Rules, WurmelnError, race, tournament

POSTS = [(70, 8), (70, -8)]
NARROW = Layout(table_width=40)  # from y = -20 to 20
ENDLESS = Layout(table_length=1e5, table_width=1e5)


def along(x, y):
    return [(x - 2 * k, y) for k in range(7)]


def test_a_segment_aimed_over_the_edge_is_laid_against_it():
    board = Board.of([along(30, 18), along(30, 0)], POSTS, NARROW)
    assert board.moved(0, [(31, 99)]).worms[0, 0] == pytest.approx((30 + math.sqrt(3), 19))


def test_a_swing_may_not_take_a_post_off_the_table():
    worms = [along(30, 4), along(30, 0)]
    assert Board.of(worms, POSTS).swung(0, 180).posts[1] == pytest.approx((70, 24))
    with pytest.raises(WurmelnError, match="off the table"):
        Board.of(worms, POSTS, NARROW).swung(0, 180)


@pytest.mark.parametrize("top", [19, 17.05])  # against the edge, and leaving a gap just too narrow for a disc
def test_a_path_goes_the_long_way_round_a_worm_that_lies_at_the_edge(top):
    worms = [along(30, 17), [(40, top - 2 * k) for k in range(7)]]
    posts = [(70, 19), (70, 12)]
    short = Board.of(worms, posts, ENDLESS)
    long = Board.of(worms, posts, NARROW)
    assert short.path(0)[:, 1].max() > 19
    assert long.path(0)[:, 1].min() == pytest.approx(top - 14, abs=0.1)
    assert long.lengths[0] > short.lengths[0] + 2


def test_blockers_would_walk_the_line_off_the_table_but_for_its_edge():
    def furthest(layout):
        races = [race(["uniform"] * 5, seed=seed, board=layout) for seed in range(4)]
        posts = np.vstack([frame.board.posts for played in races for frame in played.frames])
        return (abs(posts - (35, 0)) / (60, 40)).max()

    assert furthest(Layout()) < 1 < furthest(ENDLESS)


def test_the_default_table_grows_for_a_long_course():
    assert Board.start().layout.table.tolist() == [[-25, -40], [95, 40]]
    rules = Rules(players=2, length=200)
    assert Board.start(rules).layout.table.tolist() == [[-24, -40], [424, 40]]
    assert sum(tournament(["uniform"] * 2, rules, races=4, board=True).wins) == 4


def test_a_table_that_is_too_small_is_refused_with_the_size_that_would_do(run):
    status, out, error = run("race uniform uniform --table-length 97")
    assert (status, out) == (2, "")
    assert "table_length of 98 and a table_width of 17" in error
    assert run("race uniform uniform --table-length 98 --table-width 17")[0] == 0
