"""The shell of every HTML page: one style, no outside file, and users' text kept as text."""

from base64 import b64encode
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from wurmeln_theory.colours import FACE_COLOURS
from wurmeln_theory.rules import FACES
from wurmeln_theory.text.language import _, language
from wurmeln_theory.version import __version__

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def render(template: str, **values: object) -> str:
    """Fill a file of `templates/`. A page extends ``base.html`` and takes its parts from ``parts.html``."""
    return _environment().get_template(template).render(values)


def svg(figure: "Figure") -> bytes:
    """The figure as an SVG file. The same figure gives the same bytes."""
    from matplotlib import rc_context

    file = BytesIO()
    with rc_context({"svg.hashsalt": "wurmeln"}):
        figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()


def inline(picture: "Figure | bytes") -> str:
    """A figure, or its `svg`, as the ``src`` of an image that needs no file beside the page."""
    drawn = picture if isinstance(picture, bytes) else svg(picture)
    return f"data:image/svg+xml;base64,{b64encode(drawn).decode()}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("wurmeln_theory.report"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["inline"] = inline
    environment.filters["percent"] = lambda share, digits=0: f"{share:.{digits}%}"
    environment.globals["_"] = _
    environment.globals["language"] = language
    environment.globals["faces"] = FACES
    environment.globals["face_colours"] = FACE_COLOURS
    environment.globals["version"] = __version__
    return environment
