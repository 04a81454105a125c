"""The board without matplotlib: a position as a sketch in SVG, and a race as a page that plays it."""

from importlib.resources import files
from typing import TYPE_CHECKING

from wurmeln_theory.board.camera import following_views, whole_view
from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.text.replay import moves_text, page_labels

if TYPE_CHECKING:
    from wurmeln_theory.board.board import Board
    from wurmeln_theory.board.replay import Race

FRAMES_A_SECOND = 8


def board_svg(board: "Board") -> str:
    """A sketch for a notebook. SVG's y runs downwards, so it is negated."""
    (left, bottom), (right, top) = whole_view(board)
    parts = [
        f'<path d="M{x0} {-y0}L{x1} {-y1}" stroke="grey" stroke-width="{width}" stroke-linecap="round"/>'
        for ((x0, y0), (x1, y1)), width in ((board.start_posts, 0.1), (board.posts, board.layout.post / 2))
    ]
    radius = board.layout.segment / 2
    for worm, colour in zip(board.worms, SEAT_COLOURS, strict=False):
        parts += [f'<circle cx="{x:.2f}" cy="{-y:.2f}" r="{radius}" fill="{colour}"/>' for x, y in worm]
    view = f"{left:.1f} {-top:.1f} {right - left:.1f} {top - bottom:.1f}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" width="640">{"".join(parts)}</svg>'


def race_page(race: "Race") -> str:
    """A page with the board, the controls and the list of turns. It needs no other file."""
    from jinja2 import Template

    views = following_views([frame.board for frame in race.frames])
    frames = [
        {
            "caption": caption,
            "view": view.round(2).tolist(),
            "worms": board.worms.round(2).tolist(),
            "posts": board.posts.round(2).tolist(),
            "paths": [board.path(seat).round(2).tolist() for seat in range(board.players)],
        }
        for (board, caption), view in zip(race.frames, views, strict=True)
    ]
    template = files(__package__).joinpath("replay.html").read_text(encoding="utf-8")
    return Template(template, autoescape=True).render(
        race=race,
        frames=frames,
        start=race.frames[0].board.to_dict(),
        colours=SEAT_COLOURS,
        labels=page_labels(race),
        moves_text=moves_text,
        frames_a_second=FRAMES_A_SECOND,
    )
