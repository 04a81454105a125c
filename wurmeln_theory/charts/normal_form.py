"""Charts of a game in normal form: its payoff matrix, its best replies, and learning on the simplex."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon, Rectangle

from wurmeln_theory.analysis.normal_form import Dynamics, Mark
from wurmeln_theory.charts.style import GREY, INK, PALE, SILVER, axes, legend, percent, plain
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.text.figures import listed
from wurmeln_theory.text.language import _

TRIANGLE = np.array([[0.5, np.sqrt(0.75)], [1, 0], [0, 0]])


def draw_payoff_matrix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    width = frame.index[frame.row != frame.row[0]].min() if frame.row.nunique() > 1 else len(frame)
    height = len(frame) // width
    ax = axes(ax, (max(8, 2.4 + 0.95 * width), max(4.5, 2 + 0.5 * height)))
    largest = frame[["row_payoff", "column_payoff"]].abs().max(axis=None) or 1
    decimals = 2 - int(np.floor(np.log10(1.001 * largest)))  # three figures of the largest payoff
    for place, cell in enumerate(frame.to_dict("records")):
        row, column = divmod(place, width)
        fill = PALE if cell["row_best"] and cell["column_best"] else "white"
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=fill, edgecolor=SILVER))
        for side, colour, nudge in (("row", SEAT_COLOURS[0], -0.2), ("column", SEAT_COLOURS[4], 0.2)):
            best = cell[f"{side}_best"]
            box = {"boxstyle": "round,pad=0.2", "facecolor": colour, "edgecolor": "none"} if best else None
            text = f"{round(cell[f'{side}_payoff'], decimals):zg}"
            ink = "white" if best else colour
            ax.text(column + nudge, row - nudge, text, color=ink, bbox=box, ha="center", va="center", size=9)
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5))
    ax.set_xticks(range(width), map(plain, frame.column[:width]))
    ax.set_yticks(range(height), map(plain, frame.row[::width]))
    ax.spines[:].set_visible(False)
    first = plain(frame.row_player[0])
    second = plain(frame.column_player[0])
    keys = [(first, SEAT_COLOURS[0]), (second, SEAT_COLOURS[4]), (_("both"), PALE)]
    legend(ax, _("Best reply of"), handles=[Patch(color=colour, label=name) for name, colour in keys])
    ax.set(xlabel=_("{player} plays").format(player=second), ylabel=_("{player} plays").format(player=first))
    return ax


def draw_reply_curves(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax, (8, 5))
    about = frame.iloc[0]
    for mark, colour, style in ((Mark.ROW, SEAT_COLOURS[0], "-"), (Mark.COLUMN, SEAT_COLOURS[1], "--")):
        corners = frame[frame.mark == mark]
        ax.plot(
            corners.x, corners.y, style, color=colour, linewidth=2.5, label=plain(about[f"{mark}_player"])
        )
    meetings = frame[frame.mark == Mark.EQUILIBRIUM]
    ax.plot(meetings.x, meetings.y, "*", color=INK, markersize=14, markeredgecolor="white", label=_("both"))
    percent(ax, "x")
    percent(ax, "y")
    legend(ax, _("Best reply of"))
    axis = _("{player} plays {action}, not {other}")
    ax.set_xlabel(plain(axis.format(player=about.row_player, action=about.row_action, other=about.row_other)))
    ax.set_ylabel(
        plain(axis.format(player=about.column_player, action=about.column_action, other=about.column_other))
    )
    return ax


def draw_learning_paths(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The two actions that the equilibrium plays most have a corner each. The rest share the third."""
    ax = axes(ax, (8, 5))
    equilibrium = frame[frame.rule == Dynamics.EQUILIBRIUM].set_index("action").chance
    main = list(equilibrium.nlargest(2).index)
    others = [action for action in equilibrium.index if action not in main]
    _draw_triangle(ax, main, others)
    seat_colours = iter(SEAT_COLOURS)
    for place, ((rule, path), rows) in enumerate(frame.groupby(["rule", "path"], sort=False)):
        mixes = rows.pivot_table("chance", "step", "action")
        x, y = (np.column_stack([mixes[main], mixes[others].sum(axis=1)]) @ TRIANGLE).T
        if rule == Dynamics.REPLICATOR:
            label = None if place else _("evolution")
            ax.plot(x, y, "o-", markevery=[0], mfc="white", color=GREY, label=label)
        elif rule == Dynamics.FICTITIOUS:
            colour = next(seat_colours)
            label = plain(_("fictitious play, {player}").format(player=path))
            ax.plot(x, y, "o--", markevery=[0], mfc="white", color=colour, linewidth=1.2, label=label)
            ax.plot(x[-1], y[-1], "s", color=colour)
        else:
            ax.plot(x, y, "*", color=INK, markersize=14, markeredgecolor="white", label=_("an equilibrium"))
    legend(ax)
    ax.set_xlabel(_("A point is a mix: the nearer a corner, the likelier"))
    return ax


def _draw_triangle(ax: Axes, main: list[str], others: list[str]) -> None:
    always = _("always {action}")
    names = [always.format(action=action) for action in main]
    names.append(always.format(action=listed(others, "or")) if len(others) <= 4 else _("always any other"))
    ax.add_patch(Polygon(TRIANGLE, fill=False, edgecolor=GREY))
    for name, corner, rise in zip(names, TRIANGLE, (12, -14, -14), strict=True):
        ax.annotate(plain(name), corner, (0, rise), textcoords="offset points", ha="center", va="center")
    ax.set(xlim=(-0.16, 1.12), ylim=(-0.09, 0.95), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
