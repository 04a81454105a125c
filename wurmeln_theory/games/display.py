"""Tables of text for the terminal and the notebook. A table is a list of rows, its header first."""

from collections.abc import Sequence
from html import escape

Table = Sequence[Sequence[str]]


def number(value: float) -> str:
    """A payoff as a reader wants it: short, yet with the last digits of a large one."""
    return f"{value + 0.0:.4g}" if abs(value) < 10 else f"{round(float(value), 2):.15g}"


def abridged(count: int, most: int) -> list[int | None]:
    """The places to show out of `count`. None stands for those left out."""
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]


def text_table(table: Table, align: str = ">") -> str:
    """Columns padded with spaces, the first of them flush left."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    layout = "   ".join(f"{{:{align if place else '<'}{width}}}" for place, width in enumerate(widths))
    return "\n".join(layout.format(*row).rstrip() for row in table)


def html_table(table: Table, caption: str = "") -> str:
    """The first row and the first column are headers. All text is escaped."""
    lines = []
    for place, row in enumerate(table):
        tags = ["th"] + ["td" if place else "th"] * (len(row) - 1)
        cells = "".join(f"<{tag}>{escape(cell)}</{tag}>" for tag, cell in zip(tags, row, strict=True))
        lines.append(f"<tr>{cells}</tr>")
    above = f"<p>{escape(caption)}</p>" if caption else ""
    return f"{above}<table>{''.join(lines)}</table>" if lines else above
