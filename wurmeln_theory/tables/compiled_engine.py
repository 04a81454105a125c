"""The equilibria of many states' games, on the compiled path."""

from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.errors import SolverError
from wurmeln_theory.games.homotopy.arena import Arena, draw_sketch
from wurmeln_theory.games.homotopy.expectation import value
from wurmeln_theory.games.homotopy.tracing import JITTER, Tracer, certified, follow_path
from wurmeln_theory.rules import FACE_COUNT, STALL_ENDS
from wurmeln_theory.track.state_games import Loader, StateGames, load_state, read_slots

TOLERANCE = 4e-7  # leaves room under the certificate's 1e-6 for rounding the win chances to 32 bits
UNEVEN = 0.5  # how far a seeded prior may stray from even, relatively
SAME = 1e-5  # payoffs this close count as equal when choosing among equally safe bids


class Solved(NamedTuple):
    """Equilibria as they are stored, with the regret of those very numbers."""

    mixes: np.ndarray  # [state, seat, face]
    values: np.ndarray  # [state, seat]
    regrets: np.ndarray  # [state]

    @classmethod
    def empty(cls, games: StateGames) -> "Solved":
        shape = (len(games.states), games.rules.players)
        return cls(
            np.zeros((*shape, FACE_COUNT), np.float32), np.zeros(shape, np.float32), np.zeros(shape[0])
        )


def uncertified(games: StateGames, state: int) -> SolverError:
    (shown,) = games.states[state : state + 1]
    return SolverError(f"no equilibrium could be certified for the state {shown} ({games.rules.flags})")


def compiled_equilibria(games: StateGames, pace: float = 1.0, prior: int = 0) -> Solved:
    """One equilibrium of each game: the end of the path from even mixing. A lower `pace` takes shorter steps.

    Any other `prior` than 0 is the seed of an uneven start, from which the path may reach another equilibrium.
    """
    solved = _traced(games, pace, prior, np.float32)
    lost = np.flatnonzero(solved.regrets == np.inf)
    if len(lost):
        rest = games._replace(states=games.states[lost], owner=games.owner[lost])
        for column, found in zip(solved, _traced(rest, pace, prior, np.float64), strict=True):
            column[lost] = found
        if solved.regrets.max() == np.inf:
            raise uncertified(games, int(solved.regrets.argmax()))
    return solved


def _traced(games: StateGames, pace: float, prior: int, precision: type) -> Solved:
    """Follow each game's path in a sketch of this `precision`. Where every attempt is lost, the regret is infinite."""
    arena, loader = games.for_kernel()
    solved = Solved.empty(games)
    tracer = Tracer.empty(arena, pace)
    if prior:
        tracer.jitter[0] = np.random.default_rng(prior).uniform(-UNEVEN, UNEVEN, len(tracer.legal)) / JITTER
    _solve(arena, arena.sketch(precision), tracer, loader, solved)
    return solved


@subroutine
def _seat_players(arena: Arena, tracer: Tracer, state: np.ndarray, legal: np.ndarray) -> None:
    """Mark the legal bids, and the seats with the same distance and lock."""
    players = len(arena.counts)
    for seat in range(players):
        for other in range(seat, -1, -1):
            if state[other] == state[seat] and state[players + other] == state[players + seat]:
                arena.leader[seat] = other
        for face in range(FACE_COUNT):
            tracer.legal[arena.start[seat] + face] = legal[seat, face]


@subroutine
def _stakes(payoffs: np.ndarray, players: int) -> float:
    """The widest range of one seat's payoffs over the outcomes in which somebody moves."""
    stakes = STALL_ENDS
    for seat in range(players):
        low = 1.0
        high = 0.0
        for place in range(players + seat, len(payoffs), players):
            low = min(low, payoffs[place])
            high = max(high, payoffs[place])
        stakes = max(stakes, high - low)
    return stakes


@subroutine
def _bid_safest(arena: Arena, tracer: Tracer, stalls: bool) -> bool:
    """For two players: take the bid with the best worst case (the maximin), and of those the best on average.

    Return whether that is an equilibrium, as it is in most states. Their values are the same in all equilibria.
    """
    for seat in range(2):
        own = arena.start[seat]
        theirs = arena.start[1 - seat]
        chosen = 0
        best_worst = -1.0
        best_total = 0.0
        for face in range(FACE_COUNT):
            arena.mix[own + face] = 0.0
            worst = 1.0
            total = 0.0
            for reply in range(FACE_COUNT):
                if tracer.legal[theirs + reply]:
                    cell = seat * arena.cells + reply * FACE_COUNT + face
                    payoff = arena.payoffs[cell] / (arena.weights[cell] if stalls else 1.0)
                    worst = min(worst, payoff)
                    total += payoff
            as_safe = worst > best_worst - TOLERANCE / 2
            better = worst > best_worst + TOLERANCE / 2 or (as_safe and total > best_total + SAME)
            if tracer.legal[own + face] and better:
                chosen = face
                best_worst = worst
                best_total = total
        arena.mix[own + chosen] = 1.0
    return certified(arena, tracer, stalls, TOLERANCE)


@kernel
def _solve(arena: Arena, sketch: Arena, tracer: Tracer, loader: Loader, solved: Solved) -> None:
    players = len(arena.counts)
    stakes = 0.0
    for state in range(len(loader.cells)):
        stalls = load_state(arena, loader, state)
        _seat_players(arena, tracer, loader.cells[state], loader.legal[state])
        if loader.changes[state]:
            stakes = _stakes(loader.payoffs[loader.owner[state]], players)
            draw_sketch(arena, sketch, stalls)
        done = players == 2 and _bid_safest(arena, tracer, stalls)
        if not (done or follow_path(arena, sketch, tracer, stalls, stakes, TOLERANCE, True)):
            solved.regrets[state] = np.inf
            continue
        read_slots(arena, arena.mix, solved.mixes[state])
        for seat in range(players):
            solved.values[state, seat] = value(arena, seat, arena.mix)
            for face in range(FACE_COUNT):
                if loader.legal[state, seat, face]:
                    gain = arena.worth[arena.start[seat] + face] - solved.values[state, seat]
                    solved.regrets[state] = max(solved.regrets[state], gain)
