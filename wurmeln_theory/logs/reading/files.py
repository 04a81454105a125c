"""Opening a log: a CSV file, a workbook or a frame. Other kinds of file are told how to become one."""

from pathlib import Path
from typing import TypeAlias

import pandas as pd

from wurmeln_theory._support.files import decode
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.reading.csv_text import csv_sheet
from wurmeln_theory.logs.reading.headers import USUAL_HEADER, Columns
from wurmeln_theory.logs.reading.limits import MAX_BYTES, check_bytes, check_rows
from wurmeln_theory.logs.reading.sheet import Sheet, as_text
from wurmeln_theory.logs.reading.workbooks import SAVE_AS, workbook_sheets

Source: TypeAlias = str | Path | bytes | pd.DataFrame

ZIP_SIGNATURE = b"PK\x03\x04"
OTHER_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF-": "a PDF file",
    b"{\\rtf": "formatted text (.rtf)",
    b"<?xml": "an XML file",
}


def open_sheets(source: Source, columns: Columns) -> list[Sheet]:
    """Every sheet of `source`. A file's kind is told from its content, not from its name."""
    if isinstance(source, pd.DataFrame):
        return [_frame_sheet(source)]
    if isinstance(source, str | Path):
        source = _content(Path(source))
    if not isinstance(source, bytes):
        raise WurmelnError(f"a log is a path, a file's bytes or a pandas frame, not {type(source).__name__}")
    check_bytes(len(source))
    if source.startswith(ZIP_SIGNATURE):
        return workbook_sheets(source)
    for signature, kind in OTHER_SIGNATURES.items():
        if source.startswith(signature):
            raise WurmelnError(f"this is {kind}: {SAVE_AS}")
    text = decode(source)
    if "\0" in text[:1000]:
        raise WurmelnError(f"this is neither text nor an xlsx workbook: a log has the header {USUAL_HEADER}")
    return [csv_sheet(text, columns)]


def _content(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        check_bytes(size)
        with path.open("rb") as file:
            return file.read(size or MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise WurmelnError(f"cannot read {path}: {error.strerror}") from error


def _frame_sheet(frame: pd.DataFrame) -> Sheet:
    check_rows(len(frame))
    if set(frame.index.names) - {None, *frame}:
        frame = frame.reset_index()
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return Sheet([as_text(row) for row in [frame.columns, *rows]])
