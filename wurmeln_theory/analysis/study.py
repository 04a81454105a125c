"""What is being studied: a strategy under some rules, with the work that its analyses share."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from wurmeln_theory._support.progress import rough_duration, thread_count
from wurmeln_theory.analysis.bid_effects import Weighed, weigh
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.history import History
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.strategies.replies import win_chances
from wurmeln_theory.tables.budget import UNASKED_SECONDS
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.track.races import SHARED
from wurmeln_theory.track.state_games import Chances
from wurmeln_theory.track.strategy import Strategy

EXACT, ESTIMATED, SIMULATED, FROM_ESTIMATES = "exact", "estimated", "simulated", "simulated from estimates"
ORDINARY = "ordinary players"
RACES, MOST_RACES = 10_000, 200_000
RACES_A_LOOK = {2: 2, 3: 2, 4: 10, 5: 40}  # by players: one turn is weighed for this many races

Subject = Any  # a Study, Rules, a Strategy or a bot's name. None is the recommended strategy for three


class Study:
    """One `bot` under some `rules`. Give the same study to several analyses, and they share its races."""

    def __init__(
        self,
        rules: Rules | None = None,
        bot: BotSpec = "recommended",
        races: int = RACES,
        seed: int = 0,
        progress: bool = False,
    ):
        if not isinstance(rules, Rules | None):
            raise WurmelnError(f"a study needs Rules, such as Rules(players=3), not {rules!r}")
        self.rules = rules or (bot.rules if isinstance(bot, Strategy) else Rules())
        self.races = whole_number("races", races, 100, MOST_RACES)
        self.seed = whole_number("seed", seed, 0, 2**32 - 1)
        self.bot, self.progress = bot, progress

    @classmethod
    def of(cls, subject: Subject) -> "Study":
        if isinstance(subject, Study):
            return subject
        return cls(subject) if isinstance(subject, Rules | None) else cls(bot=subject)

    @cached_property
    def strategy(self) -> Strategy:
        return seat_bots([self.bot] * self.rules.players, self.rules, self.progress)[0]

    @property
    def exact(self) -> bool:
        return self.strategy.exact

    @cached_property
    def chances(self) -> Chances:
        """Each seat's win chance in any states, if all play the strategy from there on."""
        strategy = self.strategy
        if strategy.knows_chances:
            return strategy.chances
        seconds = exact_seconds(self.rules) / thread_count(None)
        if seconds > UNASKED_SECONDS:
            raise WurmelnError(
                f"the win chances of {strategy.name} would take {rough_duration(seconds)}: choose a shorter length"
            )
        return win_chances(strategy, progress=self.progress)

    @property
    def expects_ordinary(self) -> bool:
        """Whether the strategy is made for ordinary opponents, not for ones like itself."""
        return isinstance(self.strategy, Recommended) and self.rules.players > 2

    @property
    def values(self) -> Chances:
        """Each seat's win chance against the opponents that the strategy expects."""
        return self.strategy.prospects if self.expects_ordinary else self.chances

    @cached_property
    def own_record(self) -> History:
        """Simulated races in which all play the strategy."""
        return History.of(self.strategy, self.races, self.seed)

    @property
    def stands_off(self) -> bool:
        """Whether most races have no winner if all play the strategy, as with two perfect players."""
        return bool(np.mean(self.own_record.winners == SHARED) > 0.5)

    @cached_property
    def record(self) -> History:
        """The races to analyse: the strategy's own or, if it stands off, those of ordinary players."""
        return (
            History.of(population(self.rules), self.races, self.seed) if self.stands_off else self.own_record
        )

    @cached_property
    def sample(self) -> np.ndarray:
        """Some of the record's turns, drawn evenly."""
        turns, size = len(self.record.race), max(50, self.races // RACES_A_LOOK[self.rules.players])
        return np.random.default_rng([self.seed, 1]).choice(turns, min(size, turns), replace=False)

    @cached_property
    def weighed(self) -> Weighed:
        """Every bid in the turns of the sample."""
        return weigh(self.strategy, self.chances, self.record.states[self.sample])

    def read_off(self, frame: pd.DataFrame) -> pd.DataFrame:
        """`frame`, marked as read from the strategy's table or its estimate."""
        return marked(frame, self.rules, EXACT if self.exact else ESTIMATED, strategy=self.strategy.name)

    def simulated(self, frame: pd.DataFrame, **columns: object) -> pd.DataFrame:
        """`frame`, marked as drawn from simulated races."""
        about = {"strategy": self.strategy.name, "races": self.races, "seed": self.seed} | columns
        return marked(frame, self.rules, SIMULATED if self.exact else FROM_ESTIMATES, **about)

    def recorded(self, frame: pd.DataFrame) -> pd.DataFrame:
        """`frame`, marked as drawn from the `record`."""
        return self.simulated(frame, played_by=ORDINARY if self.stands_off else self.strategy.name)

    def valued(self, frame: pd.DataFrame) -> pd.DataFrame:
        """`frame`, marked as drawn from the `record` and measured in `values`."""
        return self.recorded(frame).assign(against=ORDINARY if self.expects_ordinary else self.strategy.name)

    def __repr__(self) -> str:
        return f"<study of {getattr(self.bot, 'name', self.bot)} for {self.rules.flags}>"


def marked(frame: pd.DataFrame, rules: Rules, basis: str, **columns: object) -> pd.DataFrame:
    """`frame`, with columns that say where its figures come from, so that a saved copy still does."""
    options = ", ".join(f"{name}={value}" for name, value in rules.changes.items() if name != "length")
    about = {
        "basis": basis,
        "players": rules.players,
        "length": rules.length,
        "options": options or "standard",
    }
    return frame.reset_index(drop=True).assign(**about, **columns)


def source(frame: pd.DataFrame) -> str:
    """Where the figures of a marked frame come from, in words."""
    if frame.empty or "basis" not in frame:
        return ""
    about = frame.iloc[0]
    setting = [f"{about.players} players, {about.length} segments"] if "length" in about else []
    if about.get("options", "standard") != "standard":
        setting.append(about.options)
    if "strategy" in about:
        many = about.strategy == "equilibrium" and about.players > 2
        setting.append(f"strategy: {about.strategy}{' (one of many)' if many else ''}")
    words = (
        f"{about.basis.capitalize()}: {', '.join(setting)}." if setting else f"{about.basis.capitalize()}."
    )
    if "races" in about:
        words += f" {about.races:,} races, seed {about.seed}, 95% intervals."
    if about.get("against") == ORDINARY:
        words += " Win chances are against ordinary players."
    elif "against" in about or ("win" in about and "races" not in about):
        words += " Win chances assume that all play the strategy."
    if about.get("played_by") == ORDINARY:
        words += " The strategy stands off against itself, so ordinary players ran these races."
    return words
