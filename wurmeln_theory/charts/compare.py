"""The chart of a comparison of rules."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from wurmeln_theory.analysis.compare import TOO_LARGE
from wurmeln_theory.charts.style import GREY, INK, axes, finish, legend, plain
from wurmeln_theory.text.compare import compare_finding, side_by_side, small_print

HIGHER, LOWER = "#92C5DE", "#F4A582"


def draw_comparison(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The table of `compare`, with the findings coloured."""
    table, solved = side_by_side(frame), frame[frame.basis != TOO_LARGE]
    ax = axes(ax, (10, 2.4 + 0.3 * len(table)))
    for row, (variant, cells) in enumerate(zip(table.variant, table.iloc[:, 2:].to_numpy(), strict=True)):
        own = solved[solved.variant == variant]
        for column, text in enumerate(cells):
            if text.endswith("*"):
                colour = HIGHER if own.difference.iloc[column] > 0 else LOWER
                ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=colour, edgecolor="white"))
            ax.text(column, row, text, ha="center", va="center", size=9, color=INK if len(own) else GREY)
        if table.label.iloc[row].startswith("baseline"):
            ax.axhline(row - 0.5, color=GREY, linewidth=0.8)
    ax.set(xlim=(-0.5, table.shape[1] - 2.5), ylim=(len(table) - 0.5, -0.6))
    ax.set_xticks(range(table.shape[1] - 2), table.columns[2:], size=9)
    ax.set_yticks(range(len(table)), map(plain, table.label), size=9)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    legend(ax, "Finding", handles=[Patch(color=HIGHER, label="higher"), Patch(color=LOWER, label="lower")])
    return finish(ax, compare_finding(frame), "What a player sees", "Rules", " ".join(small_print(frame)))
