"""What to do with an X that stands, worked out before the others' bids are known."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory.rules import FACES, Option, X
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.drawing import bids_of, profile_chances, weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Strategy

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


class SteeringBy(Strategy):
    """The advice, with an X that goes by its win chances in one `company`. Its own prospects only come close."""

    def __init__(self, advice: Recommended, company: str):
        super().__init__(advice.rules, advice.name)
        self._advice = advice
        self._company = company

    def mixes(self, states: States) -> np.ndarray:
        return self._advice.mixes(states)

    def prospects(self, states: States) -> np.ndarray:
        return self._advice.look_up(self._company, states)


def x_plan(strategy: Strategy, states: States, expected: np.ndarray, seat: int) -> XPlan | None:
    """The plan for a seat's X in the one state given, or None if it cannot stand."""
    if not states.legal(strategy.rules)[0, seat, X]:
        return None
    plan = plan_of(strategy.rules)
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
    offers = weigh_options(plan, strategy, states[np.zeros(len(outcomes), int)], outcomes)
    worth = offers.worth[place]
    best = offers.best[place]
    rows = plan.first[outcomes[place], None] + np.arange(best.shape[1])
    options = plan.options.take(rows, axis=0, mode="clip")
    numbers = np.where(np.isfinite(worth), options[..., 0], -1)
    shifts = options[..., 1]

    def how_often_best(way: np.ndarray) -> float:
        return min(1.0, float(chances @ (best & way).any(axis=1)))

    def case(k: int) -> XCase:
        plainest = max(
            np.flatnonzero(best[k]), key=lambda option: (numbers[k, option], -abs(shifts[k, option]))
        )
        others = tuple(FACES[face] for face in np.delete(bids_of(profiles[k], states.players), seat))
        number, shift = options[k, plainest].tolist()
        return XCase(others, float(chances[k]), number, shift, float(worth[k, plainest]))

    likeliest = np.argsort(-chances, kind="stable")[:CASES]
    return XPlan(
        highest=how_often_best(numbers == numbers.max(axis=1, keepdims=True)),
        shifts={shift: how_often_best(shifts == shift) for shift in SHIFTS},
        cases=tuple(case(k) for k in likeliest),
    )
