"""What a report is made of. The HTML and the Markdown template show the same blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis.positions import MIX
from wurmeln_theory.analysis.study import ESTIMATED, EXACT, FROM_ESTIMATES, SIMULATED, Study, source
from wurmeln_theory.charts.catalogue import ANALYSES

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

    @property
    def badges(self) -> tuple[str, ...]:
        bases = self.frame.basis.unique() if len(self.frame) else [SIMULATED]  # in which nothing came up
        return tuple(badge for basis in bases for badge in BADGES[basis])

    @property
    def source(self) -> str:
        return f"{self.note} {source(self.frame)}".strip()


Block = str | list[str] | Exhibit  # a paragraph, a list or an exhibit. Text may hold `code`


class Section(NamedTuple):
    name: str
    heading: str
    blocks: list[Block]


def figure(analysis: str, study: Study, name: str = "", question: str = "") -> Exhibit:
    """One of the named analyses."""
    asked, frame_of, finding, chart = ANALYSES[analysis]
    frame = frame_of(study)
    if analysis == "win-chances":  # the mixes are in the bid map's data
        frame = frame.drop(columns=[*MIX, "likeliest"])
    return Exhibit(name or analysis, question or asked, finding(frame), frame, chart)


def interval(mean: float, low: float, high: float, style: str = ".1%") -> str:
    """Such as "64.1% (63.2 to 65.0)"."""
    if pd.isna(mean):
        return "none seen"
    high = min(high, 1) if style.endswith("%") else high
    middle, *ends = (f"{number:z{style}}".replace("-", "−") for number in (mean, low, high))
    return middle if pd.isna(low) else f"{middle} ({' to '.join(ends).replace('%', '')})"
