"""A reply to a crowd that changes smoothly with the payoffs, and guards against being read.

A seat scores each bid by its win chance against the crowd, less `caution` times what the bid gives to rivals who
know this very strategy and exploit it. It then mixes by the logit rule. All seats do so together for a fixed
number of rounds, and their mixes are averaged: unlike a fixed point, that is a continuous function of the game.
"""

from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.games.homotopy.expectation import Arena, aligned, evaluate
from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.track.state_games import Loader, StateGames, load_state

ROUNDS = 6
FAR = 37  # further out than this, a turn matters ever less, so bids sharpen with the root of the leader's distance
LEAST_DOUBT = 3e-4  # a race that is all but decided is still bid with care


class Temper(NamedTuple):
    sharpness: float  # of the seat's logit rule
    caution: float
    peers: float  # the chance that an opponent bids by this same reply and not like the crowd
    exploiter_sharpness: float


def guarded_replies(own: StateGames, exploiters: StateGames, crowd: np.ndarray, temper: Temper) -> np.ndarray:
    """Mixes by [state, seat, face], given the games that the seats face and the games that their exploiters face."""
    arena, loader = own.for_kernel()
    slots, mixes = int(arena.start[-1]), np.zeros(crowd.shape)
    room = aligned(2 * slots**2), np.zeros(slots), np.zeros(slots)
    _reply(arena, loader, *exploiters.for_kernel(), np.array(crowd, float, order="C"), temper, mixes, *room)
    return mixes


@subroutine
def _doubt(worth: np.ndarray, legal: np.ndarray) -> float:
    """How open a seat's race is: 1 at even odds. A point of win chance counts for more where this is small."""
    best = 0.0
    for face in range(FACE_COUNT):
        best = max(best, worth[face] * legal[face])
    return sqrt(max(4 * best * (1 - best), 0.0) + LEAST_DOUBT)


@subroutine
def _logit(score: np.ndarray, legal: np.ndarray, precision: float, mass: float, chances: np.ndarray) -> None:
    """Share `mass` among the legal faces in proportion to ``exp(precision * score)``."""
    best, total = -np.inf, 0.0
    for face in range(FACE_COUNT):
        best = max(best, score[face] if legal[face] else -np.inf)
    for face in range(FACE_COUNT):
        chances[face] = exp(max(precision * (score[face] - best), -60.0)) if legal[face] else 0.0
        total += chances[face]
    for face in range(FACE_COUNT):
        chances[face] *= mass / total


@kernel
def _reply(
    own: Arena,
    own_loader: Loader,
    exploiters: Arena,
    exploiters_loader: Loader,
    crowd: np.ndarray,
    temper: Temper,
    mixes: np.ndarray,
    slopes: np.ndarray,
    attack: np.ndarray,
    score: np.ndarray,
) -> None:
    players, slots = len(own.counts), len(attack)
    for state in range(len(mixes)):
        stalls, legal = load_state(own, own_loader, state), own_loader.legal[state]
        load_state(exploiters, exploiters_loader, state)
        nearest = own_loader.cells[state, 0]
        for seat in range(players):
            nearest = min(nearest, own_loader.cells[state, seat])
        keen = sqrt(max(1.0, nearest / FAR))
        for done in range(ROUNDS):
            for seat in range(players):
                for face in range(FACE_COUNT):
                    slot, usual = own.start[seat] + face, crowd[state, seat, face]
                    exploiters.mix[slot] = mixes[state, seat, face] if done else usual
                    own.mix[slot] = usual + temper.peers * (exploiters.mix[slot] - usual)
            evaluate(own, stalls, slopes[:0])
            evaluate(exploiters, stalls, slopes)
            for seat in range(players):
                worth = exploiters.worth[own.start[seat] :]
                doubt = _doubt(worth, legal[seat])
                _logit(
                    worth,
                    legal[seat],
                    keen * temper.exploiter_sharpness / doubt,
                    1 / doubt,
                    attack[own.start[seat] :],
                )
            for seat in range(players):
                doubt = _doubt(own.worth[own.start[seat] :], legal[seat])
                for face in range(FACE_COUNT):
                    slot, given = own.start[seat] + face, 0.0
                    for theirs in range(slots):
                        given += attack[theirs] * slopes[np.uint64(slot * slots + theirs)]
                    score[face] = own.worth[slot] / doubt - temper.caution * given
                _logit(score, legal[seat], keen * temper.sharpness, 1.0, score)
                for face in range(FACE_COUNT):
                    mixes[state, seat, face] += (score[face] - mixes[state, seat, face]) / (done + 1)
