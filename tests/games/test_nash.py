import json
from itertools import permutations
from math import sqrt

import nashpy
import numpy as np
import pytest
from games_twin import KINDS, assert_equilibrium, exact_regrets, hard_game, rounded

from wurmeln_theory.errors import SolverError, WurmelnError
from wurmeln_theory.games import nash
from wurmeln_theory.games.certificate import certified
from wurmeln_theory.games.enumeration import all_equilibria
from wurmeln_theory.games.homotopy import tracing
from wurmeln_theory.games.lemke_howson import lemke_howson
from wurmeln_theory.games.nash import solve_game, symmetric_equilibrium
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.reading import read_nfg
from wurmeln_theory.games.tableau import Tableau, best_reply_polytopes
from wurmeln_theory.games.zero_sum import maximin, simplex, solve_zero_sum

PENNIES = np.array([[[1.0, -1], [-1, 1]], [[-1, 1], [1, -1]]])


def hard_games(kind, players, count):
    rng = np.random.default_rng([KINDS.index(kind), players])
    most = {2: 8, 3: 4, 4: 3, 5: 3}[players]
    return [hard_game(rng, kind, rng.integers(1 + bool(n % 5), most + 1, players)) for n in range(count)]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("players", "count"), [(2, 60), (3, 30), (4, 10), (5, 4)])
def test_hard_games_are_solved(kind, players, count):
    for payoffs in hard_games(kind, players, count):
        assert_equilibrium(payoffs, solve_game(NormalFormGame(payoffs)).mixes)


@pytest.mark.parametrize("kind", KINDS)
def test_the_exact_methods_need_no_help(kind):
    for payoffs in hard_games(kind, 2, 20):
        assert_equilibrium(payoffs, next(lemke_howson(best_reply_polytopes(payoffs, Tableau))), 1e-15)
        assert_equilibrium([payoffs[0], -payoffs[0]], next(simplex(payoffs[0])), 1e-15)


@pytest.mark.parametrize("kind", KINDS)
def test_games_are_solved_where_the_tracer_fails(kind, monkeypatch):
    monkeypatch.setattr(tracing, "homotopy_guess", lambda *arguments: None)
    for payoffs in hard_games(kind, 3, 20):
        assert_equilibrium(payoffs, solve_game(NormalFormGame(payoffs)).mixes)


def test_nashpy_is_asked_first_and_never_trusted(monkeypatch):
    asked = []

    def wrong(self):
        asked.append(self)
        return np.array([1.0, 0]), np.array([np.nan, 1])

    monkeypatch.setattr(nashpy.Game, "linear_program", wrong)
    assert rounded(solve_game(NormalFormGame(PENNIES)).mixes) == (0.5,) * 4
    assert asked


def test_no_guess_passes_without_its_certificate():
    with pytest.raises(SolverError):
        certified(PENNIES, [[np.array([0.5, 0.5]), np.array([0.50001, 0.49999])]])


@pytest.mark.parametrize("shape", [(4, 4), (7, 7), (3, 3, 3), (2, 3, 2, 3)])
@pytest.mark.parametrize("outlier", [-1e12, 1e12])
def test_one_huge_payoff_does_not_excuse_a_rough_answer(shape, outlier):
    rng = np.random.default_rng(1)
    for _ in range(15):
        payoffs = rng.integers(0, 5, (len(shape), *shape)).astype(float)
        payoffs.flat[rng.integers(payoffs.size)] = outlier
        found = solve_game(NormalFormGame(payoffs))
        assert max(exact_regrets(payoffs, found.mixes)) <= 1e-8 + 1e-12 * abs(found.values).max()


def test_a_large_game():
    payoffs = np.random.default_rng(0).random((2, 60, 60))
    payoffs[1] -= 2 * payoffs[0]
    assert_equilibrium(payoffs, solve_game(NormalFormGame(payoffs)).mixes)


def test_a_large_game_of_rivals_in_which_every_walk_is_long(monkeypatch):
    monkeypatch.setattr(nash, "Tableau", lambda *parts: pytest.fail("the slow, exact walks were needed"))
    first, noise = np.random.default_rng(4).normal(size=(2, 250, 250))
    second = sqrt(0.19) * noise - 0.9 * first  # its equilibrium has a near tie
    rows, columns = solve_game(NormalFormGame([first, second])).mixes
    assert max(first @ columns) + max(rows @ second) - rows @ (first + second) @ columns < 1e-8


