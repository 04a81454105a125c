"""The recommended strategy."""

from dataclasses import fields, replace

import numpy as np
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
