"""Two players: give up nothing against perfect play, and among the safe bids take the best against ordinary players."""

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.companies import company_payoffs, forecast_rows
from wurmeln_theory.strategies.recommended.settings import DEFAULTS
from wurmeln_theory.tables.compiled_engine import SAME, compiled_equilibria
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, Method
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold
from wurmeln_theory.track.state_games import StateGames

FALLIBLE = 1e-3  # the weight of the ordinary opponent in the prospects, so that X puts safety first too
SLACK = 2e-6  # a bid is safe if it secures the game's value but for this, which stalls and rounding blur
LOST = 1e-4  # against perfect play, a seat with a win chance below this has nothing to keep safe


def safe_bids(games: StateGames, values: np.ndarray) -> np.ndarray:
    """The legal bids that secure a seat's value whatever the other does, by [state, seat, face]."""
    value = values[:, :, None]
    secured = np.stack([games.against_the_rest(seat).min(axis=2) for seat in range(2)], axis=1)
    return games.states.legal(games.rules) & ((secured >= value - SLACK) | (value < LOST))


class SafeInDuel(Method):
    """The column "wins" is the game's value, which is also all that an exploiter can get."""

    name = "recommended"
    kind = f"recommended-{DEFAULTS.fingerprint}"
    flags = "--strategy recommended"
    columns = ["prospects", "wins", "ordinary", "forecast", "mixes"]
    seconds_per_state = 6e-6

    def __init__(self, rules: Rules):
        super().__init__(rules)
        self.ordinary_player = population(rules)

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        perfect = fold(self.plan, sequels.results, look_up("wins", sequels.states))
        return {"wins": perfect} | company_payoffs(self.rules, sequels, look_up, ["ordinary", "forecast"])

    def answer(self, games: Games) -> Columns:
        states = games["wins"].states
        solved = compiled_equilibria(games["wins"])
        safe = safe_bids(games["wins"], solved.values)

        against_ordinary = games["ordinary"].appraise(self.ordinary_player.mixes(states))
        best = safe & (against_ordinary.worth >= against_ordinary.best(safe)[:, :, None] - SAME)
        count = best.sum(axis=2, keepdims=True)
        mixes = np.where(count > 0, best / np.maximum(count, 1), solved.mixes)  # no one bid is safe: mix
        ordinary = against_ordinary.win_chances(mixes)
        return {
            "mixes": mixes,
            "prospects": solved.values + FALLIBLE * (ordinary - solved.values),
            "wins": solved.values,
            "ordinary": ordinary,
            "forecast": forecast_rows(games["forecast"]),
        }
