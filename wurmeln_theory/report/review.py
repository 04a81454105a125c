"""A review as one self-contained page."""

from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import FigureBase

from wurmeln_theory._support.files import replacing
from wurmeln_theory.charts.names import style_numbers, style_of
from wurmeln_theory.charts.review import draw_bids, draw_game
from wurmeln_theory.charts.style import axes
from wurmeln_theory.logs.review import Review
from wurmeln_theory.report.page import render
from wurmeln_theory.text import coaching, experiment
from wurmeln_theory.text import review as wording
from wurmeln_theory.text import review_page as page_text
from wurmeln_theory.text.listings import Listing

MOST_CHARTS = 24  # a chart takes a tenth of a second, and 50 kB
MOST_GAMES = 1000
SIZE = (4.6, 2.7)  # inches: so narrow that a phone does not shrink the words
SYMBOLS = {"o": "●", "s": "■", "D": "◆", "^": "▲", "v": "▼"}


class Drawing(NamedTuple):
    """A chart without its words. The page sets those as text, so the browser's fonts show any name in full."""

    figure: FigureBase
    title: str
    note: str
    key: tuple[tuple[str, str, str], ...] = ()  # each player's name, colour and symbol


def _game(review: Review, game: str, styles: dict[str, int]) -> Drawing:
    ax = axes(None, SIZE)
    players = review.all_bids.player[review.all_bids.game == game].unique()
    heading = draw_game(review, game, ax, styles, {name: name for name in players})
    marks = {name: style_of(styles[name]) for name in players}
    key = tuple((name, colour, SYMBOLS[marker]) for name, (colour, marker) in marks.items())
    return Drawing(ax.figure, *heading, key)


def _without_game(listing: Listing) -> Listing:
    return Listing(listing.header[1:], [row[1:] for row in listing.rows])


def review_page(review: Review, title: str = "") -> str:
    """The page's HTML. In a long log, only the first games get a chart."""
    slips = review.worst()
    styles = style_numbers(review.all_bids) if review.log.has_tables else {}
    charted = [] if review.log.one_turn else review.games.index[:MOST_CHARTS]
    games = [
        (_game(review, name, styles), _without_game(wording.slip_listing(slips[slips.game == name])))
        for name in charted
    ]
    ax = axes(None, SIZE)
    return render(
        "review.html",
        review=review,
        title=title,
        one_turn=review.log.one_turn,
        prose=page_text.prose(MOST_GAMES),
        page=page_text,
        wording=wording,
        coaching=coaching,
        experiment=experiment,
        rules=review.log.records[0].rules.changes,
        bids=Drawing(ax.figure, *draw_bids(review, ax)),
        games=games,
        later=slips[slips.game.isin(review.games.index[MOST_CHARTS:MOST_GAMES])],
        most_games=MOST_GAMES,
    )


def write_review(review: Review, path: str | Path, title: str = "") -> None:
    r"""Write a review as an HTML page that needs no other file, with a chart of each game.

    Parameters
    ----------
    review : Review
        What `review` returned.
    path : str or Path
        The file to write or replace.
    title : str, optional
        Says which log the page is about.

    Examples
    --------
    >>> from pathlib import Path
    >>> review = wt.review(b"turn,Anna,Bruno,Dev\n1,7,5,5\n2,4,6,6", wt.Rules(players=3, length=10))
    >>> wt.write_review(review, "review.html", "Friday night")
    >>> "Friday night" in Path("review.html").read_text("utf-8")
    True
    """
    with replacing(path) as draft:
        draft.write_text(review_page(review, title), "utf-8", "replace")
