"""A review as one self-contained page."""

import warnings
from pathlib import Path

from wurmeln_theory._support.files import replacing
from wurmeln_theory.charts.review import bids_chart, game_chart
from wurmeln_theory.logs.review import Review
from wurmeln_theory.report.page import render
from wurmeln_theory.text import review as wording

MOST_CHARTS = 24  # a chart takes a tenth of a second, and 50 kB
MOST_GAMES = 1000


def review_page(review: Review, title: str = "") -> str:
    """The page's HTML. In a long log, only the first games get a chart."""
    slips = review.worst()
    charted = review.games.index[:MOST_CHARTS]
    games = [
        (name, game_chart(review, name).figure, wording.slip_listing(slips[slips.game == name]))
        for name in charted
    ]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the tables show such names in full
        return render(
            "review.html",
            review=review,
            title=title,
            wording=wording,
            rules=review.log.records[0].rules.changes,
            bids_chart=bids_chart(review).figure,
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
