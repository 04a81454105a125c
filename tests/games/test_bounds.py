import json

import numpy as np
import pytest
from games_twin import KINDS, assert_equilibrium, correlated_ends, exact_regrets, hard_game, rounded

import wurmeln_theory as wt

CHICKEN = wt.NormalFormGame([[[6, 2], [7, 0]], [[6, 7], [2, 0]]])
BATTLE = wt.NormalFormGame([[[2, 0], [0, 1]], [[1, 0], [0, 2]]])
PENNIES = wt.NormalFormGame([[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]])


def as_set(equilibria):
    return {rounded(found.mixes) for found in equilibria}


def assert_within_the_range(game, equilibria):
    least, most = wt.correlated_range(game).T
    slack = [1e-7 * np.ptp(table) + 1e-14 * abs(table).max() for table in game.payoffs]
    for found in equilibria:
        assert_equilibrium(game.payoffs, found.mixes)
        assert (least - slack <= found.values).all() and (found.values <= most + slack).all()


@pytest.mark.parametrize("shape", [(3, 4), (2, 3, 2), (2, 1, 2, 3)])
def test_pure_equilibria_and_ranges_agree_with_the_twins(shape):
    rng = np.random.default_rng(0)
    for _ in range(6):
        game = wt.NormalFormGame(hard_game(rng, "tied", shape))
        profiles = [[np.eye(n)[a] for n, a in zip(shape, p, strict=True)] for p in np.ndindex(shape)]
        stable = [mixes for mixes in profiles if not any(exact_regrets(game.payoffs, mixes))]
        found = wt.pure_equilibria(game)
        assert [rounded(one.mixes) for one in found] == list(map(rounded, stable))
        assert all((one.values == game.values(one.mixes)).all() for one in found)
        assert wt.correlated_range(game) == pytest.approx(np.array(correlated_ends(game.payoffs)), abs=1e-7)


def test_rounding_ties_but_a_small_gain_does_not():
    def count(other, tolerance=0):
        return len(wt.pure_equilibria(wt.NormalFormGame([[[0.3], [other], [0]], [[0]] * 3]), tolerance))

    assert [count(0.1 + 0.2), count(0.3 + 1e-12), count(0.3 + 1e-12, 1e-9)] == [2, 1, 2]


def test_ranges_by_hand():
    assert wt.correlated_range(CHICKEN) == pytest.approx(np.array([[2, 7]] * 2))
    assert wt.correlated_range(BATTLE) == pytest.approx(np.array([[2 / 3, 2]] * 2))
    assert wt.correlated_range(PENNIES) == pytest.approx(np.zeros((2, 2)), abs=1e-9)
    assert wt.correlated_range(wt.NormalFormGame(np.full((2, 1, 2), 5))).tolist() == [[5, 5]] * 2


def test_a_referee_can_beat_every_nash_equilibrium():
    wins = np.roll(np.eye(3), 1, axis=0)  # Shapley's game: the only Nash equilibrium is even, and pays 1/3
    assert wt.correlated_range(wt.NormalFormGame([wins, wins.T]))[:, 1].min() >= 0.5


def test_a_tolerance_lets_in_what_is_nearly_an_equilibrium():
    game = wt.NormalFormGame([[[1], [0.9]], [[0], [5]]])
    assert wt.correlated_range(game, 0.02) == pytest.approx(np.array([[0.98, 1], [0, 1]]))


def test_one_players_huge_payoff_leaves_the_others_range_sharp():
    game = wt.NormalFormGame([[[3, 0, -1e9], [5, 1, 0]], [[3, 5, 0], [0, 1, -1]]])
    assert wt.correlated_range(game)[1] == pytest.approx([1, 1])


def test_the_search_finds_all_equilibria_of_small_games():
    rng = np.random.default_rng(0)
    for game in CHICKEN, BATTLE, PENNIES, *map(wt.NormalFormGame, rng.random((5, 2, 3, 4))):
        found = wt.find_equilibria(game)
        assert len(found) == len(as_set(found))
        assert as_set(found) == as_set(wt.all_equilibria(game))


def test_the_search_is_seeded_and_finds_the_mixed_equilibrium_of_three_who_must_agree():
    table = np.zeros((2, 2, 2))
    table[0, 0, 0] = 4
    table[1, 1, 1] = 1
    game = wt.NormalFormGame([table] * 3)
    found = wt.find_equilibria(game, 20, seed=3)
    assert rounded([[1 / 3, 2 / 3]] * 3) in as_set(found)
    assert as_set(found) == as_set(wt.find_equilibria(game, 20, seed=3))


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_found_in_hard_games_is_certified_and_bounded(kind):
    rng = np.random.default_rng(KINDS.index(kind))
    for players in [2, 3] * 4:
        game = wt.NormalFormGame(hard_game(rng, kind, rng.integers(1, 5, players)))
        assert_within_the_range(game, wt.find_equilibria(game, 4))


def test_the_public_games(public_games):
    for name in "reported.json", "tied.json":
        for case in json.loads((public_games / name).read_text(encoding="utf-8")):
            game = wt.NormalFormGame(case["payoffs"])
            extreme = case["extreme_equilibria"] or []
            assert_within_the_range(game, [*wt.find_equilibria(game, 3), *map(game.result, extreme)])
            if extreme:
                pure = {rounded(mixes) for mixes in extreme if min(map(max, mixes)) == 1}
                assert as_set(wt.pure_equilibria(game)) == pure
    for game in map(wt.read_nfg, sorted((public_games / "nfg").glob("*.nfg"))):
        assert_within_the_range(game, wt.find_equilibria(game, 3))


def test_refusals():
    with pytest.raises(wt.WurmelnError, match="too large"):
        wt.correlated_range(wt.NormalFormGame(np.zeros((2, 100, 100))))
    with pytest.raises(wt.WurmelnError, match="too many"):
        wt.pure_equilibria(wt.NormalFormGame(np.zeros((3, 50, 50, 50))))
    for method in wt.pure_equilibria, wt.find_equilibria, wt.correlated_range:
        with pytest.raises(wt.WurmelnError, match="must be"):
            method(CHICKEN, -1)


def test_the_command(tmp_path, run, ask):
    path = tmp_path / "game.nfg"
    wt.write_nfg(CHICKEN, path)
    assert len(ask(f"game {path} --pure")["equilibria"]) == 2
    answer = ask(f"game {path} --many --correlated --dominance")
    assert (len(answer["equilibria"]), answer["all"], answer["dominance"]) == (3, False, [])
    assert answer["correlated"][1] == pytest.approx([2, 7])
    assert "3 equilibria: the game may have others" in run(f"game {path} --many --correlated")[1]
    assert run(f"game {path} --all --pure")[0] == 2
    wt.write_nfg(PENNIES, path)
    assert "no pure equilibrium" in run(f"game {path} --pure")[1]
