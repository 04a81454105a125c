"""Charts of the mix and the win chance by position."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, TwoSlopeNorm
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wurmeln_theory.analysis.level_leaders import BEHIND, GAPS, Company
from wurmeln_theory.analysis.positions import TIE
from wurmeln_theory.charts.parts import fair_share, label_above, whiskers, whole_ticks
from wurmeln_theory.charts.style import GREY, INK, SILVER, axes, legend, percent
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.text import figures
from wurmeln_theory.text.language import _

MAP = (7.0, 5.6)  # inches


def draw_opening_mix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    ax.bar(frame.face, frame.chance, color=frame.face.map(FACE_COLOURS))
    if "high" in frame:
        whiskers(ax, range(len(frame)), frame)
    for place, (chance, top) in enumerate(zip(frame.chance, frame.get("high", frame.chance), strict=True)):
        label_above(ax, place, top, figures.percent(chance))
    ax.margins(y=0.1)
    percent(ax)
    ax.set(xlabel=_("Face"), ylabel=_("Chance of bidding it"))
    return ax


def draw_bid_mix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    mixes = frame.pivot_table("chance", "distance", "face")
    edges = _edges(mixes.index)
    below = np.zeros(len(mixes))
    for face, chances in mixes.items():
        ax.stairs(below + chances, edges, baseline=below, fill=True, color=FACE_COLOURS[face], label=face)
        below = below + chances.to_numpy()
    ax.vlines(edges, 0, 1, color="white", linewidth=0.8)
    ax.set(xlim=(edges[-1], edges[0]), ylim=(0, 1))
    whole_ticks(ax.xaxis)
    percent(ax)
    legend(ax, _("Face"), reverse=True)
    ax.set(xlabel=_("Everybody's distance from the line (segments)"), ylabel=_("Chance of bidding it"))
    return ax


def _edges(distances: pd.Index) -> np.ndarray:
    middles = (distances[1:].to_numpy() + distances[:-1].to_numpy()) / 2
    return np.array([distances[0] - 0.5, *middles, distances[-1] + 0.5])


def _map(frame: pd.DataFrame, column: str) -> tuple[np.ndarray, pd.DataFrame]:
    """The edges of a square map's cells, and the cells by [others, distance]: NaN where there is not enough."""
    distances = pd.Index(np.union1d(frame.distance, frame.others))
    cells = frame[frame.enough].pivot_table(column, "others", "distance")
    return _edges(distances), cells.reindex(index=distances, columns=distances).astype(float)


def _label_map(ax: Axes, players: int) -> None:
    ax.axline((1, 1), slope=1, color=INK, linewidth=0.7, linestyle=":")
    whole_ticks(ax.xaxis)
    whole_ticks(ax.yaxis)
    rival = (
        _("Your rival's distance (segments)") if players == 2 else _("The front rival's distance (segments)")
    )
    ax.set(xlabel=_("Your distance from the line (segments)"), ylabel=rival)


def draw_win_chances(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax, MAP)
    edges, wins = _map(frame, "win")
    white_is_fair = TwoSlopeNorm(1 / frame.players[0], 0, 1)
    cells = ax.pcolormesh(edges, edges, wins, cmap="RdBu", norm=white_is_fair, rasterized=True)
    ax.set_facecolor(SILVER)  # so that a blank is not taken for a fair share
    beside = ax.inset_axes((1.03, 0, 0.04, 1))
    scale = ax.figure.colorbar(cells, beside, label=_("Your win chance (white is a fair share)"))
    scale.ax.set_yscale("linear")
    scale.ax.yaxis.set_major_formatter(PercentFormatter(1))
    _label_map(ax, frame.players[0])
    return ax


def draw_bid_map(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax, MAP)
    colours = FACE_COLOURS | {TIE: GREY}
    edges, codes = _map(frame.assign(code=frame.likeliest.map(list(colours).index)), "code")
    palette = ListedColormap(list(colours.values()))
    ax.pcolormesh(edges, edges, codes, cmap=palette, vmin=-0.5, vmax=len(colours) - 0.5, rasterized=True)
    ax.set_facecolor(SILVER)
    shown = [bid for bid in colours if (frame.likeliest[frame.enough] == bid).any()]
    keys = [Patch(color=colours[bid], label=_("tie") if bid == TIE else bid) for bid in shown]
    legend(ax, _("Likeliest bid"), handles=keys)
    _label_map(ax, frame.players[0])
    return ax


def draw_lead_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    for place, (stage, rows) in enumerate(frame[frame.enough].groupby("stage", sort=False, observed=True)):
        colour = SEAT_COLOURS[place]
        ax.plot(rows.lead, rows.win, marker="os^"[place], markersize=5, color=colour, label=stage)
        if "high" in rows:
            whiskers(ax, rows.lead, rows)
    fair_share(ax, frame.players[0])
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, min_n_ticks=1))
    ax.set_ylim(-0.03, 1.03)
    percent(ax)
    legend(ax, _("The leader needs"))
    ax.set(xlabel=_("Your lead over the front rival (segments)"), ylabel=_("Your win chance"))
    return ax


def draw_level_leaders(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    labels = {Company.STRATEGY: _("the strategy"), Company.ORDINARY: _("as ordinary\nplayers")}
    for place, (company, rows) in enumerate(frame.groupby("company", sort=False)):
        ax.plot(rows.gap, rows.win, marker="os"[place], color=SEAT_COLOURS[place], label=labels[company])
        whiskers(ax, rows.gap, rows)
    if not frame.empty:
        fair_share(ax, frame.players[0])
        legend(ax, _("All play"))
    ax.set_xticks(GAPS, [str(gap) if gap else _("level") for gap in GAPS])
    ax.set_ylim(0, 1.1 * ax.get_ylim()[1])
    percent(ax)
    ax.set_xlabel(_("Gap between your two rivals in front (segments)"))
    ax.set_ylabel(_("Your win chance from {count} behind").format(count=BEHIND))
    return ax
