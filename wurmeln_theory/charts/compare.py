"""The chart of a comparison of rules."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from wurmeln_theory.analysis.compare_table import CompareTable, RowKind
from wurmeln_theory.charts.style import GREY, INK, axes, finish, legend, plain
from wurmeln_theory.text import compare as text
from wurmeln_theory.text.language import _

HIGHER = "#92C5DE"
LOWER = "#F4A582"


def draw_comparison(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw a comparison of rules as a table, with its findings coloured.

    Parameters
    ----------
    frame : pandas.DataFrame
        What `compare` gave.
    ax : matplotlib.axes.Axes, optional
        By default, those of a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> frame = wt.compare(wt.Rules(players=3, length=10), ["x-last"], "uniform", races=200)
    >>> wt.draw_comparison(frame).get_yticklabels()[1].get_text()
    'x-last'
    """
    table = CompareTable.of(frame)
    header = text.header(table)
    ax = axes(ax, (12, 2.8 + 0.3 * len(table.rows)))
    for place, row in enumerate(table.rows):
        ink = INK if row.kind is RowKind.VARIANT else GREY
        for column, cell in enumerate(row.cells):
            if cell.finding:
                colour = HIGHER if cell.value > cell.baseline else LOWER
                ax.add_patch(
                    Rectangle((column - 0.5, place - 0.5), 1, 1, facecolor=colour, edgecolor="white")
                )
            ax.text(column, place, text.cell_text(cell), ha="center", va="center", size=9, color=ink)
        if row.kind is RowKind.BASELINE:
            ax.axhline(place - 0.5, color=GREY, linewidth=0.8)
    ax.set(xlim=(-0.5, len(header) - 0.5), ylim=(len(table.rows) - 0.5, -0.6))
    ax.set_xticks(range(len(header)), header, size=9)
    ax.set_yticks(range(len(table.rows)), [plain(text.row_label(row)) for row in table.rows], size=9)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    keys = [Patch(color=HIGHER, label=_("higher")), Patch(color=LOWER, label=_("lower"))]
    legend(ax, _("Finding"), handles=keys)
    return finish(
        ax, text.finding(table), _("What a player sees"), _("Rules"), " ".join(text.small_print(table))
    )
