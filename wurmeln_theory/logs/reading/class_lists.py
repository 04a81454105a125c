"""A class's list of names and bids in the one-turn game, with or without rounds and tables."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading.cells import is_x, read_label, read_name
from wurmeln_theory.logs.reading.entries import filled_down
from wurmeln_theory.logs.reading.faults import note_any, read_column, refuse_any
from wurmeln_theory.logs.reading.headers import Columns, checked_columns, known_columns
from wurmeln_theory.logs.reading.layouts import log_cells
from wurmeln_theory.logs.reading.limits import HEADER_WITHIN
from wurmeln_theory.logs.reading.sheet import Sheet
from wurmeln_theory.logs.reading.words import LABELS, TABLES, plain_words
from wurmeln_theory.rules import MAX_PLAYERS

NAME_AND_BID = re.compile(r"(.*[^\s,;|:])[\s,;|:]+([3-7xX])")
EMPTY_SEAT = "(seat {})"


class ClassList(NamedTuple):
    """The cells of a log in which each game is one turn. Without `tables`, each bid is a game of its own."""

    cells: pd.DataFrame
    tables: bool


def with_one_round(sheets: list[Sheet], columns: Columns) -> list[Sheet]:
    """The sheets that list names and bids, with a column of turns added. Empty, if any sheet has such a column."""
    tops = [row for sheet in sheets for row in sheet.rows[:HEADER_WITHIN]]
    if columns.get("turn") or any("turn" in known_columns(row, columns) for row in tops):
        return []
    lists = [sheet._replace(rows=_rows_with_round(sheet, columns)) for sheet in sheets]
    return lists if any(sheet.rows for sheet in lists) else []


def _rows_with_round(sheet: Sheet, columns: Columns) -> list[list[str]]:
    for start, row in enumerate(sheet.rows[:HEADER_WITHIN]):
        if {"player", "bid"} <= known_columns(row, columns):
            below = [["1", *cells] if any(cells) else [] for cells in sheet.rows[start + 1 :]]
            return [*([] for _row in range(start)), ["turn", *row], *below]
    filled = [[cell for cell in row if cell.strip()] for row in sheet.rows if "".join(row).strip()]
    pairs = [NAME_AND_BID.fullmatch(" ".join(row).strip()) for row in filled if len(row) <= 2]
    bare = [["1", *pair.groups()] for pair in pairs if pair]
    return [["turn", "player", "bid"], *bare] if len(bare) == len(filled) > 1 else []


def is_crowded(cells: pd.DataFrame) -> bool:
    """Whether a log that names no games has more players in a turn than any race, and no sign of being one."""
    if any((cells[column] != "").any() for column in ("game", "number", "shift", "distance", "winner")):
        return False
    bids = cells[(cells.turn != "") & (cells.player != "")]
    return bool(bids.groupby(["sheet", "turn"]).player.nunique().max() > MAX_PLAYERS)


def _table_title(sheets: list[Sheet], columns: Columns) -> str | None:
    for sheet in sheets:
        for row in sheet.rows[:HEADER_WITHIN]:
            known = known_columns(row, columns)
            if {"player", "bid"} <= known:
                return None if "game" in known else next(filter(_names_table, row), None)
    return None


def _names_table(title: str) -> bool:
    return " ".join(word for word in plain_words(title) if word not in LABELS) in TABLES


def class_list(sheets: list[Sheet], columns: Columns, players: int, notes: list[Note]) -> ClassList:
    """Read each turn of the sheets as a round. A column of games, or else of tables, says who played together."""
    table_title = None if "game" in columns else _table_title(sheets, columns)
    if table_title:
        columns = checked_columns({**columns, "game": table_title})
    cells = _bids_by_round(log_cells(sheets, columns, notes), notes)
    games = ("R" + cells.turn).where(cells.game == "", "R" + cells.turn + " T" + cells.game)
    sizes = games.groupby([cells.sheet, games]).transform("size")
    may_be_tables = (cells.game != "").any() or cells.turn.nunique() > 1
    cells = cells.assign(game=games, turn="1")
    if table_title or (may_be_tables and 1 < sizes.max() <= MAX_PLAYERS):
        note_any(notes, Topic.ALONE, cells[sizes == 1])
        return ClassList(cells[sizes > 1], tables=True)
    places = np.arange(1, len(cells) + 1).astype(str).astype(object)
    return ClassList(_alone_at_tables(cells.assign(game=games + " #" + places), players), tables=False)


def _bids_by_round(cells: pd.DataFrame, notes: list[Note]) -> pd.DataFrame:
    """The rows that have a bid, each with its game and turn, and with nothing that belongs to a race."""
    for column in ("game", "turn"):
        cells = cells.assign(**{column: filled_down(cells, column)})
        cells[column] = read_column(cells, column, read_label).astype(object)
    cells = cells.assign(number="", shift="", distance="", winner="")
    note_any(notes, Topic.NO_BID, cells[(cells.bid == "") & (cells.player != "")])
    cells = cells[cells.bid != ""]
    if cells.empty:
        raise WurmelnError("this list has no bids yet: fill in the column bid")
    cells = cells.assign(bid=cells.bid.mask(cells.bid.map(is_x), "X"))
    names = read_column(cells, "player", read_name).astype(object).str.casefold()
    refuse_any(
        cells,
        cells.assign(player=names).duplicated(["sheet", "game", "turn", "player"]) & (names != ""),
        "{player} bids twice in one round: tell the names apart, or give each round or turn its number"
        " in a column turn (or --columns turn=NAME)",
    )
    return cells


def _alone_at_tables(cells: pd.DataFrame, players: int) -> pd.DataFrame:
    """Fill the other seats of each bid's game. They are marked as bots, so they count nowhere."""
    empty = [cells.assign(player=EMPTY_SEAT.format(seat), bot="yes") for seat in range(2, players + 1)]
    return pd.concat([cells, *empty], ignore_index=True)
