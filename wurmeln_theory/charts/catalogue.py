"""Every analysis by name, with its chart."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis.catalogue import TOPICS, analyse
from wurmeln_theory.analysis.provenance import source
from wurmeln_theory.analysis.study import Subject
from wurmeln_theory.charts import contests, normal_form, positions, races, worths
from wurmeln_theory.charts.style import head
from wurmeln_theory.errors import one_of
from wurmeln_theory.text.findings import Caption

# Each draws a frame and labels its axes. `Analysis.chart` adds the title and the small print.
DRAWINGS = {
    "opening-mix": positions.draw_opening_mix,
    "win-chances": positions.draw_win_chances,
    "bid-mix": positions.draw_bid_mix,
    "bid-map": positions.draw_bid_map,
    "lead-value": positions.draw_lead_value,
    "level-leaders": positions.draw_level_leaders,
    "bid-costs": worths.draw_bid_costs,
    "lock-value": worths.draw_lock_value,
    "line-value": worths.draw_line_value,
    "collisions": races.draw_collisions,
    "race-length": races.draw_race_length,
    "comebacks": races.draw_comebacks,
    "kingmakers": races.draw_kingmakers,
    "tournament": contests.draw_tournament,
    "cross-play": contests.draw_cross_play,
    "caution": contests.draw_caution,
    "payoff-matrix": normal_form.draw_payoff_matrix,
    "best-replies": normal_form.draw_reply_curves,
    "learning-paths": normal_form.draw_learning_paths,
}


class Analysis(NamedTuple):
    """One entry of `ANALYSES`."""

    question: str
    frame: Callable[[Subject], pd.DataFrame]
    caption: Callable[[pd.DataFrame], Caption]
    draw: Callable[[pd.DataFrame, Axes | None], Axes]

    def finding(self, frame: pd.DataFrame) -> str:
        """What the frame shows, as one sentence with no full stop."""
        return self.caption(frame).finding

    def chart(self, frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
        """The frame's chart, headed by its finding."""
        finding, note = self.caption(frame)
        return head(self.draw(frame, ax), finding, f"{note} {source(frame)}".strip())


ANALYSES = {name: Analysis(*topic, DRAWINGS[name]) for name, topic in TOPICS.items()}
"""Every analysis by name.

Each has a `question`, and the functions ``frame(subject)``, ``finding(frame)`` and ``chart(frame, ax=None)``.

Examples
--------
>>> analysis = wt.ANALYSES["opening-mix"]
>>> analysis.question
'What should the first bid be?'
>>> analysis.finding(analysis.frame("mix:0,0,0,0.6,0.4,0"))
'The opening bid is 6 (60%) or 7 (40%)'
"""


def chart(name: str, subject: Subject | pd.DataFrame = None, ax: Axes | None = None) -> Axes:
    """Draw a named analysis, with its finding as the title.

    Parameters
    ----------
    name : str
        One of the keys of `ANALYSES`.
    subject : pandas.DataFrame, Study, Rules, bot or NormalFormGame, optional
        The frame that `analyse` gave, or anything that it takes.
    ax : matplotlib.axes.Axes, optional
        By default, those of a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        In a notebook they show themselves. `save` writes them to a file.

    Examples
    --------
    >>> wt.chart("opening-mix", "uniform").get_xlabel()
    'Face'
    """
    one_of("the chart", name, ANALYSES)
    frame = subject if isinstance(subject, pd.DataFrame) else analyse(name, subject)
    return ANALYSES[name].chart(frame, ax)
