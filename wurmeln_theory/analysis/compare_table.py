"""The frame of `compare`, arranged as the table that the command prints and the chart draws."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.measures import EQUILIBRIA
from wurmeln_theory.analysis.variants import SCALED

TOO_LARGE = "too large"  # the basis of a variant that was left out


class RowKind(StrEnum):
    BASELINE = "baseline"
    VARIANT = "variant"
    SPREAD = "spread"


class Cell(NamedTuple):
    measure: str
    value: float
    baseline: float = np.nan
    finding: bool = False


class Row(NamedTuple):
    kind: RowKind
    cells: list[Cell]
    length: int
    players: int | None = None  # of the spread
    variant: str = ""
    scaled: bool = False  # whether the variant's name leaves its length unsaid


class CompareTable(NamedTuple):
    """Each length of race has its baseline, then its variants, then any spread between equilibria."""

    rows: list[Row]
    findings: dict[str, list[Cell] | None]  # by variant; None for one that was left out
    flags: str  # of the baseline
    strategy: str
    races: int
    seed: int
    stand_in: bool  # whether ordinary players ran any of the races
    shortened: bool  # whether any variant had a shorter race than the others, or was left out
    equilibria: int  # that the spread is measured over, or 0 if there is none

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "CompareTable":
        solved = frame[frame.basis != TOO_LARGE]
        rows = [row for _length, part in solved.groupby("baseline_length", sort=False) for row in _rows(part)]
        findings: dict[str, list[Cell] | None] = dict.fromkeys(frame.variant)
        for row in rows:
            if row.kind is RowKind.VARIANT:
                findings[row.variant] = [cell for cell in row.cells if cell.finding]
        first = solved.iloc[0]
        shortened = solved.baseline_length.nunique() > 1 or len(solved) < len(frame)
        stand_in = bool(solved.stand_in.any())
        equilibria = EQUILIBRIA if solved.spread.notna().any() else 0
        return cls(
            rows,
            findings,
            first.rules,
            first.strategy,
            first.races,
            first.seed,
            stand_in,
            shortened,
            equilibria,
        )


def _rows(frame: pd.DataFrame) -> list[Row]:
    """The rows of the variants that share one baseline."""
    about = frame.iloc[0]
    shared = frame[frame.variant == about.variant]
    baseline = list(map(Cell, shared.measure, shared.baseline))
    rows = [Row(RowKind.BASELINE, baseline, about.baseline_length)]
    for variant, part in frame.groupby("variant", sort=False):
        cells = list(map(Cell, part.measure, part.value, part.baseline, part.finding))
        rows.append(
            Row(RowKind.VARIANT, cells, part.length.iloc[0], variant=variant, scaled=variant in SCALED)
        )
    if shared.spread.isna().all():
        return rows
    spread = list(map(Cell, shared.measure, shared.spread))
    return [*rows, Row(RowKind.SPREAD, spread, about.spread_length, about.spread_players)]
