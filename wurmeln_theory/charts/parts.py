"""Marks that several charts are built from."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from wurmeln_theory.charts.style import INK, PALE, legend

STAGE = "The leader's distance from the line (segments)"


def whiskers(ax: Axes, places: Sequence[float] | np.ndarray, rows: pd.DataFrame) -> None:
    """The intervals from `low` to `high`, upright at these places."""
    ax.vlines(places, rows.low, rows.high, color=INK, linewidth=1)


def in_points(ax: Axes, which: str = "y") -> None:
    """Show the changes in a chance on the "x" or "y" axis as percentage points, over a faint grid."""
    axis = getattr(ax, f"{which}axis")
    axis.set_major_formatter(FuncFormatter(lambda change, _: f"{round(100 * change, 6) + 0:g}"))
    axis.grid(True, color=PALE, linewidth=0.6)


def bars_by_stage(
    ax: Axes, frame: pd.DataFrame, series: str, value: str, colours: Mapping[str, str], title: str
) -> np.ndarray:
    """For each stage, a bar with its interval for each of the `series`. Return where each row's bar stands."""
    stage, stages = pd.factorize(frame.stage)
    kinds = frame[series].astype(str).to_numpy()
    names = [name for name in colours if name in kinds]
    width = 0.8 / max(len(names), 1)
    places = stage - 0.4 + width * (np.array([names.index(kind) for kind in kinds]) + 0.5)
    for name in names:
        own = kinds == name
        ax.bar(places[own], frame[value][own], width, color=colours[name], edgecolor="white", label=name)
    whiskers(ax, places, frame)
    ax.set_xticks(range(len(stages)), list(stages))
    ax.axhline(0, color=INK, linewidth=0.8)
    if names:
        legend(ax, title)
    if not frame[value].any():
        ax.set_ylim(bottom=0, top=max(0.1, frame.high.max()) if names else 0.1)
    return places


def fair_share(ax: Axes, players: int, upright: bool = False) -> None:
    """A dashed line at the win chance that luck alone would give."""
    line = ax.axvline if upright else ax.axhline
    line(1 / players, color=INK, linewidth=0.9, linestyle="--", label="fair share")
