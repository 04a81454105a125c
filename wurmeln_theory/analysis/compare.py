"""Rule options side by side. A difference is a finding only if it is larger than the spread between equilibria."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.compare_table import TOO_LARGE
from wurmeln_theory.analysis.measures import EQUILIBRIA, equilibria, measures, spread
from wurmeln_theory.analysis.provenance import Basis
from wurmeln_theory.analysis.study import RACES, Study
from wurmeln_theory.analysis.variants import usual_variants, varied
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.strategies.recommended.strategy import (
    passing_recommended,
    recommended,
    recommended_seconds,
)
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.tables.budget import QUICK_SECONDS, is_quick, passing_table, scaled_down
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import stored_table
from wurmeln_theory.text.figures import listed
from wurmeln_theory.track.strategy import Strategy

SECONDS = 10  # of one core, for each table. The equilibria of the spread get three times that between them
FIRST_COLUMNS = ["variant", "measure", "value", "baseline", "difference", "margin", "spread", "finding"]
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
        if self.name == "recommended":
            shipped = rules.players > 3 and rules == Rules(rules.players, min(rules.length, Rules.length))
            estimated = shipped or (self.estimate and rules.players > 2)
            return estimated or recommended_seconds(rules) <= self.seconds
        return True

    def make(self, rules: Rules) -> Strategy:
        if self.name == "equilibrium":
            return passing_table(EquilibriumMethod(rules), self.progress)
        if self.name != "recommended":
            return bot(self.spec, rules, self.progress)
        seconds = recommended_seconds(rules)
        if seconds <= self.seconds:
            return passing_recommended(rules, progress=self.progress)
        if (
            rules.players > 3 and seconds > QUICK_SECONDS
        ):  # too slow to be solved unasked, but it may be stored
            return recommended(rules, progress=self.progress)
        return recommended(rules, progress=self.progress, estimate=True)

    def baseline_for(self, rules: Rules, variant: str) -> Rules | None:
        """`rules`, shortened until they and the variant are both afforded; None if one move could then win."""
        for length in range(rules.length, min(rules.length - 1, LONGEST_MOVE), -1):
            short = replace(rules, length=length)
            if self.affords(varied(short, variant)) and self.affords(short):
                return short
        return None


def compare(
    rules: Rules | None = None,
    variants: Sequence[str] = (),
    strategy: BotSpec = "recommended",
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
        Each is ``"fixed-line"``, ``"x-last"``, ``"joint-locks"``, ``"worm-up"``, ``"shorter"``, ``"longer"`` or
        ``"OPTION=VALUE"``, or several of those with commas between. By default, all the usual ones.
    strategy : bot, default "recommended"
        What everybody plays: anything that `bot` takes, apart from a ready strategy, which knows only its own rules.
    races : int, default 10000
    seed : int, default 0
    seconds : float, default 10
        Of one core, for each table of "recommended" or "equilibrium". A variant that needs more is compared on a
        shorter race (`baseline_length`), or left empty with the basis "too large".
    estimate : bool, default False
        Whether to fit an estimate of the recommended strategy in place of shortening the race.
    progress : bool, default False
        Whether to show progress bars.

    Returns
    -------
    pandas.DataFrame
        The `value` of each `measure` under each `variant`, beside its `baseline`. `finding` is true where the
        `difference` exceeds its own 95% `margin` plus the `spread` between equilibria.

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
            f"{listed(names)} would take too long to solve: allow more seconds, or an estimate"
        )

    @cache
    def measured(rules: Rules) -> pd.DataFrame:
        return measures(Study(rules, maker.make(rules), races, seed))

    longest = replace(rules, length=max(lengths))
    measured(longest)  # so that a bad bot is refused before the equilibria are solved
    traced = scaled_down(longest, _spread_seconds, max(3 * seconds, 1))
    tables = equilibria(traced, progress=progress)

    @cache
    def spread_at(length: int) -> pd.Series:
        return spread(tables, length, races, seed)

    parts = []
    for name, short in baselines.items():
        if short is None:
            parts.append(pd.DataFrame({"variant": [name], "basis": TOO_LARGE, "finding": False}))
            continue
        length = min(short.length, traced.length)
        rows = _differences(measured(varied(short, name)), measured(short), spread_at(length))
        about = {"baseline_length": short.length, "spread_length": length, "spread_players": traced.players}
        parts.append(rows.assign(variant=name, **about))
    frame = pd.concat(parts, ignore_index=True).astype(dict.fromkeys(COUNTS, "Int64"))
    others = [column for column in frame if column not in FIRST_COLUMNS]
    return frame[FIRST_COLUMNS + others].assign(rules=rules.flags)


def _spread_seconds(rules: Rules) -> float:
    return EQUILIBRIA * EquilibriumMethod(rules).seconds


def _differences(own: pd.DataFrame, baseline: pd.DataFrame, spreads: pd.Series) -> pd.DataFrame:
    """Ordinary players' races, which stand in after a stand-off, are not compared with the strategy's."""
    value = own.value.where(own.stand_in == baseline.stand_in)
    rows = own.assign(
        value=value,
        baseline=baseline.value,
        difference=value - baseline.value,
        margin=np.hypot(own.margin, baseline.margin),
        spread=own.measure.map(spreads),
        basis=Basis(own.basis[0]).joined(Basis(baseline.basis[0])).value,
    )
    return rows.assign(finding=rows.difference.abs() > rows.spread + rows.margin)
