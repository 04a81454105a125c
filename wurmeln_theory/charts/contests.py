"""Charts of strategies against one another."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import TwoSlopeNorm

from wurmeln_theory.analysis.contests import won_outright
from wurmeln_theory.charts.parts import fair_share, in_points
from wurmeln_theory.charts.style import INK, SILVER, axes, ink_on, legend, percent, plain
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.strategies.recommended.settings import DEFAULTS
from wurmeln_theory.text.figures import share
from wurmeln_theory.text.findings.contests import result
from wurmeln_theory.text.language import _


def _names(names: pd.Index | pd.Series) -> list[str]:
    return [plain(textwrap.fill(name, 14, max_lines=3, placeholder="…")) for name in names]


def draw_tournament(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    ranked = frame.sort_values("share")
    places = np.arange(len(frame))
    ax.barh(places, ranked.share, color=np.where(ranked.index == 0, SEAT_COLOURS[2], SILVER))
    ax.hlines(places, ranked.low, ranked.high, color=INK, linewidth=1)
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for place, row in enumerate(ranked.itertuples()):
        ax.annotate(
            share(row.share), (row.high, place), (5, 0), textcoords="offset points", va="center", bbox=backing
        )
    ax.set_yticks(places, _names(ranked.bot))
    ax.margins(x=0.14)
    fair_share(ax, frame.players[0], upright=True)
    percent(ax, "x")
    ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(1, ax.get_xlim()[1])])
    legend(ax)
    ax.set(xlabel=_("Share of races won"), ylabel=_("One seat plays"))
    return ax


def draw_cross_play(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax, (8, 5))
    shares = frame.pivot_table("share", "bot", "field", sort=False)
    cells = ax.imshow(shares, cmap="RdBu", norm=TwoSlopeNorm(1 / frame.players[0], 0, 1), aspect="auto")
    colours = cells.to_rgba(shares.to_numpy()).tolist()
    for pair in frame.assign(won=won_outright(frame)).itertuples():
        row = shares.index.get_loc(pair.bot)
        column = shares.columns.get_loc(pair.field)
        words = textwrap.fill(result(pair.won, pair.stand_offs / pair.races), 10)
        ink = ink_on(colours[row][column])
        ax.text(column, row, words, ha="center", va="center", color=ink, size=8 if "\n" in words else 10)
    ax.set_xticks(range(shares.shape[1]), _names(shares.columns), fontsize=9)
    ax.set_yticks(range(shares.shape[0]), _names(shares.index), fontsize=9)
    ax.spines[:].set_visible(False)
    ax.set(xlabel=_("All the other seats play"), ylabel=_("One seat plays"))
    return ax


def draw_caution(frame: pd.DataFrame, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    advice = frame.dropna(subset="caution")
    theory = frame[frame.bot == "equilibrium"]
    others = frame[frame.caution.isna()].drop(theory.index)
    ax.plot(advice.exploitability, advice.edge, color=SEAT_COLOURS[0], linewidth=1, zorder=1)
    for place, row in enumerate(advice.itertuples()):
        label = (
            _("caution {caution:g} (default)")
            if row.caution == DEFAULTS.caution
            else _("caution {caution:g}")
        )
        name = label.format(caution=row.caution)
        ax.plot(row.exploitability, row.edge, "osD^vP<>"[place % 8], color=SEAT_COLOURS[0], ms=7, label=name)
    ax.plot(theory.exploitability, theory.edge, "*", color=SEAT_COLOURS[1], ms=13, label=_("an equilibrium"))
    for row in others.itertuples():
        ax.plot(row.exploitability, row.edge, "X", color=SEAT_COLOURS[2], ms=10, label=plain(row.bot))
    widest = max(frame.exploitability.max(), 0.05)
    ax.set(
        xlim=(-0.04 * widest, 1.06 * widest),
        ylim=(min(0, 1.1 * frame.edge.min()), 1.1 * frame.edge.max() + 0.01),
    )
    in_points(ax, "x")
    in_points(ax, "y")
    legend(ax)
    ax.set_xlabel(_("Exploitability: what a perfect reply gains (points)"))
    ax.set_ylabel(_("Edge over ordinary players (points)"))
    return ax
