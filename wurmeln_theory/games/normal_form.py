"""A game in normal form: who the players are, what each may do, and what each then gets."""

from collections.abc import Sequence
from itertools import compress
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.games.arithmetic import averaged, regrets, shortfalls
from wurmeln_theory.games.checks import checked_mixes, checked_payoffs, one_each
from wurmeln_theory.games.display import Table, abridged, html_table, number, text_table
from wurmeln_theory.games.result import Equilibrium

if TYPE_CHECKING:
    import nashpy
    import pandas as pd

SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_MATRICES = 20, 8, 6


class NormalFormGame:
    """A game of 2 to 5 players, who all maximise. `payoffs` is indexed [player][action of 0][action of 1]...

    `actions` holds a list of labels for each player, and `players` their names. Seats count from 0.
    """

    def __init__(
        self,
        payoffs: ArrayLike,
        actions: Sequence[Sequence[object]] | None = None,
        players: Sequence[object] | None = None,
        title: str = "",
    ) -> None:
        self.payoffs = checked_payoffs(payoffs)
        self.shape: tuple[int, ...] = self.payoffs.shape[1:]
        seats = len(self.shape)
        if players is None:
            players = [f"Player {seat + 1}" for seat in range(seats)]
        if actions is None:
            actions = [range(1, count + 1) for count in self.shape]
        self.players = tuple(map(str, one_each("players", players, seats)))
        self.actions = tuple(
            tuple(map(str, one_each(f"actions[{seat}]", labels, self.shape[seat])))
            for seat, labels in enumerate(one_each("actions", actions, seats))
        )
        self.title = str(title)

    def action_values(self, mixes: Sequence[ArrayLike]) -> list[np.ndarray]:
        """For each player, what each action is worth against the mixes of the others."""
        chances = checked_mixes(mixes, self.shape)
        return [averaged(table, chances, seat) for seat, table in enumerate(self.payoffs)]

    def values(self, mixes: Sequence[ArrayLike]) -> np.ndarray:
        """Each player's expected payoff. Where gains and losses cancel but for rounding, it is 0."""
        chances = checked_mixes(mixes, self.shape)
        values, sizes = np.array([[averaged(t, chances), averaged(abs(t), chances)] for t in self.payoffs]).T
        return np.where(abs(values) > 1e-15 * sizes, values, 0.0)

    def regret(self, mixes: Sequence[ArrayLike]) -> float:
        """The most that any one player gains by deviating. It is 0 at an equilibrium and nowhere else."""
        return float(regrets(self.payoffs, checked_mixes(mixes, self.shape)).max())

    def result(self, mixes: Sequence[Any]) -> Equilibrium:
        """A solver's mixes, with their values and regret in this game."""
        return Equilibrium(tuple(mixes), self.values(mixes), self.regret(mixes), self.players, self.actions)

    def best_replies(self, mixes: Sequence[ArrayLike]) -> list[list[str]]:
        """For each player, the actions that do best against the others' mixes, rounding apart."""
        chances = checked_mixes(mixes, self.shape)
        return [
            list(compress(self.actions[seat], best_actions(averaged(table, chances, seat))))
            for seat, table in enumerate(shortfalls(self.payoffs))
        ]

    def dominated_actions(self, seat: int, weakly: bool = False) -> dict[str, str]:
        """Each action of `seat` that another beats whatever the others do, with one that beats it.

        To beat it `weakly` is to be never worse and sometimes better. Mixes are not tried.
        """
        rows, labels = self.against_the_rest(seat), self.actions[seat]
        beaten = {}
        for label, row in zip(labels, rows, strict=True):
            better = (rows >= row).all(1) & (rows > row).any(1) if weakly else (rows > row).all(1)
            if better.any():
                beaten[label] = labels[better.argmax()]
        return beaten

    def against_the_rest(self, seat: int) -> np.ndarray:
        """The payoffs of `seat`: a row for each of its actions, a column for each profile of the others."""
        seat = whole_number("seat", seat, 0, len(self.shape) - 1)
        return np.moveaxis(self.payoffs[seat], seat, 0).reshape(self.shape[seat], -1)

    def require_two_players(self, purpose: str) -> None:
        """Refuse a larger game."""
        if len(self.shape) != 2:
            raise WurmelnError(f"{purpose} needs a game of two players, not {len(self.shape)}")

    def to_frame(self) -> "pd.DataFrame":
        """A row for each profile of actions, and a column of payoffs for each player."""
        import pandas as pd

        index = pd.MultiIndex.from_product(self.actions, names=[f"{name} plays" for name in self.players])
        return pd.DataFrame(self.payoffs.reshape(len(self.shape), -1).T.copy(), index, list(self.players))

    def to_nashpy(self) -> "nashpy.Game":
        """The same two-player game in nashpy."""
        self.require_two_players("nashpy")
        import nashpy

        return nashpy.Game(*self.payoffs.copy())

    def _matrix(self, rest: tuple[int, ...]) -> Table:
        """The first player's rows and the second's columns, where the others play the actions `rest`."""

        def cell(row: int | None, column: int | None) -> str:
            if row is None or column is None:
                return "..."
            return ", ".join(map(number, (table[row, column, *rest] for table in self.payoffs)))

        def label(seat: int, action: int | None) -> str:
            return "..." if action is None else self.actions[seat][action]

        rows, columns = abridged(self.shape[0], SHOWN_ROWS), abridged(self.shape[1], SHOWN_COLUMNS)
        header = [" \\ ".join(self.players[:2]), *(label(1, column) for column in columns)]
        return [header, *([label(0, row), *(cell(row, column) for column in columns)] for row in rows)]

    def _matrices(self) -> list[tuple[str, Table]]:
        """The first few matrices, each with a caption. A caption with no matrix counts the rest."""
        matrices: list[tuple[str, Table]] = []
        for _, rest in zip(range(SHOWN_MATRICES), np.ndindex(self.shape[2:]), strict=False):
            plays = [f"{self.players[seat]} plays {self.actions[seat][a]}" for seat, a in enumerate(rest, 2)]
            matrices.append((", ".join(plays), self._matrix(rest)))
        if more := prod(self.shape[2:]) - len(matrices):
            matrices.append((f"... and {more:,} more: to_frame() has every payoff", []))
        return matrices

    def __repr__(self) -> str:
        parts = [f"{caption}\n{text_table(matrix)}".strip("\n") for caption, matrix in self._matrices()]
        return "\n\n".join([self.title, *parts] if self.title else parts)

    def _repr_html_(self) -> str:
        tables = [html_table(matrix, caption) for caption, matrix in self._matrices()]
        return html_table([], self.title) + "".join(tables)


def best_actions(shortfall: np.ndarray) -> np.ndarray:
    """For each action, whether its expected shortfall is the smallest, rounding apart."""
    return shortfall >= shortfall.max() * (1 + 1e-9)
