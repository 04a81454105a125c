"""The one-turn game's logit equilibrium at every precision, from one walk along its path."""

from dataclasses import replace
from functools import cache

import numpy as np
from scipy.interpolate import PchipInterpolator

from wurmeln_theory.errors import SolverError
from wurmeln_theory.games.arithmetic import even_mix, shortfalls
from wurmeln_theory.games.logit import LogitPath
from wurmeln_theory.games.seats import Seats, seat_classes
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.fitted import MAX_PRECISION
from wurmeln_theory.track.one_turn import one_turn_game
from wurmeln_theory.track.state import State

PRECISIONS = MAX_PRECISION * np.linspace(0, 1, 801) ** 2
NEVER = -70.0  # the log chance of a face that may not be bid


def logit_log_chances(rules: Rules, state: State, seat: int) -> np.ndarray:
    """How a seat bids, given the state's locks, by [place in `PRECISIONS`, face]."""
    locks = tuple(sorted(state.locks, key=str))
    return _along_the_path(replace(rules, length=1), locks)[locks.index(state.locks[seat])]


@cache
def _along_the_path(rules: Rules, locks: tuple[str | None, ...]) -> np.ndarray:
    """Where the path turns back, the equilibrium first met at each precision counts, as in `quantal_response`."""
    game = one_turn_game(rules, locks=locks)
    tables = shortfalls(game.payoffs)
    stake = -tables.min()
    steps = {0.0: [even_mix(count) for count in game.shape]}
    path = LogitPath(Seats(tables / stake, seat_classes(tables / stake)))
    with np.errstate(all="ignore"):
        for sharpness, mixes in path.follow(MAX_PRECISION * stake):
            if sharpness > max(steps):
                steps[sharpness] = mixes
    if max(steps) < MAX_PRECISION * stake:
        raise SolverError(f"the logit equilibrium was lost for {rules.flags}")
    found = np.full((rules.players, len(PRECISIONS), len(FACES)), NEVER)
    for seat, bids in enumerate(game.actions):
        logs = np.log([mixes[seat] for mixes in steps.values()]).clip(NEVER)
        curve = PchipInterpolator(np.arcsinh(list(steps)), np.arcsinh(logs))  # nearly straight, on this scale
        found[seat][:, [FACES.index(bid) for bid in bids]] = np.sinh(curve(np.arcsinh(PRECISIONS * stake)))
    return found
