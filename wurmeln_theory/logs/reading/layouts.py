"""Taking the cells from under a header. A log has a row for each bid, or else a column for each player."""

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading.cells import is_bid, is_turn, is_x
from wurmeln_theory.logs.reading.headers import (
    COLUMNS,
    MOST_LISTED,
    NEEDED,
    USUAL_HEADER,
    Columns,
    header_score,
    known_columns,
    missing_columns,
    places_in,
    unit_in,
)
from wurmeln_theory.logs.reading.limits import HEADER_WITHIN, check_rows
from wurmeln_theory.logs.reading.sheet import UNCOMPUTED, Sheet
from wurmeln_theory.rules import MIN_PLAYERS
from wurmeln_theory.text.logs import place


def log_cells(sheets: list[Sheet], columns: Columns, notes: list[Note]) -> pd.DataFrame:
    """A row of text for each bid: the `COLUMNS`, the distance's `unit`, and the `sheet` and `row` it came from.

    `by_column` is true where each player has a column. `sheet` is empty unless several sheets hold a log.
    """
    found = _find_logs(sheets, columns)
    for sheet in sheets:
        if sheet.name and sheet.name not in found and any(map(any, sheet.rows)):
            notes.append(Note(Topic.HIDDEN_SHEET if sheet.hidden else Topic.OTHER_SHEET, sheet=sheet.name))
    if not found:
        rows = [row for sheet in sheets for row in sheet.rows[:HEADER_WITHIN] if any(row)]
        header = max(rows, key=lambda row: header_score(row, columns), default=[])
        if known_columns(header, columns).issuperset(NEEDED):
            raise WurmelnError(f"this log has no bids yet: it needs a row for each, as in {USUAL_HEADER}")
        raise missing_columns(header, columns)
    frames = []
    for name, blocks in found.items():
        for block in blocks:
            frames.append(block.cells().assign(sheet=name if len(found) > 1 else ""))
            if unused := block.unused_titles():
                notes.append(Note(Topic.UNUSED_COLUMNS, names=unused))
    cells = pd.concat(frames, ignore_index=True)
    check_rows(len(cells))
    return cells


class RowForEachBid:
    """A header and the rows below it, as far as the next header."""

    @staticmethod
    def fits(found: set[str]) -> bool:
        """Whether a header with these of our columns has this layout."""
        return found.issuperset(NEEDED)

    def __init__(self, sheet: Sheet, start: int, stop: int, columns: Columns):
        self.sheet = sheet
        self.header = sheet.rows[start]
        self.places = places_in(self.header, columns, place(sheet.name, start + 1))
        self.numbers = [row + 1 for row in range(start + 1, stop) if "".join(sheet.rows[row]).strip()]
        self.rows = [sheet.rows[number - 1] for number in self.numbers]
        self.shortest = min(map(len, self.rows), default=0)

    def holds_log(self) -> bool:
        return bool(self.rows)

    def cells(self) -> pd.DataFrame:
        unit = unit_in(self.header[self.places["distance"]]) if "distance" in self.places else ""
        return self._known_cells().assign(unit=unit, by_column=False)

    def unused_titles(self) -> tuple[str, ...]:
        used = self._used_places()
        titles = [title.strip()[:30] for at, title in enumerate(self.header) if at not in used]
        return tuple(filter(None, titles))[:MOST_LISTED]

    def _used_places(self) -> list[int]:
        return list(self.places.values())

    def _column(self, at: int) -> list[str]:
        if at < self.shortest:
            return list(map(str.strip, map(itemgetter(at), self.rows)))
        return [row[at].strip() if at < len(row) else "" for row in self.rows]

    def _computed_column(self, at: int) -> list[str]:
        cells = self._column(at)
        if UNCOMPUTED in cells:
            where = place(self.sheet.name, self.numbers[cells.index(UNCOMPUTED)])
            raise WurmelnError(
                f"{where}: the formula under {self.header[at][:30]!r} has no stored result:"
                " open the workbook in a spreadsheet program, and save it again"
            )
        return cells

    def _known_cells(self) -> pd.DataFrame:
        cells = np.full((len(self.rows), len(COLUMNS)), "", object)
        for column, at in self.places.items():
            cells[:, COLUMNS.index(column)] = self._computed_column(at)
        return pd.DataFrame(cells, columns=COLUMNS, dtype=object).assign(row=np.array(self.numbers))


