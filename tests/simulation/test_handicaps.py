"""Tournaments in which each bot has its own distance at the start."""

import numpy as np
import pandas as pd
import pytest

import wurmeln_theory as wt

RULES = wt.Rules(players=3, length=10)
STEADY = [{3: 1}, {4: 1}, {5: 1}]  # nothing collides, so the worm that needs the fewest turns wins


@pytest.mark.parametrize("board", [False, wt.Layout(spacing=60, start_width=60)])
@pytest.mark.parametrize(
    ("start", "wins"), [((3, 5, 6), (6, 0, 0)), ((4, 4, 6), (0, 6, 0)), ((7, 9, 10), (0, 0, 6))]
)
def test_a_bot_keeps_its_distance_in_every_seat(board, start, wins):
    result = wt.tournament(STEADY, RULES, races=6, board=board, start=start)
    assert (result.wins, result.start) == (wins, start)


def test_the_shares_are_the_exact_win_chances_of_that_state():
    exact = wt.win_chances(wt.bot("uniform", RULES))[wt.State((6, 8, 10))]
    result = wt.tournament(["uniform"] * 3, RULES, races=40_000, start=(6, 8, 10))
    assert [seat.share for seat in result.seats] == pytest.approx(exact, abs=0.01)


def test_cross_play_gives_the_first_distance_to_the_lone_bot():
    assert wt.cross_play(["uniform"], RULES, races=300, start=(1, 10, 10)).low[0] > 0.6


def test_the_log_carries_the_distances_and_replays_to_the_same_winners(ask, tmp_path):
    path = tmp_path / "log.csv"
    result = ask(f"tournament uniform finisher uniform --length 10 --races 30 --start 4,7,10 --log {path}")
    assert result == ask("tournament uniform finisher uniform --length 10 --races 30 --start 4,7,10")
    assert pd.read_csv(path).query("turn == 1").distance.tolist() == [4, 7, 10] * 30
    winners = wt.read_log(path, RULES).records[0].winners
    assert np.bincount(winners[winners >= 0], minlength=3).tolist() == result["wins"]


def test_shared_races_are_not_passed_off_as_wins():
    result = wt.tournament([{5: 1}] * 2, wt.Rules(players=2, length=10), races=4)
    assert (result.wins, result.stand_offs) == ((0, 0), 4)
    assert "won outright" in str(result)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--start 9,10,11", "11 is beyond the length of the race, 10"),
        ("--start 9,10", "each of the 3 bots, not 2"),
        ("--start 0,5,5", "from 1"),
        ("--start 9,ten,8", "whole numbers such as"),
        ("--start 9,9,9 --board --course 12", "behind the start line"),
    ],
)
def test_a_bad_start_is_one_line(run, options, cause):
    status, out, error = run(f"tournament uniform uniform uniform --length 10 {options}")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
