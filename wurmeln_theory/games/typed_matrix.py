"""A game of two players as people type it into a spreadsheet, and save it as CSV.

The matrix is the smallest block that holds every cell like ``3,2``. The row above it and the column before it may
hold labels. Further out there may be a title, the players' names and remarks. A cell that might be a mistyped
payoff is never passed over: it stops the reading.
"""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.checks import MAX_PROFILES, check_size
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import parse_number

SEPARATORS = ";\t,|"
MAX_CELLS = 4 * MAX_PROFILES
DASHES = str.maketrans("−–", "--")
FIGURES = r"[-+−–]?\.?\d[-+−–\d./eE]*+"
# Two figures, or more, which `two_figures` must then sort out.
PAIR = re.compile(rf"[(\[]?\s*+{FIGURES}(\s*+[,;|]\s*+{FIGURES})++\s*+[)\]]?")
UNCLOSED = re.compile(r"[(\[][^)\]]+")
EXPECTED = 'two payoffs such as "3,2", "(3, 2)" or "1,5; 2"'


class Row(NamedTuple):
    """A row of the file that is not empty."""

    line: int
    cells: dict[int, str]  # those that are not empty, by column


def parse_matrix(text: str) -> NormalFormGame:
    """The game in the text of a CSV file. Its separator is the one that gives the most pairs of payoffs."""
    if sum(map(text.count, "\r\n" + SEPARATORS)) > MAX_CELLS:
        raise WurmelnError(f"the matrix is too large: a game has at most {MAX_PROFILES:,} profiles")
    text = re.sub(r'\A"?sep=.\W*?$', "", text, count=1, flags=re.MULTILINE)  # a hint that Excel reads
    readings = [split(text, separator) for separator in SEPARATORS]
    rows = max(readings, key=lambda rows: sum(len(pair_columns(row)) for row in rows))
    paired = list(filter(pair_columns, rows))
    # Rows of single numbers look like one column of pairs, if they are not split.
    lone_column = len(paired) > 1 and all(len(row.cells) == 1 for row in paired)
    if not paired or lone_column:
        raise WurmelnError(
            f"expected a Gambit .nfg file, or a matrix whose cells each hold {EXPECTED} "
            "(in quotes, if commas also separate the cells)"
        )
    return game_in(rows)


def split(text: str, separator: str) -> list[Row]:
    """The rows of `text`. A pair in brackets is one cell, even if it is not in quotes."""
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows = []
    try:
        for fields in reader:
            cells: list[str] = []
            for field in map(str.strip, fields):
                if cells and UNCLOSED.fullmatch(cells[-1]) and field.endswith((")", "]")):
                    cells[-1] += separator + field
                else:
                    cells.append(field)
            if any(cells):
                rows.append(Row(reader.line_num, {column: cell for column, cell in enumerate(cells) if cell}))
    except csv.Error:  # an endless field: this is not the separator, or not a CSV file
        return []
    return rows


def pair_columns(row: Row) -> list[int]:
    """Where the row has cells that look like pairs of payoffs."""
    return [column for column, cell in row.cells.items() if PAIR.fullmatch(cell)]


def game_in(rows: list[Row]) -> NormalFormGame:
    """Find the matrix among the rows, and read it with its labels."""
    paired = [place for place, row in enumerate(rows) if pair_columns(row)]
    top = paired[0]
    left = min(pair_columns(rows[place])[0] for place in paired)
    first_column = [rows[place].cells.get(left) for place in paired[1:]]
    if left not in rows[top].cells and list(rows[top].cells.values()) == first_column:
        top += 1  # both players have the same labels, and they look like pairs, as in Colonel Blotto
        left += 1
    above = rows[:top]
    body = rows[top : paired[-1] + 1]
    used = sorted({column for row in body for column in row.cells})
    margin = [column for column in used if column < left]
    columns = [column for column in used if column >= left]
    check_size([len(body), len(columns)])
    payoffs = payoffs_in(body, columns)
    check_remarks(rows[paired[-1] + 1 :], columns)

    row_labels = [row.cells.get(margin[-1], "") for row in body] if margin else None
    column_labels = header_labels(above[-1], columns) if above else None
    corner = ""
    if column_labels:
        header = above.pop()
        corner = header.cells.get(margin[-1], "") if margin else ""
        if any(re.search(r"\d", label) for label in column_labels):
            check_remarks(above[-1:], columns)  # or else this header is a mistyped row, under the true one
    row_player = side_name(body, margin[:-1])
    column_player = ""
    if row_player and above and min(above[-1].cells) >= left:
        column_player = " ".join(above.pop().cells.values())
    names = [row_player, column_player] if column_player else re.split(r"\s*[\\/]\s*", corner)
    return NormalFormGame(
        payoffs,
        actions=[numbered(row_labels, len(body)), numbered(column_labels, len(columns))],
        players=names if len(names) == 2 and all(names) else None,
        title=", ".join(above[0].cells.values()) if above else "",
    )


