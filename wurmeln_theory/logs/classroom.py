"""Does a group bid as the one-turn game's symmetric equilibrium says?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.ordinary import one_turn_equilibrium

DRAWS = 9999
NEVER = 1e-7  # the equilibrium's chances are known about this closely
LEVEL = 0.05


@dataclass(frozen=True)
class ClassTest:
    """Pearson's test of the counts of the faces, with the locks taken into account.

    The p-values come from simulated groups, so they hold for small counts too. One `stray` bid, which the
    equilibrium never makes, refutes it: `p_value` is then 0, and `p_value_rest` is about the other bids.
    """

    observed: tuple[int, ...]
    expected: tuple[float, ...]
    strays: int
    statistic: float
    p_value: float
    p_value_rest: float

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"observed": self.observed, "expected": self.expected}, pd.Index(FACES, name="face")
        )

    def __str__(self) -> str:
        bids, fits = sum(self.observed), self.p_value_rest > LEVEL
        p_value = "< 0.001" if self.p_value_rest < 0.001 else f"= {self.p_value_rest:.3f}"
        figures = f"chi-squared {self.statistic:.1f}, p {p_value}"
        if self.strays:
            rest = f" The others show {'no clear departure' if fits else 'a departure too'} ({figures})."
            return (
                "The group does not play the one-turn equilibrium, which never makes"
                f" {self.strays:,} of these {bids:,} bids.{rest if self.strays < bids else ''}"
            )
        if fits:
            return f"These {bids:,} bids fit the one-turn equilibrium ({figures}). That does not prove it."
        return f"The group does not play the one-turn equilibrium ({bids:,} bids, {figures})."


def class_test(situations: Situations) -> ClassTest:
    counts = np.bincount(situations.cells, minlength=situations.count * len(FACES)).reshape(-1, len(FACES))
    mixes = situations.mixes(one_turn_equilibrium)
    mixes[mixes < NEVER] = 0
    mixes /= mixes.sum(axis=1, keepdims=True)
    possible = counts * (mixes > 0)
    bids, rng = possible.sum(axis=1), np.random.default_rng(0)
    expected = bids @ mixes

    def pearson(totals: np.ndarray) -> np.ndarray:
        return ((totals - expected) ** 2 / np.maximum(expected, NEVER)).sum(axis=-1)

    statistic = pearson(possible.sum(axis=0))
    drawn = pearson(
        np.sum([rng.multinomial(n, mix, DRAWS) for n, mix in zip(bids, mixes, strict=True)], axis=0)
    )
    p_value = (1 + int((drawn >= statistic - 1e-9).sum())) / (1 + DRAWS)
    strays = int(counts.sum() - bids.sum())
    totals = tuple(counts.sum(axis=0).tolist()), tuple((counts.sum(axis=1) @ mixes).tolist())
    return ClassTest(*totals, strays, float(statistic), 0.0 if strays else p_value, p_value)
