"""Each sentence of the rule sheet, on a case worked by hand."""

import numpy as np
import plain
import pytest
from drawn import any_rules
from hypothesis import given
from hypothesis import strategies as st

import wurmeln_theory as wt
from wurmeln_theory import Option, Rules, State, WurmelnError, play_turn, turn_options

THREE, FAR = Rules(), State((20, 20, 20))


def test_a_worm_moves_by_its_bid():
    assert play_turn(THREE, FAR, (3, 4, 6)) == State((17, 16, 14))


def test_equal_bids_cancel():
    assert play_turn(THREE, FAR, (5, 5, 3)) == State((20, 20, 17))
    assert play_turn(THREE, FAR, ("X", 4, "X")) == State((20, 16, 20))
    assert play_turn(THREE, FAR, (6, 6, 6)) == FAR
    assert play_turn(Rules(5), State([9] * 5), (4, 6, 4, 6, 5)) == State((9, 9, 9, 9, 4))


def test_x_names_a_number_that_nobody_picked_even_in_vain():
    assert {option.number for option in turn_options(THREE, FAR, ("X", 7, 4))} == {3, 5, 6}
    assert {option.number for option in turn_options(THREE, FAR, ("X", 7, 7))} == {3, 4, 5, 6}
    with pytest.raises(WurmelnError, match="nobody picked"):
        play_turn(THREE, FAR, ("X", 7, 7), number=7)


def test_the_lowest_number_moves_first_and_the_first_over_the_line_wins():
    assert play_turn(THREE, State((1, 4, 2)), (7, 4, 5)) == 1
    assert play_turn(THREE, State((1, 5, 2)), (7, 4, 5)) == 2
    assert play_turn(THREE, State((8, 5, 6)), (7, 4, 5)) == State((1, 1, 1), ("7", None, None))


def test_x_moves_in_the_slot_of_its_number_or_last():
    state = State((3, 3, 9))
    assert play_turn(THREE, state, ("X", 4, 7), number=3) == 0
    assert play_turn(THREE, state, ("X", 4, 7), number=5) == 1
    assert play_turn(Rules(x_order="last"), state, ("X", 4, 7), number=3) == 1


def test_x_shifts_the_line_for_everybody():
    assert play_turn(THREE, FAR, ("X", 3, 6), 5, +1) == State((17, 19, 16), ("X", None, None), line=1)
    assert play_turn(Rules(line_step=3), FAR, ("X", 3, 6), 5, -1) == State(
        (12, 14, 11), ("X", None, None), -1
    )


def test_a_shift_can_change_the_winner():
    state = State((9, 6, 20))
    assert play_turn(THREE, state, ("X", 6, 3), 5) == 1
    assert play_turn(THREE, state, ("X", 6, 3), 5, +1) == State((6, 2, 19), ("X", None, None), 1)
    assert play_turn(THREE, State((7, 6, 20)), ("X", 6, 3), 5, -1) == 0


def shifts(rules, state, bids, number):
    return {option.shift for option in turn_options(rules, state, bids) if option.number == number}


def test_the_line_stays_within_reach_and_ahead_of_every_worm():
    assert shifts(THREE, State((20, 20, 20), line=1), ("X", 3, 4), 7) == {0, -1}
    assert shifts(Rules(line_reach=0), FAR, ("X", 3, 4), 7) == {0}
    assert shifts(THREE, State((20, 2, 20)), ("X", 3, 3), 7) == {0, 1}  # a worm that has not moved
    assert shifts(THREE, State((20, 6, 20)), ("X", 4, 7), 5) == {0, 1}  # one that has
    assert shifts(THREE, State((20, 6, 20)), ("X", 4, 7), 3) == {0, 1, -1}  # the same one, before it moves


def test_nobody_shifts_the_line_after_a_win():
    assert shifts(THREE, State((20, 4, 20)), ("X", 4, 7), 5) == {0}


def test_a_successful_7_or_x_is_locked_for_one_turn():
    locked = play_turn(THREE, FAR, (7, "X", 3), 6)
    assert locked.locks == ("7", "X", None)
    for bids in ((7, 3, 4), (3, "X", 4)):
        with pytest.raises(WurmelnError, match="locked"):
            play_turn(THREE, locked, bids, 5)
    assert play_turn(THREE, locked, ("X", 7, 3), 4).locks == ("X", "7", None)
    assert play_turn(THREE, locked, (4, 5, 6)).locks == (None, None, None)


def test_a_cancelled_bid_leaves_no_lock():
    assert play_turn(THREE, FAR, (7, 7, 3)).locks == (None, None, None)
    assert play_turn(THREE, State((9, 8, 7), ("7", "X", None)), (5, 5, 5)) == State((9, 8, 7))


