import numpy as np
import pytest
from games_twin import survivors

import wurmeln_theory as wt

GAME = wt.NormalFormGame(
    [[[3, 0], [0, 3], [1, 1]], [[1, 0], [1, 0], [0, 2]]], [["T", "M", "<B>"], ["L", "R"]], ["Ann", "Bo"]
)


def test_the_steps_by_hand():
    done = wt.iterated_dominance(GAME)
    assert done.steps == [(1, 0, "<B>", {"T": 0.5, "M": 0.5}), (2, 1, "R", {"L": 1}), (3, 0, "M", {"T": 1})]
    assert done.game.payoffs.ravel().tolist() == [3, 1]
    assert "T: 0.5, M: 0.5" in str(done)
    assert "&lt;B&gt;" in done._repr_html_()
    assert wt.iterated_dominance(GAME, by_mixes=False).steps == []


def test_a_mix_that_only_ties_does_not_dominate():
    game = wt.NormalFormGame([[[0.1, 0.2], [0.2, 0.1], [0.15, 0.15], [0.14, 0.15]], np.zeros((4, 2))])
    assert list(wt.dominating_mixes(game, 0)) == ["4"]


def test_what_is_left_agrees_with_the_twin():
    for first, second in np.random.default_rng(0).integers(0, 9, (20, 2, 5, 3)):
        left = wt.iterated_dominance(wt.NormalFormGame([first, second], [range(5), range(3)])).game
        assert [list(map(int, labels)) for labels in left.actions] == survivors(first, second.T)


def test_a_large_game_is_not_too_much_work_and_loses_only_what_is_dominated():
    payoffs = np.random.default_rng(1).normal(size=(2, 90, 90)).round(1)
    payoffs[0, 3] = payoffs[0, :3].min(axis=0) - 1
    done = wt.iterated_dominance(wt.NormalFormGame(payoffs))
    assert [(step.seat, step.action) for step in done.steps] == [(0, "4")]


def test_three_who_guess_two_thirds_of_the_others_mean_end_at_0_or_1():
    guesses = np.indices((6, 6, 6))
    game = wt.NormalFormGame(-((3 * guesses - (guesses.sum(axis=0) - guesses)) ** 2), [range(6)] * 3)
    assert wt.iterated_dominance(game).game.actions == (("0", "1"),) * 3


def test_each_curve_of_a_diagram_holds_just_the_best_replies():
    grid = np.linspace(0, 1, 13)  # gains of up to 2 switch only at halves and thirds
    for payoffs in np.random.default_rng(0).integers(0, 3, (40, 2, 2, 2)):
        game = wt.NormalFormGame(payoffs)
        diagram = wt.reply_diagram(game)
        for p, q in np.array(np.meshgrid(grid, grid)).reshape(2, -1).T:
            mixes = [[p, 1 - p], [q, 1 - q]]
            for seat, worths in enumerate(game.action_values(mixes)):
                ends = np.sort([diagram.curves[seat][:-1], diagram.curves[seat][1:]], axis=0)
                on_curve = ((ends[0] - 1e-9 < [p, q]) & (ends[1] + 1e-9 > [p, q])).all(axis=1).any()
                assert (on_curve or diagram.indifferent[seat]) == (max(worths) - worths @ mixes[seat] < 1e-9)


def test_a_diagram_of_a_part():
    game = wt.one_turn_game(wt.Rules(players=3))
    diagram = wt.reply_diagram(game, [[7, 6], [3], ["7", "6"]])
    assert diagram.game.players == ("Seat 1", "Seat 3")
    assert diagram.equilibria == pytest.approx(np.array([[1, 0], [0, 1], [7 / 13, 7 / 13]]))
    for actions in None, [[7, 7], [3], [7, 6]], [[7, 8], [3], [7, 6]], [[7, 6], [], [7, 6]], [[7, 6]]:
        with pytest.raises(wt.WurmelnError):
            wt.reply_diagram(game, actions)
