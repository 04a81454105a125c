"""What the recommended strategy maximises, and which way each bid moves it.

One seat is singled out in each of three `companies`. Among *ordinary* players and among *sharp* ones, it plays the
strategy. Where the strategy is *exploited*, the others play it and this seat makes the best reply. The objective is
this seat's win chance in the first two, less `caution` times its win chance in the third.

By the policy gradient theorem (Sutton and others, 2000), the objective's slope in one seat's mix is a sum over the
companies: how often a race comes to this state, times what each bid is worth there. Climbing against a best reply is
known as exploitability descent (Lockhart and others, 2019).
"""

from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.games.homotopy.arena import Arena, aligned
from wurmeln_theory.games.homotopy.expectation import evaluate, value
from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.strategies.population import population
from wurmeln_theory.tables.sweep import Columns, Games
from wurmeln_theory.track.state_games import Loader, StateGames, load_state, read_slots

WEIGHED = ("ordinary", "sharp", "exploited")  # the companies that the objective weighs
SHARP_SHARE = 0.07  # the weight of the sharp company, beside the ordinary one
SHARP_NOISE = 0.03  # the temperature of a sharp player's logit rule, at even odds
LEAST_DOUBT = 3e-4  # a race that is all but decided is still bid with care


class Verdict(NamedTuple):
    """What some mixes achieve in some states. Arrays go by [state, seat], and then by face."""

    wins: Columns  # the singled-out seat's win chance in each `WEIGHED` company
    sharp_mixes: np.ndarray
    exploiter_mixes: np.ndarray
    scores: np.ndarray  # the slope of the objective in each bid's chance, less its mean under the mix
    stakes: np.ndarray  # the weighted visits that each seat's scores were divided by


def judge(games: Games, mixes: np.ndarray, visits: np.ndarray, caution: float, noise: float) -> Verdict:
    """Score every bid.

    `visits` is how often races come to each state with each seat singled out, by [company, state, seat]. The
    exploiter follows a logit rule of temperature `noise`, which makes the objective smooth.
    """
    rules = games["ordinary"].rules
    states = games["ordinary"].states
    weights = visits * np.array([1 - SHARP_SHARE, SHARP_SHARE, caution], np.float32)[:, None, None]

    ordinary = games["ordinary"].appraise(population(rules).mixes(states))
    sharp_mixes = np.empty(mixes.shape)
    _logit_replies(ordinary.worth, states.legal(rules), SHARP_NOISE, sharp_mixes)
    sharp = games["sharp"].appraise(sharp_mixes)
    exploit = _exploit(games["exploited"], mixes, weights[2], noise)

    slopes = (
        weights[0, :, :, None] * ordinary.worth + weights[1, :, :, None] * sharp.worth - exploit.concessions
    )
    stakes = weights[0] + weights[1] + np.einsum("is->i", weights[2])[:, None] - weights[2]
    pool = states.alike().astype(float)  # seats that are alike must bid alike
    scores = (pool @ slopes) / (pool @ stakes[:, :, None])
    scores -= np.einsum("isf,isf->is", scores, mixes)[:, :, None]
    wins = {
        "ordinary": ordinary.win_chances(mixes),
        "sharp": sharp.win_chances(mixes),
        "exploited": exploit.wins,
    }
    return Verdict(wins, sharp_mixes, exploit.mixes, scores * states.legal(rules), stakes)


class _Exploit(NamedTuple):
    mixes: np.ndarray  # [state, seat, face] how this seat would bid as the exploiter
    wins: np.ndarray  # [state, seat] and what it would win
    concessions: np.ndarray  # [state, seat, face] what a bid gives to exploiters in other seats, weighted


def _exploit(games: StateGames, mixes: np.ndarray, weights: np.ndarray, noise: float) -> _Exploit:
    arena, loader = games.for_kernel()
    slots = int(arena.start[-1])
    exploit = _Exploit(np.empty(mixes.shape), np.empty(weights.shape), np.zeros(mixes.shape))
    mixes = np.array(mixes, float, order="C")
    weights = np.array(weights, float, order="C")
    _reply_to(arena, loader, mixes, weights, noise, aligned(2 * slots**2), np.zeros(slots), exploit)
    return exploit


@subroutine
def _logit_reply(worth: np.ndarray, legal: np.ndarray, noise: float, mix: np.ndarray) -> None:
    """The softmax of the legal bids' worths. Its temperature falls as the race becomes lopsided."""
    best = 0.0
    for face in range(FACE_COUNT):
        best = max(best, worth[face] * legal[face])
    temperature = noise * sqrt(max(4 * best * (1 - best), 0.0) + LEAST_DOUBT)
    total = 0.0
    for face in range(FACE_COUNT):
        mix[face] = exp(max((worth[face] - best) / temperature, -30.0)) if legal[face] else 0.0
        total += mix[face]
    for face in range(FACE_COUNT):
        mix[face] /= total


@kernel
def _logit_replies(worth: np.ndarray, legal: np.ndarray, noise: float, mixes: np.ndarray) -> None:
    for state in range(len(worth)):
        for seat in range(worth.shape[1]):
            _logit_reply(worth[state, seat], legal[state, seat], noise, mixes[state, seat])


@kernel
def _reply_to(
    arena: Arena,
    loader: Loader,
    mixes: np.ndarray,
    weights: np.ndarray,
    noise: float,
    slopes: np.ndarray,
    reply: np.ndarray,
    exploit: _Exploit,
) -> None:
    players = len(arena.counts)
    slots = len(reply)
    for state in range(len(mixes)):
        stalls = load_state(arena, loader, state)
        for seat in range(players):
            for face in range(FACE_COUNT):
                arena.mix[arena.start[seat] + face] = mixes[state, seat, face]
        evaluate(arena, stalls, slopes)
        for seat in range(players):
            first = arena.start[seat]
            _logit_reply(arena.worth[first:], loader.legal[state, seat], noise, reply[first:])
            exploit.wins[state, seat] = value(arena, seat, reply)
        read_slots(arena, reply, exploit.mixes[state])
        for seat in range(players):
            for face in range(FACE_COUNT):
                row = (arena.start[seat] + face) * slots
                for rival in range(players):
                    given = 0.0
                    for slot in range(arena.start[rival], arena.start[rival] + FACE_COUNT):
                        given += reply[np.uint64(slot)] * slopes[np.uint64(row + slot)]
                    exploit.concessions[state, seat, face] += weights[state, rival] * given
