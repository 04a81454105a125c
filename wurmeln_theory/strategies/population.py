"""Our model of an ordinary player. Its weights are a guess: they were not fitted to people."""

from functools import lru_cache

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.ordinary import (
    HIGH,
    MIDDLING,
    Finisher,
    Habit,
    level_k_thinker,
    one_turn_equilibrium,
    uniform,
)
from wurmeln_theory.track.strategy import Blend


@lru_cache(maxsize=32)
def population(rules: Rules) -> Blend:
    """Each turn, this player bids in one of seven simple ways. Such players do not collude, and do not learn."""
    high = Habit(rules, HIGH, "high")
    parts = [
        (0.20, uniform(rules)),
        (0.25, high),
        (0.10, Habit(rules, MIDDLING, "middling")),
        (0.20, Finisher(high)),
        (0.04, level_k_thinker(rules, 1)),
        (0.04, level_k_thinker(rules, 2)),
        (0.17, one_turn_equilibrium(rules)),
    ]
    return Blend(parts, "population")
