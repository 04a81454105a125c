"""Splitting CSV text into cells, whatever its separator, and in spite of stray quotation marks."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.reading.cells import is_bid
from wurmeln_theory.logs.reading.headers import Columns, header_score
from wurmeln_theory.logs.reading.limits import HEADER_WITHIN, check_rows
from wurmeln_theory.logs.reading.sheet import Sheet

SEPARATORS = ",;\t|"
LONGEST_HEADER = 50_000  # letters


def csv_sheet(text: str, columns: Columns) -> Sheet:
    """The separator is the one that makes the best header."""
    lines = io.StringIO(text + "\n", newline=None).readlines()
    check_rows(len(lines) - HEADER_WITHIN)
    top = [line[:LONGEST_HEADER] for line in lines[:HEADER_WITHIN]]

    def best_header(separator: str) -> tuple[int, ...]:
        return max(header_score(_cells(line, separator), columns) for line in top)

    separator = max(SEPARATORS, key=best_header)
    with suppress(csv.Error):
        rows = list(map(tuple, _reader(lines, separator)))  # tuples spare the garbage collector
        if len(rows) == len(lines):
            return Sheet(rows)
    return Sheet(_careful_rows(lines, separator))


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _cells(line: str, separator: str) -> list[str]:
    return next(_reader([line], separator))


def _careful_rows(lines: list[str], separator: str) -> list[list[str]]:
    """The rows of a file in which a quotation mark is still open at the end of some line."""
    rows: list[list[str]] = []
    start = 0
    try:
        while start < len(lines):
            line = lines[start]
            stop = start + 1
            while stop == start + 1 and _is_open(line, separator):
                if (closing := _closing_line(lines, start, separator)) is None:
                    before, _, after = line.rpartition('"')
                    line = before + after
                else:
                    stop = closing + 1
            rows += _reader([line, *lines[start + 1 : stop]], separator)
            start = stop
    except csv.Error as error:
        raise WurmelnError(f"row {len(rows) + 1}: a cell is too long") from error
    return rows


def _is_open(line: str, separator: str) -> bool:
    return '"' in line and _cells(line, separator)[-1].endswith("\n")


def _closing_line(lines: list[str], start: int, separator: str) -> int | None:
    """Where a row that begins at `start` and has a cell of several lines ends.

    None if the quotation mark is a stray one: it is never closed, or the row would swallow another row's bid.
    """
    lines_with_bids = 0
    for place in range(start, len(lines)):
        cells = lines[place].replace('"', "").split(separator)
        lines_with_bids += len(cells) > 2 and any(is_bid(cell.strip()) for cell in cells)
        if lines_with_bids > 1:
            return None
        if place > start and not _is_open('"' + lines[place], separator):
            return place
    return None
