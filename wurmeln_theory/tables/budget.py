"""Tables that an analysis needs only for a moment. They stay out of the cache."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.rules import FACES, LONGEST_MOVE, Rules
from wurmeln_theory.strategies.recommended.methods import advising
from wurmeln_theory.tables.solving import require_memory
from wurmeln_theory.tables.sweep import Method, sweep
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.state import States, count_states
from wurmeln_theory.track.strategy import Strategy


class Swept(Strategy):
    """The strategy that a method gives, solved now."""

    def __init__(self, method: Method, progress: bool = False):
        super().__init__(method.rules, method.label)
        players = method.rules.players
        require_memory(count_states(method.rules) * players * 4 * (len(method.columns) + 5), "this analysis")
        self.index = index = index_of(method.rules)
        self.columns = {
            name: np.zeros((len(index), players, *[len(FACES)] * (name == "mixes")), np.float32)
            for name in method.columns
        }
        with progress_bar(len(index), f"{method.label} {method.rules.flags}", "states", progress) as bar:
            sweep(method, index, index.positions(), self.columns, thread_count(None), bar.update)

    def look_up(self, name: str, states: States) -> np.ndarray:
        return self.index.gather(self.columns[name], states)

    def mixes(self, states: States) -> np.ndarray:
        return self.look_up("mixes", states)

    def prospects(self, states: States) -> np.ndarray:
        return self.look_up("values", states)

    def chances(self, states: States) -> np.ndarray:
        """Each seat's win chance if all play this strategy."""
        return self.look_up("chances" if "chances" in self.columns else "values", states)

    def cut(self, length: int) -> "Swept":
        """The same strategy for a shorter race, whose table is a part of this one."""
        shorter = copy(self)
        shorter.rules = replace(self.rules, length=length)
        return shorter


def exact_seconds(rules: Rules) -> float:
    """Roughly what one core takes to work out a strategy's exact win chances: a third of solving the advice."""
    return count_states(rules) * advising(rules).seconds_per_state / 3


def shortened(rules: Rules, seconds_for: Callable[[Rules], float], seconds: float) -> Rules:
    """`rules` with the longest length, up to their own, whose work fits into `seconds`; or else with length 1."""
    shorter = (replace(rules, length=length) for length in range(rules.length, 1, -1))
    return next((short for short in shorter if seconds_for(short) <= seconds), replace(rules, length=1))


def scaled_down(rules: Rules, seconds_for: Callable[[Rules], float], seconds: float) -> Rules:
    """As `shortened`, but four or five players give way to fewer before the race is one that a single move wins."""
    short = shortened(rules, seconds_for, seconds)
    if short.length <= LONGEST_MOVE < rules.length and rules.players > 3:
        return scaled_down(replace(rules, players=rules.players - 1), seconds_for, seconds)
    return short
