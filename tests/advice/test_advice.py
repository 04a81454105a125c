"""The recommended strategy, and the advice that is read from it."""

from dataclasses import fields, replace
from itertools import product

import numpy as np
import plain
import pytest

import wurmeln_theory as wt
from wurmeln_theory import Rules, Settings, State, States
from wurmeln_theory.strategies.ordinary import Finisher, Habit

SHORT = Rules(3, 12)


def strangers(rules):
    """Ordinary opponents that are not in the population."""
    habits = [
        (0.05, 0.1, 0.15, 0.25, 0.3, 0.15),
        (0, 0, 0.25, 0.25, 0.25, 0.25),
        (0.1, 0.1, 0.1, 0.1, 0.4, 0.2),
    ]
    return [*(Habit(rules, mix) for mix in habits), Finisher(Habit(rules, (0.1, 0.1, 0.2, 0.2, 0.25, 0.15)))]


def test_the_advice_beats_opponents_that_it_does_not_know():
    rules = Rules(3)
    advice = wt.recommended(rules)
    alone, in_pairs = np.mean(
        [
            [
                wt.tournament(seats, races=20_000).seats[0].share
                for seats in ([advice, other, other], [advice, advice, other])
            ]
            for other in strangers(rules)
        ],
        axis=0,
    )
    assert alone >= 0.60
    assert in_pairs >= 0.38


@pytest.mark.parametrize("name", [field.name for field in fields(Settings)])
def test_a_small_change_of_any_setting_barely_moves_the_opening(name):
    opening, nudged = (
        States.of(State.start(SHORT)),
        replace(Settings(), **{name: 1.05 * getattr(Settings, name)}),
    )
    before, after = wt.recommended(SHORT), wt.recommended(SHORT, nudged)
    assert 0 < abs(before.mixes(opening) - after.mixes(opening)).max() <= 0.05
    assert abs(before.prospects(opening) - after.prospects(opening)).max() <= 0.01


def test_caution_trades_edge_for_safety():
    bold, wary = (wt.recommended(SHORT, Settings(caution)) for caution in (0, 1))
    other = strangers(SHORT)[0]
    assert wt.exploitability(wary)[0] < wt.exploitability(bold)[0] / 2
    assert wt.win_chances(wary, other).opening[0] < wt.win_chances(bold, other).opening[0]


def test_the_stored_chances_are_those_of_everybody_following_the_advice():
    advice, table = wt.recommended(SHORT), wt.solve_recommended(SHORT)
    assert abs(wt.win_chances(advice).values - table.column("wins")).max() < 1e-5
    assert abs(wt.best_reply(advice).values - table.column("exploited")).max() < 1e-5
    assert abs(table.column("wins").sum(axis=1) - 1).max() < 1e-5


def test_with_two_players_it_gives_up_nothing_and_punishes_mistakes():
    rules = Rules(2)
    advice, values = wt.recommended(rules), wt.solve(rules).column("prospects")
    assert (wt.best_reply(advice).values - values).max() < 1e-4
    other = strangers(rules)[0]
    ours, theory = (wt.win_chances(one, other).values for one in (advice, wt.bot("equilibrium", rules)))
    assert ours[values < 0.01].mean() > theory[values < 0.01].mean() + 0.01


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


def test_x_takes_the_win_when_it_can():
    (best, win), *rest = wt.Adviser(SHORT).x_choices(State((8, 7, 12)), ("X", 7, 3)).items()
    assert (best, win) == (wt.Option(6, -1), 1)
    assert all(other < 1 for _, other in rest)


def test_a_large_race_gets_a_marked_estimate_until_a_table_covers_the_state(empty_cache):
    state = State((5, 6, 4, 7))
    guess = wt.advise(state)
    assert (guess.exact, guess.seats[0].equilibrium) == (False, None)
    assert "wurmeln solve --players 4 --strategy recommended" in " ".join(guess.notes)
    assert wt.list_tables() == []
    wt.solve(Rules(4, 7))
    exact = wt.advise(state)
    assert exact.exact
    assert exact.seats[0].equilibrium is not None
    assert [seat.win for seat in guess.seats] == pytest.approx([seat.win for seat in exact.seats], abs=0.1)
