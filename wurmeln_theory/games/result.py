"""What every solver returns."""

from dataclasses import dataclass, field

import numpy as np

from wurmeln_theory.games.display import html_table, number, text_table


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """Each player's mix and expected payoff, and the regret: the most that any one gains by deviating.

    The names of the `players` and their `actions` serve only for printing.
    """

    mixes: tuple[np.ndarray, ...]
    values: np.ndarray
    regret: float
    players: tuple[str, ...] | None = field(default=None, repr=False)
    actions: tuple[tuple[str, ...], ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        *mixes, values = arrays = [np.array(numbers, dtype=float) for numbers in (*self.mixes, self.values)]
        for array in arrays:
            array.flags.writeable = False
        object.__setattr__(self, "mixes", tuple(mixes))
        object.__setattr__(self, "values", values)
        object.__setattr__(self, "regret", float(self.regret))

    def rows(self) -> list[list[str]]:
        """For each player: the name, the value, and the actions played with their chances, as text."""
        rows = []
        for seat, mix in enumerate(self.mixes):
            labels = self.actions[seat] if self.actions else range(1, len(mix) + 1)
            played = ", ".join(f"{labels[action]}: {mix[action]:.4g}" for action in np.flatnonzero(mix))
            name = self.players[seat] if self.players else f"Player {seat + 1}"
            rows.append([name, number(self.values[seat]), played])
        return rows

    def _table(self) -> list[list[str]]:
        return [["player", "value", "mix"], *self.rows()]

    def _caption(self) -> str:
        return f"One equilibrium (the game may have others), regret {self.regret:.2g}"

    def __str__(self) -> str:
        return f"{self._caption()}\n{text_table(self._table(), align='<')}"

    def _repr_html_(self) -> str:
        return html_table(self._table(), self._caption())
