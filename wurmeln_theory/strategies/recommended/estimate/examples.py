"""States to learn from, and their answers one turn ahead of an estimate."""

from typing import NamedTuple

import numpy as np

from wurmeln_theory.rules import FACES, NO_LOCK, Rules
from wurmeln_theory.strategies.recommended.estimate.features import WIN_CHANCES, in_order
from wurmeln_theory.strategies.recommended.methods import Advising
from wurmeln_theory.tables.sweep import LookUp
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States

LOCKED, UNLOCKED = 12, 3  # examples for each position: ways to hold locks, and copies of the state with none


class Examples(NamedTuple):
    """States with their seats in order, and their answers."""

    cells: np.ndarray
    win_chances: np.ndarray  # [state, seat, column]
    mixes: np.ndarray  # [state, seat, face]


def draw_positions(rules: Rules, count: int, rng: np.random.Generator) -> States:
    """Random positions, from the finish outwards. Close races and those near the line are drawn most."""

    def log_uniform(low: float, high: np.ndarray) -> np.ndarray:
        return low * (high / low) ** rng.random(count)

    lines = np.arange(-rules.line_reach, rules.line_reach + 1)
    line = rng.choice(lines[rules.length + lines * rules.line_step >= 1], count)
    furthest = rules.length + line * rules.line_step
    leader = (log_uniform(7, furthest + 7) - 6).astype(int)
    spread = np.minimum(log_uniform(5, 3 * furthest), furthest - leader + 1)
    gaps = np.sort(rng.random((count, rules.players)) * spread[:, None], axis=1).astype(int)
    gaps[:, 0] *= rng.random(count) < 0.5
    distances = leader[:, None] + gaps
    order = np.argsort(distances.sum(axis=1) - rules.players * rules.line_step * line, kind="stable")
    return States(np.column_stack([distances, np.full_like(gaps, NO_LOCK), line])[order])


def draw_locks(rules: Rules, count: int, rng: np.random.Generator) -> np.ndarray:
    """For each of `count` positions, different ways to hold locks, by [position, way, seat]."""
    plan = plan_of(rules)
    bids = np.ix_(*[rules.faces] * rules.players)
    outcomes = plan.outcome.reshape((len(FACES),) * rules.players)[bids].ravel()
    ways, profiles = np.unique(plan.locks[plan.offered[plan.first[outcomes]]], axis=0, return_counts=True)
    held = (ways != NO_LOCK).any(axis=1)
    odds = profiles[held] / profiles[held].sum()
    return np.array([rng.choice(ways[held], LOCKED, replace=False, p=odds) for _ in range(count)])


def answer(method: Advising, look_up: LookUp, positions: States, locks: np.ndarray) -> Examples:
    """Answer the positions without locks and with `locks`, just as the table's solver would."""
    owner = np.repeat(np.arange(len(positions)), LOCKED)
    locked = positions[owner]
    locked.locks[:] = locks.reshape(locked.locks.shape)
    parts = []
    answers = method.answer_positions(method.look_ahead(positions, look_up), locked, owner)
    for states, rows, copies in zip((positions, locked), answers, (UNLOCKED, 1), strict=True):
        seats = np.arange(len(states))[:, None], np.lexsort((states.locks, states.distances))
        win_chances = np.stack([rows[name] for name in WIN_CHANCES], axis=2)
        parts += [(in_order(states).cells, win_chances[seats], rows["mixes"][seats])] * copies
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))
