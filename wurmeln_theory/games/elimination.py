"""Strict dominance for any number of players, with the reason for each step. The arithmetic is exact."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.allowance import Allowance, Spent
from wurmeln_theory.games.dominance import beating_mix, ranked, sometimes_best
from wurmeln_theory.games.normal_form import NormalFormGame, part_of
from wurmeln_theory.games.rationals import table_as_meant
from wurmeln_theory.games.tableau import whole_numbers
from wurmeln_theory.text.games import elimination_steps


class Removal(NamedTuple):
    """In this `round`, counted from 1, the `seat` gives up an `action`. The mix `beaten_by` is always better."""

    round: int
    seat: int
    action: str
    beaten_by: dict[str, float]


@dataclass(frozen=True, eq=False)
class Elimination:
    """What iterated elimination did.

    Attributes
    ----------
    steps : list of Removal
        Each has its `round`, the `seat`, the `action`, and the mix that it is `beaten_by`, as labels with chances.
    game : NormalFormGame
        What is left. It has the same equilibria.
    """

    steps: list[Removal]
    game: NormalFormGame

    def __repr__(self) -> str:
        return elimination_steps(self)

    def _repr_html_(self) -> str:
        return elimination_steps(self, html=True)


def dominating_mixes(game: NormalFormGame, seat: int) -> dict[str, dict[str, float]]:
    """The actions that another action, or a mix of others, beats whatever the other players do.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    seat : int
        Whose actions.

    Returns
    -------
    dict
        For the label of each such action, the labels and chances of a mix that beats it: a single action, if one does.

    Examples
    --------
    >>> game = wt.NormalFormGame([[[3, 0], [0, 3], [1, 1]], [[0, 1], [1, 0], [2, 0]]], [list("TMB"), list("LR")])
    >>> wt.dominating_mixes(game, seat=0)
    {'B': {'T': 0.5, 'M': 0.5}}
    """
    table = whole_numbers(table_as_meant(game.against_the_rest(seat)))
    labels = game.actions[seat]
    return {labels[action]: _labelled(mix, labels) for action, mix in _beaten(table, Allowance())}


def iterated_dominance(game: NormalFormGame, by_mixes: bool = True) -> Elimination:
    """Remove every player's strictly dominated actions, round after round, until there are none.

    Parameters
    ----------
    game : NormalFormGame
        A game of any number of players.
    by_mixes : bool, optional
        Whether a mix may dominate an action, or only another action.

    Returns
    -------
    Elimination
        The `steps`, and the `game` that is left. It prints as a table.

    Examples
    --------
    >>> game = wt.NormalFormGame([[[3, 0], [0, 3], [1, 1]], [[1, 0], [1, 0], [0, 2]]], [list("TMB"), list("LR")])
    >>> done = wt.iterated_dominance(game)
    >>> [step.action for step in done.steps], done.game.actions
    (['B', 'R', 'M'], (('T',), ('L',)))
    """
    tables = [whole_numbers(table_as_meant(table)) for table in game.payoffs]
    kept = [list(range(size)) for size in game.shape]
    allowance = Allowance() if by_mixes else None
    steps = []
    for number in count(1):
        left = np.ix_(*kept)
        removals = []
        for seat, table in enumerate(tables):
            labels = [game.actions[seat][action] for action in kept[seat]]
            rows = np.moveaxis(table[left], seat, 0).reshape(len(labels), -1)
            beaten = dict(_beaten(rows, allowance))
            removals += [Removal(number, seat, labels[row], _labelled(beaten[row], labels)) for row in beaten]
            kept[seat] = [action for row, action in enumerate(kept[seat]) if row not in beaten]
        if not removals:
            break
        steps += removals
    return Elimination(steps, part_of(game, kept))


def _beaten(table: np.ndarray, allowance: Allowance | None) -> Iterator[tuple[int, np.ndarray]]:
    """Each dominated row, with a mix that beats it. Without an `allowance` of work, only single rows are tried."""
    ranks = ranked(table)
    for row in np.flatnonzero(~sometimes_best(ranks)).tolist():
        better = (ranks > ranks[row]).all(axis=1)
        if better.any():
            strongest = np.argmax(better * ranks.sum(axis=1))  # no other row beats that one
            yield row, np.arange(len(table)) == strongest
        elif allowance is not None:
            try:
                mix = beating_mix(table[row], np.delete(table, row, axis=0), allowance)
            except Spent:
                raise WurmelnError("the game is too large to test dominance by mixes") from None
            if mix is not None:
                yield row, np.insert(mix, row, 0)


def _labelled(mix: np.ndarray, labels: Sequence[str]) -> dict[str, float]:
    return {labels[action]: float(mix[action]) for action in np.flatnonzero(mix).tolist()}
