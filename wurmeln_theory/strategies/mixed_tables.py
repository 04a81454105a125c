"""Mixed tables: made-up opponents, each with habits of their own.

Two identical opponents cancel each other, which flatters any strategy that sits with them. So strategies are tested at
tables whose players are drawn one by one. There are two sets of such tables. The settings of the recommended strategy
were chosen on the `TUNING` set, and every figure that we report is from the `TEST` set.
"""

from functools import lru_cache

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.ordinary import Finisher, Habit, level_k_thinker, logit_thinker
from wurmeln_theory.track.strategy import Blend, Strategy

TUNING = 1  # the seeds of the two sets
TEST = 70_2027
TABLES = 60  # in each set

USUAL_HABIT = np.array([0.05, 0.10, 0.17, 0.23, 0.25, 0.20])
LIKENESS = 5  # the concentration of the Dirichlet distribution of habits: the higher, the more alike they are
KINDS = {"habit": 0.5, "finisher": 0.3, "logit": 0.1, "level": 0.1}
PRECISIONS = (0.5, 1.0, 2.0)


def random_habit(rules: Rules, rng: np.random.Generator) -> Habit:
    """A player who keeps to one mix, drawn round the usual one."""
    return Habit(rules, rng.dirichlet(LIKENESS * USUAL_HABIT))


def random_player(rules: Rules, rng: np.random.Generator) -> Strategy:
    """A player with a habit, who may also rush to finish or think about this turn."""
    habit = random_habit(rules, rng)
    match rng.choice(list(KINDS), p=list(KINDS.values())):
        case "finisher":
            return Finisher(habit)
        case "logit":
            return logit_thinker(rules, rng.choice(PRECISIONS))
        case "level":
            return Blend([(0.5, habit), (0.5, level_k_thinker(rules, int(rng.integers(1, 3))))], "thinker")
    return habit


@lru_cache(maxsize=8)
def mixed_tables(rules: Rules, seed: int = TEST) -> list[list[Strategy]]:
    """The opponents at each table of a set, one fewer than the rules have players."""
    rng = np.random.default_rng([seed, rules.players])
    return [[random_player(rules, rng) for _ in range(rules.players - 1)] for _ in range(TABLES)]
