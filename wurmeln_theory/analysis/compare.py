"""Rule options side by side. A difference is a finding only if it is larger than its own uncertainty."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.compare_table import TOO_LARGE
from wurmeln_theory.analysis.measures import EQUILIBRIA, Measure, equilibria, measures, spread
from wurmeln_theory.analysis.study import RACES, Study
from wurmeln_theory.analysis.variants import handicap, usual_variants, varied
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.simulation.heats import Handicap
from wurmeln_theory.strategies.recommended.origins import REACHES, TableOrigin, origin_of
from wurmeln_theory.strategies.recommended.settings import DEFAULTS
from wurmeln_theory.strategies.recommended.strategy import (
    passing_recommended,
    recommended,
    recommended_seconds,
)
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.tables.budget import is_quick, passing_table, scaled_down
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import stored_table
from wurmeln_theory.text.figures import listed
from wurmeln_theory.track.strategy import Strategy

SECONDS = 10  # of one core, for each table. The equilibria of the spread get three times that between them
FIRST_COLUMNS = ["variant", "measure", "value", "baseline", "difference", "margin", "spread", "finding"]
SPREAD_COLUMNS = ["spread", "spread_length", "spread_players"]
COUNTS = ["players", "length", "races", "seed", "baseline_length", "spread_length", "spread_players"]


@dataclass(frozen=True)
class _Maker:
    """Makes one bot for any rules. The tables of "recommended" and "equilibrium" stay out of the cache."""

    spec: BotSpec
    seconds: float
    estimate: bool
    progress: bool

    @property
    def name(self) -> str | None:
        return self.spec.strip().lower() if isinstance(self.spec, str) else None

    def affords(self, rules: Rules) -> bool:
        if self.name == "equilibrium":
            method = EquilibriumMethod(rules)
            return is_quick(method, self.seconds) or stored_table(method) is not None
        if self.name != "recommended":
            return True
        if rules.players == 2:
            return recommended_seconds(rules) <= self.seconds
        if rules.length > REACHES[-1]:
            return False
        ready = self.estimate or origin_of(rules, DEFAULTS).is_shipped
        return ready or recommended_seconds(rules) <= self.seconds

    def make(self, rules: Rules) -> Strategy:
        if self.name == "equilibrium":
            return passing_table(EquilibriumMethod(rules), self.progress)
        if self.name != "recommended":
            return bot(self.spec, rules, self.progress)
        if rules.players == 2 or isinstance(origin_of(rules, DEFAULTS), TableOrigin):
            return passing_recommended(rules, progress=self.progress)
        return recommended(rules, progress=self.progress, estimate=True)  # races need no win chances

    def baseline_for(self, rules: Rules, variant: str) -> Rules | None:
        """`rules`, shortened until they and the variant are both afforded; None if one move could then win.

        A handicap is meant for one length, so its race is never shortened.
        """
        shortest = rules.length if handicap(rules, variant) else min(rules.length, LONGEST_MOVE + 1)
        for length in range(rules.length, shortest - 1, -1):
            short = replace(rules, length=length)
            if self.affords(varied(short, variant)) and self.affords(short):
                return short
        return None


def compare(
    rules: Rules | None = None,
    variants: Sequence[str] = (),
    strategy: BotSpec = "population",
    races: int = RACES,
    seed: int = 0,
    seconds: float = SECONDS,
    estimate: bool = False,
    progress: bool = False,
) -> pd.DataFrame:
    """Measure what variants of the rules change for a player.

    Parameters
    ----------
    rules : Rules, optional
        The baseline. By default, the standard rules for three.
    variants : sequence of str, optional
        Each is ``"fixed-line"``, ``"x-last"``, ``"joint-locks"``, ``"worm-up"``, ``"shorter"``, ``"longer"``,
        ``"OPTION=VALUE"``, a handicap such as ``"start=29,32,35"``, or several of those with commas between.
        By default, all the usual ones.
    strategy : bot, default "population"
        What everybody plays. The default is our model of an ordinary player, for which nothing is solved. It may be
        anything that `bot` takes, apart from a ready strategy, which knows only its own rules.
    races : int, default 10000
    seed : int, default 0
    seconds : float, default 10
        Of one core, for each table of "recommended" or "equilibrium". A variant that needs more is compared on a
        shorter race (`baseline_length`), or left empty with the basis "too large".
    estimate : bool, default False
        Whether to optimise "recommended" at full length, in about a minute a variant, in place of shortening the race.
    progress : bool, default False
        Whether to show progress bars.

    Returns
    -------
    pandas.DataFrame
        The `value` of each `measure` under each `variant`, beside its `baseline`. `finding` is true where the
        `difference` exceeds its own 95% `margin`. For "equilibrium" the `spread` between equilibria is added to that.

    Examples
    --------
    >>> frame = wt.compare(wt.Rules(players=3, length=10), ["length=30"], "uniform", races=500)
    >>> bool(frame.set_index("measure").finding["turns"])
    True
    """
    if isinstance(strategy, Strategy):
        raise WurmelnError(f"the bot {strategy.name} knows only its own rules: give a name, a mix or a class")
    rules = Study(rules, races=races, seed=seed).rules
    if isinstance(variants, str):
        variants = [variants]
    names = list(dict.fromkeys(variants)) or usual_variants(rules)
    maker = _Maker(strategy, real_number("seconds", seconds), estimate, progress)
    baselines = {name: maker.baseline_for(rules, name) for name in names}
    lengths = [short.length for short in baselines.values() if short]
    if not lengths:
        raise WurmelnError(
            f"{listed(names)} would take too long to solve: allow more seconds, or play another bot"
        )

    @cache
    def measured(rules: Rules, start: Handicap) -> pd.DataFrame:
        return measures(Study(rules, maker.make(rules), races, seed, start=start))

    spread_at = _spreads(maker, replace(rules, length=max(lengths)), races, seed)
    parts = []
    for name, short in baselines.items():
        if short is None:
            parts.append(pd.DataFrame({"variant": [name], "basis": TOO_LARGE, "finding": False}))
            continue
        rows = _differences(measured(varied(short, name), handicap(short, name)), measured(short, None))
        rows = rows.join(spread_at(short.length), on="measure")
        found = rows.difference.abs() > rows.margin + rows.spread.fillna(0)
        parts.append(rows.assign(variant=name, baseline_length=short.length, finding=found))
    frame = pd.concat(parts, ignore_index=True).astype(dict.fromkeys(COUNTS, "Int64"))
    if not any(handicap(rules, name) for name in names):  # the seats are all alike
        frame = frame[frame.measure != Measure.FIRST_SEAT].reset_index(drop=True)
    others = [column for column in frame if column not in FIRST_COLUMNS]
    return frame[FIRST_COLUMNS + others].assign(rules=rules.flags)


def _spreads(maker: _Maker, longest: Rules, races: int, seed: int) -> Callable[[int], pd.DataFrame]:
    """For a baseline's length, the `SPREAD_COLUMNS` by measure. They are empty unless an equilibrium is played."""
    if maker.name != "equilibrium":
        return lambda _length: pd.DataFrame(np.nan, [measure.value for measure in Measure], SPREAD_COLUMNS)
    traced = scaled_down(longest, _spread_seconds, max(3 * maker.seconds, 1))
    tables = equilibria(traced, progress=maker.progress)

    @cache
    def spread_at(length: int) -> pd.DataFrame:
        length = min(length, traced.length)
        ranges = spread(tables, length, races, seed)
        return ranges.to_frame("spread").assign(spread_length=length, spread_players=traced.players)

    return spread_at


def _spread_seconds(rules: Rules) -> float:
    return EQUILIBRIA * EquilibriumMethod(rules).seconds


def _differences(own: pd.DataFrame, baseline: pd.DataFrame) -> pd.DataFrame:
    """Ordinary players' races, which stand in after a stand-off, are not compared with the strategy's."""
    value = own.value.where(own.stand_in == baseline.stand_in)
    return own.assign(
        value=value,
        baseline=baseline.value,
        difference=value - baseline.value,
        margin=np.hypot(own.margin, baseline.margin),
    )
