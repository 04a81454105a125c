"""Charts of a review: a game's win chances, and a group's bids beside the equilibrium."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.charts.style import INK, axes, finish, legend, percent, plain
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.review import SLIP, Review
from wurmeln_theory.rules import FACES

MARKERS = "osD^v"


def _short(name: str) -> str:
    return name if len(name) <= 24 else f"{name[:23]}…"


def game_chart(review: Review, game: object = None, ax: Axes | None = None) -> Axes:
    """Everyone's win chance through one game, by default the first. A ring marks its costliest bid."""
    game = review.games.index[0] if game is None else str(game)
    if game not in review.games.index:
        raise WurmelnError(f"the log has no game {game!r}: its first is {review.games.index[0]!r}")
    bids, winner, ax = review.bids[review.bids.game == game], review.games.winner[game], axes(ax, (8, 3.6))
    for seat, (name, own) in enumerate(bids.groupby("player", observed=True)):
        wins = [*own.win, *[name == winner] * bool(winner)]
        look: dict[str, Any] = {"color": SEAT_COLOURS[seat], "marker": MARKERS[seat], "markersize": 4}
        ax.plot(
            bids.turn.min() + np.arange(len(wins)), wins, label=plain(_short(name)), clip_on=False, **look
        )
    worst = bids.loc[bids.cost.idxmax()]
    note = "Win chances if all play as recommended from there on" + (
        "." if bids.exact.all() else " (estimated)."
    )
    if worst.cost >= SLIP:
        ax.scatter(worst.turn, worst.win, 170, "none", edgecolors=INK, zorder=3, clip_on=False)
        note += (
            f" Ringed, the costliest bid: {_short(worst.player)}'s {worst.bid}, where {worst.best} was worth"
            f" {100 * worst.cost:.1f} points more."
        )
    _label_turns(ax, bids, ended=bool(winner))
    ax.set_ylim(0, 1)
    percent(ax)
    legend(ax)
    end = f"{_short(winner)} won in turn" if winner else "no winner by turn"
    return finish(ax, f"Game {_short(game)}: {end} {bids.turn.max()}", "before turn", "win chance", note)


def _label_turns(ax: Axes, bids: pd.DataFrame, ended: bool) -> None:
    turns = bids.turn.unique()
    ticks = turns[:: 1 + len(turns) // 25].tolist()
    ax.set_xticks(ticks + [turns[-1] + 1] * ended, [*map(str, ticks), *["end"] * ended])


def bids_chart(review: Review, ax: Axes | None = None) -> Axes:
    """How often the group bid each face, beside what the one-turn equilibrium would have bid."""
    test, group, ax = review.class_test, review.frequencies.tail(len(FACES)), axes(ax, (8, 3.6))
    bids = sum(test.observed)
    expected, reach = np.divide(test.expected, bids), [group.share - group.low, group.high - group.share]
    ax.bar(FACES, group.share, 0.6, color=list(FACE_COLOURS.values()), yerr=reach, capsize=3)
    beside = np.arange(len(FACES)) + 0.18
    ax.plot(beside, expected, "D", color=INK, markerfacecolor="white", label="equilibrium", clip_on=False)
    ax.locator_params(axis="y", steps=[1, 10])
    percent(ax)
    legend(ax)
    face = int(np.argmax(abs(group.share - expected)))
    title = (
        f"The widest gap is at {FACES[face]}: {group.share.iloc[face]:.0%} of the bids,"
        f" against {expected[face]:.0%} in equilibrium"
    )
    note = (
        f"{bids:,} bids, with 95% intervals. The equilibrium is the one-turn game's, given each turn's locks."
    )
    return finish(ax, title, "bid", "share of the group's bids", note)
