"""Charts of the mix and the win chance by position."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, TwoSlopeNorm
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wurmeln_theory.analysis.positions import TIE
from wurmeln_theory.charts.parts import fair_share, whiskers, whole_ticks
from wurmeln_theory.charts.style import INK, PALE, axes, legend, percent
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.text.figures import share
from wurmeln_theory.text.language import _

MAP = (7.0, 5.6)  # inches


def draw_opening_mix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    ax.bar(frame.face, frame.chance, color=frame.face.map(FACE_COLOURS))
    if "high" in frame:
        whiskers(ax, range(len(frame)), frame)
    for place, (chance, top) in enumerate(zip(frame.chance, frame.get("high", frame.chance), strict=True)):
        ax.annotate(share(chance), (place, top), (0, 3), textcoords="offset points", ha="center", va="bottom")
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


def _label_map(ax: Axes, players: int) -> None:
    ax.axline((1, 1), slope=1, color=INK, linewidth=0.7, linestyle=":")
    whole_ticks(ax.xaxis)
    whole_ticks(ax.yaxis)
    others = (
        _("The other's distance (segments)") if players == 2 else _("Each other player's distance (segments)")
    )
    ax.set(xlabel=_("Your distance from the line (segments)"), ylabel=others)


def draw_win_chances(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax, MAP)
    wins = frame.pivot_table("win", "others", "distance")
    edges = _edges(wins.index)
    white_is_fair = TwoSlopeNorm(1 / frame.players[0], 0, 1)
    cells = ax.pcolormesh(edges, edges, wins, cmap="RdBu", norm=white_is_fair, rasterized=True)
    beside = ax.inset_axes((1.03, 0, 0.04, 1))
    scale = ax.figure.colorbar(cells, beside, label=_("Your win chance (white is a fair share)"))
    scale.ax.set_yscale("linear")
    scale.ax.yaxis.set_major_formatter(PercentFormatter(1))
    _label_map(ax, frame.players[0])
    return ax


def draw_bid_map(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax, MAP)
    colours = FACE_COLOURS | {TIE: PALE}
    coded = frame.assign(code=frame.likeliest.map(list(colours).index))
    codes = coded.pivot_table("code", "others", "distance")
    edges = _edges(codes.index)
    palette = ListedColormap(list(colours.values()))
    ax.pcolormesh(edges, edges, codes, cmap=palette, vmin=-0.5, vmax=len(colours) - 0.5, rasterized=True)
    shown = [bid for bid in colours if (frame.likeliest == bid).any()]
    keys = [Patch(color=colours[bid], label=_("tie") if bid == TIE else bid) for bid in shown]
    legend(ax, _("Likeliest bid"), handles=keys)
    _label_map(ax, frame.players[0])
    return ax


def draw_lead_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    for place, (others, rows) in enumerate(frame.groupby("others", sort=False)):
        ax.plot(
            rows.lead,
            rows.win,
            marker="os^"[place],
            markersize=8 - 2 * place,
            color=SEAT_COLOURS[place],
            label=_("{distance} from the line").format(distance=others),
        )
    fair_share(ax, frame.players[0])
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, min_n_ticks=1))
    ax.set_ylim(-0.03, 1.03)
    percent(ax)
    legend(ax, _("The others are"))
    ax.set(xlabel=_("Your lead (segments; below 0 you are behind)"), ylabel=_("Your win chance"))
    return ax
