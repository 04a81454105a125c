"""Backward induction over the track. The equilibrium, the advice and the best reply differ only in `Method`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, partial

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.track.index import Index
from wurmeln_theory.track.moves import Sequels, follow
from wurmeln_theory.track.payoffs import fold
from wurmeln_theory.track.plan import ALL_CANCELLED, Plan, plan_of
from wurmeln_theory.track.state import States, count_states
from wurmeln_theory.track.state_games import StateGames

Columns = dict[str, np.ndarray]
Games = dict[str, StateGames]  # the same states' games, paid in each column of win chances
LookUp = Callable[[str, States], np.ndarray]  # a column's entries for some states

LONGEST_CHUNK = 0.05  # seconds. Ctrl-C is seen between chunks
SHORTEST_CHUNK = 0.003  # each has a fixed cost


class Method(ABC):
    """One way to answer a state, given the answers of the states that follow it.

    Its columns are "mixes" by [seat, face], and any number of win chances by [seat]. X steers by the "prospects".
    """

    kind: str  # names its stored table
    name: str  # names it for users
    columns: list[str]
    seconds_per_state: float  # roughly, on one core. It sizes the chunks and the workload
    parallel = True  # whether more threads help
    flags = ""  # what `wurmeln solve` needs to be told, beyond the rules

    def __init__(self, rules: Rules):
        self.rules = rules

    @cached_property
    def plan(self) -> Plan:
        return plan_of(self.rules)

    @property
    def seconds(self) -> float:
        """Roughly what one core takes to solve the whole table."""
        return count_states(self.rules) * self.seconds_per_state

    @property
    def command(self) -> str:
        return f"wurmeln solve {self.rules.flags} {self.flags}".strip()

    def prepare(self, threads: int | None = None, progress: bool = False) -> None:  # noqa: B027
        """Do any work that has to come before the sweep."""

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        """The payoffs by [position, outcome, seat], for each column of win chances that needs a game."""
        return {"prospects": fold(self.plan, sequels.results, look_up("prospects", sequels.states))}

    @abstractmethod
    def answer(self, games: Games) -> Columns:
        """The rows of some states, from their games. It may add their "regrets"."""

    def look_ahead(self, states: States, look_up: LookUp) -> Games:
        """The games of any states, from answers that are already known."""
        payoffs = self.payoffs(follow(self.plan, states), look_up)
        owners = np.arange(len(states))
        return {name: StateGames(self.rules, states, owners, own) for name, own in payoffs.items()}

    def answer_positions(self, games: Games, locked: States, owner: np.ndarray) -> Iterator[Columns]:
        """Answer the states of `games`, which have no locks, and then the `locked` states of the same positions.

        The order matters: if every bid is cancelled, a state with locks leads to the one without.
        """
        rows = self.answer(games)
        yield rows
        for name, own in games.items():
            own.payoffs[:, ALL_CANCELLED] = rows[name].astype(np.float32)
        yield self.answer({name: own._replace(states=locked, owner=owner) for name, own in games.items()})


def waves(index: Index, positions: np.ndarray) -> list[np.ndarray]:
    """The `positions` in groups, from the finish backwards. No position follows from another in its own group.

    Every move takes at least the lowest number off the sum of the distances, as measured to where the line began.
    So positions whose sums differ by less cannot follow one another.
    """
    rules = index.rules
    states = index.unlocked(positions)
    sums = states.distances.sum(axis=1) - rules.players * rules.line_step * states.line.astype(int)
    numbers = sums // rules.lowest
    return [positions[numbers == number] for number in np.unique(numbers)]


def sweep(
    method: Method,
    index: Index,
    positions: np.ndarray,
    columns: Columns,
    threads: int,
    done: Callable[[int], object],
) -> float:
    """Fill in the rows of `positions`, all earlier rows being there already. Return the worst regret.

    Each wave is shared among the threads. No answer depends on how.
    """
    states_each = float(np.mean(index.first_row[positions + 1] - index.first_row[positions]))
    answer = partial(_answer_chunk, method, index, columns)
    worst = 0.0
    pool = ThreadPoolExecutor(threads)
    try:
        for wave in waves(index, positions):
            chunks = _chunks(wave, method.seconds_per_state * states_each, threads)
            shared = len(chunks) > 1 and threads > 1
            for count, regret in pool.map(answer, chunks) if shared else map(answer, chunks):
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
    reader = cache(index.reader)  # several columns are read for the same states
    look_up = cache(lambda name, states: reader(states)(columns[name]))
    games = method.look_ahead(index.unlocked(positions), look_up)
    answers = method.answer_positions(games, locked, owner)
    worst = 0.0
    for rows, answer in zip((index.first_row[positions], locked_rows), answers, strict=True):
        for name, column in columns.items():
            column[rows] = answer[name]
        worst = max(worst, float(np.max(answer.get("regrets", 0), initial=0)))
    return len(positions) + len(locked), worst
