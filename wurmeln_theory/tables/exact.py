"""Exact win chances of strategies, and exact best replies to them, by one backward sweep."""

from functools import cached_property

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.tables.solving import solve_in_memory
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, Method
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold_apart
from wurmeln_theory.track.state import State, States, count_states
from wurmeln_theory.track.state_games import Appraisal
from wurmeln_theory.track.strategy import Lineup, Strategy

SECONDS_PER_STATE = {2: 1e-6, 3: 3e-6, 4: 8e-6, 5: 30e-6}


def exact_seconds(rules: Rules) -> float:
    """Roughly what one core takes to work out a strategy's win chances, or the best reply to it."""
    return count_states(rules) * SECONDS_PER_STATE[rules.players]


class OneAgainstTheField(Method):
    """Each seat's win chance if it alone plays `own`, or the best reply where that is None.

    The strategies' prospects are kept in columns of their own, as many states lead to each state.
    """

    def __init__(self, own: Strategy | None, field: Strategy):
        super().__init__(field.rules)
        self.own = own
        self.field = field
        self.columns = ["prospects", "field"]
        if own is not None:
            self.columns.append("own")
        self.kind = self.name = "best reply" if own is None else "win chances"
        self.seconds_per_state = SECONDS_PER_STATE[self.rules.players]

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        wins = look_up("prospects", sequels.states)
        own = wins if self.own is None else look_up("own", sequels.states)
        others = look_up("field", sequels.states)
        return {"prospects": fold_apart(self.plan, sequels.results, wins, own, others)}

    def answer(self, games: Games) -> Columns:
        states = games["prospects"].states
        if isinstance(self.field, Lineup):
            # As in a race: each bot for its own seats.
            mixes = self.field.mixes(states, np.random.default_rng(0))
        else:
            mixes = self.field.mixes(states)
        return self.rows(states, games["prospects"].appraise(mixes))

    def rows(self, states: States, appraisal: Appraisal) -> Columns:
        """The rows of some states, from the worth of their bids against the field."""
        rows = {"field": self.field.prospects(states)}
        if self.own is None:
            return rows | {"prospects": appraisal.best(states.legal(self.rules))}
        return rows | {
            "prospects": appraisal.win_chances(self.own.mixes(states)),
            "own": self.own.prospects(states),
        }


class WinChances:
    """A win chance for every state and seat. ``chances[state]`` gives one state's, and ``chances(states)`` many.

    Attributes
    ----------
    opening : numpy.ndarray
        Each seat's chance at the start of the race.
    values : numpy.ndarray
        All of them, by [row of the table, seat].
    """

    def __init__(self, table: Table):
        self.table = table
        self.rules = table.rules
        self.opening = self[State.start(table.rules)]

    @cached_property
    def values(self) -> np.ndarray:
        """All the win chances, by [row of the table, seat]."""
        return self.table.column("prospects")

    def __call__(self, states: States) -> np.ndarray:
        return self.table.prospects(states.check(self.rules))

    def __getitem__(self, state: State) -> np.ndarray:
        return self(States.of(state))[0].astype(float)


def one_against_the_field(
    own: Strategy | None, field: Strategy, threads: int | None = None, progress: bool = False
) -> WinChances:
    """Each seat's exact win chance if all the others play `field`, and it plays `own` or else the best reply."""
    strategies = [field] if own is None else [field, own]
    if any(strategy.scripted for strategy in strategies):
        raise WurmelnError("exact answers need strategies that give their mixes: play a tournament instead")
    merge_seats = all(strategy.symmetric for strategy in strategies)
    return WinChances(solve_in_memory(OneAgainstTheField(own, field), threads, progress, merge_seats))
