"""Averages over the cases of simulated races, and whether they rest on enough cases to be quoted."""

import pandas as pd

from wurmeln_theory.simulation.intervals import averaged, overall

FEWEST_QUOTED = 100  # cases behind a figure in a title


def by_group(cases: pd.DataFrame, by: list[str], column: str, fewest: int = 1) -> pd.DataFrame:
    """The average of `column` in each group. A chart shows those that have `enough` cases: `fewest` or more."""
    frame = averaged(cases, by, column)
    return frame.assign(enough=frame.cases >= fewest)


def quotable(rows: pd.DataFrame, column: str) -> float | None:
    """The mean over these rows, or None if it rests on too few cases. Exact rows have no `cases`, and count alike."""
    if "cases" not in rows:
        return None if rows.empty else float(rows[column].mean())
    return overall(rows, column) if rows.cases.sum() >= FEWEST_QUOTED else None
