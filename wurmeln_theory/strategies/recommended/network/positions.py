"""The states that the networks are trained on."""

from functools import cache

import numpy as np

from wurmeln_theory.rules import NO_LOCK, Rules
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States

USUAL_OPENINGS = 0.45  # the share of races that start from the opening at the usual length
OTHER_OPENINGS = 0.2  # and at any length. The rest start anywhere


def any_positions(rules: Rules, count: int, rng: np.random.Generator) -> States:
    """Random positions, with the seats in any order. Close races and those near the line are drawn most."""

    def log_uniform(low: float, high: np.ndarray) -> np.ndarray:
        return low * (high / low) ** rng.random(count)

    lines = np.arange(-rules.line_reach, rules.line_reach + 1)
    line = rng.choice(lines[rules.length + lines * rules.line_step >= 1], count)
    furthest = rules.length + line * rules.line_step
    leader = (log_uniform(4, furthest + 4) - 3).astype(int)
    spread = np.minimum(log_uniform(4, 2 * furthest), furthest - leader + 1)
    gaps = (rng.random((count, rules.players)) * spread[:, None]).astype(int)
    gaps[:, 0] = 0
    distances = rng.permuted(leader[:, None] + gaps, axis=1)
    return States(np.column_stack([distances, np.full_like(gaps, NO_LOCK), line]))


def any_starts(rules: Rules, opening: int, count: int, rng: np.random.Generator) -> States:
    """Where to start `count` races. `opening` is the usual length."""
    starts = any_positions(rules, count, rng)
    luck = rng.random(count)
    level = luck < USUAL_OPENINGS + OTHER_OPENINGS
    lengths = np.where(luck < USUAL_OPENINGS, opening, starts.distances.max(axis=1).clip(max=rules.length))
    starts.distances[level] = lengths[level, None]
    starts.line[level] = 0
    return starts


def any_locks(rules: Rules, count: int, rng: np.random.Generator) -> np.ndarray:
    """Ways to hold at least one lock, by [way, seat], about as often as random bids leave them."""
    ways, odds = _ways_to_hold_locks(rules)
    return ways[rng.choice(len(ways), count, p=odds)]


@cache
def _ways_to_hold_locks(rules: Rules) -> tuple[np.ndarray, np.ndarray]:
    plan = plan_of(rules)
    bids = np.ix_(*[rules.faces] * rules.players)
    outcomes = plan.outcome_by_bids[bids].ravel()
    ways, profiles = np.unique(plan.locks[plan.offered[plan.first[outcomes]]], axis=0, return_counts=True)
    held = (ways != NO_LOCK).any(axis=1)
    return ways[held], profiles[held] / profiles[held].sum()
