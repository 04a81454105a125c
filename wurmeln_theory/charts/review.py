"""Charts of a review: a game's win chances, and a group's bids beside the equilibrium."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wurmeln_theory.charts import names
from wurmeln_theory.charts.style import INK, axes, head, legend, percent, plain
from wurmeln_theory.colours import FACE_COLOURS
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.mistakes import Slip, slips_of
from wurmeln_theory.logs.review import Review
from wurmeln_theory.rules import FACES
from wurmeln_theory.text import review_page as wording
from wurmeln_theory.text.language import _

SIZE = (8, 3.9)
MOST_TICKS = 12


class Heading(NamedTuple):
    """The words that go with a drawing. A chart sets them itself, and a page as its own text."""

    title: str
    note: str


def game_chart(review: Review, game: object = None, ax: Axes | None = None) -> Axes:
    r"""Draw everyone's win chance through one game, as the costs assume it. A ring marks the costliest bid.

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
    if review.log.one_turn:
        raise WurmelnError("rounds of the one-turn game have no win chances: bids_chart draws their bids")
    game = review.games.index[0] if game is None else str(game)
    if game not in review.games.index:
        raise WurmelnError(f"the log has no game {game!r}: its first is {review.games.index[0]!r}")
    bids = review.all_bids
    labels = names.labels(list(bids.player[bids.game == game].unique()), list(bids.player.cat.categories))
    ax = axes(ax, SIZE)
    heading = draw_game(review, game, ax, names.style_numbers(bids), labels)
    fonts = names.families([game, *labels.values()])
    legend(ax, prop={"family": fonts})
    head(ax, *heading)
    for text in [*ax.figure.texts, *ax.texts]:
        text.set_fontfamily(fonts)
    return ax


def draw_game(review: Review, game: str, ax: Axes, styles: dict[str, int], labels: dict[str, str]) -> Heading:
    """Draw a game's lines and its ring. Each player has one of the `styles`, and goes by one of the `labels`."""
    bids = review.all_bids[review.all_bids.game == game]
    winner = review.games.winner[game]
    for seat, (name, own) in enumerate(bids.groupby("player", observed=True)):
        wins = (own.worth + own.cost).tolist()
        if winner:
            wins.append(float(name == winner))
        colour, marker = names.style_of(styles[name])
        turns = bids.turn.min() + np.arange(len(wins))
        label = plain(names.wrapped(labels[name]))
        width = 2.8 * 0.68**seat  # level worms have the same line, and each must show from under the next
        ax.plot(
            turns, wins, marker + "-", label=label, color=colour, lw=width, ms=2 + 1.7 * width, clip_on=False
        )
    notes = [wording.game_note(review.games.players[game], bids.exact.all())]
    slips = slips_of(review.bids[review.bids.game == game])
    if len(slips):
        player = slips.player.iloc[0]
        worst = Slip.of(slips.iloc[0])
        _ring(ax, worst, names.style_of(styles[player])[0])
        notes.append(wording.ring_note(labels[player], worst))
    _label_turns(ax, bids, ended=bool(winner))
    ax.set(ylim=(0, 1), xlabel=_("before turn"), ylabel=_("win chance"))
    percent(ax)
    inferred = review.games.winner_inferred[game]
    title = wording.game_title(names.shortened(game), labels.get(winner, ""), inferred, bids.turn.max())
    return Heading(title, " ".join(notes))


def _ring(ax: Axes, slip: Slip, colour: str) -> None:
    """A drop from the best worth to that of the slip. An X chooses after the reveal, so between two turns."""
    turn = slip.turn + 0.5 if slip.is_option else slip.turn
    ax.vlines(turn, slip.worth, slip.worth + slip.cost, colour, "dotted", clip_on=False)
    ax.scatter(turn, slip.worth, 110, "none", edgecolors=INK, zorder=3, clip_on=False)


def _label_turns(ax: Axes, bids: pd.DataFrame, ended: bool) -> None:
    turns = bids.turn.unique().tolist()
    step = 1 + len(turns) // MOST_TICKS
    labels = {turn: str(turn) for turn in turns[::step] if not ended or turn + step <= turns[-1] + 1}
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
    ax = axes(ax, SIZE)
    heading = draw_bids(review, ax)
    legend(ax)
    return head(ax, *heading)


def draw_bids(review: Review, ax: Axes) -> Heading:
    """Draw the group's share of each face, and the equilibrium's."""
    group = review.frequencies.tail(len(FACES))
    bids = sum(review.class_test.observed)
    expected = np.divide(review.class_test.expected, bids)
    reach = [group.share - group.low, group.high - group.share]
    ax.bar(FACES, group.share, 0.6, color=list(FACE_COLOURS.values()), yerr=reach, capsize=3)
    beside = np.arange(len(FACES)) + 0.18
    ax.plot(beside, expected, "D", color=INK, markerfacecolor="white", label=_("equilibrium"), clip_on=False)
    ax.locator_params(axis="y", steps=[1, 10])
    ax.set(xlabel=_("bid"), ylabel=_("share of the group's bids"))
    percent(ax)
    face = int(np.argmax(abs(group.share - expected)))
    title = wording.bids_title(FACES[face], group.share.iloc[face], expected[face])
    return Heading(title, wording.bids_note(bids))
