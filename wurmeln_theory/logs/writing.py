"""Writing logs and other tables, so that a spreadsheet shows names as they are and never runs them."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import pandas as pd

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.logs.reading.cells import FORMULA, read_name
from wurmeln_theory.logs.reading.limits import check_rows
from wurmeln_theory.rules import MAX_PLAYERS, MIN_PLAYERS, PLAYER_COUNTS, Option
from wurmeln_theory.text import blank_log as wording
from wurmeln_theory.text.language import ENGLISH, speaking

WRITTEN_COLUMNS = ["game", "turn", "player", "bid", "number", "shift", "winner"]


def checked_names(names: Sequence[str]) -> list[str]:
    """The players of a log that is to be written, if it will read back."""
    tidy = [read_name(str(name)) for name in names]
    different = {name.casefold() for name in tidy if name}
    if isinstance(names, str) or len(different) < len(tidy) or len(tidy) not in PLAYER_COUNTS:
        raise WurmelnError(f"a log needs {MIN_PLAYERS} to {MAX_PLAYERS} different names")
    return tidy


def turn_rows(
    names: Sequence[str], bids: Sequence[str], option: Option, winner: int | None
) -> Iterator[tuple[object, ...]]:
    """Each seat's `WRITTEN_COLUMNS` in one turn, from "player" on. The `winner` is the seat that won in it, if any."""
    for seat, (name, bid) in enumerate(zip(names, bids, strict=True)):
        x_stands = bid == "X" and bids.count("X") == 1
        choice = (option.number or "", option.shift) if x_stands else ("", "")
        yield name, bid, *choice, name if seat == winner else ""


def _guarded(cell: object) -> object:
    looks_like_formula = isinstance(cell, str) and FORMULA.match(cell) and cell not in ("-1", "+1")
    return f"'{cell}" if looks_like_formula else cell


def log_text(frame: pd.DataFrame, header: bool = True) -> str:
    """A table as CSV. Text that looks like a formula gets an apostrophe, which `read_log` takes off again."""
    texts = frame.select_dtypes(exclude=["number", "bool"])
    guarded = frame.copy()
    for name in texts:
        guarded[name] = texts[name].astype(object).map(_guarded)
    return guarded.to_csv(index=False, header=header, lineterminator="\n")


def csv_bytes(text: str) -> bytes:
    """UTF-8, with a byte-order mark only where Excel needs it to show accents. Many scripts trip over the mark."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def write_log(frame: pd.DataFrame, path: str | Path, title: str = "") -> None:
    """Write a log, or any other table, as a file that a spreadsheet can open.

    Parameters
    ----------
    frame : pandas.DataFrame
        The table. Its index is not written.
    path : str or Path
        The file to write or replace: a workbook if it ends in .xlsx, and otherwise CSV.
    title : str, optional
        A line to put above the header.

    Examples
    --------
    >>> played = wt.logged_tournament(["uniform"] * 3, wt.Rules(players=3, length=10), races=2)
    >>> wt.write_log(played.log, "games.xlsx")
    >>> len(wt.read_log("games.xlsx").entries) == len(played.log)
    True
    """
    with replacing(path) as draft:
        if Path(path).suffix.lower() == ".xlsx":
            _write_workbook(frame, draft, title)
        else:
            _write_csv(frame, draft, title)


def _write_csv(frame: pd.DataFrame, path: Path, title: str) -> None:
    text = log_text(frame)
    if title:
        text = log_text(pd.DataFrame({"title": [title]}), header=False) + text
    path.write_bytes(csv_bytes(text))


def _write_workbook(frame: pd.DataFrame, path: Path, title: str) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("log")

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return None if pd.isna(value) else value
        text = WriteOnlyCell(sheet, value or None)
        text.data_type = "s"
        return text

    if title:
        sheet.append([cell(title)])
    for row in [frame.columns, *frame.astype(object).to_numpy()]:
        sheet.append([cell(value) for value in row])
    book.save(path)


def blank_log(
    path: str | Path,
    names: Sequence[str] = ("A", "B", "C"),
    games: int = 1,
    turns: int = 20,
    lang: str = ENGLISH,
) -> None:
    """Write a sheet to fill in with the bids and the winners.

    Parameters
    ----------
    path : str or Path
        A new file, ending in .xlsx or .csv. A file that is there is never replaced.
    names : sequence of str
        The players.
    games, turns : int
        The sheet has a row for each game, turn and name. Turns that are not needed may stay empty.
    lang : {"en", "fr", "de"}
        The language of the titles and the instructions. `read_log` reads all three.

    Examples
    --------
    >>> from pathlib import Path
    >>> wt.blank_log("sheet.csv", ["Anna", "Bruno"], games=1, turns=1)
    >>> Path("sheet.csv").read_text("utf-8").splitlines()[1:]
    ['game,turn,player,bid,number,shift,winner', '1,1,Anna,,,,', '1,1,Bruno,,,,']
    """
    names = checked_names(names)
    if Path(path).exists():
        raise WurmelnError(f"{path} is there already, and may be filled in: choose another name")
    games = whole_number("games", games, 1, 10_000)
    turns = whole_number("turns", turns, 1, 1000)
    check_rows(games * turns * len(names))
    rows = product(range(1, games + 1), range(1, turns + 1), names)
    sheet = pd.DataFrame(rows, columns=["game", "turn", "player"]).reindex(columns=WRITTEN_COLUMNS)
    with speaking(lang):
        write_log(sheet.rename(columns=wording.titles()), path, wording.instructions())
