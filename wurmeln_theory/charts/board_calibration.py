"""The track's forecasts against what happened on the board."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.charts.style import GREY, axes, finish, legend, percent
from wurmeln_theory.colours import SEAT_COLOURS

LOOKS: dict[str, dict[str, Any]] = {
    "track": {"label": "on the track itself", "color": GREY, "marker": "s"},
    "racers": {"label": "on the board, racers", "color": SEAT_COLOURS[0], "marker": "o"},
    "blockers": {"label": "on the board, blockers", "color": SEAT_COLOURS[1], "marker": "^"},
}


def plot_calibration(calibration: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot the frame that `analysis.board.calibration` gives. A sound forecast lies on the diagonal."""
    ax = axes(ax)
    ax.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, linestyle="--", label="a perfect forecast")
    for course, bins in calibration.groupby("course", sort=False):
        errors = [bins.observed - bins.low, bins.high - bins.observed]
        ax.errorbar(bins.predicted, bins.observed, errors, markersize=4, linewidth=1.2, **LOOKS[course])
    ax.set(xlim=(0, 1), ylim=(0, 1))
    percent(ax, "x")
    percent(ax, "y")
    legend(ax)
    worst = calibration.loc[(calibration.observed - calibration.predicted).abs().idxmax()]
    title = f"At worst, a forecast of {worst.predicted:.0%} wins {worst.observed:.0%} ({LOOKS[worst.course]['label']})"
    note = "Simulated races, with 95% intervals. Every seat is forecast before every turn."
    return finish(ax, title, "Win chance that the track predicts", "Share of races won", note)
