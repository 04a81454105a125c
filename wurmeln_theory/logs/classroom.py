"""Does a group bid as the one-turn game's symmetric equilibrium says?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.ordinary import one_turn_equilibrium
from wurmeln_theory.text.review import class_test_verdict

DRAWS = 9999
NEVER = 1e-7  # the equilibrium's chances are known about this closely
LEVEL = 0.05


@dataclass(frozen=True)
class ClassTest:
    """Pearson's chi-squared test of the counts of the faces, with the locks taken into account.

    It is a Monte Carlo test: the p-values come from simulated groups, so they hold for small counts too.
    One stray bid, which the equilibrium never makes, refutes it: `p_value` is then 0, and
    `p_value_rest` is about the other bids.
    """

    observed: tuple[int, ...]
    expected: tuple[float, ...]
    strays: int
    statistic: float
    p_value: float
    p_value_rest: float

    @property
    def rest_fits(self) -> bool:
        """Whether the bids other than the strays pass the test, at the 5% level."""
        return self.p_value_rest > LEVEL

    def to_frame(self) -> pd.DataFrame:
        """The observed and the expected count of each face."""
        counts = {"observed": self.observed, "expected": self.expected}
        return pd.DataFrame(counts, pd.Index(FACES, name="face"))

    def __str__(self) -> str:
        return class_test_verdict(self)


def class_test(situations: Situations) -> ClassTest:
    counts = np.bincount(situations.cells, minlength=situations.count * len(FACES)).reshape(-1, len(FACES))
    mixes = situations.mixes(one_turn_equilibrium)
    mixes[mixes < NEVER] = 0
    mixes /= mixes.sum(axis=1, keepdims=True)
    possible = counts * (mixes > 0)
    bids = possible.sum(axis=1)
    expected = bids @ mixes

    def pearson(totals: np.ndarray) -> np.ndarray:
        return ((totals - expected) ** 2 / np.maximum(expected, NEVER)).sum(axis=-1)

    statistic = pearson(possible.sum(axis=0))
    rng = np.random.default_rng(0)
    draws = [rng.multinomial(count, mix, DRAWS) for count, mix in zip(bids, mixes, strict=True)]
    as_extreme = int((pearson(np.sum(draws, axis=0)) >= statistic - 1e-9).sum())
    p_value = (1 + as_extreme) / (1 + DRAWS)
    strays = int(counts.sum() - bids.sum())
    return ClassTest(
        observed=tuple(counts.sum(axis=0).tolist()),
        expected=tuple((counts.sum(axis=1) @ mixes).tolist()),
        strays=strays,
        statistic=float(statistic),
        p_value=0.0 if strays else p_value,
        p_value_rest=p_value,
    )
