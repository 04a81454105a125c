"""A game in normal form: who the players are, what each may do, and what each then gets."""

from collections.abc import Sequence
from itertools import compress
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import whole_number
from wurmeln_theory.games.arithmetic import averaged, regrets, shortfalls
from wurmeln_theory.games.checks import check_two_players, checked_mixes, checked_payoffs, one_each
from wurmeln_theory.games.result import Equilibrium
from wurmeln_theory.text.games import game_matrices, player_name

if TYPE_CHECKING:
    import nashpy
    import pandas as pd


class NormalFormGame:
    r"""A game of two or more players, who choose at the same time and all maximise. Seats count from 0.

    Parameters
    ----------
    payoffs : array_like
        Indexed ``[player][action of 0][action of 1]...``.
    actions : list of lists, optional
        The labels of each player's actions. By default they are numbered from 1.
    players : list, optional
        The players' names.
    title : str, optional
        Printed above the game.

    Attributes
    ----------
    payoffs : numpy.ndarray
        A read-only copy.
    shape : tuple of int
        Each player's number of actions.
    actions, players, title
        As given, as text.

    Examples
    --------
    >>> dilemma = wt.NormalFormGame([[[3, 0], [5, 1]], [[3, 5], [0, 1]]], [["quiet", "talk"]] * 2, ["Ann", "Bo"])
    >>> dilemma
    Ann \ Bo      quiet    talk
    quiet          3, 3    0, 5
    talk           5, 0    1, 1
    >>> dilemma.dominated_actions(seat=0)
    {'quiet': 'talk'}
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
            players = [player_name(seat) for seat in range(seats)]
        if actions is None:
            actions = [range(1, count + 1) for count in self.shape]
        self.players = tuple(map(str, one_each("players", players, seats)))
        self.actions = tuple(
            tuple(map(str, one_each(f"actions[{seat}]", labels, self.shape[seat])))
            for seat, labels in enumerate(one_each("actions", actions, seats))
        )
        self.title = str(title)

    def action_values(self, mixes: Sequence[ArrayLike]) -> list[np.ndarray]:
        """What each action is worth against the mixes of the others.

        Parameters
        ----------
        mixes : list of array_like
            A mix for each player.

        Returns
        -------
        list of numpy.ndarray
            For each player, the expected payoff of each action.
        """
        chances = checked_mixes(mixes, self.shape)
        return [averaged(table, chances, seat) for seat, table in enumerate(self.payoffs)]

    def values(self, mixes: Sequence[ArrayLike]) -> np.ndarray:
        """Each player's expected payoff.

        Parameters
        ----------
        mixes : list of array_like
            A mix for each player.

        Returns
        -------
        numpy.ndarray
            By player. Where gains and losses cancel but for rounding, it is 0.
        """
        chances = checked_mixes(mixes, self.shape)
        values = np.array([averaged(table, chances) for table in self.payoffs])
        sizes = np.array([averaged(abs(table), chances) for table in self.payoffs])
        return np.where(abs(values) > 1e-15 * sizes, values, 0.0)

    def regret(self, mixes: Sequence[ArrayLike]) -> float:
        """The most that one player gains by changing only their own mix.

        Parameters
        ----------
        mixes : list of array_like
            A mix for each player.

        Returns
        -------
        float
            In the units of the payoffs. It is 0 at an equilibrium and nowhere else.
        """
        return float(regrets(self.payoffs, checked_mixes(mixes, self.shape)).max())

    def result(self, mixes: Sequence[ArrayLike]) -> Equilibrium:
        """Any mixes in the form that the solvers return.

        Parameters
        ----------
        mixes : list of array_like
            A mix for each player.

        Returns
        -------
        Equilibrium
            The mixes, with their values and their regret in this game, however large that is.
        """
        chances = tuple(checked_mixes(mixes, self.shape))
        return Equilibrium(chances, self.values(chances), self.regret(chances), self.players, self.actions)

    def best_replies(self, mixes: Sequence[ArrayLike]) -> list[list[str]]:
        """The actions that do best against the others' mixes, rounding apart.

        Parameters
        ----------
        mixes : list of array_like
            A mix for each player.

        Returns
        -------
        list of lists of str
            For each player, the labels of those actions.
        """
        chances = checked_mixes(mixes, self.shape)
        return [
            list(compress(self.actions[seat], best_actions(averaged(table, chances, seat))))
            for seat, table in enumerate(shortfalls(self.payoffs))
        ]

    def dominated_actions(self, seat: int, weakly: bool = False) -> dict[str, str]:
        """The actions that another action beats, whatever the others do. `dominating_mixes` tries mixes too.

        Parameters
        ----------
        seat : int
            Whose actions.
        weakly : bool, optional
            Count an action as beaten if another is never worse and sometimes better.

        Returns
        -------
        dict
            The label of each such action, and of one that beats it.
        """
        rows = self.against_the_rest(seat)
        labels = self.actions[seat]
        beaten = {}
        for label, row in zip(labels, rows, strict=True):
            better = (rows >= row).all(1) & (rows > row).any(1) if weakly else (rows > row).all(1)
            if better.any():
                beaten[label] = labels[better.argmax()]
        return beaten

    def against_the_rest(self, seat: int) -> np.ndarray:
        """One player's payoffs as a matrix, with all the others as a single opponent.

        Parameters
        ----------
        seat : int
            Whose payoffs.

        Returns
        -------
        numpy.ndarray
            A row for each action of the seat, and a column for each profile of the others.
        """
        seat = whole_number("seat", seat, 0, len(self.shape) - 1)
        return np.moveaxis(self.payoffs[seat], seat, 0).reshape(self.shape[seat], -1)

    def to_frame(self) -> "pd.DataFrame":
        """Every payoff, for pandas.

        Returns
        -------
        pandas.DataFrame
            A row for each profile of actions, and a column for each player.
        """
        import pandas as pd

        index = pd.MultiIndex.from_product(self.actions, names=[f"{name} plays" for name in self.players])
        return pd.DataFrame(self.payoffs.reshape(len(self.shape), -1).T.copy(), index, list(self.players))

    def to_nashpy(self) -> "nashpy.Game":
        """The same game for nashpy, if it has two players.

        Returns
        -------
        nashpy.Game
            With a copy of the payoffs.
        """
        check_two_players(self.shape, "nashpy")
        import nashpy

        return nashpy.Game(*self.payoffs.copy())

    def __repr__(self) -> str:
        return game_matrices(self)

    def _repr_html_(self) -> str:
        return game_matrices(self, html=True)


def part_of(game: NormalFormGame, kept: Sequence[Sequence[int]]) -> NormalFormGame:
    """The game in which each player has only the actions at the places `kept`."""
    actions = [[labels[place] for place in places] for labels, places in zip(game.actions, kept, strict=True)]
    return NormalFormGame(game.payoffs[np.ix_(range(len(kept)), *kept)], actions, game.players, game.title)


def best_actions(shortfall: np.ndarray) -> np.ndarray:
    """For each action, whether its expected shortfall is the smallest, rounding apart."""
    return shortfall >= shortfall.max() * (1 + 1e-9)
