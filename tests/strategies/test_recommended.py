"""The recommended strategy that ships: what it wins, how far it can be exploited, and where it answers."""

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory import Rules, State, States
from wurmeln_theory.simulation.mixed import at_mixed_tables
from wurmeln_theory.strategies.mixed_tables import TEST, TUNING, mixed_tables
from wurmeln_theory.strategies.recommended.origins import SHIPPED, shipped_networks
from wurmeln_theory.strategies.recommended.strategy import reaching

SHORT = Rules(3, 10)


def test_three_players_can_hardly_be_exploited_from_the_opening_or_elsewhere():
    advice = wt.recommended(Rules(3))
    reply = wt.best_reply(advice)
    assert reply.opening[0] <= 0.35
    assert advice.best_reply_wins == pytest.approx(reply.opening[0], abs=1e-5)
    assert np.mean(reply.values - wt.solve_recommended(Rules(3)).column("wins")) <= 0.03
    assert max(reply[State([length] * 3)][0] for length in range(1, 36)) <= 0.39


def test_it_wins_at_mixed_tables():
    assert at_mixed_tables(wt.recommended(Rules(3)), 12_000).low > 0.62


def test_the_two_sets_of_mixed_tables_share_no_player():
    opening = States.of(State.start(SHORT))
    tuning, test = (
        {
            player.mixes(opening).tobytes()
            for table in mixed_tables(SHORT, seed)
            for player in table
            if player.name == "habit"
        }
        for seed in (TUNING, TEST)
    )
    assert len(tuning) > 40
    assert not tuning & test


@pytest.mark.parametrize(("players", "length", "limit"), [(4, 12, 0.33), (5, 7, 0.27)])
def test_the_shipped_figures_of_the_networks_are_those_of_the_exact_best_reply(players, length, limit):
    advice = wt.recommended(Rules(players, length), estimate=True)
    reply = wt.best_reply(advice)
    assert reply.opening[0] <= limit
    for start in range(1, length + 1):
        assert advice.measured.best_reply_wins(start) == pytest.approx(
            reply[State([start] * players)][0], abs=2e-3
        )


def test_what_ships_is_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10e6


def test_the_stored_win_chances_are_those_that_the_general_sweeps_give():
    advice = wt.recommended(SHORT)
    table = wt.solve_recommended(SHORT)
    sweeps = {
        "wins": wt.win_chances(advice),
        "ordinary": wt.win_chances(advice, "population"),
        "exploited": wt.best_reply(advice),
        "forecast": wt.win_chances("population", rules=SHORT),
    }
    for column, swept in sweeps.items():
        assert abs(swept.values - table.column(column)).max() < 1e-5, column
    assert abs(table.column("prospects") - table.column("ordinary")).mean() < 0.005


def test_its_table_is_probed_like_the_equilibrium_and_does_not_claim_to_be_one():
    state = State((8, 9, 5), ("7", None, "X"))
    table = wt.solve_recommended(SHORT)
    answer = table[state]
    mixes, values = table.probe([state.distances], [state.locks])
    assert np.array_equal(answer.mixes, mixes[0])
    assert np.array_equal(answer.values, values[0])
    assert answer.regret == pytest.approx(
        table.game(state).regret([mix[mix > 0] for mix in answer.mixes]), abs=1e-5
    )
    assert "Not an equilibrium" in str(answer)


def test_solving_stores_the_very_strategy_that_ships():
    rules = Rules(4, 6)
    table = wt.solve_recommended(rules)
    networks = wt.recommended(rules, estimate=True)
    states = table.index.states(np.arange(len(table)))
    assert wt.recommended(rules).exact
    assert abs(table.mixes(states) - networks.mixes(states)).max() < 1e-4
    assert abs(table.prospects(states) - networks.prospects(states)).max() < 1e-4


@pytest.mark.parametrize("rules", [Rules(4, 8), Rules(5, 5)], ids=["four", "five"])
def test_estimates_near_the_line_are_close_to_the_exact_win_chances(rules):
    exact = wt.recommended(rules, estimate=False)
    estimate = wt.recommended(rules, estimate=True)
    index = exact.source.index
    states = index.states(np.random.default_rng(0).integers(len(index), size=100))
    shown, truth = estimate.outlook(states), exact.outlook(states)
    for figure in ("wins", "ordinary", "forecast"):
        errors = abs(getattr(shown, figure) - getattr(truth, figure))
        assert errors.mean() <= 0.02, figure
        assert np.quantile(errors, 0.99) <= 0.10, figure


def test_a_stored_table_plays_by_its_name():
    name = wt.solve_recommended(SHORT).store.folder.name
    seats = [f"table:{name}", "uniform", "uniform"]
    by_name, direct = (
        wt.tournament([first, *seats[1:]], SHORT, 500).wins for first in (seats[0], "recommended")
    )
    assert by_name == direct
    with pytest.raises(wt.WurmelnError, match="does not cover"):
        wt.bot(seats[0], Rules(4, 10))
    with pytest.raises(wt.WurmelnError, match="no table"):
        wt.bot("table:nothing", SHORT)


def test_a_state_beyond_the_table_gets_the_answer_of_the_nearest_and_is_marked():
    advice = wt.recommended(SHORT)
    far = States.of(State((10, 9, 8)), State((13, 12, 11)), State((40, 2, 3), line=-4))
    near = States.of(State((10, 9, 8)), State((10, 9, 8)), State((8, 2, 3), line=-1))
    assert np.array_equal(advice.mixes(far), advice.mixes(near))
    assert advice.outlook(far).exact.tolist() == [True, False, False]


@pytest.mark.parametrize(("players", "length"), [(2, 50), (3, 35), (4, 50)])
def test_a_table_is_lengthened_only_as_far_as_its_strategy_goes(players, length):
    assert reaching(Rules(players, 10), States.of(State([50] * players))).length == length
    assert shipped_networks(4).is_shipped


def test_with_two_players_it_gives_up_nothing_and_punishes_mistakes():
    rules = Rules(2)
    advice = wt.recommended(rules)
    values = wt.solve(rules).column("prospects")
    assert (wt.best_reply(advice).values - values).max() < 1e-4
    ours, theory = (wt.win_chances(one, "finisher", rules=rules).values for one in (advice, "equilibrium"))
    assert ours[values < 0.01].mean() > theory[values < 0.01].mean() + 0.01


def test_a_lost_duel_is_judged_against_a_fallible_opponent():
    outlook = wt.recommended(Rules(2)).outlook(States.of(State((20, 12))))
    assert outlook.lost[0].tolist() == [True, False]
    assert np.ptp(outlook.worth[0, 0]) > 0.01
    assert outlook.worth[0, 0] @ outlook.mixes[0, 0] == pytest.approx(outlook.ordinary[0, 0], abs=1e-5)
