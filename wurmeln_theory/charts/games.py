"""Charts of a game in normal form: its payoff matrix, and learning on the simplex."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon, Rectangle

from wurmeln_theory.analysis.games import (
    EQUILIBRIUM,
    FICTITIOUS,
    REPLICATOR,
    learning_finding,
    payoff_finding,
)
from wurmeln_theory.charts.style import GREY, INK, PALE, axes, finish, legend, plain
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.text.figures import listed

TRIANGLE = np.array([[0.5, np.sqrt(0.75)], [1, 0], [0, 0]])


def _about(frame: pd.DataFrame) -> str:
    held = " The other seats keep to their equilibrium mixes." if frame.players[0] > 2 else ""
    return f"{frame.game[0]}, {frame.players[0]} players.{held}"


def draw_payoff_matrix(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    width = frame.index[frame.row != frame.row[0]].min() if frame.row.nunique() > 1 else len(frame)
    height = len(frame) // width
    ax = axes(ax, (max(8, 2.4 + 0.95 * width), max(4.5, 2 + 0.5 * height)))
    largest = frame[["row_payoff", "column_payoff"]].abs().max(axis=None) or 1
    decimals = 2 - int(np.floor(np.log10(1.001 * largest)))  # three figures of the largest payoff
    for place, cell in enumerate(frame.to_dict("records")):
        row, column = divmod(place, width)
        fill = PALE if cell["row_best"] and cell["column_best"] else "white"
        ax.add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, facecolor=fill, edgecolor="#BBBBBB"))
        for side, colour, nudge in (("row", SEAT_COLOURS[0], -0.2), ("column", SEAT_COLOURS[4], 0.2)):
            best = cell[f"{side}_best"]
            box = {"boxstyle": "round,pad=0.2", "facecolor": colour, "edgecolor": "none"} if best else None
            text, ink = f"{round(cell[f'{side}_payoff'], decimals) + 0:g}", "white" if best else colour
            ax.text(column + nudge, row - nudge, text, color=ink, bbox=box, ha="center", va="center", size=9)
    ax.set(xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5))
    ax.set_xticks(range(width), map(plain, frame.column[:width]))
    ax.set_yticks(range(height), map(plain, frame.row[::width]))
    ax.spines[:].set_visible(False)
    first, second = plain(frame.row_player[0]), plain(frame.column_player[0])
    keys = {first: SEAT_COLOURS[0], second: SEAT_COLOURS[4], "both": PALE}
    legend(ax, "Best reply of", handles=[Patch(color=colour, label=name) for name, colour in keys.items()])
    note = f"{_about(frame)} The row's payoff is at the lower left of each cell, the column's at the upper right."
    return finish(ax, payoff_finding(frame), f"{second} plays", f"{first} plays", note)


def draw_learning_paths(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """The two actions that the equilibrium plays most have a corner each. The rest share the third."""
    ax, rest = axes(ax, (8, 5)), frame[frame.rule == EQUILIBRIUM].set_index("action").chance
    main = list(rest.nlargest(2).index)
    others = [action for action in rest.index if action not in main]
    corners = [*main, listed(others, "or") if len(others) <= 4 else "any other"]
    ax.add_patch(Polygon(TRIANGLE, fill=False, edgecolor=GREY))
    for name, corner, rise in zip(corners, TRIANGLE, (12, -14, -14), strict=True):
        ax.annotate(
            plain(f"always {name}"), corner, (0, rise), textcoords="offset points", ha="center", va="center"
        )
    seats = iter(SEAT_COLOURS[1:])
    for place, ((rule, path), rows) in enumerate(frame.groupby(["rule", "path"], sort=False)):
        mixes = rows.pivot_table("chance", "step", "action")
        x, y = (np.column_stack([mixes[main], mixes[others].sum(axis=1)]) @ TRIANGLE).T
        if rule == REPLICATOR:
            ax.plot(
                x,
                y,
                "o-",
                markevery=[0],
                mfc="white",
                color=SEAT_COLOURS[0],
                label=None if place else "evolution",
            )
        elif rule == FICTITIOUS:
            (line,) = ax.plot(x, y, "o--", markevery=[0], mfc="white", color=next(seats), linewidth=1.2)
            line.set_label(plain(f"{rule}, {path}"))
            ax.plot(x[-1], y[-1], "s", color=line.get_color())
        else:
            ax.plot(x, y, "*", color=INK, markersize=14, markeredgecolor="white", label="an equilibrium")
    ax.set(xlim=(-0.16, 1.12), ylim=(-0.09, 0.95), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    legend(ax)
    note = (
        f"{_about(frame)} Paths start at the circles. Evolution is the replicator dynamics of the first seat."
    )
    return finish(
        ax, learning_finding(frame), "A point is a mix: the nearer a corner, the likelier", "", note
    )
