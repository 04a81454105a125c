"""The options that ``race`` and ``tournament --board`` share."""

from functools import wraps
from typing import Any

import click

from wurmeln_theory.cli._options import Command, take_given

_SIZES = {
    "course": "Board: cm from the start to the line.  [default: 70, or twice --length]",
    "segment": "Board: a segment's diameter in cm.  [default: 2]",
    "post": "Board: a post's diameter in cm.  [default: 1]",
    "spacing": "Board: cm between the finish posts.  [default: 16]",
    "start_width": "Board: cm between the start posts.  [default: 16]",
    "max_swing": "Board: the most degrees that X may turn the line.  [default: 180]",
    "table_length": "Board: the tabletop's length in cm.  [default: 120, or more for a long course]",
    "table_width": "Board: the tabletop's width in cm.  [default: 80]",
}


def board_options(command: Command) -> Command:
    """Add the sizes and the steering. The command gets a `layout` and a `steering`, None where not given."""

    @wraps(command)
    def with_layout(steering: tuple[str, ...], **options: Any) -> Any:
        from wurmeln_theory.board.layout import Layout

        sizes = take_given(options, _SIZES)
        return command(layout=Layout(**sizes) if sizes else None, steering=steering or None, **options)

    decorated: Command = with_layout
    for name, text in reversed(_SIZES.items()):
        decorated = click.option(f"--{name.replace('_', '-')}", type=float, help=text)(decorated)
    text = (
        "Board: racer, blocker or FILE.py:CLASS; once for all the bots, or once for each.  [default: blocker]"
    )
    return click.option("--steering", multiple=True, help=text)(decorated)
