"""The track's forecasts against what happened on the board."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

LOOKS: dict[str, dict[str, Any]] = {
    "track": {"label": "on the track itself", "color": "0.45", "marker": "s"},
    "racers": {"label": "on the board, racers", "color": "#0072B2", "marker": "o"},
    "blockers": {"label": "on the board, blockers", "color": "#D55E00", "marker": "^"},
}


def plot_calibration(calibration: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Plot the frame that `analysis.board.calibration` gives. A sound forecast lies on the diagonal."""
    ax = ax or Figure(figsize=(5.5, 5.5), layout="constrained").add_subplot()
    ax.plot([0, 1], [0, 1], color="0.75", linewidth=1, linestyle="--", label="perfect forecast")
    for course, bins in calibration.groupby("course", sort=False):
        errors = [bins.observed - bins.low, bins.high - bins.observed]
        ax.errorbar(bins.predicted, bins.observed, errors, markersize=4, linewidth=1.2, **LOOKS[course])
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    ax.set(xlabel="Win chance that the track predicts", ylabel="Share of simulated races won (95% interval)")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    ax.set_title("Do the track's win chances hold on the board?", loc="left")
    ax.legend(frameon=False, loc="upper left")
    return ax
