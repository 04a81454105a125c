"""Backward induction over the track. The equilibrium, the advice and the best reply differ only in `Method`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.track.index import Index
from wurmeln_theory.track.moves import Sequels, follow
from wurmeln_theory.track.payoffs import fold
from wurmeln_theory.track.plan import ALL_CANCELLED, Plan, plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import StateGames

Columns = dict[str, np.ndarray]
LookUp = Callable[[str, States], np.ndarray]  # a column's entries for some states

LONGEST_CHUNK, SHORTEST_CHUNK = 0.05, 0.003  # seconds. Ctrl-C is seen between chunks; each has a fixed cost


class Method(ABC):
    """One way to answer a state, given the answers of the states that follow it."""

    kind: str  # names its stored table
    label: str  # names it for users
    columns: list[
        str
    ]  # "mixes" [seat, face], and any number of win chances [seat], of which "values" guides X
    seconds_per_state: (
        float  # roughly, on one core. It sizes the chunks and the forecast, and changes no answer
    )
    parallel = True  # whether more threads help
    flags = ""  # what `wurmeln solve` needs to be told, beyond the rules

    def __init__(self, rules: Rules):
        self.rules = rules

    @cached_property
    def plan(self) -> Plan:
        return plan_of(self.rules)

    @property
    def command(self) -> str:
        return f"wurmeln solve {self.rules.flags} {self.flags}".strip()

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        """The payoffs [position, outcome, seat] that each column of win chances gives."""
        values = {name: look_up(name, sequels.states) for name in self.columns if name != "mixes"}
        return {name: fold(self.plan, sequels.results, own, values["values"]) for name, own in values.items()}

    @abstractmethod
    def answer(self, turns: dict[str, StateGames]) -> Columns:
        """The rows of some states, from their games under each kind of payoff. It may add their "regrets"."""

    def look_ahead(self, states: States, look_up: LookUp) -> dict[str, StateGames]:
        """The games of any states, from answers that are already known."""
        payoffs = self.payoffs(follow(self.plan, states), look_up)
        return {
            name: StateGames(self.rules, states, np.arange(len(states)), own) for name, own in payoffs.items()
        }

    def answer_positions(
        self, unlocked: States, locked: States, owner: np.ndarray, look_up: LookUp
    ) -> Iterator[Columns]:
        """Answer the states without locks, and then the `locked` states of the same positions, which lead to them."""
        turns = self.look_ahead(unlocked, look_up)
        yield (rows := self.answer(turns))
        for name, own in turns.items():
            own.payoffs[:, ALL_CANCELLED] = rows[name].astype(np.float32)
        yield self.answer({name: own._replace(states=locked, owner=owner) for name, own in turns.items()})


def sweep(
    method: Method,
    index: Index,
    positions: np.ndarray,
    columns: Columns,
    threads: int,
    done: Callable[[int], object],
) -> float:
    """Fill in the rows of `positions`, all earlier rows being there already. Return the worst regret.

    Every move takes at least the lowest number off the sum of the distances, so positions whose sums differ by
    less cannot follow one another. Such a *wave* is shared among the threads. No answer depends on how.
    """
    rules, unlocked = method.rules, index.unlocked(positions)
    waves = (
        unlocked.distances.sum(axis=1) - rules.players * rules.line_step * unlocked.line.astype(int)
    ) // rules.lowest
    seconds = method.seconds_per_state * np.mean(index.first_row[positions + 1] - index.first_row[positions])
    answer, worst = partial(_answer_chunk, method, index, columns), 0.0
    pool = ThreadPoolExecutor(threads)
    try:
        for wave in np.unique(waves):
            chunks = _chunks(positions[waves == wave], float(seconds), threads)
            for count, regret in (
                pool.map(answer, chunks) if len(chunks) > 1 and threads > 1 else map(answer, chunks)
            ):
                worst = max(worst, regret)
                done(count)
    finally:
        pool.shutdown(cancel_futures=True)
    return worst


def _chunks(positions: np.ndarray, seconds_each: float, threads: int) -> list[np.ndarray]:
    """Cut a wave into ever smaller chunks, so that the threads finish it together."""
    chunks = []
    while len(positions):
        share = len(positions) / (1.5 * threads if threads > 1 else 1)
        size = 1 + int(min(max(share, SHORTEST_CHUNK / seconds_each), LONGEST_CHUNK / seconds_each))
        chunks.append(positions[:size])
        positions = positions[size:]
    return chunks


def _answer_chunk(method: Method, index: Index, columns: Columns, positions: np.ndarray) -> tuple[int, float]:
    locked, owner, locked_rows = index.locked(positions)
    answers = method.answer_positions(
        index.unlocked(positions), locked, owner, lambda name, states: index.gather(columns[name], states)
    )
    worst = 0.0
    for rows, answer in zip((index.first_row[positions], locked_rows), answers, strict=True):
        for name, column in columns.items():
            column[rows] = answer[name]
        worst = max(worst, float(np.max(answer.get("regrets", 0), initial=0)))
    return len(positions) + len(locked), worst
