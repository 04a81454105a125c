"""The recommended table for three or more players: the optimised mixes, with their exact win chances."""

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.companies import company_payoffs, forecast_rows
from wurmeln_theory.strategies.recommended.origins import origin_of
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, Method
from wurmeln_theory.track.moves import Sequels
from wurmeln_theory.track.strategy import Strategy

STORED = ["wins", "ordinary", "exploited", "forecast"]  # the companies that have a column in the table


class Evaluation(Method):
    """Copy the mixes and prospects of the optimised strategy, and work out what it wins in each company."""

    name = "recommended"
    columns = ["prospects", *STORED, "mixes"]

    def __init__(self, rules: Rules, settings: Settings):
        super().__init__(rules)
        self.origin = origin_of(rules, settings)
        self.kind = self.origin.kind
        self.flags = "--strategy recommended"
        if settings != DEFAULTS:
            self.flags += f" --caution {settings.caution:g}"
        self.seconds_per_state = {3: 8e-6, 4: 35e-6, 5: 130e-6}[rules.players]
        self.optimised: Strategy | None = None

    def prepare(self, threads: int | None = None, progress: bool = False) -> None:
        self.optimised = self.optimised or self.origin.strategy(self.rules.length, threads, progress)

    def payoffs(self, sequels: Sequels, look_up: LookUp) -> Columns:
        return company_payoffs(self.rules, sequels, look_up, STORED)

    def answer(self, games: Games) -> Columns:
        assert self.optimised is not None
        states = games["wins"].states
        mixes = self.optimised.mixes(states)
        return {
            "mixes": mixes,
            "prospects": self.optimised.prospects(states),
            "wins": games["wins"].appraise(mixes).win_chances(mixes),
            "ordinary": games["ordinary"].appraise(population(self.rules).mixes(states)).win_chances(mixes),
            "exploited": games["exploited"].appraise(mixes).best(states.legal(self.rules)),
            "forecast": forecast_rows(games["forecast"]),
        }
