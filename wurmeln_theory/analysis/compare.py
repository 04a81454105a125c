"""Rule options side by side. A difference is a finding only if it is larger than the spread between equilibria."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.measures import EQUILIBRIA, equilibria, measures, spread
from wurmeln_theory.analysis.study import RACES, Study
from wurmeln_theory.analysis.variants import usual_variants, varied
from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.strategies.recommended.methods import advising
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.tables.budget import scaled_down
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.solving import solve_in_memory, workload
from wurmeln_theory.tables.sweep import Method
from wurmeln_theory.text.figures import listed
from wurmeln_theory.track.state import count_states
from wurmeln_theory.track.strategy import Strategy

TOO_LARGE = "too large"
SECONDS = 10  # of one core, for each table. The equilibria of the spread get three times that between them


@dataclass(frozen=True)
class _Budget:
    """How the strategy is had for any rules: stored, solved in memory within `seconds`, or estimated."""

    strategy: str
    seconds: float
    estimate: bool
    progress: bool

    def _method(self, rules: Rules) -> Method:
        return advising(rules) if self.strategy == "recommended" else EquilibriumMethod(rules)

    def _is_quick(self, rules: Rules) -> bool:
        return count_states(rules) * self._method(rules).seconds_per_state <= self.seconds

    def _is_stored(self, rules: Rules) -> bool:
        return workload(self._method(rules)).seconds == 0

    def allows(self, rules: Rules) -> bool:
        shipped = rules.players > 3 and rules == Rules(rules.players, min(rules.length, Rules.length))
        estimated = self.strategy == "recommended" and rules.players > 2 and (shipped or self.estimate)
        return estimated or self._is_quick(rules) or self._is_stored(rules)

    def play(self, rules: Rules) -> Strategy:
        if self._is_stored(rules):
            return bot(self.strategy, rules)
        if self._is_quick(rules):
            return solve_in_memory(self._method(rules), progress=self.progress)
        return recommended(rules, progress=self.progress, estimate=True)

    def baseline_for(self, rules: Rules, variant: str) -> Rules | None:
        """`rules`, shortened until they and the variant are both allowed; None if one move could then win."""
        for length in range(rules.length, min(rules.length - 1, LONGEST_MOVE), -1):
            short = replace(rules, length=length)
            if self.allows(varied(short, variant)) and self.allows(short):
                return short
        return None


def compare(
    rules: Rules | None = None,
    variants: Sequence[str] = (),
    strategy: str = "recommended",
    races: int = RACES,
    seed: int = 0,
    seconds: float = SECONDS,
    estimate: bool = False,
    progress: bool = False,
) -> pd.DataFrame:
    """Each `measure` under each `variant` of `rules`, beside its `baseline`. `finding` marks the real differences.

    No table gets more than about `seconds` of one core. A variant that needs more is compared on a shorter race
    (`baseline_length`), or left empty with the basis "too large", unless an `estimate` of it may be fitted.
    """
    one_of("strategy", strategy, ("recommended", "equilibrium"))
    rules = Study(rules, races=races, seed=seed).rules
    names = list(dict.fromkeys([variants] if isinstance(variants, str) else variants)) or usual_variants(
        rules
    )
    budget = _Budget(strategy, real_number("seconds", seconds), estimate, progress)
    baselines = {name: budget.baseline_for(rules, name) for name in names}
    lengths = [short.length for short in baselines.values() if short]
    if not lengths:
        raise WurmelnError(
            f"{listed(names)} would take too long to solve: allow more seconds, or an estimate"
        )

    @cache
    def measured(rules: Rules) -> pd.DataFrame:
        return measures(Study(rules, budget.play(rules), races, seed))

    traced = scaled_down(replace(rules, length=max(lengths)), _spread_seconds, max(3 * seconds, 1))
    spread_at = cache(partial(spread, equilibria(traced, progress=progress), races=races, seed=seed))
    parts = []
    for name, short in baselines.items():
        if short is None:
            parts.append(pd.DataFrame({"variant": [name], "basis": TOO_LARGE, "finding": False}))
            continue
        length = min(short.length, traced.length)
        rows = _differences(measured(varied(short, name)), measured(short), spread_at(length))
        about = {"baseline_length": short.length, "spread_length": length, "spread_players": traced.players}
        parts.append(rows.assign(variant=name, **about))
    counts = ["players", "length", "races", "seed", "baseline_length", "spread_length", "spread_players"]
    frame = pd.concat(parts, ignore_index=True).astype(dict.fromkeys(counts, "Int64"))
    first = ["variant", "measure", "value", "baseline", "difference", "margin", "spread", "finding"]
    return frame[first + [column for column in frame if column not in first]].assign(rules=rules.flags)


def _spread_seconds(rules: Rules) -> float:
    return EQUILIBRIA * count_states(rules) * EquilibriumMethod(rules).seconds_per_state


def _differences(own: pd.DataFrame, baseline: pd.DataFrame, spreads: pd.Series) -> pd.DataFrame:
    """Ordinary players' races, which stand in after a stand-off, are not compared with the strategy's."""
    value = own.value.where(own.played_by == baseline.played_by)
    rows = own.assign(value=value, baseline=baseline.value, difference=value - baseline.value)
    rows = rows.assign(margin=np.hypot(own.margin, baseline.margin), spread=own.measure.map(spreads))
    rows["basis"] = max(own.basis[0], baseline.basis[0], key=len)  # the longer one owns up to an estimate
    return rows.assign(finding=rows.difference.abs() > rows.spread + rows.margin)
