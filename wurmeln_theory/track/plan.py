"""The rules as arrays, so that a kernel needs to know no rule option.

A profile of bids has an *outcome*: what is left after the collisions. An outcome offers one *play* for each
of X's options, or a single play if no X stands. A play is the turn's moves in order, and the locks it leaves.
"""

from dataclasses import replace
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.records import record
from wurmeln_theory.rules import FACES, NOBODY, Move, Reveal, Rules, X

ALL_CANCELLED = 0  # the number of the outcome, and of the play, in which nobody moves


@record
class Plan(NamedTuple):
    """Profiles are numbered as the cells of an array [bid of 0, bid of 1, ...]."""

    outcome: np.ndarray  # [profile] its outcome
    chooser: np.ndarray  # [outcome] the seat whose X stands, or NOBODY
    first: np.ndarray  # [outcome] where its plays begin in `offered`; they end where the next one's begin
    offered: np.ndarray  # the plays of each outcome in turn
    options: np.ndarray  # the number and shift that X chooses in each of those
    moves: np.ndarray  # [play, place in the order] the seat, segments and shift; padded with NOBODY
    locks: np.ndarray  # [play, seat] the lock that it leaves
    maker: np.ndarray  # [play] the seat whose X chooses it, or NOBODY
    line_step: int
    line_reach: int

    @property
    def outcome_by_bids(self) -> np.ndarray:
        """The `outcome` of each profile, by [bid of 0, bid of 1, ...]. Kernels cannot use it."""
        return self.outcome.reshape((len(FACES),) * self.locks.shape[1])

    @property
    def most_options(self) -> int:
        """The most plays that any outcome offers."""
        return int(np.diff(self.first).max())

    def options_of(self, outcomes: np.ndarray) -> np.ndarray:
        """The options of each outcome, by [outcome, k, (number, shift)]. Those past its last one mean nothing."""
        places = self.first[outcomes, None] + np.arange(self.most_options)
        return self.options.take(places, axis=0, mode="clip")


def plan_of(rules: Rules) -> Plan:
    """Ask `rules` about every profile of bids, and keep the answers."""
    return _plan(replace(rules, length=1))


@cache
def _plan(rules: Rules) -> Plan:
    outcomes = {Reveal((None,) * rules.players, ()): ALL_CANCELLED}
    outcome = np.zeros((len(FACES),) * rules.players, np.int32)
    for bids in product(rules.faces, repeat=rules.players):
        outcome[bids] = outcomes.setdefault(rules.reveal(bids), len(outcomes))

    plays: dict[tuple[tuple[Move, ...], tuple[int, ...]], int] = {}
    first = [0]
    offered = []
    options: list[int] = []
    for reveal in outcomes:
        locks = rules.locks_after(reveal)
        for option in rules.options(reveal):
            offered.append(plays.setdefault((rules.moves(reveal, option), locks), len(plays)))
            options.extend(option)
        first.append(len(offered))

    padding = (Move(NOBODY, 0),) * rules.players
    numbers = [number for moves, _ in plays for move in moves + padding[len(moves) :] for number in move]
    return Plan(
        outcome=outcome.ravel(),
        chooser=np.array([reveal.x_seat for reveal in outcomes], np.int8),
        first=np.array(first, np.int32),
        offered=np.array(offered, np.int32),
        options=np.array(options, np.int8).reshape(-1, 2),
        moves=np.array(numbers, np.int8).reshape(len(plays), rules.players, 3),
        locks=np.array([locks for _, locks in plays], np.int8),
        maker=np.array([locks.index(X) if X in locks else NOBODY for _, locks in plays], np.int8),
        line_step=rules.line_step,
        line_reach=rules.line_reach,
    )
