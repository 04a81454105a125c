"""A comparison of rules as a table and in words."""

import pandas as pd

from wurmeln_theory.analysis.compare import TOO_LARGE
from wurmeln_theory.analysis.measures import EQUILIBRIA, MEASURES, TURNS
from wurmeln_theory.analysis.study import FROM_ESTIMATES, ORDINARY
from wurmeln_theory.analysis.variants import SCALED
from wurmeln_theory.text.figures import counted, listed


def shown(measure: str, value: float) -> str:
    """A measure's value as text."""
    if pd.isna(value):
        return "-"
    return f"{value:.1f}" if measure == TURNS else f"{value:.1%}"


def findings(frame: pd.DataFrame) -> dict[str, str]:
    """For each variant, what changes for a player."""

    def changes(rows: pd.DataFrame) -> str:
        if (rows.basis == TOO_LARGE).any():
            return "too large to solve in the time allowed: allow more seconds, or an estimate"
        found = [
            f"{row.measure} {shown(row.measure, row.baseline)} -> {shown(row.measure, row.value)}"
            for row in rows[rows.finding].itertuples()
        ]
        return ", ".join(found) or "no difference beyond the spread between equilibria"

    return {variant: changes(rows) for variant, rows in frame.groupby("variant", sort=False)}


def compare_finding(frame: pd.DataFrame) -> str:
    changed = frame[frame.basis != TOO_LARGE].groupby("variant", sort=False).finding.any()
    if changed.all() or not changed.any():
        return (
            f"{'Every' if changed.all() else 'No'} variant here changes play by more than equilibria differ"
        )
    return (
        f"{changed.sum()} of {counted(len(changed), 'variant')} change play by more than equilibria differ;"
        f" {listed(changed.index[~changed])} {'does' if (~changed).sum() == 1 else 'do'} not"
    )


def side_by_side(frame: pd.DataFrame) -> pd.DataFrame:
    """The comparison as cells of text, with findings starred. Each length of race has its baseline and its spread."""
    lines = []
    for length, group in frame.groupby("baseline_length", sort=False):
        first = group.iloc[: len(MEASURES)]
        traced = f"spread, {first.spread_players.iloc[0]} players, length {first.spread_length.iloc[0]}"
        lines.append(["", f"baseline, length {length}", *map(shown, MEASURES, first.baseline)])
        for variant, rows in group.groupby("variant", sort=False):
            label = f"{variant} ({rows.length.iloc[0]})" if variant in SCALED else variant
            cells = [shown(row.measure, row.value) + "*" * row.finding for row in rows.itertuples()]
            lines.append([variant, label + " ~" * (rows.basis.iloc[0] == FROM_ESTIMATES), *cells])
        lines.append(["", traced, *map(shown, MEASURES, first.spread)])
    return pd.DataFrame(lines, columns=["variant", "label", *MEASURES])


def small_print(frame: pd.DataFrame) -> list[str]:
    """What a reader of `side_by_side` needs to know."""
    about, large = frame[frame.basis != TOO_LARGE].iloc[0], frame.variant[frame.basis == TOO_LARGE]
    lines = [
        f"Baseline: {about.rules}. Strategy: {about.strategy}. {about.races:,} simulated races, seed {about.seed}.",
        f"* differs by more than the spread (the range of {EQUILIBRIA} equilibria) plus the 95% margin.",
        " ".join(f"{name.capitalize()}: {MEASURES[name]}." for name in ("comebacks", "edge", "stand-offs")),
    ]
    if (frame.basis == FROM_ESTIMATES).any():
        lines.append("~ rests on an estimate of the strategy, whose error is not in the margin.")
    if (frame.played_by == ORDINARY).any():
        lines.append(
            "Where the strategy stands off, ordinary players race instead, and are compared only with their like."
        )
    if frame.baseline_length.nunique() > 1 or len(large):
        lines.append("What was too slow to solve is compared on a shorter race, or left out.")
    return lines
