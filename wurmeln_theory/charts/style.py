"""The look that all charts share. Nothing here leaves matplotlib's global settings changed.

A chart is a function ``draw(frame, ax=None) -> Axes``. It gets its axes from `axes`, colours by
`FACE_COLOURS` or `SEAT_COLOURS`, and passes names that a user wrote through `plain`. `head` gives it a title
that states the finding, and `save` writes it to a file.
"""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from io import BytesIO
from pathlib import Path
from typing import Any, cast

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter
from matplotlib.typing import ColorType

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import one_of

INK = "#222222"
GREY = "#666666"
SILVER = "#BBBBBB"
PALE = "#DDDDDD"

SLIDE = (8.0, 4.5)  # inches, 16:9
HEADROOM = 0.9  # inches that the title and the note take
HEADING = "heading"  # the label of the texts that `head` adds
FORMATS = ("png", "svg", "pdf")
_UNDATED: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Slide(Figure):
    """A figure that pyplot does not know of, and that a notebook shows all the same."""

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png", dpi=100)
        return picture.getvalue()


def axes(ax: Axes | None = None, size: tuple[float, float] = SLIDE) -> Axes:
    """The caller's axes, or those of a new figure, in the house style."""
    if ax is None:
        ax = Slide(figsize=size, layout="constrained").add_subplot()
        vars(ax)["_repr_png_"] = cast(Slide, ax.figure)._repr_png_  # a chart returns its axes
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    return ax


def plain(text: object) -> str:
    """`text` as matplotlib must get it to print it as it is: no formula, and no label that a legend hides."""
    escaped = str(text).replace("$", r"\$")
    return f" {escaped}" if escaped.startswith("_") else escaped


def ink_on(colour: ColorType) -> str:
    """The colour of text that can be read on `colour`."""
    red, green, blue = (part**2.2 for part in to_rgb(colour))
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return INK if luminance > 0.21 else "white"  # there the two have the same contrast, as WCAG measures it


def percent(ax: Axes, which: str = "y", sign: str = "%") -> None:
    """Show the shares on the "x" or "y" axis as percentages, over a faint grid."""
    axis = getattr(ax, f"{which}axis")
    axis.set_major_formatter(FuncFormatter(lambda share, _place: f"{round(100 * share, 6):zg}{sign}"))
    axis.grid(True, color=PALE, linewidth=0.6)


def legend(ax: Axes, title: str | None = None, **options: Any) -> None:
    """A legend to the right of the axes, where it covers nothing."""
    ax.legend(
        title=title, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, alignment="left", **options
    )


def _balanced(text: str, width: int) -> str:
    """`text` on as few lines as `width` allows, of even length, with each figure beside the word after it."""
    text = re.sub(r"(?<=\d) (?=\w)", "\N{NO-BREAK SPACE}", text)
    lines = len(textwrap.wrap(text, width))
    while lines > 1 and len(textwrap.wrap(text, width - 1, break_long_words=False)) == lines and width > 20:
        width -= 1
    return textwrap.fill(text, width)


def finish(ax: Axes, title: str, xlabel: str = "", ylabel: str = "", note: str = "") -> Axes:
    """Label the axes, and `head` them."""
    ax.set(xlabel=xlabel, ylabel=ylabel)
    return head(ax, title, note)


def head(ax: Axes, title: str, note: str = "") -> Axes:
    """Give a chart its `title`, and a small `note` on where the figures come from.

    A chart that has its figure to itself is headed from the figure's left edge, like a slide.
    """
    figure = ax.figure
    alone = isinstance(figure, Slide)
    inches = (figure.bbox if alone else ax.bbox).width / figure.dpi
    title = _balanced(plain(title), max(20, int(inches * 9.4)))
    note = textwrap.fill(plain(note), max(25, int(inches * 14.5)))
    if alone:
        figure.suptitle(title, label=HEADING, x=0.012, ha="left", fontsize=12, fontweight="bold", color=INK)
        if note:
            figure.supxlabel(note, label=HEADING, x=0.012, ha="left", fontsize=8.5, color=GREY)
    else:
        ax.set_title(title, loc="left", fontsize=12, fontweight="bold", color=INK).set_label(HEADING)
        if note:
            place: dict[str, Any] = {
                "xycoords": ("axes fraction", ax.xaxis.label),
                "textcoords": "offset points",
            }
            ax.annotate(note, (0, 0), (0, -4), label=HEADING, va="top", fontsize=8.5, color=GREY, **place)
    return ax


@contextmanager
def headless(figure: Figure) -> Iterator[None]:
    """Take away the titles and the small print that `head` gave a figure, until the block ends."""
    headings = [text for text in figure.findobj(Text) if text.get_label() == HEADING]
    height = figure.get_figheight()
    for text in headings:
        text.set(visible=False, in_layout=False)
    if headings and isinstance(figure, Slide):
        figure.set_figheight(height - HEADROOM)
    try:
        yield
    finally:
        figure.set_figheight(height)
        for text in headings:
            text.set(visible=True, in_layout=True)


def chart_format(path: str | Path) -> str:
    """The format that the ending of `path` names."""
    ending = Path(path).suffix.lower().removeprefix(".")
    one_of("a chart's file ending", ending, FORMATS)
    return ending


def save(chart: Axes | Figure, path: str | Path, dpi: int = 200, paper: bool = False) -> Path:
    """Write a chart to a file.

    Parameters
    ----------
    chart : matplotlib.axes.Axes or matplotlib.figure.Figure
    path : str or pathlib.Path
        It ends in ``.png``, ``.svg`` or ``.pdf``, which decides the format.
    dpi : int, default 200
        The dots to an inch of a PNG.
    paper : bool, default False
        Whether to leave out the headline and the small print, which a paper puts in its own caption.

    Returns
    -------
    pathlib.Path

    Examples
    --------
    >>> wt.save(wt.chart("opening-mix", "uniform"), "opening.svg").name
    'opening.svg'
    """
    ending = chart_format(path)
    figure = cast(Figure, chart.figure)
    true_type = rc_context({"pdf.fonttype": 42})  # publishers refuse the default, Type 3
    with headless(figure) if paper else nullcontext(), true_type, replacing(path) as draft:
        figure.savefig(draft, format=ending, dpi=dpi, metadata=_UNDATED[ending])
    return Path(path)
