"""Charts of a review: a game's win chances, and a group's bids beside the equilibrium."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.charts.style import INK, axes, finish, legend, percent, plain
from wurmeln_theory.colours import FACE_COLOURS, SEAT_COLOURS
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.review import SLIP, Review
from wurmeln_theory.rules import FACES
from wurmeln_theory.text import review as wording
from wurmeln_theory.text.language import _

MARKERS = "osD^v"
SIZE = (8, 3.6)


def _short(name: str) -> str:
    return name if len(name) <= 24 else f"{name[:23]}…"


def game_chart(review: Review, game: object = None, ax: Axes | None = None) -> Axes:
    r"""Draw everyone's win chance through one game. A ring marks its costliest bid.

    Parameters
    ----------
    review : Review
        What `review` returned.
    game : str or int, optional
        The game's name in the log. By default, the first game.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> review = wt.review(b"turn,Anna,Bruno,Dev\n1,7,5,5\n2,4,6,6", wt.Rules(players=3, length=10))
    >>> wt.game_chart(review).figure.savefig("game.png")
    """
    game = review.games.index[0] if game is None else str(game)
    if game not in review.games.index:
        raise WurmelnError(f"the log has no game {game!r}: its first is {review.games.index[0]!r}")
    bids = review.all_bids[review.all_bids.game == game]
    winner = review.games.winner[game]
    ax = axes(ax, SIZE)
    for seat, (name, own) in enumerate(bids.groupby("player", observed=True)):
        wins = own.win.tolist()
        if winner:
            wins.append(float(name == winner))
        ax.plot(
            bids.turn.min() + np.arange(len(wins)),
            wins,
            label=plain(_short(name)),
            color=SEAT_COLOURS[seat],
            marker=MARKERS[seat],
            markersize=4,
            clip_on=False,
        )
    notes = [wording.game_note(bids.exact.all())]
    worst = bids.loc[bids.cost.idxmax()]
    if worst.cost >= SLIP:
        ax.scatter(worst.turn, worst.win, 170, "none", edgecolors=INK, zorder=3, clip_on=False)
        notes.append(wording.ring_note(_short(worst.player), worst.bid, worst.best, worst.cost))
    _label_turns(ax, bids, ended=bool(winner))
    ax.set_ylim(0, 1)
    percent(ax)
    legend(ax)
    inferred = review.games.winner_inferred[game]
    title = wording.game_title(_short(game), _short(winner), inferred, bids.turn.max())
    return finish(ax, title, _("before turn"), _("win chance"), " ".join(notes))


def _label_turns(ax: Axes, bids: pd.DataFrame, ended: bool) -> None:
    turns = bids.turn.unique().tolist()
    labels = {turn: str(turn) for turn in turns[:: 1 + len(turns) // 25]}
    if ended:
        labels[turns[-1] + 1] = _("end")
    ax.set_xticks(list(labels), list(labels.values()))


def bids_chart(review: Review, ax: Axes | None = None) -> Axes:
    r"""Draw how often the group bid each face, beside what the one-turn equilibrium would have bid.

    Parameters
    ----------
    review : Review
        What `review` returned.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, in a new figure.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> review = wt.review(b"turn,Anna,Bruno,Dev\n1,7,5,5\n2,4,6,6", wt.Rules(players=3, length=10))
    >>> wt.bids_chart(review).figure.savefig("bids.png")
    """
    group = review.frequencies.tail(len(FACES))
    bids = sum(review.class_test.observed)
    expected = np.divide(review.class_test.expected, bids)
    ax = axes(ax, SIZE)
    reach = [group.share - group.low, group.high - group.share]
    ax.bar(FACES, group.share, 0.6, color=list(FACE_COLOURS.values()), yerr=reach, capsize=3)
    beside = np.arange(len(FACES)) + 0.18
    ax.plot(beside, expected, "D", color=INK, markerfacecolor="white", label=_("equilibrium"), clip_on=False)
    ax.locator_params(axis="y", steps=[1, 10])
    percent(ax)
    legend(ax)
    face = int(np.argmax(abs(group.share - expected)))
    title = wording.bids_title(FACES[face], group.share.iloc[face], expected[face])
    return finish(ax, title, _("bid"), _("share of the group's bids"), wording.bids_note(bids))
