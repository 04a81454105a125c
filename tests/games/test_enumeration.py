import numpy as np
import pytest
from games_twin import assert_equilibrium, extreme_equilibria, hard_game, rounded, survivors

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.allowance import Allowance
from wurmeln_theory.games.dominance import undominated
from wurmeln_theory.games.enumeration import all_equilibria, by_supports, by_vertices
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.supports import Branch
from wurmeln_theory.games.tableau import Tableau, best_reply_polytopes


def listed(payoffs):
    return sorted(rounded(found.mixes) for found in all_equilibria(NormalFormGame(payoffs)))


def symmetric(payoff, actions):
    table = np.array([[payoff(own, other) for other in actions] for own in actions], float)
    return np.array([table, table.T])


@pytest.mark.parametrize("kind", ["coin", "tied", "sparse", "zero-sum"])
def test_all_equilibria_agree_with_the_twin(kind):
    rng = np.random.default_rng(3)
    for _ in range(60):
        payoffs = hard_game(rng, kind, rng.integers(1, 6, 2))
        expected = sorted(map(rounded, extreme_equilibria(payoffs)))
        for same in payoffs, payoffs / 3, payoffs * 0.1 + 0.7, payoffs * 1e-12, payoffs + 1e15:
            assert listed(same) == expected


def test_rounding_breaks_no_tie_and_makes_none():
    assert len(listed([[[0.1 + 0.2], [0.3], [0]], [[0], [0], [0]]])) == 2
    assert len(listed([[[0.3000000000001], [0.3], [0]], [[0], [0], [0]]])) == 1
    assert len(listed([[[1 + 2**-52], [1]], [[0], [0]]])) == 1


def test_pure_coordination_has_an_equilibrium_for_each_set_of_actions():
    assert len(listed([np.eye(10)] * 2)) == 2**10 - 1


def test_symmetric_games_agree_with_the_twin():
    rng = np.random.default_rng(4)
    for size in [2, 3, 4, 5] * 10:
        table = rng.integers(0, 3, (size, size))
        payoffs = np.array([table, table.T])
        assert listed(payoffs) == sorted(map(rounded, extreme_equilibria(payoffs)))


@pytest.mark.parametrize("kind", ["coin", "tied", "sparse", "zero-sum", "wild"])
def test_the_search_through_supports_misses_no_pair_of_vertices(kind):
    rng = np.random.default_rng(6)
    for _ in range(40):
        first, second = hard_game(rng, kind, rng.integers(1, 7, 2))
        origins = best_reply_polytopes([first, second], Tableau)
        searched = by_supports(Branch([first, second.T], origins, Allowance()))
        assert sorted(map(rounded, searched)) == sorted(map(rounded, by_vertices(origins, np.inf)))


def test_a_price_war_ends_at_one_of_the_three_lowest_prices():
    payoffs = symmetric(lambda own, other: own * (1 + np.sign(other - own)) / 2, range(31))
    assert listed(payoffs) == sorted(rounded([np.eye(31)[price]] * 2) for price in range(3))


def test_dominance_agrees_with_the_twin():
    rng = np.random.default_rng(5)
    for most in [2, 4, 20] * 10:
        first, second = rng.integers(0, most, (2, *rng.integers(1, 7, 2)))
        assert undominated(first.astype(object), second.T.astype(object)) == survivors(first, second.T)


@pytest.mark.parametrize(("middle", "rows"), [(10**30 - 1, [0, 2]), (10**30, [0, 1, 2])])
def test_a_mix_dominates_by_any_margin_but_not_by_a_tie(middle, rows):
    first = np.array([[2 * 10**30, 0], [middle, middle], [0, 2 * 10**30]], dtype=object)
    assert undominated(first, np.zeros((2, 3), dtype=object)) == [rows, [0, 1]]


@pytest.mark.parametrize(("claims", "reward"), [(range(1, 16), 2), (range(2, 101), 2), (range(180, 301), 5)])
def test_travellers_claim_the_least(claims, reward):
    payoffs = symmetric(lambda own, other: min(own, other) + reward * np.sign(other - own), claims)
    (only,) = all_equilibria(NormalFormGame(payoffs))
    assert [mix[0] for mix in only.mixes] == [1, 1]


def test_the_11_20_game_keeps_its_known_mix_with_more_requests():
    payoffs = symmetric(lambda own, other: own + 20 * (own == other - 1), range(21))
    known = [0] * 15 + [0.25, 0.25, 0.2, 0.15, 0.1, 0.05]
    assert rounded([known, known]) in listed(payoffs)


def test_meeting_on_a_line_has_an_equilibrium_for_each_place_and_each_pair_of_places():
    payoffs = symmetric(lambda own, other: -abs(own - other), range(21))
    every = all_equilibria(NormalFormGame(payoffs))
    assert len(every) == 21 + 21 * 20 // 2
    assert_equilibrium(payoffs, every[-1].mixes)


@pytest.mark.parametrize(
    ("payoffs", "cause"), [([np.eye(60)] * 2, "too large"), (np.zeros((3, 2, 2, 2)), "two players")]
)
def test_all_equilibria_has_limits(payoffs, cause):
    with pytest.raises(WurmelnError, match=cause):
        listed(payoffs)
