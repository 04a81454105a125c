"""Whole races on the board: what must always hold, and agreement with the track."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wurmeln_theory.board.board import Board, Swing
from wurmeln_theory.board.layout import Layout
from wurmeln_theory.board.races import BoardCourse
from wurmeln_theory.board.replay import race
from wurmeln_theory.board.steering import BLOCKER, Steering
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.heats import Heat
from wurmeln_theory.strategies.registry import seat_bots
from wurmeln_theory.tournaments import tournament
from wurmeln_theory.track.races import track_winners, winners_of
from wurmeln_theory.track.strategy import Lineup


class Wanderer(Steering):
    """Heads for rivals' noses and tails, which makes tangles."""

    def aims(self, board, seat, segments):
        return [board.worms[seat - 1, -(step % 2)] for step in range(segments)]


class Runaway(Steering):
    def aims(self, board, seat, segments):
        return [(-9999, 0)] * segments


def assert_legal(board):
    """The rule sheet, checked on the public points alone."""
    layout, worms = board.layout, board.worms @ (1, 1j)
    posts = np.r_[board.posts, board.start_posts] @ (1, 1j)
    assert worms.shape == (board.players, 7)
    assert abs(abs(np.diff(worms)) - layout.segment).max() < 1e-7
    discs = worms.ravel()
    assert abs(discs - discs[:, None])[np.triu_indices(len(discs), 1)].min() > layout.segment - 1e-7
    assert abs(discs - posts[:, None]).min() > (layout.segment + layout.post) / 2 - 1e-7
    table = np.array(board.to_dict()["table"])
    paths = np.vstack([board.path(seat)[:-1] for seat in range(board.players)])
    for points, width in ((board.worms, layout.segment), (paths, layout.segment), (board.posts, layout.post)):
        assert (points - width / 2 > table[0] - 1e-4).all() and (points + width / 2 < table[1] + 1e-4).all()
    assert abs(posts[0] - posts[1]) == pytest.approx(layout.spacing)


def from_line(board):
    """How far each disc's edge is from the stretch between the posts, by [seat, segment]."""
    one, other = board.posts @ (1, 1j)
    seen = (board.worms @ (1, 1j) - one) / (other - one)
    return abs(seen - seen.real.clip(0, 1)) * abs(other - one) - board.layout.segment / 2


layouts = st.builds(
    Layout,
    segment=st.sampled_from([1.5, 2, 2.5]),
    post=st.sampled_from([0.5, 1, 1.5]),
    spacing=st.floats(4.1, 30),
    start_width=st.floats(20, 30),
    max_swing=st.sampled_from([0, 40, 180]),
    table_length=st.sampled_from([None, 76]),
    table_width=st.sampled_from([None, 32]),
)
rule_sets = st.builds(
    Rules,
    players=st.integers(2, 5),
    length=st.integers(3, 20),
    lowest=st.integers(3, 4),
    x_order=st.sampled_from(["slot", "last"]),
)


@given(
    rule_sets,
    layouts,
    st.integers(0, 10**6),
    st.permutations(["racer", "blocker", "blocker", Wanderer(), "blocker"]),
)
def test_every_frame_of_a_race_keeps_the_rules_and_every_race_ends(rules, layout, seed, steerings):
    played = race(["uniform"] * rules.players, rules, seed, layout, steerings[: rules.players])
    for frame in played.frames:
        assert_legal(frame.board)
    assert all(from_line(frame.board).min() > 0 for frame in played.frames[:-2])
    at_line = np.argwhere(from_line(played.frames[-1].board) < 1e-7).tolist()
    assert (played.ending, at_line) in [("won", [[played.winner, 0]]), ("stuck", [])]


