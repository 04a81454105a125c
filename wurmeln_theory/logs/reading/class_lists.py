"""A class's list of names and bids in the one-turn game, with or without rounds and tables."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading.cells import read_label, read_name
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
    """The sheets that list names and bids, with a column of turns added. None, if any sheet has such a column."""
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
    if (cells[["game", "number", "shift", "distance", "winner"]] != "").any(axis=None):
        return False
    bids = cells[(cells.turn != "") & (cells.player != "")]
    return bool(bids.groupby(["sheet", "turn"]).player.nunique().max() > MAX_PLAYERS)


def _table_title(sheets: list[Sheet], columns: Columns) -> str | None:
    for sheet in sheets:
        for row in sheet.rows[:HEADER_WITHIN]:
            if {"player", "bid"} <= known_columns(row, columns):
                return next((title for title in row if _names_table(title)), None)
    return None


def _names_table(title: str) -> bool:
    return " ".join(word for word in plain_words(title) if word not in LABELS) in TABLES


def class_list(sheets: list[Sheet], columns: Columns, players: int, notes: list[Note]) -> ClassList:
    """Read each turn of the sheets as a round. A game, or else a column of tables, says who played together."""
    title = None if "game" in columns else _table_title(sheets, columns)
    cells = log_cells(sheets, columns, [])
    if title and (cells.game == "").all():
        columns = {**columns, "game": title}
    cells = log_cells(sheets, checked_columns(columns), notes)
    for column in ("game", "turn"):
        filled = cells[column].mask(cells[column] == "").groupby(cells.sheet).ffill()
        cells[column] = filled.fillna("")
    absent = cells.bid == ""
    note_any(notes, Topic.NO_BID, cells[absent & (cells.player != "")])
    cells = cells[~absent].assign(number="", shift="", distance="", winner="")
    tables = read_column(cells, "game", read_label).astype(object)
    rounds = read_column(cells, "turn", read_label).astype(object)
    names = read_column(cells, "player", read_name).astype(object).str.casefold()
    keys = pd.DataFrame({"sheet": cells.sheet, "table": tables, "round": rounds, "name": names})
    refuse_any(
        cells,
        keys.duplicated() & (names != ""),
        "{player} bids twice in one round: tell the names apart, or give each round or turn its number"
        " in a column turn (or --columns turn=NAME)",
    )
    games = ("R" + rounds).where(tables == "", "R" + rounds + " T" + tables)
    sizes = keys.groupby(["sheet", "table", "round"]).name.transform("size")
    has_tables = (tables != "").any() or cells.by_column.any()
    if (title and "game" in columns) or (has_tables and sizes.max() <= MAX_PLAYERS):
        return ClassList(cells.assign(game=games, turn="1"), tables=True)
    places = np.arange(1, len(cells) + 1).astype(str).astype(object)
    return ClassList(
        _alone_at_tables(cells.assign(game=games + " #" + places, turn="1"), players), tables=False
    )


def _alone_at_tables(cells: pd.DataFrame, players: int) -> pd.DataFrame:
    """Fill the other seats of each bid's game. They are marked as bots, so they count nowhere."""
    empty = [cells.assign(player=EMPTY_SEAT.format(seat), bot="yes") for seat in range(2, players + 1)]
    return pd.concat([cells, *empty], ignore_index=True)
