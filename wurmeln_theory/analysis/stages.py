"""The stages of a race, by how far the leader has to go."""

from itertools import pairwise
from math import ceil

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import Study
from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.text.figures import band
from wurmeln_theory.track.state import States


def stages(rules: Rules, states: States, most: int = 5) -> pd.Categorical:
    """The leader's distance in up to `most` bands, from the start to the last, in which one move can win."""
    width = max(LONGEST_MOVE, ceil((rules.length - LONGEST_MOVE) / (most - 1)))
    starts = [1, *range(LONGEST_MOVE + 1, rules.length + 1, width)]
    labels = [band(low, following - 1) for low, following in pairwise(starts)] + [band(starts[-1], None)]
    from_the_line = np.digitize(states.distances.min(axis=1), starts)
    return pd.Categorical.from_codes(len(starts) - from_the_line, labels[::-1], ordered=True)


def turns_by_stage(study: Study, turns: np.ndarray) -> pd.DataFrame:
    """The `race` and the `stage` of these turns of the study's history."""
    history = study.history
    return pd.DataFrame({"race": history.race[turns], "stage": stages(study.rules, history.states[turns])})
