"""A chart as a file beside the report, and as it is set in the page."""

from io import BytesIO
from itertools import pairwise
from typing import NamedTuple, cast

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from wurmeln_theory.charts.style import headless
from wurmeln_theory.report.blocks import Exhibit, Section
from wurmeln_theory.report.page import svg
from wurmeln_theory.report.summary import FORMATS

PAGE_WIDTHS = (6.0, 7.0, 8.0)  # inches. The narrower a chart is, the larger its words are on a phone
DPI = 100


class Picture(NamedTuple):
    file: bytes  # with the title and the note, ready for a slide
    bare: bytes = b""  # without them, since a page sets them as text


def pictures_of(section: Section, format: str) -> dict[str, Picture]:
    """The figures of a section, by name, for a report in this format."""
    _page, ending = FORMATS[format]
    figures = [block for block in section.blocks if isinstance(block, Exhibit) and block.chart]
    return {exhibit.name: picture(exhibit, ending) for exhibit in figures}


def picture(exhibit: Exhibit, ending: str) -> Picture:
    """Draw a figure as "svg" for an HTML page, or as a small "png" for Markdown."""
    assert exhibit.chart
    figure = cast(Figure, exhibit.chart(exhibit.frame).figure)
    FigureCanvasAgg(figure)  # it measures each text once
    figure.set_layout_engine(None)  # or each save would lay the figure out again, and draw it twice
    layout = ConstrainedLayoutEngine()
    layout.execute(figure)
    if ending == "png":
        return Picture(_small_png(figure))
    file = svg(figure)
    with headless(figure):
        for width in PAGE_WIDTHS:
            figure.set_figwidth(width)
            layout.execute(figure)
            if not _crowded(figure):
                break
        return Picture(file, svg(figure))


def _crowded(figure: Figure) -> bool:
    """Whether the labels along the foot of a chart run into each other."""
    boxes = [label.get_window_extent().padded(1) for label in figure.axes[0].get_xticklabels()]
    return any(left.overlaps(right) for left, right in pairwise(boxes))


def _small_png(figure: Figure) -> bytes:
    """With a palette, a chart takes a third of the room."""
    full = BytesIO()
    figure.savefig(full, format="png", dpi=DPI)
    with_palette = Image.open(full).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)
    small = BytesIO()
    with_palette.save(small, "png", optimize=True)
    return small.getvalue()
