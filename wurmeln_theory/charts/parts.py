"""Marks that several charts are built from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from wurmeln_theory.charts.style import INK, legend, percent
from wurmeln_theory.colours import FACE_COLOURS
from wurmeln_theory.text.language import _


class Bars(NamedTuple):
    """The look of the bars whose rows hold `key`."""

    key: str
    label: str
    colour: str


FACE_BARS = [Bars(face, face, colour) for face, colour in FACE_COLOURS.items()]


def whole_ticks(axis: Axis) -> None:
    """Ticks at round whole numbers only."""
    axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def whiskers(ax: Axes, places: Sequence[float] | np.ndarray, rows: pd.DataFrame) -> None:
    """The intervals from `low` to `high`, upright at these places."""
    ax.vlines(places, rows.low, rows.high, color=INK, linewidth=1)


def in_points(ax: Axes, which: str = "y") -> None:
    """Show the changes in a chance on the "x" or "y" axis as percentage points, over a faint grid."""
    percent(ax, which, sign="")


def label_above(ax: Axes, place: float, top: float, label: str) -> None:
    """Write a bar's figure just above it, or above its interval."""
    ax.annotate(label, (place, top), (0, 3), textcoords="offset points", ha="center", va="bottom")


def bars_by_stage(
    ax: Axes, frame: pd.DataFrame, series: str, value: str, looks: Sequence[Bars], title: str
) -> np.ndarray:
    """For each stage, a bar with its interval for each of the `series`. Return where each row's bar stands."""
    stage, stages = pd.factorize(frame.stage)
    kinds = frame[series].astype(str).to_numpy()
    shown = [look for look in looks if look.key in kinds]
    keys = [look.key for look in shown]
    width = 0.8 / max(len(shown), 1)
    places = stage - 0.4 + width * (np.array([keys.index(kind) for kind in kinds]) + 0.5)
    for key, label, colour in shown:
        own = kinds == key
        ax.bar(places[own], frame[value][own], width, color=colour, edgecolor="white", label=label)
    whiskers(ax, places, frame)
    ax.set_xticks(range(len(stages)), list(stages))
    ax.set_xlabel(_("The leader's distance from the line (segments)"))
    ax.axhline(0, color=INK, linewidth=0.8)
    if shown:
        legend(ax, title)
    if not frame[value].any():
        ax.set_ylim(bottom=0, top=max(0.1, frame.high.max()) if shown else 0.1)
    return places


def fair_share(ax: Axes, players: int, upright: bool = False) -> None:
    """A dashed line at the win chance that luck alone would give."""
    line = ax.axvline if upright else ax.axhline
    line(1 / players, color=INK, linewidth=0.9, linestyle="--", label=_("fair share"))
