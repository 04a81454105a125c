"""A search through the supports of a two-player game: the sets of actions that an equilibrium might play.

Each action is either left out, or played and so a best reply. Either choice confines one polytope to a face, and may
rule out further actions by *conditional dominance* (Porter, Nudelman and Shoham, Games and Economic Behavior 63,
2008). In auctions and price wars few choices survive, although the polytopes have millions of vertices.
"""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np

from wurmeln_theory.games.allowance import Allowance
from wurmeln_theory.games.dominance import answered, ranked
from wurmeln_theory.games.faces import Face
from wurmeln_theory.games.tableau import Tableau


class Branch:
    """The choices made so far. Lists are by seat, and payoff `tables` by [own action, other's]."""

    def __init__(
        self, tables: Sequence[np.ndarray], origins: Sequence[Tableau], allowance: Allowance
    ) -> None:
        self.ranks = [ranked(table) for table in tables]
        self.allowance = allowance
        self.faces = [Face(origin) for origin in origins]
        self.allowed = [np.ones(len(table), bool) for table in tables]
        self.played = [np.zeros(len(table), bool) for table in tables]

    def chosen(self, seat: int, action: int, played: bool) -> "Branch | None":
        """The branch with one more choice, or None if no mixes fit it."""
        side = 1 - seat if played else seat
        face = self.faces[side].with_label(self.faces[seat].vertex.variables[action], self.allowance)
        if face is None:
            return None
        after = copy(self)
        after.faces = self.faces.copy()
        after.faces[side] = face
        after.allowed = [mask.copy() for mask in self.allowed]
        after.allowed[seat][action] = played
        after.played = [mask.copy() for mask in self.played]
        after.played[seat][action] = played
        return after

    def children(self) -> "list[Branch] | None":
        """The branches that follow from this one, or None if all is decided and nothing speaks against it."""
        answers = []
        for seat, ranks in enumerate(self.ranks):
            self.allowance.spend(_work_of_answering(*ranks.shape))
            answers.append(answered(ranks, ranks, self.allowed[1 - seat]))
        undecided = []
        for seat, other in (0, 1), (1, 0):
            possible = answers[seat].sum(axis=1) > 0
            possible &= answers[seat][:, self.played[other]].all(axis=1)
            possible &= answers[other][self.played[other]].all(axis=0)
            if not possible.any() or not possible[self.played[seat]].all():
                return []
            for action in np.flatnonzero(self.allowed[seat] & ~self.played[seat]).tolist():
                undecided.append((answers[seat][action].sum() if possible[action] else 0, seat, action))
        if not undecided:
            return None
        # The action that answers least is decided first, as playing it rules out most.
        scope, seat, action = min(undecided)
        branches = [self.chosen(seat, action, played=False)]
        if scope > 0:
            branches.append(self.chosen(seat, action, played=True))
        return [branch for branch in branches if branch is not None]


def _work_of_answering(actions: int, columns: int) -> float:
    """Roughly what `answered` costs: it compares every two actions in every column, in several stages."""
    comparisons = actions * actions * columns
    return 200 + comparisons * (60 + columns) / 1000


def equilibrium_faces(root: Branch) -> Iterator[list[Face]]:
    """Pairs of faces that hold every equilibrium. Any two points of a pair are one."""
    waiting = [root]
    while waiting:
        branch = waiting.pop()
        children = branch.children()
        if children is None:
            yield branch.faces
        else:
            waiting.extend(children)
