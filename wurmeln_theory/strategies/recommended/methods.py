"""How the recommended strategy answers a state, given its answers for the states that follow."""

from abc import abstractmethod

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.population import DEFAULTS, Settings, population
from wurmeln_theory.strategies.recommended.guarded_reply import Temper, guarded_replies
from wurmeln_theory.tables.compiled_engine import SAME, compiled_equilibria
from wurmeln_theory.tables.sweep import Columns, LookUp, Method
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.payoffs import fold, fold_apart
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Strategy


class Advising(Method):
    """Its columns are the "mixes", and win chances of which two kinds are always there.

    "prospects": a seat's chance if it follows the advice against the opponents that the advice expects.
    "wins": each seat's chance if all follow the advice. These add up to 1.
    """

    name = "recommended"

    def __init__(self, rules: Rules, settings: Settings):
        super().__init__(rules)
        self.settings = settings
        self.crowd: Strategy = population(rules, settings)
        self.kind = f"recommended-{settings.fingerprint}"
        caution = "" if settings.caution == DEFAULTS.caution else f" --caution {settings.caution}"
        self.flags = f"--strategy recommended{caution}"

    @abstractmethod
    def expected_bids(self, turns: dict[str, StateGames], mixes: np.ndarray) -> np.ndarray:
        """How the advice expects each seat to bid, as an opponent, where it recommends `mixes`."""


class AgainstCrowd(Advising):
    """Three or more players. The column "exploited" is what a seat wins by the best reply to the advice."""

    columns = ["prospects", "wins", "exploited", "mixes"]

    def __init__(self, rules: Rules, settings: Settings):
        super().__init__(rules, settings)
        self.seconds_per_state = {3: 8e-6, 4: 35e-6, 5: 130e-6}[rules.players]

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        values, chances, exploited = (look_up(name, sequels.states) for name in self.columns[:3])
        return {
            "prospects": fold(self.plan, sequels.results, values),
            "wins": fold(self.plan, sequels.results, chances, values),
            "exploited": fold_apart(self.plan, sequels.results, exploited, exploited, values),
        }

    def expected_bids(self, turns: dict[str, StateGames], mixes: np.ndarray) -> np.ndarray:
        return self._with_peers(self.crowd.mixes(turns["prospects"].states), mixes)

    def _with_peers(self, crowd: np.ndarray, mixes: np.ndarray) -> np.ndarray:
        return crowd + self.settings.peers * (mixes - crowd)

    def answer(self, turns: dict[str, StateGames]) -> Columns:
        states = turns["prospects"].states
        crowd, temper = (
            self.crowd.mixes(states),
            Temper(*(getattr(self.settings, name) for name in Temper._fields)),
        )
        mixes = guarded_replies(turns["prospects"], turns["exploited"], crowd, temper)
        return {
            "mixes": mixes,
            "prospects": turns["prospects"].appraise(self._with_peers(crowd, mixes)).win_chances(mixes),
            "wins": turns["wins"].appraise(mixes).win_chances(mixes),
            "exploited": turns["exploited"].appraise(mixes).best(states.legal(self.rules)),
        }


class SafeInDuel(Advising):
    """Two players: give up nothing against perfect play, and among safe bids take the best against the crowd.

    "wins" are the game's values, and "ordinary" is a seat's chance against the crowd. "prospects" expects a perfect
    opponent in all but one race in a thousand, so that X, which steers by it, puts safety first too.
    """

    columns = ["prospects", "wins", "ordinary", "mixes"]
    seconds_per_state = 5e-6
    FALLIBLE = 1e-3
    SLACK = 2e-6  # a bid is safe if it secures the game's value but for this, which stalls and rounding blur
    LOST = 1e-4

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        values, chances, ordinary = (look_up(name, sequels.states) for name in self.columns[:3])
        perfect = fold(self.plan, sequels.results, chances)
        fallible = fold_apart(
            self.plan, sequels.results, ordinary, values, self.crowd.prospects(sequels.states)
        )
        return {"prospects": self._blend(perfect, fallible), "wins": perfect, "ordinary": fallible}

    def _blend(self, perfect: np.ndarray, fallible: np.ndarray) -> np.ndarray:
        return perfect + self.FALLIBLE * (fallible - perfect)

    def expected_bids(self, turns: dict[str, StateGames], mixes: np.ndarray) -> np.ndarray:
        return compiled_equilibria(turns["wins"]).mixes

    def answer(self, turns: dict[str, StateGames]) -> Columns:
        states = turns["prospects"].states
        solved, against_crowd = (
            compiled_equilibria(turns["wins"]),
            turns["ordinary"].appraise(self.crowd.mixes(states)),
        )
        value = solved.values[:, :, None]
        secured = np.stack([turns["wins"].against_the_rest(seat).min(axis=2) for seat in range(2)], axis=1)
        safe = states.legal(self.rules) & ((secured >= value - self.SLACK) | (value < self.LOST))
        best = safe & (against_crowd.worth >= against_crowd.best(safe)[:, :, None] - SAME)
        count = best.sum(axis=2, keepdims=True)
        mixes = np.where(count > 0, best / np.maximum(count, 1), solved.mixes)
        ordinary = against_crowd.win_chances(mixes)
        return {
            "mixes": mixes,
            "prospects": self._blend(solved.values, ordinary),
            "wins": solved.values,
            "ordinary": ordinary,
        }


def advising(rules: Rules, settings: Settings = DEFAULTS) -> Advising:
    return SafeInDuel(rules, settings) if rules.players == 2 else AgainstCrowd(rules, settings)
