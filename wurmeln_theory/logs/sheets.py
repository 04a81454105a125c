"""Finding a log's rows in a CSV file, a workbook or a frame. Every cell comes out as text."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias
from zipfile import ZipFile

import pandas as pd
from charset_normalizer import from_bytes

from wurmeln_theory.errors import WurmelnError

Source: TypeAlias = str | Path | bytes | pd.DataFrame
Rows = Iterator[tuple[int, Sequence[str]]]  # each with its number, as a spreadsheet would show it

COLUMNS = ["game", "turn", "player", "bid", "number", "shift", "distance"]
NEEDED = {"turn", "player", "bid"}
EXPECTED = "a header row with the columns game,turn,player,bid,number,shift"
MAX_ROWS, MAX_BYTES = 1_000_000, 400 * 10**6
HEADER_WITHIN = 100  # rows
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]


def read_sheets(source: Source, notes: list[str]) -> pd.DataFrame:
    """The `COLUMNS` as text, with the `sheet` and `row` of each entry. What is left out is added to `notes`."""
    found = {}
    for name, rows in _sheets(source).items():
        if entries := _entries(rows, f"sheet {name!r}, " if name else "", notes):
            found[name] = pd.DataFrame(entries, columns=["row", *COLUMNS], dtype=object)
        elif name:
            notes.append(f"The sheet {name!r} holds no log, and was left out.")
    if not found:
        raise WurmelnError(f"this is not a game log: expected {EXPECTED}, and a row for each bid below it")
    several = len(found) > 1
    return pd.concat([frame.assign(sheet=name * several) for name, frame in found.items()], ignore_index=True)


def check_size(rows: int) -> None:
    if rows > MAX_ROWS:
        raise WurmelnError(f"a log may have at most {MAX_ROWS:,} rows")


def _check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise WurmelnError(f"a log may take at most {MAX_BYTES // 10**6} MB, unpacked")


def _sheets(source: Source) -> dict[str, Rows]:
    if isinstance(source, pd.DataFrame):
        check_size(len(source))
        frame = source.reset_index() if set(source.index.names) - {None, *source} else source
        cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
        return {"": _as_text([frame.columns, *cells])}
    if isinstance(source, str | Path):
        source = _content(Path(source))
    if not isinstance(source, bytes):
        raise WurmelnError(f"a log is a path, a file's bytes or a pandas frame, not {type(source).__name__}")
    _check_bytes(len(source))
    return _workbook(source) if source.startswith(b"PK\x03\x04") else {"": _csv_rows(source)}


def _content(path: Path) -> bytes:
    try:
        _check_bytes(size := path.stat().st_size)
        with path.open("rb") as file:
            return file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise WurmelnError(f"cannot read {path}: {error.strerror}") from error


def _as_text(rows: Iterable[Iterable[object]]) -> Rows:
    for number, row in enumerate(rows, 1):
        yield number, ["" if c is None else f"{c:.15g}" if isinstance(c, float) else str(c) for c in row]


def _workbook(content: bytes) -> dict[str, Rows]:
    from openpyxl import load_workbook

    sheets = {}
    try:
        _check_bytes(sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()))
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size, which would hide rows
                sheets[sheet.title] = iter(list(_as_text(sheet.values)))
    except WurmelnError:
        raise
    except Exception as error:  # a damaged workbook can fail in zipfile, in the XML parser or in openpyxl
        raise WurmelnError(f"this is not an xlsx workbook, or it is damaged: expected {EXPECTED}") from error
    return sheets


def _csv_rows(content: bytes) -> Rows:
    """The rows from the header on. The separator is the one that makes a header."""
    # Only the first bytes are scored as prose: further down, an odd name could make the wrong reading look better.
    readings = from_bytes(
        content, steps=1, chunk_size=14, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    text = str(readings.best() or "")
    lines = io.StringIO(text, newline=None).readlines()
    check_size(len(lines) - HEADER_WITHIN)
    for above, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in ",;\t":
            if _is_header(line.replace('"', "").split(separator)):
                return _split(lines[above:], separator, above)
    return iter(())


def _split(lines: list[str], separator: str, above: int) -> Rows:
    padding = re.compile(f'(?<=") +(?={separator}|$)')
    unpadded = (padding.sub("", line) if '" ' in line else line for line in lines)
    reader, number = csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True), above + 1
    try:
        for row in reader:
            yield number, row
            number = above + reader.line_num + 1
    except csv.Error as error:
        raise WurmelnError(f"row {number}: a quotation mark is not closed, or a cell is too long") from error


def _titles(row: Sequence[str]) -> list[str]:
    return [cell.replace("\ufeff", "").strip().lower() for cell in row]


def _is_header(row: Sequence[str]) -> bool:
    return NEEDED.issubset(_titles(row))


def _entries(rows: Rows, sheet: str, notes: list[str]) -> list[tuple]:
    """The number and the `COLUMNS` of each row below the header. A further header starts a further table."""
    entries: list[tuple] = []
    places: list[int] = []
    remarks = []
    for number, row in rows:
        if "bid" in (text := "".join(row)).lower() and _is_header(row):
            places = _places(_titles(row), f"{sheet}row {number}", notes)
        elif places and text.strip():
            cells = [row[place].strip() if 0 <= place < len(row) else "" for place in places]
            entries.append((number, *cells)) if any(cells) else remarks.append(number)
    check_size(len(entries))
    if remarks:
        notes.append(f"Left out {len(remarks):,} row(s) with only remarks, from {sheet}row {remarks[0]}.")
    return entries


def _places(titles: list[str], where: str, notes: list[str]) -> list[int]:
    """Where each of the `COLUMNS` is in a header, or -1."""
    for column in COLUMNS:
        if titles.count(column) > 1:
            raise WurmelnError(f"{where}: the column {column} is there twice")
    if unused := [repr(title[:30]) for title in titles if title and title not in COLUMNS]:
        notes.append(f"Columns that are not used: {', '.join(unused[:10])}.")
    return [titles.index(column) if column in titles else -1 for column in COLUMNS]
