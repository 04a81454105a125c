"""Exact win chances of strategies, and exact best replies to them, by one backward sweep."""

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.tables.solving import require_memory
from wurmeln_theory.tables.sweep import Columns, LookUp, Method, sweep
from wurmeln_theory.track.index import Index, index_of
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold_apart
from wurmeln_theory.track.state import State, States, count_states
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Strategy


class _OneAgainstTheField(Method):
    """Each seat's win chance if it alone plays `hero`, or the best reply where that is None."""

    columns = ["values"]

    def __init__(self, hero: Strategy | None, field: Strategy):
        super().__init__(field.rules)
        self.hero, self.field = hero, field
        self.seconds_per_state = {2: 1e-6, 3: 3e-6, 4: 8e-6, 5: 30e-6}[self.rules.players]

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        values, others = look_up("values", sequels.states), self.field.prospects(sequels.states)
        own = values if self.hero is None else self.hero.prospects(sequels.states)
        return {"values": fold_apart(self.plan, sequels.results, values, own, others)}

    def answer(self, turns: dict[str, StateGames]) -> Columns:
        states = turns["values"].states
        appraisal = turns["values"].appraise(self.field.mixes(states))
        if self.hero is None:
            return {"values": appraisal.best(states.legal(self.rules))}
        return {"values": appraisal.values(self.hero.mixes(states))}


class WinChances:
    """A win chance for every state and seat, held in memory."""

    def __init__(self, rules: Rules, index: Index, values: np.ndarray):
        self.rules, self.index, self.values = rules, index, values

    def __call__(self, states: States) -> np.ndarray:
        if states.check(self.rules).length(self.rules) > self.rules.length:
            raise WurmelnError(f"a state lies beyond the length of the race, {self.rules.length}")
        return self.index.gather(self.values, states)

    def __getitem__(self, state: State) -> np.ndarray:
        return self(States.of(state))[0].astype(float)

    @property
    def opening(self) -> np.ndarray:
        """Each seat's chance at the start of the race."""
        return self[State.start(self.rules)]


def _sweep(hero: Strategy | None, field: Strategy, threads: int | None, progress: bool) -> WinChances:
    rules, strategies = field.rules, [field, hero or field]
    if any(strategy.scripted for strategy in strategies):
        raise WurmelnError("exact answers need strategies that give their mixes: play a tournament instead")
    merge_seats = all(strategy.symmetric for strategy in strategies)
    orders = 1 if merge_seats else np.arange(1, rules.players + 1).prod()
    require_memory(count_states(rules) * int(orders) * (4 * rules.players + 8), "this exact answer")
    index = index_of(rules) if merge_seats else Index(rules, merge_seats=False)
    values = np.zeros((len(index), rules.players), np.float32)
    with progress_bar(len(index), "best reply" if hero is None else "win chances", "states", progress) as bar:
        sweep(
            _OneAgainstTheField(hero, field),
            index,
            index.positions(),
            {"values": values},
            thread_count(threads),
            bar.update,
        )
    return WinChances(rules, index, values)


def win_chances(
    hero: Strategy, field: Strategy | None = None, threads: int | None = None, progress: bool = False
) -> WinChances:
    """Each seat's exact win chance if it plays `hero` and all the others play `field` (or `hero` too)."""
    return _sweep(hero, field or hero, threads, progress)


def best_reply(field: Strategy, threads: int | None = None, progress: bool = False) -> WinChances:
    """The most that each seat can win over the whole race, if it knows that all the others play `field`."""
    return _sweep(None, field, threads, progress)


def exploitability(field: Strategy, threads: int | None = None, progress: bool = False) -> np.ndarray:
    """What each seat gains from the start of the race by leaving `field` for the best reply to it."""
    return best_reply(field, threads, progress).opening - win_chances(field, None, threads, progress).opening