@pytest.mark.parametrize("shape", [(2,) * 6, (2,) * 9, (3, 1, 2, 3, 2, 2, 2), (201, 2), (3, 400)])
def test_many_players_or_many_actions_in_a_game_of_few_profiles(shape):
    payoffs = np.random.default_rng(0).random((len(shape), *shape))
    payoffs[-1] = -2 * payoffs[:-1].sum(axis=0) + payoffs[-1]  # rivalry, so that the players must mix
    assert_equilibrium(payoffs, solve_game(NormalFormGame(payoffs)).mixes)


def test_a_large_game_of_three():
    payoffs = np.random.default_rng(0).random((3, 40, 40, 40))
    payoffs[2] = -payoffs[0] - payoffs[1]
    mixes = solve_game(NormalFormGame(payoffs)).mixes
    for seat, (table, mix) in enumerate(zip(payoffs, mixes, strict=True)):
        values = np.einsum("abc,b,c", np.moveaxis(table, seat, 0), *mixes[:seat], *mixes[seat + 1 :])
        assert values.max() - values @ mix < 1e-9


def test_lowest_unique_bid_has_its_known_symmetric_mix():
    payoffs = np.zeros((3, 3, 3, 3))
    for bids in np.ndindex(3, 3, 3):
        if lone := [bid for bid in bids if bids.count(bid) == 1]:
            payoffs[bids.index(min(lone)), *bids] = 1
    for mix in symmetric_equilibrium(NormalFormGame(payoffs)).mixes:
        assert mix == pytest.approx([2 * sqrt(3) - 3, 2 - sqrt(3), 2 - sqrt(3)], abs=1e-9)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_tied_symmetric_games(players):
    rng = np.random.default_rng(players)
    for _ in range(25):
        table = rng.integers(0, 2, (3,) * players)
        table = sum(table.transpose(0, *order) for order in permutations(range(1, players)))
        payoffs = [table.swapaxes(0, seat) for seat in range(players)]
        mixes = symmetric_equilibrium(NormalFormGame(payoffs)).mixes
        assert_equilibrium(payoffs, mixes)
        assert all((mix == mixes[0]).all() for mix in mixes)


def test_symmetry_is_checked():
    with pytest.raises(WurmelnError, match="not symmetric"):
        symmetric_equilibrium(NormalFormGame(PENNIES))
    with pytest.raises(WurmelnError, match="first seat"):
        symmetric_equilibrium(NormalFormGame(np.zeros((3, 2, 2, 2))), classes=[0, 0, 1])


def test_maximin_lets_the_others_agree():
    payoffs = np.ones((3, 2, 2, 2))
    payoffs[1, 0, 0, 0], payoffs[1, 1, 1, 1] = 0, -2  # seat 1 loses 1 or 3 where all three match
    mix, value = maximin(NormalFormGame(payoffs), 1)
    assert (*mix, value) == pytest.approx((0.75, 0.25, 0.25))
    with pytest.raises(WurmelnError, match="seat"):
        maximin(NormalFormGame(payoffs), 3)


@pytest.mark.parametrize("kind", KINDS)
def test_zero_sum(kind):
    for matrix, _ in hard_games(kind, 2, 15):
        assert_equilibrium([matrix, -matrix], solve_zero_sum(matrix))


@pytest.mark.parametrize("name", ["reported.json", "tied.json"])
def test_games_on_which_public_solvers_went_wrong(public_games, name):
    for case in json.loads((public_games / name).read_text(encoding="utf-8")):
        assert_equilibrium(case["payoffs"], solve_game(NormalFormGame(case["payoffs"])).mixes)
        if case["extreme_equilibria"]:
            every = all_equilibria(NormalFormGame(case["payoffs"]))
            assert sorted(rounded(found.mixes) for found in every) == sorted(
                map(rounded, case["extreme_equilibria"])
            )


def test_gambits_games(public_games):
    counts = {}
    for path in (public_games / "nfg").glob("*.nfg"):
        game = read_nfg(path)
        every = all_equilibria(game) if len(game.shape) == 2 else []
        counts[path.stem] = len(every)
        for found in solve_game(game), *every:
            assert_equilibrium(game.payoffs, found.mixes)
    assert [counts[name] for name in ("6x6_game_with_75_eq", "8x8", "coord4", "pd")] == [75, 5, 15, 1]
