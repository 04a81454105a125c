"""A crib sheet: a few rules of thumb in plain words, played exactly as they read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory.crib.vocabulary import Bid, Glance, Situation
from wurmeln_theory.rules import Rules
from wurmeln_theory.text import crib as text
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy


class Tip(NamedTuple):
    """One rule of thumb: where all the situations in `when` hold, make this `bid`."""

    when: tuple[Situation, ...]
    bid: Bid

    def odds(self, glance: Glance) -> np.ndarray:
        """The odds that it gives each bid, by [state, seat, face]. They are all 0 where it does not apply."""
        odds = self.bid.odds(glance)
        for situation in self.when:
            odds = odds * situation.holds(glance)[..., None]
        return odds


class LineTip(NamedTuple):
    """Which way X shifts the line (-1 pulls it nearer), by whether it will lead once all have moved."""

    leading: int = -1
    otherwise: int = 1


class Crib(Strategy):
    """Follow the first of the `tips` that applies and names a legal face. X names the highest free number.

    In a stand-off it never gives way: its words on that are for people, who can see what the others keep bidding.

    Attributes
    ----------
    tips : tuple of Tip
        The rules of thumb, in their order. The last is for all other cases.
    line : LineTip
        Which way X shifts the line.
    sentences, x_tips : list of str
        The tips, and what to do with an X that stands, in words.
    """

    def __init__(self, rules: Rules, tips: Sequence[Tip], line: LineTip):
        super().__init__(rules, "crib sheet")
        self.tips = tuple(tips)
        self.line = line

    def mixes(self, states: States) -> np.ndarray:
        glance = Glance(states, self.rules)
        odds = glance.legal
        for tip in reversed(self.tips):
            named = tip.odds(glance)
            odds = np.where(_totals(named) > 0, named, odds)
        return (odds / _totals(odds)).astype(np.float32)

    def prospects(self, states: States) -> np.ndarray:
        """No win chances, only an order: ground gained counts first, and then where the line is.

        As with every strategy, X puts a win above any state, and a rival's win below.
        """
        rules = self.rules
        line = states.line[:, None].astype(int)
        wish = np.where(Glance(states, rules).lead > 0, self.line.leading, self.line.otherwise)
        segment = 2 * rules.line_reach + 3  # outweighs any difference that the line makes
        behind = segment * (states.distances - line * rules.line_step) - wish * line
        furthest = segment * (rules.length + rules.line_reach * rules.line_step + 1)
        return (0.5 - 0.49 * behind / furthest).astype(np.float32)

    @property
    def sentences(self) -> list[str]:
        return [text.tip_sentence(self, tip) for tip in self.tips]

    @property
    def x_tips(self) -> list[str]:
        return text.x_tips(self)

    def __str__(self) -> str:
        return text.sheet(self)


def _totals(odds: np.ndarray) -> np.ndarray:
    """The sum over the faces, by [state, seat, 1]. `sum` is slow on so short an axis."""
    return np.einsum("isf->is", odds, dtype=np.int8)[:, :, None]
