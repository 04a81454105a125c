"""What caution costs: the advice's edge over ordinary players, against what an exploiter gains from it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Basis, marked
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.mixed import at_mixed_tables
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import recommended_method
from wurmeln_theory.strategies.replies import best_reply
from wurmeln_theory.tables.budget import passing_table, scaled_down
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.track.state import count_states

CAUTIONS = (0.0, DEFAULTS.caution, 0.3, 0.6, 1.5)
SECONDS = 3  # of one core


def caution_curve(
    subject: Subject = None, cautions: Sequence[float] = CAUTIONS, seconds: float = SECONDS
) -> pd.DataFrame:
    """The exact `edge` and `exploitability` of the advice at each `caution`, and of the equilibrium (caution NaN).

    The edge is one seat's share at simulated mixed tables, less a fair share.
    Every point is a solve. To fit into about `seconds` of one core the race is shortened and, if one move could then
    win it, has fewer players. The frame's `length` and `players` say what was solved.
    """
    study = Study.of(subject)
    settings = [Settings(caution) for caution in cautions]
    rules = scaled_down(study.rules, partial(_seconds, len(settings)), real_number("seconds", seconds))
    methods = [*(recommended_method(rules, setting) for setting in settings), EquilibriumMethod(rules)]
    fair, rows = 1 / rules.players, []
    for caution, method in zip([*cautions, np.nan], methods, strict=True):
        strategy = passing_table(method, study.progress)
        wins = at_mixed_tables(strategy, study.races, study.seed).share
        gain = best_reply(strategy, progress=study.progress).opening[0] - fair
        rows.append([method.name, caution, np.mean(wins) - fair, max(gain, 0.0)])
    return marked(
        pd.DataFrame(rows, columns=["bot", "caution", "edge", "exploitability"]), rules, Basis.SIMULATED
    )


def _seconds(count: int, rules: Rules) -> float:
    """To solve `count` cautions and the equilibrium, and to sweep each against three fields and its exploiter."""
    solving = count * recommended_method(rules).seconds_per_state + EquilibriumMethod(rules).seconds_per_state
    return count_states(rules) * solving + 4 * (count + 1) * exact_seconds(rules)


class CautionPrice(NamedTuple):
    """The edge and an exploiter's gain, at the least caution and at the most."""

    players: int
    length: int
    bold_edge: float
    wary_edge: float
    bold_gain: float
    wary_gain: float
    matters: bool

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "CautionPrice":
        advice = frame.dropna(subset="caution").sort_values("caution")
        bold = advice.iloc[0]
        wary = advice.iloc[-1]
        matters = max(np.ptp(advice.edge), np.ptp(advice.exploitability)) >= 5e-4
        return cls(
            bold.players, bold.length, bold.edge, wary.edge, bold.exploitability, wary.exploitability, matters
        )
