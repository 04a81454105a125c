"""What is being studied: a strategy under some rules, with the work that its analyses share."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias, cast

import numpy as np
import pandas as pd

from wurmeln_theory._support.progress import rough_duration, thread_count
from wurmeln_theory.analysis.bid_effects import Weighed, weigh
from wurmeln_theory.analysis.provenance import Against, Basis, marked
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.heats import TrackCourse, handicap_of
from wurmeln_theory.simulation.history import History
from wurmeln_theory.simulation.mixed import mixed_standings
from wurmeln_theory.simulation.standings import Standings
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.strategies.registry import BotSpec, rules_of, seat_bots
from wurmeln_theory.strategies.replies import win_chances
from wurmeln_theory.tables.budget import UNASKED_SECONDS
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.races import SHARED, track_winners, win_shares
from wurmeln_theory.track.state import State
from wurmeln_theory.track.state_games import Chances
from wurmeln_theory.track.strategy import Lineup, Strategy

RACES = 10_000
MOST_RACES = 200_000
RACES_A_SAMPLED_TURN = {2: 2, 3: 2, 4: 10, 5: 40}  # by players
STAND_INS = "ordinary players"  # a label for the column `played_by`


class Study:
    """One bot under some rules. Give the same study to several analyses, and they share its races.

    Parameters
    ----------
    rules : Rules, optional
        By default those of a ready strategy, or else the standard rules for three.
    bot : bot, default "recommended"
        Anything that `bot` takes. All the seats play it.
    races : int, default 10000
        How many to simulate, from 100 to 200,000.
    seed : int, default 0
    progress : bool, default False
        Whether a solve shows a progress bar.
    start : sequence of int, optional
        A handicap: each seat's distance at the start of the races in which all play the bot.

    Attributes
    ----------
    strategy : Strategy
        The bot, made when it is first needed.

    Examples
    --------
    >>> study = wt.Study(wt.Rules(players=3, length=10), "uniform", races=500)
    >>> frame = wt.analyse("race-length", study)
    >>> frame.basis[0], int(frame.cases.sum())
    ('simulated', 500)
    """

    def __init__(
        self,
        rules: Rules | None = None,
        bot: BotSpec = "recommended",
        races: int = RACES,
        seed: int = 0,
        progress: bool = False,
        start: Sequence[int] | None = None,
    ):
        if not isinstance(rules, Rules | None):
            raise WurmelnError(f"a study needs Rules, such as Rules(players=3), not {rules!r}")
        self.rules = rules or rules_of([bot])
        self.bot = bot
        self.races = whole_number("races", races, 100, MOST_RACES)
        self.seed = whole_number("seed", seed, 0, 2**32 - 1)
        self.progress = progress
        self.start = handicap_of(start, self.rules)

    @classmethod
    def of(cls, subject: "Subject", rules: Rules | None = None) -> "Study":
        """Make a study of anything that an analysis takes.

        Parameters
        ----------
        subject : Study, Rules, bot or None
            Rules alone, or None, stand for the recommended strategy.
        rules : Rules, optional
            For a subject that is a bot or None.

        Returns
        -------
        Study
        """
        if isinstance(subject, Study):
            return subject
        if isinstance(subject, NormalFormGame):
            raise WurmelnError("this analysis is of a race: give it rules or a bot, not a normal-form game")
        if isinstance(subject, Rules | None):
            return cls(subject or rules)
        return cls(rules, cast(BotSpec, subject))

    @cached_property
    def strategy(self) -> Strategy:
        """The strategy that is studied, made on first use."""
        return seat_bots([self.bot] * self.rules.players, self.rules, self.progress)[0]

    @property
    def exact(self) -> bool:
        """False if the strategy's win chances are estimates. Its mixes never are."""
        return self.strategy.exact

    @cached_property
    def chances(self) -> Chances:
        """Each seat's win chance in any states, if all play the strategy from there on."""
        strategy = self.strategy
        if strategy.knows_chances:
            return strategy.chances
        if strategy.scripted:
            raise WurmelnError(
                f"this analysis needs exact win chances, but the bot {strategy.name} may draw its own bids:"
                " try opening-mix, collisions or tournament"
            )
        seconds = exact_seconds(self.rules) / thread_count(None)
        if seconds > UNASKED_SECONDS:
            raise WurmelnError(
                f"the win chances of {strategy.name} would take {rough_duration(seconds)}: choose a shorter length"
            )
        return win_chances(strategy, progress=self.progress)

    @property
    def expects(self) -> Against:
        """The opponents that the strategy is made for."""
        for_ordinary = isinstance(self.strategy, Recommended) and self.rules.players > 2
        return Against.ORDINARY if for_ordinary else Against.PEERS

    @property
    def rough_chances(self) -> Chances:
        """As `chances`, but quick for any number of states. See `Strategy.rough_chances`."""
        return self.strategy.rough_chances if self.strategy.knows_chances else self.chances

    @property
    def expected_chances(self) -> Chances:
        """Each seat's win chance against the opponents that the strategy `expects`."""
        return self.strategy.prospects if self.expects is Against.ORDINARY else self.chances

    @cached_property
    def own_history(self) -> History:
        """Simulated races in which all play the strategy."""
        return self._races_of(self.strategy)

    def _races_of(self, strategy: Strategy) -> History:
        start = State(self.start) if self.start else None
        lineup = Lineup([strategy] * self.rules.players)
        return History.play(lineup, self.races, np.random.default_rng(self.seed), start)

    @cached_property
    def among_ordinary(self) -> Standings:
        """What one seat of the strategy wins at mixed tables."""
        return mixed_standings(self.strategy, TrackCourse(), self.races, self.seed)

    @property
    def stands_off(self) -> bool:
        """Whether most races have no winner if all play the strategy, as with two perfect players."""
        return bool(np.mean(self.own_history.winners == SHARED) > 0.5)

    @cached_property
    def history(self) -> History:
        """The races to analyse: the strategy's own or, if it stands off, those of ordinary players."""
        return self.ordinary_history if self.stands_off else self.own_history

    @cached_property
    def ordinary_history(self) -> History:
        """Simulated races between ordinary players."""
        return self._races_of(population(self.rules))

    @property
    def has_table(self) -> bool:
        """Whether the strategy's exact win chances can be looked up."""
        return self.strategy.knows_chances and self.exact

    @cached_property
    def wins_from_ordinary_turns(self) -> np.ndarray:
        """What each seat wins if all play the strategy from each turn of the `ordinary_history`, by [turn, seat].

        With no table it is the result of one race from there, so only a mean over many turns is a win chance.
        """
        states = self.ordinary_history.states
        if self.has_table:
            return self.chances(states)
        players = self.rules.players
        rng = np.random.default_rng([self.seed, 3])
        return win_shares(track_winners(Lineup([self.strategy] * players), len(states), rng, states), players)

    @cached_property
    def sample(self) -> np.ndarray:
        """Some of the turns of the `history`, drawn evenly."""
        turns = len(self.history.race)
        size = max(50, self.races // RACES_A_SAMPLED_TURN[self.rules.players])
        return np.random.default_rng([self.seed, 1]).choice(turns, min(size, turns), replace=False)

    @cached_property
    def weighed(self) -> Weighed:
        """Every bid in the turns of the `sample`."""
        return weigh(self.strategy, self.rough_chances, self.history.states[self.sample])

    def read_off(self, frame: pd.DataFrame, **columns: object) -> pd.DataFrame:
        """`frame`, marked as read from the strategy itself.

        Parameters
        ----------
        frame : pandas.DataFrame
        **columns
            More facts to record in it.
        """
        return self._marked(frame, Basis.EXACT, columns)

    def drawn(self, frame: pd.DataFrame, draws: int) -> pd.DataFrame:
        """`frame`, marked as averaged over the bids that a user's bot drew.

        Parameters
        ----------
        frame : pandas.DataFrame
        draws : int
            How many were averaged.
        """
        return self._marked(frame, Basis.SIMULATED, {"draws": draws, "seed": self.seed})

    def simulated(self, frame: pd.DataFrame, judged: bool = False, **columns: object) -> pd.DataFrame:
        """`frame`, marked as drawn from simulated races. It is `judged` if it uses the strategy's win chances.

        Parameters
        ----------
        frame : pandas.DataFrame
        judged : bool, default False
        **columns
            More facts to record in it.
        """
        basis = Basis.of(simulated=True, estimated=judged and not self.exact)
        return self._marked(frame, basis, {"races": self.races, "seed": self.seed} | columns)

    def from_history(self, frame: pd.DataFrame, judged: bool = False, **columns: object) -> pd.DataFrame:
        """`frame`, marked as drawn from the `history`.

        Parameters
        ----------
        frame : pandas.DataFrame
        judged : bool, default False
            Whether it uses the strategy's win chances.
        **columns
            More facts to record in it.
        """
        played_by = STAND_INS if self.stands_off else self.strategy.name
        return self.simulated(frame, judged, played_by=played_by, stand_in=self.stands_off, **columns)

    def _marked(self, frame: pd.DataFrame, basis: Basis, columns: dict[str, object]) -> pd.DataFrame:
        strategy = self.strategy
        about: dict[str, object] = {"strategy": strategy.name}
        if isinstance(strategy, Table) and strategy.is_equilibrium and self.rules.players > 2:
            about["one_of_many"] = True
        return marked(frame, self.rules, basis, **about | columns)

    def __repr__(self) -> str:
        return f"<study of {getattr(self.bot, 'name', self.bot)} for {self.rules.flags}>"


# What an analysis takes. Only those of a single turn take a game.
Subject: TypeAlias = Study | Rules | BotSpec | NormalFormGame | None
