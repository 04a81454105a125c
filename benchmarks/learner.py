"""The learner against the fixed advice: what it gains, what misleading it costs, and its speed.

    python benchmarks/learner.py [three] [more] [switch] [speed]

The learner's priors were tuned on seeds below 100. It exits with 1 if a target is missed.
"""

import sys
from functools import cache
from itertools import product
from time import process_time

import numpy as np
from _common import show

import wurmeln_theory as wt
from wurmeln_theory.strategies.mixed_tables import LIKENESS, USUAL_HABIT
from wurmeln_theory.track.memory import Memory, Remembering

SEED = 90_2027
EVENING = 5
COLUMNS = ["fixed advice", "learner, first race", "learner, evening of five"]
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


class Switching(Remembering):
    """It shows one habit for its first `turns` of an evening, and another from then on."""

    def __init__(self, rules, before, after, turns):
        super().__init__(rules, "switching")
        self.before = wt.bot(before, rules)
        self.after = wt.bot(after, rules)
        self.turns = turns

    def mixes(self, states):
        return self.before.mixes(states)

    def memory(self, seats, evenings):
        return TurnCount(self, seats, evenings)


class TurnCount(Memory):
    def __init__(self, bot, seats, evenings):
        self.bot = bot
        self.seats = seats
        self.turns = np.zeros(evenings, int)

    def start_race(self):
        """The count runs on."""

    def mixes(self, races, states, rng):
        switched = (self.turns[races] >= self.bot.turns)[:, None, None]
        return np.where(switched, self.bot.after.mixes(states), self.bot.before.mixes(states))[:, self.seats]

    def observe(self, races, states, bids):
        self.turns[races] += 1


@cache
def learner_for(players):
    return wt.bot("learner", wt.Rules(players))


def compare(others, races):
    """The percentages of the fixed advice, the learner's first race and its evening; and the same as text."""
    learner = learner_for(len(others) + 1)
    plays = [(learner.safe, EVENING, 2 * races), (learner, 1, races), (learner, EVENING, races)]
    seats = [
        wt.tournament([bot, *others], learner.rules, count, SEED + place, 1, evening=evening).seats[0]
        for place, (bot, evening, count) in enumerate(plays)
    ]
    return [100 * seat.share for seat in seats], [as_text(seat) for seat in seats]


def as_text(seat):
    return f"{100 * seat.share:.1f} ± {50 * (seat.high - seat.low):.1f}"


def three():
    """Each case has a target for the first race and one for the evening, given what the fixed advice wins."""
    cases = [
        ("random habits", [RandomHabits(wt.Rules())] * 2, 60_000, lambda fixed: (fixed + 5, fixed + 8)),
        ("two stubborn players", STUBBORN, 6000, lambda fixed: (55, 80)),
        ("`level-1` and `one-turn`", ["level-1", "one-turn"], 9000, lambda fixed: (0, 45)),
        ("`population`", ["population"] * 2, 24_000, lambda fixed: (fixed - 1, fixed - 1)),
        ("`recommended`", ["recommended"] * 2, 30_000, lambda fixed: (fixed - 1, fixed - 1)),
    ]
    rows = []
    met = True
    for name, others, races, targets in cases:
        (fixed, *shares), texts = compare(others, races)
        reached = np.greater_equal(shares, targets(fixed))
        rows.append([name, *texts, ", ".join(np.where(reached, "met", "MISSED"))])
        met &= reached.all()
    show(rows, ["opponents", *COLUMNS, "targets"])
    return met


def more():
    rows = []
    met = True
    for players, races in [(2, 2000), (4, 4000), (5, 2000)]:
        habits = RandomHabits(wt.Rules(players))
        (fixed, _, evening), texts = compare([habits] * (players - 1), races)
        rows.append([players, "random habits", *texts])
        met &= players == 2 or evening > fixed
        if players > 2:
            rows.append([players, "`population`", *compare(["population"] * (players - 1), races)[1]])
    show(rows, ["players", "opponents", *COLUMNS])
    return met


def fixed_first_race(bot):
    return as_text(wt.tournament(["recommended", bot, "population"], bot.rules, 12_000, SEED).seats[0])


def switch():
    """The other seat is ordinary. The switch comes in the first race, or about half way through the evening."""
    rules = wt.Rules()
    rows = []
    for after, turns in product(["mix:0,0,.1,.9,0,0", "recommended"], [0, 4, 20]):
        bot = Switching(rules, STUBBORN[0], after, turns)
        fixed, race, evening = compare([bot, "population"], 6000)[1]
        rows.append([f"`{after}`", turns, fixed_first_race(bot), race, fixed, evening])
    columns = ["first race: fixed advice", "learner", "evening: fixed advice", "learner"]
    show(rows, ["it switches to", "after turns", *columns])
    return True


def speed():
    """By CPU time. A new learner works out each position's payoffs when it first meets it."""
    rows = []
    for players, races in [(3, 60_000), (4, 1000), (5, 300)]:
        rules = wt.Rules(players)
        others = ["population"] * (players - 1)
        wt.tournament(["learner", *others], rules, 10)  # loads the kernels
        learner = wt.bot("learner", rules)
        rows.append([players, races])
        for run in range(2):
            start = process_time()
            wt.tournament([learner, *others], rules, races, SEED + run, threads=1)
            rows[-1].append(round(races / (process_time() - start)))
    show(rows, ["players", "races", "races a second, first run", "second run"])
    return rows[0][2] >= 20_000


if __name__ == "__main__":
    parts = {part.__name__: part for part in (three, more, switch, speed)}
    missed = [name for name in sys.argv[1:] or parts if not parts[name]()]
    sys.exit(f"missed: {', '.join(missed)}" if missed else 0)
