"""The learner against the fixed advice: what it gains, what misleading it costs, and its speed.

    python benchmarks/learner.py [three] [more] [switch] [speed]

The learner's priors were tuned on seeds below 100. It exits with 1 if a target is missed.
"""

import sys
from time import process_time

import numpy as np
from _common import show

import wurmeln_theory as wt
from wurmeln_theory.strategies.mixed_tables import LIKENESS, USUAL_HABIT
from wurmeln_theory.track.memory import Memory, Remembering

SEED = 90_2027
EVENING = 5
STUBBORN = ["mix:0,0,0,.1,.9,0", "mix:0,0,0,.1,0,.9"]


class RandomHabits(Remembering):
    """In each seat and each evening, a new player with a habit drawn as at the mixed tables."""

    def __init__(self, rules):
        super().__init__(rules, "random habits")

    def mixes(self, states):
        return wt.bot(USUAL_HABIT, self.rules).mixes(states)

    def memory(self, seats, evenings):
        return Habits(self.rules, seats, evenings)


class Habits(Memory):
    def __init__(self, rules, seats, evenings):
        self.rules = rules
        self.seats = seats
        self.evenings = evenings
        self.habits = None

    def start_race(self):
        """A habit lasts the evening."""

    def mixes(self, races, states, rng):
        if self.habits is None:
            self.habits = rng.dirichlet(LIKENESS * USUAL_HABIT, (self.evenings, len(self.seats))) + 1e-12
        weights = self.habits[races] * states.legal(self.rules)[:, self.seats]
        return weights / np.einsum("isf->is", weights)[:, :, None]

    def observe(self, races, states, bids):
        """Nothing changes it."""
