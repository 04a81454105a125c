"""Intervals, against scipy and a hand calculation."""

import numpy as np
import pytest
from scipy import stats

from wurmeln_theory.simulation.intervals import clustered_average


def test_one_case_a_race_gives_the_textbook_interval():
    values = np.random.default_rng(0).random(30)
    found = clustered_average(values, range(30))
    assert (found.low, found.high) == pytest.approx(
        stats.norm.interval(0.95, values.mean(), stats.sem(values))
    )


def test_races_of_different_sizes_by_hand():
    # The races' totals are 3 and 6, where the mean expects 6 and 3: an error of sqrt(18 * 2) / 3 = 2.
    found = clustered_average([1, 2, 6, np.nan], [0, 0, 1, 1])
    assert found == pytest.approx((3, 3 - 2 * 1.96, 3 + 2 * 1.96, 3), abs=1e-3)


def test_too_little_gives_no_interval():
    assert np.isnan(clustered_average([1.0, 2.0], [0, 0]).low)
    assert clustered_average([np.nan], [0]).cases == 0
