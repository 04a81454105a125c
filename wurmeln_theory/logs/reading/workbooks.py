"""The sheets of an xlsx workbook."""

import io
import re
import warnings
from typing import TYPE_CHECKING
from zipfile import ZipFile

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.reading.headers import USUAL_HEADER
from wurmeln_theory.logs.reading.limits import check_bytes
from wurmeln_theory.logs.reading.sheet import UNCOMPUTED, Sheet, as_text

if TYPE_CHECKING:
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet

SAVE_AS = "open it in a spreadsheet program, and use Save As or Export to make an .xlsx or CSV file"

# Other spreadsheets are zip archives too. Each is known by one of its parts.
OTHER_ARCHIVES = {
    "content.xml": "an OpenDocument file (.ods)",
    "Index/Document.iwa": "a Numbers file",
    "xl/workbook.bin": "a binary Excel file (.xlsb)",
}
FORMULA_TAG = re.compile(rb"[<:]f[ >/]")


def workbook_sheets(content: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            _check_archive(archive)
            pages = [name for name in archive.namelist() if "worksheets/" in name]
            has_formulas = any(FORMULA_TAG.search(archive.read(name)) for name in pages)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _sheets(content, has_formulas)
    except WurmelnError:
        raise
    except Exception as error:  # a damaged workbook can fail in zipfile, in the XML parser or in openpyxl
        raise WurmelnError(
            f"this is not an xlsx workbook, or it is damaged: a log has the header {USUAL_HEADER}"
        ) from error


def _check_archive(archive: ZipFile) -> None:
    for part, kind in OTHER_ARCHIVES.items():
        if part in archive.namelist():
            raise WurmelnError(f"this is {kind}: {SAVE_AS}")
    check_bytes(sum(part.file_size for part in archive.infolist()))


def _pages(content: bytes, results: bool) -> "list[ReadOnlyWorksheet]":
    """openpyxl gives either the formulas or their stored `results`, never both."""
    from openpyxl import load_workbook

    pages = load_workbook(io.BytesIO(content), read_only=True, data_only=results).worksheets
    for page in pages:
        page.reset_dimensions()  # some programs state a wrong size, which would hide rows
    return pages


def _sheets(content: bytes, has_formulas: bool) -> list[Sheet]:
    pages = _pages(content, results=True)
    if has_formulas:
        grids = list(map(_marked_rows, pages, _pages(content, results=False)))
    else:
        grids = [[as_text(row) for row in page.values] for page in pages]
    return [
        Sheet(rows, page.title, hidden=page.sheet_state != "visible")
        for page, rows in zip(pages, grids, strict=True)
    ]


def _marked_rows(results: "ReadOnlyWorksheet", formulas: "ReadOnlyWorksheet") -> list[list[str]]:
    """The rows, with `UNCOMPUTED` for each formula without a result. An empty result has the type "str"."""
    rows = []
    for stored, written in zip(results.rows, formulas.rows, strict=True):
        row = as_text(cell.value for cell in stored)
        for place, cell in enumerate(stored):
            if written[place].data_type == "f" and cell.value is None and cell.data_type != "str":
                row[place] = UNCOMPUTED
        rows.append(row)
    return rows
