"""The chance events of a simulated turn: drawing the bids, and X's choice among its best options."""

from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.rules import FACE_COUNT, STALL_ENDS
from wurmeln_theory.track.moves import follow, good_enough, worth
from wurmeln_theory.track.plan import ALL_CANCELLED, Plan
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup, Prospects

STAND_OFF = -1  # in place of a profile: the stalls have ended the race, with the win shared


@subroutine
def _draw(weights: np.ndarray, luck: float) -> int:
    """The entry on which `luck`, from 0 to 1, falls. Never one without weight. This is inverse transform sampling."""
    total = 0.0
    for k in range(len(weights)):
        total += weights[k]
    drawn = 0
    below = 0.0
    for k in range(len(weights)):
        below += weights[k]
        if below <= luck * total:
            drawn += 1
    return drawn


@kernel
def _draw_profiles(mixes: np.ndarray, luck: np.ndarray, profiles: np.ndarray) -> None:
    for race in range(len(mixes)):
        profile = 0
        for seat in range(mixes.shape[1]):
            profile = profile * FACE_COUNT + _draw(mixes[race, seat], luck[race, seat])
        profiles[race] = profile


def profile_chances(mixes: np.ndarray) -> np.ndarray:
    """The chance of each profile of bids, by [state, profile], from mixes by [state, seat, face]."""
    chances = np.ones((len(mixes), 1))
    for seat in range(mixes.shape[1]):
        joint = chances[:, :, None] * mixes[:, seat, None, :]
        chances = joint.reshape(len(mixes), FACE_COUNT ** (seat + 1))
    return chances


def draw_profiles(plan: Plan, mixes: np.ndarray, stuck: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A profile of bids for each race.

    A race that is `stuck` in a stall skips to the end of its run of stalls, with the right chances: the first
    profile that moves a worm, or STAND_OFF if a stall ends the race before that.
    """
    profiles = np.empty(len(mixes), np.int32)
    _draw_profiles(np.ascontiguousarray(mixes, np.float32), rng.random(mixes.shape[:2], np.float32), profiles)
    if stuck.any():
        stall = plan.outcome == ALL_CANCELLED
        below = np.cumsum(profile_chances(mixes[stuck]) * np.where(stall, STALL_ENDS, 1), axis=1)
        drawn = (below <= rng.random((len(below), 1)) * below[:, -1:]).sum(axis=1)
        profiles[stuck] = np.where(stall[drawn], STAND_OFF, drawn)
    return profiles


def bids_of(profiles: np.ndarray, players: int) -> np.ndarray:
    """The faces of each profile, by [profile, seat]."""
    return np.stack(np.unravel_index(profiles, (FACE_COUNT,) * players), axis=-1)


def profiles_of(bids: np.ndarray) -> np.ndarray:
    """The inverse of `bids_of`."""
    return np.ravel_multi_index(tuple(bids.T), (FACE_COUNT,) * bids.shape[1])


def cancelled_bids(bids: np.ndarray) -> np.ndarray:
    """Whether each of the `bids` [turn, seat] is cancelled."""
    return (bids[:, :, None] == bids[:, None, :]).sum(axis=2) > 1


def cancel_chances(mixes: np.ndarray, seat: int) -> np.ndarray:
    """For each face, the chance that some other seat bids it, from one state's `mixes` [seat, face]."""
    return 1 - np.prod(1 - np.delete(mixes, seat, axis=0), axis=0)


class Offers(NamedTuple):
    """X's options by [turn, k]. They are in the order of `Plan.options_of`."""

    worth: np.ndarray  # to the X, by its own lights; minus infinity if there is no such legal option
    best: np.ndarray  # whether X would take it


@kernel
def _list_plays(plan: Plan, outcomes: np.ndarray, plays: np.ndarray) -> None:
    for turn in range(len(outcomes)):
        first = plan.first[outcomes[turn]]
        stop = plan.first[outcomes[turn] + 1]
        for k in range(plays.shape[1]):
            plays[turn, k] = plan.offered[first + k] if first + k < stop else -1


@kernel
def _weigh(choosers: np.ndarray, results: np.ndarray, prospects: np.ndarray, offers: Offers) -> None:
    for turn in range(len(results)):
        top = -np.inf
        for k in range(results.shape[1]):
            offers.worth[turn, k] = worth(results[turn, k], choosers[turn], prospects)
            top = max(top, offers.worth[turn, k])
        for k in range(results.shape[1]):
            offers.best[turn, k] = good_enough(top, offers.worth[turn, k])


def plays_of(plan: Plan, outcomes: np.ndarray) -> np.ndarray:
    """The plays that each outcome offers, by [outcome, k], padded with -1."""
    plays = np.empty((len(outcomes), plan.most_options), np.int32)
    _list_plays(plan, np.ascontiguousarray(outcomes, np.int32), plays)
    return plays


def weigh_options(plan: Plan, prospects: Prospects, states: States, outcomes: np.ndarray) -> Offers:
    """How an X that goes by these `prospects` rates its options, in each of these outcomes."""
    plays = plays_of(plan, outcomes)
    results, after = follow(plan, states, plays)
    offers = Offers(np.empty(plays.shape), np.empty(plays.shape, bool))
    _weigh(plan.chooser[outcomes], results, np.ascontiguousarray(prospects(after), np.float32), offers)
    return offers


@kernel
def _draw_options(best: np.ndarray, luck: np.ndarray, taken: np.ndarray) -> None:
    for turn in range(len(best)):
        taken[turn] = _draw(best[turn], luck[turn])


def choose_options(
    plan: Plan, lineup: Lineup, states: States, outcomes: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """For each race, the place in the plan's `offered` and `options` of the play that is made."""
    chosen = plan.first[outcomes]
    choosers = plan.chooser[outcomes]
    for strategy, seats in lineup.seats.items():
        own = np.zeros(states.players + 1, bool)
        own[seats] = True  # the spare place at the end is NOBODY's
        races = np.flatnonzero(own[choosers])
        if len(races):
            taken = np.empty(len(races), np.int32)
            best = weigh_options(plan, strategy.prospects, states[races], outcomes[races]).best
            _draw_options(best, rng.random(len(races), np.float32), taken)
            chosen[races] += taken
    return chosen
