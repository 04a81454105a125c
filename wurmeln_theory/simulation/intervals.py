"""95% intervals for shares and averages over simulated races."""

from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    import pandas as pd

Z = 1.959964  # standard errors each way in a 95% interval


class Average(NamedTuple):
    """The mean of some cases, with a 95% interval."""

    mean: float
    low: float
    high: float
    cases: int


def wilson_interval(share: float, count: float) -> tuple[float, float]:
    """The score interval for a share of `count` independent trials (Wilson, 1927)."""
    z2 = Z**2
    centre = (share + z2 / (2 * count)) / (1 + z2 / count)
    half = sqrt(z2 * (share * (1 - share) / count + z2 / (4 * count**2))) / (1 + z2 / count)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))


def clustered_average(values: ArrayLike, races: ArrayLike) -> Average:
    """The mean of the `values` that are not NaN. `races` says which race each comes from.

    The cases of one race are not independent, so whole races are the samples. Numbers get the interval of the
    ratio estimator in cluster sampling (Cochran, *Sampling Techniques*), which takes two races or more. Booleans
    get Wilson's, as if each race were one trial weighted by its cases: that errs on the wide side.
    """
    values = np.asarray(values)
    present = ~np.isnan(values)
    if not present.any():
        return Average(np.nan, np.nan, np.nan, 0)
    _, race = np.unique(np.asarray(races)[present], return_inverse=True)
    totals = np.bincount(race, values[present])
    sizes = np.bincount(race)
    cases = int(sizes.sum())
    mean = float(totals.sum() / cases)
    if values.dtype == bool:
        return Average(mean, *wilson_interval(mean, cases**2 / float(sizes @ sizes)), cases)
    if len(sizes) == 1:
        return Average(mean, np.nan, np.nan, cases)
    error = float(np.std(totals - mean * sizes, ddof=1)) * sqrt(len(sizes)) / cases
    return Average(mean, mean - Z * error, mean + Z * error, cases)


def averaged(cases: "pd.DataFrame", by: list[str], column: str) -> "pd.DataFrame":
    """The `clustered_average` of `column` in each group of `cases`, which have a column `race`."""
    import pandas as pd

    rows = [
        [*group, *clustered_average(part[column], part["race"])]
        for group, part in cases.groupby(by, observed=True)
    ]
    frame = pd.DataFrame(rows, columns=[*by, column, "low", "high", "cases"])
    return frame.astype({name: cases[name].dtype for name in by})


def overall(frame: "pd.DataFrame", column: str) -> float:
    """The mean over all the groups that `averaged` made."""
    return float(np.average(frame[column], weights=frame["cases"]))
