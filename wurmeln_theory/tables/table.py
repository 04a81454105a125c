"""Reading a solved table: one state, many states, or all of them."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory._support.files import replacing
from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.tables.store import Store
from wurmeln_theory.track.index import index_of
from wurmeln_theory.track.state import States

if TYPE_CHECKING:
    import pandas as pd

# Blocks are checked as they are read, but a small table (in bytes) is checked whole if many states are asked for.
SMALL, MANY = 2**26, 10_000
COLUMNS = ["state", "line", "seat", "distance", "lock", "win", *(f"p{face}" for face in FACES)]
LOCK_LABELS = np.array([*FACES, ""])


class Probe(NamedTuple):
    mixes: np.ndarray  # [state, seat, face]
    values: np.ndarray  # [state, seat]


class Tablebase:
    """Mixes and win chances for every state up to the length of `rules`, mapped from disk."""

    def __init__(self, rules: Rules, store: Store):
        self.rules, self.store, self.index = rules, store, index_of(rules)

    def __len__(self) -> int:
        return len(self.index)

    def __repr__(self) -> str:
        return f"<{self.store.header.kind} table of {len(self):,} states for {self.rules.flags}>"

    def column(self, name: str) -> np.ndarray:
        """A whole column, by row."""
        return self.store.column(name, len(self))[: len(self)]

    def look_up(self, name: str, states: States) -> np.ndarray:
        """A column's entries for states that the rules allow, with the seats in the order given."""
        if (length := states.length(self.rules)) > self.rules.length:
            raise WurmelnError(
                f"a state needs a table of length {length}, but this one has length {self.rules.length}"
            )
        many = len(states) >= MANY and len(self) * self.store.row_bytes <= SMALL
        whole = many or self.store.is_checked(name, len(self))
        return self.index.gather(
            self.store.column(name, len(self) if whole else self.index.rows(states)), states
        )

    def probe(self, distances: ArrayLike, locks: ArrayLike | None = None, line: ArrayLike = 0) -> Probe:
        """The answers for many states: `distances` and `locks` by [state, seat], and the `line` of each."""
        states = States.from_arrays(distances, locks, line).check(self.rules)
        return Probe(self.look_up("mixes", states), self.look_up("values", states))

    def row_chunks(self, size: int = 20_000) -> Iterator[np.ndarray]:
        for start in range(0, len(self), size):
            yield np.arange(start, min(start + size, len(self)))

    def _fields(self, rows: np.ndarray) -> list[np.ndarray]:
        states, players = self.index.states(rows), self.rules.players
        return [
            np.repeat(rows, players),
            np.repeat(states.line, players),
            np.tile(np.arange(players), len(rows)),
            states.distances.ravel(),
            LOCK_LABELS[states.locks.ravel()],
            self.column("values")[rows].ravel().astype(float),
            *self.column("mixes")[rows].reshape(-1, len(FACES)).T.astype(float),
        ]

    def to_frame(self) -> "pd.DataFrame":
        """The whole table, with a row for each state and seat."""
        import pandas as pd

        return pd.DataFrame(dict(zip(COLUMNS, self._fields(np.arange(len(self))), strict=True)))

    def export(self, path: str | Path, progress: bool = False) -> None:
        """Write the rows of `to_frame` as CSV, with floats that read back as exactly the stored numbers."""
        line = ",".join(["%s"] * len(COLUMNS)) + "\n"
        with (
            replacing(path) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
            progress_bar(len(self), "export", "states", progress) as bar,
        ):
            file.write(line % tuple(COLUMNS))
            for rows in self.row_chunks():
                file.writelines(
                    map(line.__mod__, zip(*(field.tolist() for field in self._fields(rows)), strict=True))
                )
                bar.update(len(rows))
