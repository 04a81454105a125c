"""The stages of a race, by how far the leader has to go."""

from math import ceil

import numpy as np
import pandas as pd

from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.track.state import States


def stages(rules: Rules, states: States) -> pd.Categorical:
    """The leader's distance in up to five bands, from the start to the last, in which one move can win."""
    width = max(LONGEST_MOVE, ceil((rules.length - LONGEST_MOVE) / 4))
    starts = [1, *range(LONGEST_MOVE + 1, rules.length + 1, width)]
    labels = [f"{low} to {high - 1}" for low, high in zip(starts, starts[1:], strict=False)]
    band = np.digitize(states.distances.min(axis=1), starts)
    return pd.Categorical.from_codes(
        len(starts) - band, [f"{starts[-1]} or more", *labels[::-1]], ordered=True
    )