def test_an_x_that_names_7_locks_x():
    assert play_turn(THREE, FAR, ("X", 3, 4), 7).locks == ("X", None, None)


def test_joint_locks_ban_both_faces():
    with pytest.raises(WurmelnError, match="locked"):
        play_turn(Rules(repeat="joint"), State((9, 9, 9), ("7", None, None)), ("X", 3, 4), 5)


def test_worm_up_locks_every_face_and_has_no_3():
    rules = Rules.edition("worm-up")
    assert play_turn(rules, FAR, (4, 5, 5)).locks == ("4", None, None)
    assert {option.number for option in turn_options(rules, FAR, ("X", 5, 7))} == {4, 6}
    with pytest.raises(WurmelnError, match="dice"):
        play_turn(rules, FAR, (3, 4, 5))


def test_an_x_with_no_free_number_stays_but_shifts_after_the_others():
    options = turn_options(Rules(5, lowest=4), State((9, 9, 9, 9, 9)), ("X", 4, 5, 6, 7))
    assert set(options) == {
        Option(0, 0),
        Option(0, 1),
    }  # the 7 is then 2 short, so the line cannot come nearer
    assert options[Option(0, 1)] == State((11, 7, 6, 5, 4), ("X", None, None, None, "7"), 1)


@pytest.mark.parametrize(
    ("players", "moving", "fixed"),
    [(2, 12_943, 4_305), (3, 286_067, 94_745), (4, 4_221_352, 1_389_465), (5, 46_735_738, 15_261_057)],
)
def test_the_number_of_states(players, moving, fixed):
    assert (wt.count_states(Rules(players)), wt.count_states(Rules(players, line_reach=0))) == (moving, fixed)


@pytest.mark.parametrize(
    ("payoff", "players", "mix"),
    [
        ("advance", 2, [0, 0, 0.0958, 0.2465, 0.3541, 0.3036]),
        ("advance", 3, [0, 0.0642, 0.1630, 0.2359, 0.2926, 0.2443]),
        ("advance", 5, [0.0605, 0.1257, 0.1732, 0.2100, 0.2399, 0.1907]),
        ("lead", 2, [0, 0, 0, 0, 1, 0]),
        ("lead", 3, [0, 0, 0.0999, 0.2660, 0.3800, 0.2540]),
    ],
)
def test_the_one_turn_game_has_the_known_symmetric_equilibrium(payoff, players, mix):
    found = wt.symmetric_equilibrium(wt.one_turn_game(Rules(players), payoff))
    assert found.mixes[0] == pytest.approx(mix, abs=6e-5)


def test_the_one_turn_game_by_hand():
    game = wt.one_turn_game(Rules(2), locks=(None, "7"))
    assert game.actions[1] == ("3", "4", "5", "6", "X")
    assert game.payoffs[:, 4, 4].tolist() == [7, 6]
    assert wt.one_turn_game(Rules(3), "lead").payoffs[:, 5, 1, 1].tolist() == [7, -3.5, -3.5]
    assert len(wt.all_equilibria(wt.one_turn_game(Rules(2)))) == 9


@given(st.data())
def test_turns_agree_with_the_plain_rules(data):
    rules = data.draw(any_rules(length=st.just(9)))
    distances = data.draw(st.lists(st.integers(1, 9), min_size=rules.players, max_size=rules.players))
    line = data.draw(st.integers(-rules.line_reach, rules.line_reach))
    for _ in range(20):
        bids = tuple(data.draw(st.sampled_from(plain.legal(rules, ""))) for _ in distances)
        x, locks, plays = plain.ways(rules, bids)
        results = [plain.move(rules, line, distances, x, *play) for play in plays]
        expected = [r if isinstance(r, int) else State(r[1], locks, r[0]) for r in results if r is not None]
        found = turn_options(rules, State(distances, line=line), bids).values()
        assert sorted(map(str, found)) == sorted(map(str, expected))


@pytest.mark.parametrize(
    "make",
    [
        lambda: Rules(players=1),
        lambda: Rules(players=6),
        lambda: Rules(length=0),
        lambda: Rules(length=2.5),
        lambda: Rules(repeat="never"),
        lambda: Rules.edition("deluxe"),
        lambda: State((0, 3)),
        lambda: State((3, 3), ("7", 7)),
        lambda: State((3, 3), ("8", None)),
        lambda: wt.States.from_arrays([[1.5, 2]]),
        lambda: wt.States.from_arrays(np.ones(3)),
        lambda: play_turn(THREE, State((5, 5, 5), ("5", None, None)), (3, 4, 6)),
        lambda: play_turn(THREE, FAR, (3, 4, 5), number=6),
    ],
)
def test_bad_input_is_refused(make):
    with pytest.raises(WurmelnError):
        make()
