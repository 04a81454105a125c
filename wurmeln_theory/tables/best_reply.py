"""The best reply as a strategy, put together from a part for each seat."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.tables.exact import WinChances
from wurmeln_theory.tables.seat_sweep import FACE_BITS, Part
from wurmeln_theory.tables.table import Probe, Table, row_chunks
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy

if TYPE_CHECKING:
    import pandas as pd

# For each set of faces, as a number with a bit for each, the mix that bids them evenly.
_HOLDS = np.arange(2 ** len(FACE_BITS))[:, None] & FACE_BITS > 0
EVEN_MIXES = (_HOLDS / _HOLDS.sum(axis=1, keepdims=True).clip(1)).astype(np.float32)


class PartsTable(Table):
    """A table that reads each seat's answers from a `Part` of its own."""

    def __init__(self, name: str, parts: Sequence[Part]):
        super().__init__(parts[0].index.rules, name, parts[0].columns, parts[0].index)
        self.parts = list(parts)

    def look_up(self, name: str, states: States) -> np.ndarray:
        length = states.length(self.rules)
        if length > self.rules.length:
            raise WurmelnError(
                f"a state needs a race of length {length}, but this answer is for length {self.rules.length}"
            )
        return np.stack([part.read(name, states, seat) for seat, part in enumerate(self.parts)], axis=1)

    def mixes(self, states: States) -> np.ndarray:
        return EVEN_MIXES[self.look_up("faces", states)]

    def column(self, name: str) -> np.ndarray:
        stored = super().column(name)
        if stored.shape[1] == self.rules.players and self.parts[0].seat != self.parts[1].seat:
            return stored
        return np.concatenate([self.look_up(name, self.index.states(rows)) for rows in row_chunks(len(self))])


class BestReply(WinChances, Strategy):
    """The strategy that wins most against known opponents, with its win chances. `best_reply` makes one.

    It bids its best faces evenly, and its X takes the option with the best win chance.

    Attributes
    ----------
    opening : numpy.ndarray
        What each seat wins from the start, if it alone makes the best reply. ``reply[state]`` is for any state.
    values : numpy.ndarray
        The same for every state, by [state as numbered in `to_frame`, seat].
    exact : bool
        False if a fitted player sometimes goes by their last bid. The figures are for that player without a memory.

    Examples
    --------
    >>> reply = wt.best_reply({7: 1}, rules=wt.Rules(players=2, length=10))
    >>> reply[wt.State((3, 9))].round(3).tolist()[0]
    1.0
    """

    table: PartsTable

    def __init__(self, parts: Sequence[Part], by_seat: bool = False):
        WinChances.__init__(self, PartsTable("best reply", parts))
        Strategy.__init__(self, self.table.rules, self.table.name)
        self.symmetric = self.table.symmetric
        self._by_seat = by_seat

    def mixes(self, states: States) -> np.ndarray:
        return self.table.mixes(states)

    def prospects(self, states: States) -> np.ndarray:
        return self.table.prospects(states)

    def entered_as(self, seat: int) -> "BestReply":
        """The reply as it plays in a tournament, where the seats rotate.

        Parameters
        ----------
        seat : int
            Its place in the tournament's list of bots.

        Returns
        -------
        BestReply
            If it was made for a bot in every seat, it keeps to this seat's opponents wherever it sits.
        """
        if not self._by_seat:
            return self
        entrant = BestReply([self.table.parts[seat]] * self.rules.players)
        entrant.exact = self.exact
        return entrant

    def probe(self, distances: ArrayLike, locks: ArrayLike | None = None, line: ArrayLike = 0) -> Probe:
        """The answers for many states at once.

        Parameters
        ----------
        distances, locks, line
            As for `Table.probe`.

        Returns
        -------
        Probe
            `mixes` by [state, seat, face], and the win chances (`values`) by [state, seat].
        """
        return self.table.probe(distances, locks, line)

    def to_frame(self) -> "pd.DataFrame":
        """Every state's answer. If the opponents differ, each order of the seats is a state of its own.

        Returns
        -------
        pandas.DataFrame
            A row for each state and seat, with the columns of `Table.to_frame`.
        """
        return self.table.to_frame()

    def export(self, path: str | Path) -> None:
        """Write the rows of `to_frame` as CSV.

        Parameters
        ----------
        path : str or pathlib.Path
        """
        self.table.export(path)
