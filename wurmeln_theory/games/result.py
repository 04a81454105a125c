"""What every solver returns."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.text.games import equilibrium_table, one_equilibrium


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """A mix for each player, with what the players get and how far it is from exact.

    Attributes
    ----------
    mixes : tuple of numpy.ndarray
        For each player, the chance of each action.
    values : numpy.ndarray
        Each player's expected payoff.
    regret : float
        The most that one player gains by changing only their own mix.
    players, actions : tuple, optional
        The players' names, and the labels of each one's actions. They serve only for printing.

    Examples
    --------
    >>> pennies = wt.NormalFormGame([[[1, -1], [-1, 1]], [[-1, 1], [1, -1]]])
    >>> found = wt.solve_game(pennies)
    >>> found.mixes[0].tolist(), found.values.tolist(), found.regret
    ([0.5, 0.5], [0.0, 0.0], 0.0)
    """

    mixes: tuple[np.ndarray, ...]
    values: np.ndarray
    regret: float
    players: tuple[str, ...] | None = field(default=None, repr=False)
    actions: tuple[tuple[str, ...], ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "mixes", tuple(map(_read_only, self.mixes)))
        object.__setattr__(self, "values", _read_only(self.values))
        object.__setattr__(self, "regret", float(self.regret))

    def _caption(self) -> str:
        return one_equilibrium(self.regret)

    def __str__(self) -> str:
        return equilibrium_table(self, self._caption())

    def _repr_html_(self) -> str:
        return equilibrium_table(self, self._caption(), html=True)


def _read_only(numbers: ArrayLike) -> np.ndarray:
    array = np.array(numbers, dtype=float)
    array.flags.writeable = False
    return array
