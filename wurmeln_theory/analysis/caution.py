"""What caution costs: the advice's edge over ordinary players, against what an exploiter gains from it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory._support.files import replacing
from wurmeln_theory.analysis.provenance import Basis, marked
from wurmeln_theory.analysis.study import Study, Subject
from wurmeln_theory.games.checks import real_number
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.mixed import at_mixed_tables
from wurmeln_theory.strategies.recommended.origins import SHIPPED
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import passing_recommended, recommended_seconds
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.strategies.replies import best_reply
from wurmeln_theory.tables.budget import passing_table, scaled_down
from wurmeln_theory.tables.equilibrium import EquilibriumMethod
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.track.strategy import Strategy

CAUTIONS = (0.0, 0.05, 0.2, DEFAULTS.caution, 3.0)
SECONDS = 8  # of one core
STANDARD_CURVE = SHIPPED / "caution.csv"
STANDARD_RACES = 120_000
FIRST_ADVICE_LABEL = "advice of release 1.0"


def caution_curve(
    subject: Subject = None,
    cautions: Sequence[float] | None = None,
    seconds: float | None = None,
    others: Sequence[BotSpec] = (),
) -> pd.DataFrame:
    """The `edge` and `exploitability` of the advice at each `caution`, of the equilibrium, and of any `others`.

    The edge is one seat's share at simulated mixed tables, less a fair share. The exploitability is exact.

    Every point is an optimisation, so the curve of the standard three-player race ships with the package. Three or
    more players get that one, unless they change a rule other than the length, or ask for other points or `seconds`.
    Any other curve is worked out now. To fit into about `seconds` of one core the race is shortened and, if one move
    could then win it, has fewer players. The frame's `length` and `players` say what was solved.
    """
    study = Study.of(subject)
    standard = study.rules.players > 2 and study.rules == Rules(study.rules.players, study.rules.length)
    if standard and cautions is None and seconds is None and not others:
        return pd.read_csv(STANDARD_CURVE)
    settings = [Settings(caution) for caution in (CAUTIONS if cautions is None else cautions)]
    allowed = SECONDS if seconds is None else real_number("seconds", seconds)
    rules = scaled_down(study.rules, partial(_seconds, settings), allowed)
    extra = [bot(spec, rules, study.progress) for spec in others]
    short = Study(rules, races=study.races, seed=study.seed, progress=study.progress)
    return _curve(short, settings, [(one.name, one) for one in extra])


def _seconds(settings: list[Settings], rules: Rules) -> float:
    """To make each strategy and the equilibrium, and the best reply to each."""
    making = sum(recommended_seconds(rules, each) for each in settings) + EquilibriumMethod(rules).seconds
    return making + (len(settings) + 1) * exact_seconds(rules)


def _curve(study: Study, settings: list[Settings], others: list[tuple[str, Strategy]]) -> pd.DataFrame:
    """Each of the `others` comes with its label."""
    rules = study.rules
    fair = 1 / rules.players

    def point(label: str, strategy: Strategy, caution: float = np.nan) -> dict[str, object]:
        standing = at_mixed_tables(strategy, study.races, study.seed)
        gain = best_reply(strategy, progress=study.progress).opening[0] - fair
        edges = {"edge": standing.share - fair, "low": standing.low - fair, "high": standing.high - fair}
        return {"bot": label, "caution": caution} | edges | {"exploitability": max(gain, 0.0)}

    rows = [
        point("recommended", passing_recommended(rules, each, study.progress), each.caution)
        for each in settings
    ]
    rows.append(point("equilibrium", passing_table(EquilibriumMethod(rules), study.progress)))
    rows += [point(label, strategy) for label, strategy in others]
    return marked(pd.DataFrame(rows), rules, Basis.SIMULATED, races=study.races, seed=study.seed)


def rebuild_standard_curve(first_advice: Strategy | None, progress: bool = False) -> Path:
    """Work out the curve that ships. `first_advice` is the table of release 1.0, if one is at hand."""
    others = [] if first_advice is None else [(FIRST_ADVICE_LABEL, first_advice)]
    study = Study(Rules(), races=STANDARD_RACES, progress=progress)
    curve = _curve(study, [Settings(caution) for caution in CAUTIONS], others)
    with replacing(STANDARD_CURVE) as draft:
        curve.to_csv(draft, index=False, float_format="%.5g", lineterminator="\n")
    return STANDARD_CURVE


class CautionPrice(NamedTuple):
    """The edge and an exploiter's gain, at the least caution and at the default (or else the most)."""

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
        usual = advice[advice.caution == DEFAULTS.caution]
        wary = (usual if len(usual) else advice).iloc[-1]
        matters = max(np.ptp(advice.edge), np.ptp(advice.exploitability)) >= 5e-4
        return cls(
            bold.players, bold.length, bold.edge, wary.edge, bold.exploitability, wary.exploitability, matters
        )
