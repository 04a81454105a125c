"""A win chance depends on the company that a seat keeps.

=========  =====================  ========================================
company    this seat plays        the other seats play
=========  =====================  ========================================
ordinary   the strategy           as ordinary players
sharp      the strategy           as players who have learnt to beat those
wins       the strategy           the strategy
exploited  the best reply         the strategy
forecast   as an ordinary player  as ordinary players
=========  =====================  ========================================
"""

from collections.abc import Sequence

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.population import population
from wurmeln_theory.tables.sweep import Columns, LookUp
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold, fold_apart
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state_games import StateGames

# What this seat's X steers by, and what the other seats' X steers by. The "guess" is an ordinary player's.
STEERING = {
    "ordinary": ("prospects", "guess"),
    "sharp": ("prospects", "prospects"),
    "wins": ("prospects", "prospects"),
    "exploited": ("exploited", "prospects"),
    "forecast": ("guess", "guess"),
}


def company_payoffs(rules: Rules, sequels: Sequels, look_up: LookUp, companies: Sequence[str]) -> Columns:
    """A turn's payoffs in each of these companies, by [position, outcome, seat]."""
    plan = plan_of(rules)
    following = {name: look_up(name, sequels.states) for name in ("prospects", *companies)}
    following["guess"] = population(rules).prospects(sequels.states)
    payoffs = {}
    for name in companies:
        own, others = (following[steering] for steering in STEERING[name])
        if own is others:
            payoffs[name] = fold(plan, sequels.results, following[name], own)
        else:
            payoffs[name] = fold_apart(plan, sequels.results, following[name], own, others)
    return payoffs


def forecast_rows(games: StateGames) -> np.ndarray:
    """Each seat's win chance if all are ordinary players, from games that are paid in that same forecast."""
    mixes = population(games.rules).mixes(games.states)
    return games.appraise(mixes).win_chances(mixes)