def test_crowded_races_of_blockers_keep_the_rules():
    rules = Rules(players=5)
    course = BoardCourse(rules, Layout(spacing=6), "blocker")
    lineup = Lineup(seat_bots(["uniform"] * 5))
    turns = list(course.turns(Heat(np.arange(5), lineup, 30, np.random.default_rng(0))))
    for turn in turns:
        for cells in (cells for step in turn.steps for cells in step.after):
            assert_legal(Board(course.start.layout, cells))
    assert (winners_of(turns, 30) >= 0).all()


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        (["finisher", "uniform"], {"length": 12}),
        (["finisher", "uniform", "level-1"], {}),
        (["finisher", "uniform", "uniform", "one-turn"], {"x_order": "last", "repeat": "joint"}),
        (["uniform"] * 5, {"lowest": 4, "repeat": "all"}),
    ],
)
def test_racers_on_a_wide_board_with_a_fixed_line_repeat_the_track_race_for_race(bots, options):
    rules = Rules(players=len(bots), line_reach=0, **options)
    lineup, course = Lineup(seat_bots(bots, rules)), BoardCourse(rules, Layout(spacing=100, start_width=100))
    on_board = course.winners(Heat(np.arange(len(bots)), lineup, 500, np.random.default_rng(1)))
    assert on_board.tolist() == track_winners(lineup, 500, np.random.default_rng(1)).tolist()
    assert len(set(on_board)) > 1


def test_a_tournament_is_the_same_on_any_number_of_threads():
    def play(**options):
        return tournament(
            ["finisher", "uniform", "uniform"], races=90, board=True, steering="blocker", **options
        )

    assert play(threads=1) == play(threads=2) != play(seed=1)


def test_steering_goes_round_the_table_with_its_bot():
    result = tournament(["uniform"] * 3, races=30, board=True, steering=[Runaway(), "racer", Runaway()])
    assert [seat.share for seat in result.seats] == [0, 1, 0]


def test_races_that_no_worm_finishes_are_reported_as_stuck():
    rules = Rules(players=2, length=5)
    result = tournament(["uniform"] * 2, rules, races=4, board=True, steering=Runaway())
    assert (result.stuck, result.stand_offs, result.seats[0].share) == (4, 0, 0.5)
    assert "4 got stuck" in str(result)
    assert race(["uniform"] * 2, rules, steering=Runaway()).ending == "stuck"


def test_a_stand_off_is_shared_and_not_played_out():
    played = race(["mix:0,0,0,1,0,0"] * 2)
    assert (played.ending, played.winner) == ("stand-off", None)
    assert len(played.turns) < 20


def test_users_steering_can_do_all_that_the_blocker_does():
    class Copycat(Steering):
        aims, swing = staticmethod(BLOCKER.aims), staticmethod(BLOCKER.swing)

    assert race(["uniform"] * 4, steering=Copycat()).turns == race(["uniform"] * 4, steering="blocker").turns


def test_a_board_longer_than_the_table_needs_no_longer_table(empty_cache):
    rules, bots = Rules(players=2, length=8), ["equilibrium", "uniform"]
    seat_bots(bots, rules)
    solved = set(empty_cache.rglob("*"))
    result = tournament(bots, rules, races=100, board=Layout(course=70), steering="blocker")
    assert result.seats[0].share > 0.5
    assert set(empty_cache.rglob("*")) == solved


def test_bad_steering_is_refused():
    class TooFew(Steering):
        def aims(self, board, seat, segments):
            return [(70, 0)]

    class TooFar(Steering):
        def swing(self, board, seat, segments, asked):
            return Swing(0, 200)

    for options, message in [
        ({"steering": TooFew()}, "TooFew failed.*the aims must"),
        ({"steering": TooFar()}, "at most 180"),
        ({"steering": "rammer"}, "racer, blocker"),
        ({"steering": ["racer"] * 2}, "one each"),
        ({"steering": "racer", "board": False}, "needs a board"),
        ({"board": Board.start(Rules(players=4))}, "3 worms"),
    ]:
        with pytest.raises(WurmelnError, match=message):
            tournament(["uniform"] * 3, races=30, **{"board": True} | options)
