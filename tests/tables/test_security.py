from functools import cache
from itertools import product

import numpy as np
import plain
import pytest
from scipy.optimize import brentq, linprog

import wurmeln_theory as wt

THREE = wt.Rules(players=3, length=10)


def plain_security(rules):
    """What the first seat secures, by a linear program for each state and a root finder for stalls."""

    def after(line, distances, bids):
        x, locks, ways = plain.ways(rules, bids)
        ends = [plain.move(rules, line, distances, x, *way) for way in ways]
        worths = [
            float(end == 0) if isinstance(end, int) else secured(end[0], tuple(end[1]), locks)
            for end in ends
            if end is not None
        ]
        return max(worths) if x == 0 else min(worths)

    def value(matrix):
        height, width = matrix.shape
        conditions = np.c_[-matrix.T, np.ones(width)], np.zeros(width), [[1] * height + [0]], [1]
        return -linprog([0] * height + [-1], *conditions, [(0, 1)] * height + [(None, None)]).fun

    @cache
    def secured(line, distances, locks):
        legal = [plain.legal(rules, lock) for lock in locks]
        profiles = list(product(*legal))
        stalls = [not any(locks) and all(bids.count(bid) > 1 for bid in bids) for bids in profiles]
        paid = [
            1 / rules.players if stall else after(line, distances, bids)
            for bids, stall in zip(profiles, stalls, strict=True)
        ]
        matrix = np.reshape(paid, (len(legal[0]), -1))
        if matrix.min(axis=1).max() == matrix.max(axis=0).min():
            return matrix.min(axis=1).max()
        if any(locks):
            return value(matrix)
        weights = np.where(stalls, 1, 1e6).reshape(matrix.shape)
        return brentq(lambda trial: value(weights * (matrix - trial)), 0, 1, xtol=1e-8)

    return secured


@pytest.mark.parametrize("options", [{}, {"lowest": 4, "repeat": "all"}, {"x_order": "last"}])
def test_two_players_secure_the_equilibrium(options):
    rules = wt.Rules(players=2, length=15, **options)
    assert wt.security(rules).values == pytest.approx(wt.solve(rules).column("prospects"), abs=1e-5)


def test_three_players_agree_with_the_twin_in_any_seat():
    twin = plain_security(THREE)
    secured = wt.security(THREE)
    seen = []
    for distances in (1, 5, 6), (2, 7, 8), (3, 6, 6), (3, 7, 7), (6, 5, 4):
        for locks in ("", "", ""), ("7", "", "X"), ("", "X", ""):
            seen.append(twin(0, distances, locks))
            assert secured[wt.State(distances, locks)][0] == pytest.approx(seen[-1], abs=1e-5)
            assert secured[wt.State(distances[::-1], locks[::-1])][2] == pytest.approx(seen[-1], abs=1e-5)
    assert sum(0.01 < value < 0.99 for value in seen) >= 5


def test_nobody_secures_more_than_the_equilibrium_gives():
    assert (wt.security(THREE).values <= wt.solve(THREE).column("prospects") + 1e-5).all()


def test_a_long_race_is_refused():
    with pytest.raises(wt.WurmelnError, match="the limit is"):
        wt.security(wt.Rules(players=5))


@pytest.mark.parametrize("state", [wt.State((10, 10, 10)), wt.State((8, 9, 10), ("7", None, "X"))])
def test_a_states_bounds_hold_the_tables_own_answer(state):
    table = wt.solve(THREE)
    bounds = wt.state_bounds(table, state)
    assert bounds.found[0].values == pytest.approx(table[state].values, abs=1e-5)
    assert bounds.pure == sum(min(map(max, found.mixes)) == 1 for found in bounds.found)
    for found in bounds.found:
        assert found.regret <= 1e-6
        assert (bounds.correlated[:, 0] - 1e-9 <= found.values).all()
        assert (found.values <= bounds.correlated[:, 1] + 1e-9).all()


def test_bounds_need_an_equilibrium():
    with pytest.raises(wt.WurmelnError, match="equilibrium table"):
        wt.state_bounds(wt.bot("maximin", wt.Rules(players=2, length=10)), wt.State((5, 5)))
