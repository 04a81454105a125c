"""A table: an answer for every state of a race, on disk or in memory."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory._support.files import replacing
from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.rules import FACE_COUNT, FACES, Rules
from wurmeln_theory.tables.store import Store
from wurmeln_theory.tables.sweep import Columns
from wurmeln_theory.text import tables as text
from wurmeln_theory.text.games import seat_name
from wurmeln_theory.track.index import Index, index_of
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Strategy

if TYPE_CHECKING:
    import pandas as pd

# Stored blocks are checked as they are read. If many states are asked of a small table, it is checked whole.
SMALL_BYTES = 2**26
MANY_STATES = 10_000
DECIDED = 0.999  # a state is decided if one seat's win chance is above this
EXPORTED = ["state", "line", "seat", "distance", "lock", "win", *(f"p{face}" for face in FACES)]
LOCK_LABELS = np.array([*FACES, ""])


class Probe(NamedTuple):
    """The answers for many states: `mixes` by [state, seat, face], and win chances (`values`) by [state, seat]."""

    mixes: np.ndarray
    values: np.ndarray


class StrategyAnswer(Equilibrium):
    """One state of a table that is not an equilibrium. Its regret need not be small."""

    def _caption(self) -> str:
        return text.not_an_equilibrium(self.regret)


class Table(Strategy):
    """Mixes and win chances for every state of a race. It is also the strategy that bids by them.

    `solve` and `solve_recommended` give tables. The columns are "mixes", the "prospects" that X steers by and, in
    some tables, other win chances. In an equilibrium table the prospects are the win chances.

    Parameters
    ----------
    rules : Rules
        The table holds every state up to their length.
    name : str
        What it is called as a bot.
    source : Store or dict of numpy.ndarray
        Its columns, on disk or in memory.
    index : Index, optional
        The order of its rows, if that is not the usual one.

    Examples
    --------
    >>> table = wt.solve(wt.Rules(players=2, length=10))
    >>> table[wt.State((3, 10))].values.round(3).tolist()
    [1.0, 0.0]
    """

    def __init__(self, rules: Rules, name: str, source: Store | Columns, index: Index | None = None):
        super().__init__(rules, name)
        self.source = source
        self.index = index or index_of(rules)
        self.symmetric = self.index.numbering.merge_seats
        self.column_names = list(source.shapes if isinstance(source, Store) else source)
        self.is_equilibrium = name.startswith("equilibrium")
        self.knows_chances = self.is_equilibrium or "wins" in self.column_names

    @property
    def store(self) -> Store:
        """Its files."""
        if not isinstance(self.source, Store):
            raise WurmelnError(f"the {self.name} table is held in memory, and has no files")
        return self.source

    def __len__(self) -> int:
        return len(self.index)

    def __repr__(self) -> str:
        return f"<{self.name} table of {len(self):,} states for {self.rules.flags}>"

    def column(self, name: str) -> np.ndarray:
        """A whole column, by row.

        Parameters
        ----------
        name : str
            One of the `column_names`.
        """
        if isinstance(self.source, Store):
            return self.source.column(name, len(self))[: len(self)]
        return self.source[name][: len(self)]

    def look_up(self, name: str, states: States) -> np.ndarray:
        """A column's entries for states that the rules allow, with the seats in the order given.

        Parameters
        ----------
        name : str
            One of the `column_names`.
        states : States
        """
        length = states.length(self.rules)
        if length > self.rules.length:
            raise WurmelnError(
                f"a state needs a table of length {length}, but this one has length {self.rules.length}"
            )
        if isinstance(self.source, Store) and not self.source.is_checked(name, len(self)):
            small = len(self) * self.source.row_bytes <= SMALL_BYTES
            if len(states) < MANY_STATES or not small:
                return self.index.gather(self.source.column(name, self.index.rows(states)), states)
        return self.index.gather(self.column(name), states)

    def mixes(self, states: States) -> np.ndarray:
        return self.look_up("mixes", states)

    def prospects(self, states: States) -> np.ndarray:
        return self.look_up("prospects", states)

    def chances(self, states: States) -> np.ndarray:
        if not self.knows_chances:
            return super().chances(states)
        return self.look_up("prospects" if self.is_equilibrium else "wins", states)

    def games(self, states: States) -> StateGames:
        """The games of these states, paid in the win chances that follow if all keep to the table.

        Parameters
        ----------
        states : States
        """
        following = self.chances if self.knows_chances else self.prospects
        steering = None if self.is_equilibrium else self.prospects
        return StateGames.of(self.rules, states.check(self.rules), following, steering)

    def game(self, state: State) -> NormalFormGame:
        """One state's turn as a normal-form game.

        Parameters
        ----------
        state : State

        Returns
        -------
        NormalFormGame
            Its actions are the legal bids, and its payoffs are the win chances that follow.
        """
        return self.games(States.of(state)).game(0)

    def decided_share(self) -> float:
        """The share of states in which one seat's win chance is above 0.999."""
        return np.count_nonzero(self.column("prospects") > DECIDED) / len(self)

    def __getitem__(self, state: State) -> Equilibrium:
        """The state's `mixes` and `values`, as `probe` gives them, with their `regret` worked out afresh."""
        if not isinstance(state, State):
            raise WurmelnError(f"a table is probed with a State, such as State((12, 9, 15)), not {state!r}")
        states = States.of(state)
        games = self.games(states)
        mixes = self.mixes(states)
        values = self.prospects(states)
        appraisal = games.appraise(mixes)
        kept = values if self.is_equilibrium else appraisal.win_chances(mixes)
        regret = np.max(appraisal.best(states.legal(self.rules)) - kept, initial=0)
        answer = Equilibrium if self.is_equilibrium else StrategyAnswer
        seats = tuple(map(seat_name, range(state.players)))
        return answer(tuple(mixes[0]), values[0], regret, seats, (FACES,) * state.players)

    def probe(self, distances: ArrayLike, locks: ArrayLike | None = None, line: ArrayLike = 0) -> Probe:
        """The answers for many states at once.

        Parameters
        ----------
        distances : array_like
            By [state, seat].
        locks : array_like, optional
            By [state, seat]: None, "", "7" or "X".
        line : array_like, default 0
            The line's offset in each state.

        Returns
        -------
        Probe
            `mixes` by [state, seat, face], and `values` by [state, seat]: the win chances that X steers by.
        """
        states = States.from_arrays(distances, locks, line).check(self.rules)
        return Probe(self.mixes(states), self.prospects(states))

    def to_frame(self) -> "pd.DataFrame":
        """The whole table.

        Returns
        -------
        pandas.DataFrame
            A row for each state and seat: `state`, `line`, `seat`, `distance`, `lock`, `win`, and `p3` to `pX`.
        """
        import pandas as pd

        return pd.DataFrame(dict(zip(EXPORTED, self._fields(np.arange(len(self))), strict=True)))

    def export(self, path: str | Path, progress: bool = False) -> None:
        """Write the rows of `to_frame` as CSV, with floats that read back as exactly the stored numbers.

        Parameters
        ----------
        path : str or pathlib.Path
        progress : bool, default False
            Whether to show a progress bar.
        """
        line = ",".join(["%s"] * len(EXPORTED)) + "\n"
        with (
            replacing(path) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
            progress_bar(len(self), "export", "states", progress) as bar,
        ):
            file.write(line % tuple(EXPORTED))
            for rows in row_chunks(len(self)):
                fields = [field.tolist() for field in self._fields(rows)]
                file.writelines(line % row for row in zip(*fields, strict=True))
                bar.update(len(rows))

    def _fields(self, rows: np.ndarray) -> list[np.ndarray]:
        states = self.index.states(rows)
        players = self.rules.players
        return [
            np.repeat(rows, players),
            np.repeat(states.line, players),
            np.tile(np.arange(players), len(rows)),
            states.distances.ravel(),
            LOCK_LABELS[states.locks.ravel()],
            self.prospects(states).ravel().astype(float),
            *self.mixes(states).reshape(-1, FACE_COUNT).T.astype(float),
        ]


def row_chunks(count: int, size: int = 20_000) -> Iterator[np.ndarray]:
    """The rows from 0 up to `count`, a part at a time."""
    for start in range(0, count, size):
        yield np.arange(start, min(start + size, count))