def numbered(labels: list[str] | None, count: int) -> list[str]:
    """The labels, with an action's number wherever it has none."""
    return [labels[place] if labels and labels[place] else str(place + 1) for place in range(count)]


def header_labels(row: Row, columns: list[int]) -> list[str] | None:
    """The labels in the row above the matrix, or None if that is a title."""
    if all(column in row.cells for column in columns):
        return [row.cells[column] for column in columns]
    if len(row.cells) == len(columns) > 1 and min(row.cells) == 0 and 1 in row.cells:  # it has no corner
        return list(row.cells.values())
    check_remarks([row], columns)
    return None


def side_name(body: list[Row], columns: list[int]) -> str:
    """The row player's name, if one stands to the left of the labels. Nothing else may."""
    name = ""
    for row in body:
        for cell in (row.cells[column] for column in columns if column in row.cells):
            if name and cell != name:
                raise WurmelnError(f"line {row.line}: expected one label, and then {EXPECTED} in each cell")
            name = cell
    return name


def check_remarks(rows: Iterable[Row], columns: list[int]) -> None:
    """Refuse a row outside the matrix that looks like a mistyped part of it."""
    for row in rows:
        cells = [row.cells[column] for column in columns if column in row.cells]
        if not cells:
            continue
        fills_the_columns = len(cells) == len(columns) and len(row.cells) > 1
        if fills_the_columns or not any(map(str.isalpha, cells[0])):
            raise WurmelnError(
                f"line {row.line}: expected {EXPECTED} in each cell, but found {cells[0][:30]!r}"
            )


def payoffs_in(body: list[Row], columns: list[int]) -> np.ndarray:
    """The payoffs of the matrix, by [player, row, column]."""
    pairs = [(row.line, two_figures(row, column)) for row in body for column in columns]
    decimal_commas = any("," in figure for _, pair in pairs for figure in pair)
    numbers = [[payoff(figure, line, decimal_commas) for figure in pair] for line, pair in pairs]
    return np.transpose(numbers).reshape(2, len(body), len(columns))


def two_figures(row: Row, column: int) -> list[str]:
    """A cell's two payoffs as text. A bare comma parts them only if nothing else does."""
    cell = row.cells.get(column, "")
    if not PAIR.fullmatch(cell):
        found = repr(cell[:30]) if cell else "an empty cell"
        raise WurmelnError(f"line {row.line}, column {column + 1}: expected {EXPECTED}, but found {found}")
    bare = cell.strip("()[]").translate(DASHES)
    for parting in "[;|]", r",\s", ",":
        figures = [figure.strip() for figure in re.split(parting, bare)]
        if len(figures) == 2 and not re.fullmatch(r"0\d+", figures[1]):  # 1,000 is not 1 and 0
            return figures
    raise WurmelnError(
        f"line {row.line}, column {column + 1}: {cell[:30]!r} is ambiguous: "
        'write two payoffs with a semicolon between them, as in "1,5; 2"'
    )


def payoff(figure: str, line: int, decimal_commas: bool) -> float:
    """One payoff. Where the matrix has `decimal_commas`, neither 1,250 nor 1.250 can be told from 1250."""
    if decimal_commas and re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", figure):
        whole = re.sub("[.,]", "", figure)
        raise WurmelnError(f"line {line}: {figure!r} is ambiguous: write {whole}, or {figure}0 for a decimal")
    try:
        return parse_number(figure.replace(",", "."))
    except ValueError:
        raise WurmelnError(
            f"line {line}: expected a payoff such as 2, -0.5 or 1/3, but found {figure[:30]!r}"
        ) from None
