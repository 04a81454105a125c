"""What a report is made of. The HTML and the Markdown template show the same blocks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis.positions import wins_by_position
from wurmeln_theory.analysis.provenance import Basis, source
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.charts.catalogue import ANALYSES
from wurmeln_theory.text import report as text
from wurmeln_theory.text.figures import band

BADGES = {
    Basis.EXACT: ("exact",),
    Basis.ESTIMATED: ("estimate",),
    Basis.SIMULATED: ("simulated",),
    Basis.FROM_ESTIMATES: ("simulated", "estimate"),
}


@dataclass(frozen=True)
class Qualified:
    """A cell of a table that has a remark in small print, such as its interval."""

    figure: str
    remark: str

    def __str__(self) -> str:
        return f"{self.figure} ({self.remark})"


Cell = str | Qualified


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A figure, if it has a `chart`, or else a table. Its `frame` is marked with its basis, and saved as CSV."""

    name: str
    question: str
    finding: str
    frame: pd.DataFrame
    chart: Callable[[pd.DataFrame], Axes] | None = None
    header: Sequence[str] = ()
    rows: Sequence[Sequence[Cell]] = ()
    note: str = ""

    @property
    def badges(self) -> tuple[str, ...]:
        if self.frame.empty:  # nothing came up in the races
            return BADGES[Basis.SIMULATED]
        return tuple(badge for basis in self.frame.basis.unique() for badge in BADGES[basis])

    @property
    def small_print(self) -> str:
        return f"{self.note} {source(self.frame)}".strip()


Block = str | list[str] | Exhibit  # a paragraph, a list or an exhibit. Text may hold `code`


class Section(NamedTuple):
    name: str
    heading: str
    blocks: list[Block]


def figure(analysis: str, study: Study, name: str = "", question: str = "") -> Exhibit:
    """One of the named analyses."""
    named = ANALYSES[analysis]
    work_out = wins_by_position if analysis == "win-chances" else named.frame  # the bid map has the mixes
    frame = work_out(study)
    finding, note = named.caption(frame)
    return Exhibit(name or analysis, question or named.question, finding, frame, named.chart, note=note)


def interval(mean: float, low: float, high: float, style: str = ".1%") -> Cell:
    """Such as "64.1% (63.2 to 65.0)". `style` is a format specification."""

    def shown(number: float) -> str:
        return f"{number:z{style}}".replace("-", "−")

    if pd.isna(mean):
        return text.none_seen()
    if pd.isna(low):
        return shown(mean)
    if style.endswith("%"):
        high = min(high, 1)
    return Qualified(shown(mean), band(shown(low).rstrip("%"), shown(high).rstrip("%")))
