import numpy as np
import pytest
from games_twin import hard_game
from scipy.optimize import brentq
from scipy.special import expit, softmax

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.behaviour import level_k, quantal_response
from wurmeln_theory.games.dynamics import fictitious_play, replicator_dynamics
from wurmeln_theory.games.normal_form import NormalFormGame


def symmetric(table):
    return NormalFormGame([table, np.transpose(table)])


DILEMMA = symmetric([[-1, -3], [0, -2]])  # the second action always gains 1
HANDS = symmetric([[0, -1, 1], [1, 0, -1], [-1, 1, 0]])


@pytest.mark.parametrize("precision", [0, 1e-12, 0.5, 3, 1000])
def test_logit_play_in_closed_form(precision):
    assert quantal_response(DILEMMA, precision)[1][1] == pytest.approx(expit(precision), abs=1e-12)


def test_the_principal_branch_leads_to_the_risk_dominant_action():
    hare = brentq(lambda p: expit(5 * (3 - 4 * (1 - p))) - p, 0.5, 1)
    assert quantal_response(symmetric([[4, 0], [3, 3]]), 5)[0][1] == pytest.approx(hare)


def test_the_principal_branch_runs_straight_through_a_fork():
    battle = NormalFormGame([[[2, 0], [0, 1]], [[1, 0], [0, 2]]])
    own = brentq(lambda p: expit(20 * (2 * (1 - p) - p)) - p, 0, 1)
    assert np.concatenate(quantal_response(battle, 20)) == pytest.approx([own, 1 - own, 1 - own, own])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_logit_play_answers_itself_in_tied_games(players):
    rng = np.random.default_rng(players)
    for precision in [1, 10, 100] * 6:
        game = NormalFormGame(hard_game(rng, "tied", rng.integers(1, 4, players)))
        mixes = quantal_response(game, precision)
        for mix, values in zip(mixes, game.action_values(mixes), strict=True):
            assert mix == pytest.approx(softmax(precision * values), abs=1e-9)


def test_each_level_undercuts_the_last():
    own, other = np.indices((10, 10))
    game = symmetric(11 + own + 20 * (own == other - 1))  # ask for 11 to 20, with 20 more for one below
    assert level_k(game, 0)[0] == pytest.approx([0.1] * 10)
    assert [11 + level_k(game, k)[1].argmax() for k in (1, 2, 3)] == [19, 18, 17]
    assert level_k(HANDS, 2)[0] == pytest.approx([1 / 3] * 3)


def test_fictitious_play_gives_seeded_shares_and_leaves_the_global_generator():
    np.random.seed(5)
    rows, columns = fictitious_play(HANDS, 2000, seed=1)
    assert np.random.random() == np.random.RandomState(5).random()
    assert rows.shape == (2000, 3) and rows.sum(axis=1) == pytest.approx(1)
    assert columns[-1] == pytest.approx([1 / 3] * 3, abs=0.03)
    assert (fictitious_play(HANDS, 50, seed=1)[0] == rows[:50]).all()


def test_replicator_dynamics_in_closed_form():
    rows, columns = replicator_dynamics(DILEMMA, 50, steps=100, start=[[0.5, 0.5], [1, 0]])
    assert rows[:, 0] == pytest.approx(expit(-np.linspace(0, 50, 101)), rel=1e-6, abs=0)
    assert (columns == [1, 0]).all()
    assert (replicator_dynamics(DILEMMA, 0)[0] == 0.5).all()


def test_replicator_dynamics_keep_the_invariant_of_a_cycle():
    rows, columns = replicator_dynamics(HANDS, 200, start=[[0.98, 0.01, 0.01], [0.2, 0.3, 0.5]])
    assert np.ptp(np.log(rows * columns).sum(axis=1)) < 1e-5 and np.ptp(rows[:, 0]) > 0.5


def test_three_players_learn_to_follow_the_one_who_has_a_dominant_action():
    first, second, third = np.indices((2, 3, 2))
    game = NormalFormGame([first, second == 2 * first, third == (second == 2)])
    for paths in fictitious_play(game, 300), replicator_dynamics(game, 30, steps=299):
        assert [path.shape for path in paths] == [(300, 2), (300, 3), (300, 2)]
        assert [path[-1, -1] for path in paths] == pytest.approx([1, 1, 1], abs=0.03)
    assert paths[0][:, 1] == pytest.approx(expit(np.linspace(0, 30, 300)))


@pytest.mark.parametrize("method", [quantal_response, level_k, fictitious_play, replicator_dynamics])
@pytest.mark.parametrize("setting", [-1, np.nan, "2", 10**12])
def test_bad_settings(method, setting):
    with pytest.raises(WurmelnError, match="must be"):
        method(HANDS, setting)
