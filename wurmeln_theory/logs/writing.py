"""Writing logs and other tables, so that a spreadsheet shows names as they are and never runs them."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import pandas as pd

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.logs.entries import FORMULA, checked_names
from wurmeln_theory.logs.sheets import COLUMNS, check_size

INSTRUCTIONS = (
    "Würmeln: write each bid (3 to 7 or X). If an X stands alone: also the number that it names and"
    " its shift of the line (-1 nearer / 0 / 1 further). Leave unused turns empty."
)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) and cell not in ("-1", "+1") else cell


def _guarded(frame: pd.DataFrame) -> pd.DataFrame:
    texts = frame.select_dtypes(exclude=["number", "bool"])
    return frame.assign(**{name: texts[name].astype(object).map(_as_text) for name in texts})


def log_text(frame: pd.DataFrame) -> str:
    """A table as CSV. Text that looks like a formula gets an apostrophe, which `read_log` takes off again."""
    return _guarded(frame).to_csv(index=False, lineterminator="\n")


def write_log(frame: pd.DataFrame, path: str | Path, title: str = "") -> None:
    """Write a table as a workbook if `path` ends in .xlsx, and otherwise as CSV, with a `title` above it."""
    with replacing(path) as draft:
        if Path(path).suffix.lower() == ".xlsx":
            _write_workbook(frame, draft, title)
            return
        text = (log_text(pd.DataFrame({"title": [title]})).partition("\n")[2] if title else "") + log_text(
            frame
        )
        # Excel needs the byte-order mark to show accents, but many scripts trip over it.
        draft.write_text(text, "utf-8" if text.isascii() else "utf-8-sig", newline="")


def _write_workbook(frame: pd.DataFrame, path: Path, title: str) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, value or None)
        text.data_type = "s"
        return text

    book = Workbook(write_only=True)
    sheet = book.create_sheet("log")
    for row in [[title]] * bool(title) + [list(frame.columns), *frame.astype(object).to_numpy()]:
        sheet.append([cell(value) for value in row])
    book.save(path)


def blank_log(
    path: str | Path, names: Sequence[str] = ("A", "B", "C"), games: int = 1, turns: int = 20
) -> None:
    """Write a sheet to fill in, with a row for each game, turn and name. A file that is there is kept."""
    names = checked_names(names)
    if Path(path).exists():
        raise WurmelnError(f"{path} is there already, and may be filled in: choose another name")
    games, turns = whole_number("games", games, 1, 10_000), whole_number("turns", turns, 1, 1000)
    check_size(games * turns * len(names))
    rows = pd.DataFrame(product(range(1, games + 1), range(1, turns + 1), names), columns=COLUMNS[:3])
    write_log(rows.reindex(columns=COLUMNS[:-1]), path, INSTRUCTIONS)
