"""Charts of what a bid, a lock and the moving line are worth."""

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.analysis.worths import Place
from wurmeln_theory.charts.parts import FACE_BARS, Bars, bars_by_stage, in_points
from wurmeln_theory.charts.style import INK, axes, legend
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.text.language import _


def draw_bid_costs(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    bars_by_stage(ax, frame, "face", "cost", FACE_BARS, _("Face"))
    in_points(ax)
    ax.set_ylabel(_("Win chance given up (points)"))
    return ax


def draw_lock_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    places = bars_by_stage(ax, frame, "lock", "change", FACE_BARS, _("Lock on"))
    bans = ax.plot(places, frame.ban, "D", color=INK, mfc="white", markersize=5, label=_("the ban alone"))
    ax.use_sticky_edges = False
    legend(ax, _("Lock on"), handles=[*ax.containers, *bans])
    in_points(ax)
    ax.set_ylabel(_("Change in its holder's win chance (points)"))
    return ax


def draw_line_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    bars = [
        Bars(Place.LEADING, _("leading"), SEAT_COLOURS[1]),
        Bars(Place.BEHIND, _("behind"), SEAT_COLOURS[2]),
    ]
    bars_by_stage(ax, frame, "standing", "gain", bars, _("X is"))
    in_points(ax)
    ax.set_ylabel(_("Win chance gained (points)"))
    return ax
