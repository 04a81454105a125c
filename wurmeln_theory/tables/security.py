"""What a seat can secure over the whole race, if all the others collude against it.

For each seat that is a stochastic game of two sides with a constant sum (Shapley, "Stochastic games", 1953).
Each stored figure is worked out from a mix that secures it, so an error of the solver can only make it too low.
"""

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACE_COUNT, STALL_ENDS, Rules
from wurmeln_theory.tables.budget import is_quick, shortened
from wurmeln_theory.tables.exact import WinChances
from wurmeln_theory.tables.maximin import maximin_mixes
from wurmeln_theory.tables.solving import solve_in_memory
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, Method
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.plan import ALL_CANCELLED

SECONDS_PER_STATE = {2: 2e-5, 3: 2e-5, 4: 9e-5, 5: 5e-4}
MAX_SECONDS = 600  # of one core
PRECISION = 1e-8  # of one state's figure


class Security(Method):
    """Each seat's part of the "prospects" comes from a race of its own, so they add up to at most 1."""

    kind = "security"
    name = "security"
    columns = ["prospects"]

    def __init__(self, rules: Rules):
        super().__init__(rules)
        self.seconds_per_state = SECONDS_PER_STATE[rules.players]

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        """A seat's own X takes the option that is best for it, and any other X the one that is worst for it."""
        plan = self.plan
        players = self.rules.players
        # Negative results count from the end of `worths`: first ILLEGAL, and then a win for each seat.
        worths = np.vstack(
            [look_up("prospects", sequels.states), np.eye(players)[::-1], np.full(players, np.nan)]
        )
        offers = worths[sequels.results[:, plan.offered]]
        best = np.fmax.reduceat(offers, plan.first[:-1], axis=1)
        worst = np.fmin.reduceat(offers, plan.first[:-1], axis=1)
        return {"prospects": np.where(plan.chooser[:, None] == np.arange(players), best, worst)}

    def answer(self, games: Games) -> Columns:
        turns = games["prospects"]
        players = self.rules.players
        matrices = np.stack([turns.against_the_rest(seat) for seat in range(players)], axis=1)
        legal = turns.states.legal(self.rules)
        cancelled = self.plan.outcome.reshape(FACE_COUNT, -1) == ALL_CANCELLED

        secured = np.max(matrices.min(axis=3), axis=2, where=legal, initial=0)  # by a single bid
        ceiling = np.max(matrices, axis=2, where=legal[..., None], initial=0).min(axis=2)
        must_mix = ceiling - secured > PRECISION
        once = must_mix & ~turns.stalls[:, None]
        secured[once] = _secured_in_one_turn(matrices[once], legal[once])
        again = must_mix & turns.stalls[:, None]
        weights = np.where(cancelled, STALL_ENDS, 1.0)
        secured[again] = _secured_through_stalls(matrices[again], legal[again], weights)
        return {"prospects": secured}


def _secured_in_one_turn(matrices: np.ndarray, legal: np.ndarray) -> np.ndarray:
    """The value of each matrix [own face, profile of the others]."""
    return np.einsum("gf,gfp->gp", maximin_mixes(matrices, legal), matrices).min(axis=1)


def _secured_through_stalls(matrices: np.ndarray, legal: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The most that a mix secures of the ratio ``E[weight * payoff] / E[weight]``, found by bisection.

    A mix secures `trial` just if it secures 0 in the ordinary game that pays ``weight * (payoff - trial)``.
    """
    low = np.zeros(len(matrices))
    high = np.ones(len(matrices))
    while (unsettled := np.flatnonzero(high - low > PRECISION)).size:
        trial = (low[unsettled] + high[unsettled]) / 2
        gains = weights * (matrices[unsettled] - trial[:, None, None])
        mixes = maximin_mixes(gains, legal[unsettled])
        margin = (np.einsum("gf,gfp->gp", mixes, gains) / (mixes @ weights)).min(axis=1)
        low[unsettled] = np.maximum(low[unsettled], trial + margin)
        high[unsettled] = np.where(margin < 0, trial, high[unsettled])
    return low


def security_seconds(rules: Rules) -> float:
    """Roughly what one core takes to work out `security`."""
    return Security(rules).seconds


def security(rules: Rules, threads: int | None = None, progress: bool = False) -> WinChances:
    """The win chance that each seat can secure over the whole race, if all the others collude against it.

    They agree on their bids in secret, their X chooses whatever is worst for the seat, and they do not care which
    of them wins. No strategy can promise more. With two players these are the equilibrium's win chances.

    Parameters
    ----------
    rules : Rules
        A race that would take one core over ten minutes is refused.
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.

    Returns
    -------
    WinChances
        By seat: `.opening` at the start, and ``[state]`` anywhere. They add up to at most 1.

    Examples
    --------
    >>> wt.security(wt.Rules(players=2, length=10)).opening.round(3).tolist()
    [0.5, 0.5]
    """
    method = Security(rules)
    if not is_quick(method, MAX_SECONDS):
        longest = shortened(rules, security_seconds, MAX_SECONDS).length
        raise WurmelnError(
            f"security would take too long at length {rules.length}: with these rules the limit is {longest}"
        )
    return WinChances(solve_in_memory(method, threads, progress))
