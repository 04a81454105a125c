"""What to do with an X that stands, worked out before the others' bids are known."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory.rules import FACES, Option, Rules, X, plainness
from wurmeln_theory.track.drawing import bids_of, profile_chances, weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Prospects

SHIFTS = (0, -1, 1)  # the plainest first
CASES = 3  # how many of the others' likeliest bids a plan spells out


@dataclass(frozen=True)
class XCase:
    """A best option for an X that stands, given the others' bids."""

    others: tuple[str, ...]
    chance: float  # that the others bid so, given that X stands
    number: int
    shift: int
    win: float

    @property
    def option(self) -> Option:
        return Option(self.number, self.shift)


@dataclass(frozen=True)
class XPlan:
    """How often each way to use the X is among the best, and the likeliest cases."""

    highest: float  # naming the highest free number
    shifts: dict[int, float]
    cases: tuple[XCase, ...]

    @property
    def usual_shift(self) -> int:
        """The shift that is most often best. Of those within the same point, it is the plainest."""
        return max(SHIFTS, key=lambda shift: round(self.shifts[shift], 2))


def x_plan(
    rules: Rules, prospects: Prospects, states: States, expected: np.ndarray, seat: int
) -> XPlan | None:
    """The plan for a seat's X in the one state given, or None if it cannot stand."""
    if not states.legal(rules)[0, seat, X]:
        return None
    plan = plan_of(rules)
    mixes = np.array(expected, float)
    mixes[seat] = np.eye(len(FACES))[X]
    chances = profile_chances(mixes[None])[0]
    profiles = np.flatnonzero((chances > 0) & (plan.chooser[plan.outcome] == seat))
    stands = chances[profiles].sum()
    if stands < 1e-9:
        return None
    chances = chances[profiles] / stands

    # Many profiles have one outcome, which is weighed once. The arrays below go by [profile, option].
    outcomes, place = np.unique(plan.outcome[profiles], return_inverse=True)
    offers = weigh_options(plan, prospects, states[np.zeros(len(outcomes), int)], outcomes)
    worth = offers.worth[place]
    best = offers.best[place]
    options = plan.options_of(outcomes[place])
    numbers = np.where(np.isfinite(worth), options[..., 0], -1)
    shifts = options[..., 1]

    def how_often_best(way: np.ndarray) -> float:
        return min(1.0, float(chances @ (best & way).any(axis=1)))

    def case(k: int) -> XCase:
        offered = [Option(*option) for option in options[k].tolist()]
        plainest = max(np.flatnonzero(best[k]), key=lambda place: plainness(offered[place]))
        others = tuple(FACES[face] for face in np.delete(bids_of(profiles[k], states.players), seat))
        return XCase(others, float(chances[k]), *offered[plainest], float(worth[k, plainest]))

    likeliest = np.argsort(-chances, kind="stable")[:CASES]
    return XPlan(
        highest=how_often_best(numbers == numbers.max(axis=1, keepdims=True)),
        shifts={shift: how_often_best(shifts == shift) for shift in SHIFTS},
        cases=tuple(case(k) for k in likeliest),
    )
