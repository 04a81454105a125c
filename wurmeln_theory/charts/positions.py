"""Charts of the mix and the win chance by position."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, TwoSlopeNorm
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from wurmeln_theory.analysis import positions
from wurmeln_theory.analysis.study import source
from wurmeln_theory.charts.parts import fair_share
from wurmeln_theory.charts.style import INK, PALE, axes, finish, legend, percent
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.text.figures import share

MAP = (7.0, 5.6)  # inches
OWN = "Your distance from the line (segments)"


def draw_opening_mix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    bars = ax.bar(frame.face, frame.chance, color=frame.face.map(FACE_COLOURS))
    ax.bar_label(bars, list(map(share, frame.chance)), padding=3)
    ax.margins(y=0.1)
    percent(ax)
    return finish(ax, positions.opening_finding(frame), "Face", "Chance of bidding it", source(frame))


def draw_bid_mix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, mixes = axes(ax), frame.pivot_table("chance", "distance", "face")
    edges, below = _edges(mixes.index), np.zeros(len(mixes))
    for face, chances in mixes.items():
        ax.stairs(below + chances, edges, baseline=below, fill=True, color=FACE_COLOURS[face], label=face)
        below = below + chances.to_numpy()
    ax.vlines(edges, 0, 1, color="white", linewidth=0.8)
    ax.set(xlim=(edges[-1], edges[0]), ylim=(0, 1))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    percent(ax)
    legend(ax, "Face", reverse=True)
    distance = "Everybody's distance from the line (segments)"
    return finish(ax, positions.bid_mix_finding(frame), distance, "Chance of bidding it", source(frame))


def _twins(frame: pd.DataFrame) -> str:
    return "The others are level, so they bid alike and often collide. " if frame.players[0] > 2 else ""


def _edges(distances: pd.Index) -> np.ndarray:
    middles = (distances[1:].to_numpy() + distances[:-1].to_numpy()) / 2
    return np.array([distances[0] - 0.5, *middles, distances[-1] + 0.5])


def _finish_map(ax: Axes, frame: pd.DataFrame, title: str, note: str = "") -> Axes:
    ax.axline((1, 1), slope=1, color=INK, linewidth=0.7, linestyle=":")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    others = "The other's distance" if frame.players[0] == 2 else "Each other player's distance"
    note = f"You lead above the dotted line. Nobody is locked. {note}{source(frame)}"
    return finish(ax, title, OWN, f"{others} (segments)", note)


def draw_win_chances(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, wins, fair = axes(ax, MAP), frame.pivot_table("win", "others", "distance"), 1 / frame.players[0]
    edges = _edges(wins.index)
    cells = ax.pcolormesh(edges, edges, wins, cmap="RdBu", norm=TwoSlopeNorm(fair, 0, 1), rasterized=True)
    scale = ax.figure.colorbar(
        cells, ax.inset_axes((1.03, 0, 0.04, 1)), label="Your win chance (white is a fair share)"
    )
    scale.ax.set_yscale("linear")
    scale.ax.yaxis.set_major_formatter(PercentFormatter(1))
    return _finish_map(ax, frame, positions.win_finding(frame), _twins(frame))


def draw_bid_map(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax, colours = axes(ax, MAP), FACE_COLOURS | {"tie": PALE}
    codes = frame.assign(code=frame.likeliest.map(list(colours).index)).pivot_table(
        "code", "others", "distance"
    )
    edges, palette = _edges(codes.index), ListedColormap(list(colours.values()))
    ax.pcolormesh(edges, edges, codes, cmap=palette, vmin=-0.5, vmax=len(colours) - 0.5, rasterized=True)
    shown = [
        Patch(color=colour, label=bid) for bid, colour in colours.items() if (frame.likeliest == bid).any()
    ]
    legend(ax, "Likeliest bid", handles=shown)
    return _finish_map(
        ax, frame, positions.bid_map_finding(frame), "The other bids may be almost as likely. "
    )


def draw_lead_value(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    for place, (others, rows) in enumerate(frame.groupby("others", sort=False)):
        style, label = f"{'os^'[place]}-", f"{others} from the line"
        ax.plot(rows.lead, rows.win, style, color=SEAT_COLOURS[place], markersize=8 - 2 * place, label=label)
    fair_share(ax, frame.players[0])
    ax.xaxis.set_major_locator(MaxNLocator(15, integer=True, min_n_ticks=1))
    ax.set_ylim(-0.03, 1.03)
    percent(ax)
    legend(ax, "The others are")
    lead = "Your lead (segments; below 0 you are behind)"
    return finish(ax, positions.lead_finding(frame), lead, "Your win chance", _twins(frame) + source(frame))
