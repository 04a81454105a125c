"""A grid of text: what a CSV file, a page of a workbook and a frame have in common."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from typing import NamedTuple

UNCOMPUTED = "\0formula"  # stands in a cell whose formula has no stored result


class Sheet(NamedTuple):
    """Row 1 of a spreadsheet is ``rows[0]``. Rows may differ in length."""

    rows: Sequence[Sequence[str]]
    name: str = ""
    hidden: bool = False


def as_text(row: Iterable[object]) -> list[str]:
    """The cells of a row as a spreadsheet shows them."""
    return [cell if isinstance(cell, str) else _shown(cell) for cell in row]


def _shown(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time.min:
        return str(cell.date())
    return str(cell)
