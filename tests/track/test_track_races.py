"""Races on the track, from any start."""

import numpy as np
import pytest

import wurmeln_theory as wt
from wurmeln_theory.simulation.history import History
from wurmeln_theory.track.races import SHARED, track_winners

RULES = wt.Rules(2, length=10)


def always(*faces):
    return wt.Lineup([wt.bot([float(face == f) for f in "34567X"], RULES) for face in faces])


def test_each_race_may_have_its_own_start():
    starts = wt.States.from_arrays([[3, 10], [10, 4], [6, 9]])
    history = History.play(always("3", "4"), 3, np.random.default_rng(0), starts)
    assert history.winners.tolist() == [0, 1, 0]
    assert np.bincount(history.race).tolist() == [1, 1, 2]
    assert history.states.distances[-1].tolist() == [3, 5]


def test_the_starts_must_match_the_races():
    with pytest.raises(wt.WurmelnError, match="3 races but 1 state"):
        track_winners(always("3", "4"), 3, np.random.default_rng(0), wt.States.from_arrays([[3, 10]]))


def test_equal_bids_for_ever_are_a_stand_off():
    assert track_winners(always("5", "5"), 2, np.random.default_rng(0)).tolist() == [SHARED, SHARED]
