"""Why this bid, and what to do with a successful X."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory.rules import FACES, NUMBERS, Option, X
from wurmeln_theory.track.drawing import bids_of, profile_chances, weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Strategy

SURE = np.eye(len(FACES))
NEGLIGIBLE = 1e-3
SHIFTS = {0: "leave the line", -1: "pull the line nearer", 1: "push the line away"}


@dataclass(frozen=True)
class Reason:
    """The case for one bid. A win chance is None if that cannot happen."""

    bid: str
    cancelled: float  # the chance that somebody else bids the same
    if_stands: float | None
    if_falls: float | None
    threat: str | None  # the rival's bid that it would cancel, if that finishes or is worth cancelling


def reasons(turns: StateGames, expected: np.ndarray, seat: int) -> tuple[Reason, ...]:
    """The case for each legal bid of a seat, in the one state of `turns`.

    `expected` is how each seat is thought to bid. What cancelling a rival's bid saves is measured against the
    median of this seat's other bids, which let it stand.
    """
    legal, players = turns.states.legal(turns.rules)[0], turns.rules.players
    rivals = [rival for rival in range(players) if rival != seat]

    # Ask about these mixes: as expected; with each face left out; with each rival sure to bid each face.
    without = expected * (1 - SURE[:, None, :]) + 1e-30
    sure = np.tile(expected, (players, len(FACES), 1, 1))
    for rival in range(players):
        sure[rival, :, rival] = SURE
    mixes = np.concatenate([[expected], without / without.sum(axis=2, keepdims=True), *sure])
    first = np.zeros(len(mixes), int)
    worth = (
        turns._replace(states=turns.states[first], owner=turns.owner[first]).appraise(mixes).worth[:, seat]
    )
    given = worth[1 + len(FACES) :].reshape(players, len(FACES), len(FACES))  # [rival, its bid, own bid]

    found = []
    for face in np.flatnonzero(legal[seat]).tolist():
        stands = float(np.prod(1 - expected[rivals, face]))
        if_stands = float(worth[1 + face, face])
        if_falls = float(np.clip((worth[0, face] - stands * if_stands) / max(1 - stands, 1e-9), 0, 1))
        otherwise = legal[seat] & (SURE[face] == 0)
        saved = given[:, face, face] - np.median(given[:, face, otherwise], axis=1)
        threat = _threat(face, rivals, turns.states.distances[0], expected[:, face], saved)
        possible = (if_stands if stands > 1e-6 else None), (if_falls if stands < 1 - 1e-6 else None)
        found.append(Reason(FACES[face], 1 - stands, *possible, threat))
    return tuple(found)


def _threat(
    face: int, rivals: list[int], distances: np.ndarray, chances: np.ndarray, saved: np.ndarray
) -> str | None:
    """The rival who may finish with this face, or else the one whom it pays most to cancel."""
    finishes = (chances > NEGLIGIBLE) & (distances <= (0 if face == X else NUMBERS[face]))
    rival = max(rivals, key=lambda rival: (finishes[rival], chances[rival] * saved[rival]))
    pays = chances[rival] * saved[rival] > NEGLIGIBLE
    if not (finishes[rival] or pays):
        return None
    danger = ", enough to finish" if finishes[rival] else ""
    gain = f"; cancelling it saves {100 * saved[rival]:.1f} points" if pays else ""
    return f"seat {rival + 1}'s {FACES[face]}{danger} ({chances[rival]:.0%} likely{gain})"


def describe(option: Option) -> str:
    """X's choice in words."""
    return f"{f'name {option.number}' if option.number else 'stay'} and {SHIFTS[option.shift]}"


@dataclass(frozen=True)
class XCase:
    """A best choice for a successful X, given the others' bids."""

    others: tuple[str, ...]
    chance: float  # that the others bid so, given that X stands
    number: int
    shift: int
    win: float


@dataclass(frozen=True)
class XPlan:
    """What to do with a successful X: how often each way is among the best, and the likeliest cases."""

    highest: float  # naming the highest free number
    shifts: dict[int, float]
    cases: tuple[XCase, ...]

    def __str__(self) -> str:
        shift = max(self.shifts, key=lambda shift: round(self.shifts[shift], 2))
        return (
            f"the highest free number is best {self.highest:.0%} of the time;"
            f" it is best to {SHIFTS[shift]} {self.shifts[shift]:.0%} of the time"
        )


def x_plan(
    strategy: Strategy, states: States, expected: np.ndarray, seat: int, cases: int = 3
) -> XPlan | None:
    """The plan for a seat's X in the one state given, or None if it cannot succeed."""
    plan, mixes = plan_of(strategy.rules), np.array(expected, float)
    mixes[seat] = SURE[X] * states.legal(strategy.rules)[0, seat]
    chances = profile_chances(mixes[None])[0] * (plan.chooser[plan.outcome] == seat)
    if chances.sum() < 1e-9:
        return None
    chances /= chances.sum()
    outcomes, place = np.unique(plan.outcome[chances > 0], return_inverse=True)
    offers = weigh_options(plan, strategy, states[np.zeros(len(outcomes), int)], outcomes)
    options = plan.options.take(
        plan.first[outcomes, None] + np.arange(offers.best.shape[1]), axis=0, mode="clip"
    )
    numbers, shifts = np.where(np.isfinite(offers.worth), options[..., 0], -1), options[..., 1]

    def often(way: np.ndarray) -> float:
        return min(1.0, float(chances[chances > 0] @ (offers.best & way).any(axis=1)[place]))

    likeliest = []
    for profile in np.argsort(-chances, kind="stable")[: min(cases, len(place))]:
        turn = np.searchsorted(outcomes, plan.outcome[profile])
        k = np.argmax(
            offers.best[turn] * (2 + 2 * numbers[turn] - abs(shifts[turn]))
        )  # the plainest of the best
        others = tuple(FACES[face] for face in np.delete(bids_of(profile, states.players), seat))
        number, shift = options[turn, k].tolist()
        likeliest.append(XCase(others, float(chances[profile]), number, shift, float(offers.worth[turn, k])))
    highest = often(numbers == numbers.max(axis=1, keepdims=True))
    return XPlan(highest, {shift: often(shifts == shift) for shift in SHIFTS}, tuple(likeliest))