class ColumnForEachPlayer(RowForEachBid):
    """A row for each turn. The players are the columns of unknown title that hold mostly bids."""

    @staticmethod
    def fits(found: set[str]) -> bool:
        return found.intersection(NEEDED) == {"turn"}

    def __init__(self, sheet: Sheet, start: int, stop: int, columns: Columns):
        super().__init__(sheet, start, stop, columns)
        self.places.pop("distance", None)  # it could be anybody's
        self.places.pop("bot", None)  # here it is a player's name
        unknown = [
            at for at, title in enumerate(self.header) if title.strip() and at not in self.places.values()
        ]
        self.seats = [
            at for at in unknown if _mostly([_may_be_bid(cell) for cell in self._column(at) if cell])
        ]

    def holds_log(self) -> bool:
        """A log with a row for each bid and odd titles must not pass for this layout: its turns repeat."""
        if len(self.seats) < MIN_PLAYERS:
            return False
        cells = self._known_cells()
        turns = zip(cells.game, cells.turn, strict=True)
        return _mostly([bool(turn[1]) and turn != last for last, turn in pairwise([("", ""), *turns])])

    def cells(self) -> pd.DataFrame:
        turns = self._known_cells().assign(unit="", by_column=True)
        bids = pd.DataFrame({at: self._computed_column(at) for at in self.seats}, dtype=object)
        played = turns.turn.map(is_turn) | bids.map(is_bid).any(axis=1)
        somebody_x = bids.map(is_x).any(axis=1)
        parts = [turns[~played]]
        for at in self.seats:
            own = turns.assign(player=self.header[at].strip(), bid=bids[at])
            own.loc[somebody_x & ~bids[at].map(is_x), ["number", "shift"]] = ""  # these columns are X's
            parts.append(own[played])
        return pd.concat(parts).sort_values("row", kind="stable")

    def _used_places(self) -> list[int]:
        return [*self.places.values(), *self.seats]


def _may_be_bid(cell: str) -> bool:
    return is_bid(cell) or cell == UNCOMPUTED


def _mostly(answers: Sequence[bool]) -> bool:
    return bool(answers) and 2 * sum(answers) >= len(answers)


def _find_logs(sheets: list[Sheet], columns: Columns) -> dict[str, list[RowForEachBid]]:
    """The blocks of each sheet that holds a log.

    A hidden sheet, or one with a column for each player, is often a copy. It counts only if nothing better is there.
    """
    for hidden in (False, True):
        for layout in (RowForEachBid, ColumnForEachPlayer):
            blocks = {
                sheet.name: _blocks(sheet, layout, columns) for sheet in sheets if sheet.hidden == hidden
            }
            if any(blocks.values()):
                return {name: own for name, own in blocks.items() if own}
    return {}


def _blocks(sheet: Sheet, layout: type[RowForEachBid], columns: Columns) -> list[RowForEachBid]:
    """Each header starts a block. Below the first, a row is looked at only if it has the first's title for turns."""
    starts: list[int] = []
    turn_title = ""
    for start, row in enumerate(sheet.rows):
        if not starts and start >= HEADER_WITHIN and not sheet.name:
            break
        if turn_title in "".join(row).lower() and layout.fits(known_columns(row, columns)):
            starts.append(start)
            turn_title = row[places_in(row, columns, place(sheet.name, start + 1))["turn"]].strip().lower()
    blocks = [layout(sheet, start, stop, columns) for start, stop in pairwise([*starts, len(sheet.rows)])]
    return [block for block in blocks if block.holds_log()]
