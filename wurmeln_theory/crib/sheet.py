"""A crib sheet: a few rules of thumb in plain words, played exactly as they read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory.crib.tips import Bid, Glance, Situation
from wurmeln_theory.rules import Rules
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

    def __str__(self) -> str:
        ways = {-1: "pull the line nearer", 1: "push the line away"}
        if self.leading == self.otherwise:
            return f"{ways[self.leading].capitalize()} whenever you may."
        return f"If that leaves you in the lead, {ways[self.leading]}. If not, {ways[self.otherwise]}."


class Crib(Strategy):
    """Follow the first of the `tips` that applies and names a legal face. X names the highest free number."""

    def __init__(self, rules: Rules, tips: Sequence[Tip], line: LineTip):
        super().__init__(rules, "crib sheet")
        self.tips, self.line = tuple(tips), line

    def mixes(self, states: States) -> np.ndarray:
        glance = Glance.at(states, self.rules)
        odds = glance.legal
        for tip in reversed(self.tips):
            named = tip.odds(glance)
            odds = np.where(named.any(axis=2, keepdims=True), named, odds)
        return (odds / odds.sum(axis=2, keepdims=True)).astype(np.float32)

    def prospects(self, states: States) -> np.ndarray:
        """No win chances, only an order: ground gained counts first, and then where the line is.

        As with every strategy, X puts a win above any state, and a rival's win below.
        """
        rules, line = self.rules, states.line[:, None].astype(int)
        wish = np.where(Glance.at(states, rules).lead > 0, self.line.leading, self.line.otherwise)
        segment = 2 * rules.line_reach + 3  # outweighs any difference that the line makes
        behind = segment * (states.distances - line * rules.line_step) - wish * line
        furthest = segment * (rules.length + rules.line_reach * rules.line_step + 1)
        return (0.5 - 0.49 * behind / furthest).astype(np.float32)

    @property
    def x_tips(self) -> list[str]:
        """What to do with a successful X."""
        tips = [
            "If a choice wins the race, or stops a rival from winning it, take it.",
            "Otherwise name the highest free number.",
        ]
        return tips + [str(self.line)] if self.rules.line_reach * self.rules.line_step else tips

    def condition(self, tip: Tip) -> str:
        if tip.when:
            return f"If {' and '.join(situation.words for situation in tip.when)}"
        return "Otherwise" if len(self.tips) > 1 else "Always"

    @property
    def sentences(self) -> list[str]:
        return [f"{self.condition(tip)}, bid {tip.bid.words}." for tip in self.tips]

    def __str__(self) -> str:
        bids = [f"{place}. {sentence}" for place, sentence in enumerate(self.sentences, 1)]
        return "\n".join([*bids, f"When your X stands: {' '.join(self.x_tips)}"])
