"""What a report is made of. The HTML and the Markdown template show the same blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis.positions import LEAD
from wurmeln_theory.analysis.study import ESTIMATED, EXACT, FROM_ESTIMATES, SIMULATED, Study, source
from wurmeln_theory.charts.catalogue import ANALYSES

NOTICEABLE = 0.01  # of win chance
BADGES = {
    EXACT: ("exact",),
    ESTIMATED: ("estimate",),
    SIMULATED: ("simulated",),
    FROM_ESTIMATES: ("simulated", "estimate"),
}


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A figure, if it has a `chart`, or else a table. Its `frame` is marked with its basis, and saved as CSV."""

    name: str
    question: str
    finding: str
    frame: pd.DataFrame
    chart: Callable[[pd.DataFrame], Axes] | None = None
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    note: str = ""  # small print under a table
    remark: str = ""  # help with a finding that may surprise

    @property
    def badges(self) -> tuple[str, ...]:
        return BADGES[self.frame.basis.iloc[0]] if len(self.frame) else ()

    @property
    def source(self) -> str:
        return f"{self.note} {source(self.frame)}".strip()


Block = str | list[str] | Exhibit  # a paragraph, a list or an exhibit. Text may hold `code`


class Section(NamedTuple):
    name: str
    heading: str
    blocks: list[Block]


def _odd_one_out(frame: pd.DataFrame) -> str:
    behind = frame.win[(frame.distance - frame.others).between(1, LEAD)]
    if not behind.mean() > 1 / frame.players[0] + NOTICEABLE:
        return ""
    return (
        "Even a little behind, you have more than a fair share. On this map your rivals are level with each other,"
        " so they mix alike and may cancel each other."
    )


def _helpful_lock(frame: pd.DataFrame) -> str:
    if not (frame.high < -NOTICEABLE).any():
        return ""
    return "A bar below zero is a lock that helps its holder: the rivals see it too, and bid differently."


REMARKS = {"win-chances": _odd_one_out, "lock-value": _helpful_lock}


def figure(analysis: str, study: Study, name: str = "", question: str = "") -> Exhibit:
    """One of the named analyses."""
    asked, frame_of, finding, chart = ANALYSES[analysis]
    frame = frame_of(study)
    remark = REMARKS[analysis](frame) if analysis in REMARKS else ""
    return Exhibit(name or analysis, question or asked, finding(frame), frame, chart, remark=remark)


def interval(mean: float, low: float, high: float, style: str = ".1%") -> str:
    """Such as "64.1% (63.2 to 65.0)"."""
    if pd.isna(mean):
        return "none seen"
    middle, *ends = (f"{number:z{style}}".replace("-", "−") for number in (mean, low, high))
    return middle if pd.isna(low) else f"{middle} ({' to '.join(ends).replace('%', '')})"
