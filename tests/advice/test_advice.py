"""The advice for one state."""

from itertools import product

import numpy as np
import plain
import pytest

import wurmeln_theory as wt
from wurmeln_theory import Rules, State, States

SHORT = Rules(3, 12)


def test_advice_has_a_proper_mix_and_win_chances_that_add_up():
    advice = wt.advise(State((12, 9, 5), ("7", None, "X")), SHORT)
    assert advice.exact
    assert sum(seat.win for seat in advice.seats) == pytest.approx(1, abs=1e-12)
    for seat, locked in zip(advice.seats, (4, None, 5), strict=True):
        for mix in (seat.recommended, seat.equilibrium):
            assert sum(mix) == pytest.approx(1, abs=1e-6)
            assert locked is None or (mix[locked], seat.worth[locked]) == (0, None)
        mean = sum(
            chance * worth for chance, worth in zip(seat.recommended, seat.worth, strict=True) if chance
        )
        assert mean == pytest.approx(seat.against_ordinary, abs=1e-6)
    assert "one of many" in str(advice)


def test_the_reasons_agree_with_a_plain_count_over_all_profiles():
    state, adviser = State((5, 6, 9), (None, None, "X")), wt.Adviser(SHORT)
    expected = adviser.strategy.outlook(States.of(state)).expected[0]
    payoffs = plain.payoffs(
        SHORT, plain.from_frame(wt.solve_recommended(SHORT).to_frame()), 0, state.distances
    )
    for face, why in enumerate(adviser.advise(state, explain=True).seats[0].reasons):
        chance, gain = np.zeros((2, 2))
        for one, two in product(range(6), repeat=2):
            cancelled = int(face in (one, two))
            chance[cancelled] += expected[1, one] * expected[2, two]
            gain[cancelled] += expected[1, one] * expected[2, two] * payoffs[face, one, two, 0]
        assert (why.cancelled, why.if_stands, why.if_falls) == pytest.approx(
            (chance[1], *(gain / chance)), abs=1e-5
        )


def test_the_threat_is_the_rival_who_is_about_to_finish():
    reasons = wt.advise(State((12, 7, 12)), SHORT, explain=True).seats[0].reasons
    assert reasons[4].threat.startswith("seat 2's 7, enough to finish")
    blocked = reasons[4].blocks
    assert (blocked.seat, blocked.bid, blocked.finishes) == (1, "7", True)


def test_a_players_name_is_only_text():
    shares = {"population": 0, "habit": 1, "logit": 0, "level_k": 0, "recommended": 0}
    player = wt.Opponent("<b>stand-off {0}", 1, shares, (0, 0, 1, 0, 0, 0), 1, 1, 0)
    advice = wt.advise(State((3, 12)), Rules(2, 12), opponents=[None, player])
    assert not advice.is_stand_off
    assert "<b>stand-off {0} in seat 2 (1 bid seen)" in " ".join(advice.notes)
    assert "&lt;b&gt;stand-off" in advice._repr_html_()


def test_x_takes_the_win_when_it_can():
    (best, win), *rest = wt.Adviser(SHORT).x_choices(State((8, 7, 12)), ("X", 7, 3)).items()
    assert (best, win) == (wt.Option(6, -1), 1)
    assert all(other < 1 for _, other in rest)


def test_a_large_race_gets_a_marked_estimate_until_a_table_covers_the_state(empty_cache):
    state = State((5, 6, 4, 7))
    guess = wt.advise(state)
    assert (guess.exact, guess.seats[0].equilibrium) == (False, None)
    assert "wurmeln solve --players 4 --strategy recommended" in " ".join(guess.notes)
    assert guess.exact_solve.command in " ".join(guess.notes)
    assert wt.list_tables() == []
    wt.solve(Rules(4, 7))
    exact = wt.advise(state)
    assert exact.exact
    assert exact.seats[0].equilibrium is not None
    assert [seat.win for seat in guess.seats] == pytest.approx([seat.win for seat in exact.seats], abs=0.1)
