from itertools import count, product
from math import sqrt

import numpy as np
import pytest

import wurmeln_theory as wt

TWO = wt.Rules(players=2)


@pytest.mark.parametrize("rules", [wt.Rules(3), wt.Rules(5, lowest=4)])
def test_the_printed_dice_move_as_the_rules_say(rules):
    game = wt.one_turn_game(rules)
    profiles = product(rules.faces, repeat=rules.players)
    for bids, paid in zip(profiles, game.payoffs.reshape(rules.players, -1).T, strict=True):
        reveal = rules.reveal(bids)
        moves = {
            move.seat: move.segments for move in rules.moves(reveal, wt.Option(max(reveal.free, default=0)))
        }
        assert paid.tolist() == [moves.get(seat, 0) for seat in range(rules.players)]


def test_x_may_name_a_number_that_is_locked():
    assert wt.one_turn_game(TWO, locks=("7", None)).to_frame().loc["X", "3"].tolist() == [7, 3]


def test_other_faces():
    game = wt.one_turn_game(TWO, faces=[10, "x", "2"])
    assert game.actions[1] == ("10", "X", "2")
    assert game.payoffs[0].tolist() == [[0, 10, 10], [2, 0, 10], [2, 2, 0]]


def test_a_users_payoff_makes_the_lowest_unique_bid_game():
    def lowest_wins(moved, bids):
        return moved == min(moved[moved > 0], default=-1)

    game = wt.one_turn_game(wt.Rules(3), lowest_wins, faces=[1, 2, 3])
    assert wt.symmetric_equilibrium(game).mixes[0] == pytest.approx(
        [2 * sqrt(3) - 3, 2 - sqrt(3), 2 - sqrt(3)]
    )


def test_a_payoff_sees_the_bids_and_cannot_spoil_later_games():
    def fined(moved, bids):
        moved -= [bid == "X" for bid in bids]
        return moved

    assert wt.one_turn_game(TWO, fined).to_frame().loc["X", "3"].tolist() == [6, 3]
    assert wt.one_turn_game(TWO).to_frame().loc["X", "3"].tolist() == [7, 3]


@pytest.mark.parametrize(
    "options",
    [
        *({"faces": faces} for faces in ([], [0], [1.5], [True], ["Y"], [3, "3"], 6, count(1))),
        {"faces": [1, 2], "locks": ("7", None)},
        {"payoff": "wins"},
        {"payoff": lambda moved, bids: 1},
        {"payoff": lambda moved, bids: bids},
        {"payoff": lambda moved, bids: moved * np.nan},
    ],
)
def test_refusals(options):
    with pytest.raises(wt.WurmelnError):
        wt.one_turn_game(TWO, **options)
