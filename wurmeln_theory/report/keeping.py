"""Finished reports are kept in the cache, so that asking for the same one again costs only a copy.

A kept report is never stale, because its file is named after all that went into it: the request, the tables that it
read, every file of this package, and the libraries that count and draw. It is written whole or not at all, and gzip's
checksum shows any later damage. Trouble with the cache costs time, and never the report.
"""

import gzip
import hashlib
import json
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import matplotlib
import psutil

from wurmeln_theory._support.files import cache_folder, replacing
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.report.theory import checkable, equilibrium_table
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.tables.equilibrium import open_table
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text.language import language

Files = dict[str, bytes]  # by name

PACKAGE = Path(__file__).parents[1]
LIBRARIES = ("jinja2", "matplotlib", "nashpy", "numba", "numpy", "pandas", "pillow", "scipy")
KEPT_NAME = re.compile(r"[0-9a-f]{64}\.json\.gz")  # no other file in the folder is ever deleted
MOST_KEPT = 20


def kept_or_made(rules: Rules, request: str, make: Callable[[], Files], progress: bool = False) -> Files:
    """The files of a report: those that are kept for this `request`, or else those that `make` gives."""
    path = _path(rules, request, progress)
    files = _read(path)
    if files is None:
        files = make()
        if _path(rules, request, progress) == path and _runs_the_code_on_disk():  # nothing changed meanwhile
            with suppress(OSError, WurmelnError):
                _write(files, path)
                _drop_the_oldest(path.parent)
    return files


def _path(rules: Rules, request: str, progress: bool) -> Path:
    style = dict(matplotlib.rcParams.copy().find_all("^(?!backend|interactive)"))
    setting = (request, language(), style, sys.version, [version(library) for library in LIBRARIES])
    digest = hashlib.sha256(repr(setting).encode())
    for file in _package_files():
        digest.update(file.read_bytes())
    for part in _sources(rules, progress):
        digest.update(part)
    return cache_folder() / "reports" / f"{digest.hexdigest()}.json.gz"


def _package_files() -> list[Path]:
    return sorted(file for file in PACKAGE.rglob("*") if file.is_file() and file.parent.name != "__pycache__")


def _runs_the_code_on_disk() -> bool:
    """False if the package was changed after this process began, as by an upgrade under an open notebook."""
    return max(file.stat().st_mtime for file in _package_files()) < psutil.Process().create_time()


def _sources(rules: Rules, progress: bool) -> Iterator[bytes]:
    """What identifies each table and network that a report reads. Those that it would solve are solved now."""
    advice = recommended(rules, progress=progress).source
    tables = [equilibrium_table(rules, progress), equilibrium_table(replace(rules, players=2), progress)]
    if isinstance(advice, Table):
        tables.append(advice)
    else:
        yield from (layer.tobytes() for network in advice.weights for layer in network)
    for table in tables:
        yield repr((table.rules, table.store.header)).encode()  # the header holds the rows' checksums
    certified = open_table(checkable(rules))
    for name in certified.column_names:
        certified.column(name)  # it refuses rows that have been damaged since they were certified


def _read(path: Path) -> Files | None:
    """None if the file is missing or damaged."""
    try:
        texts = json.loads(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error):
        return None
    return {name: text.encode("latin-1") for name, text in texts.items()}


def _write(files: Files, path: Path) -> None:
    texts = {name: content.decode("latin-1") for name, content in files.items()}  # a letter for each byte
    with replacing(path) as draft:
        draft.write_bytes(gzip.compress(json.dumps(texts).encode(), compresslevel=1))


def _drop_the_oldest(folder: Path) -> None:
    kept = [file for file in folder.iterdir() if KEPT_NAME.fullmatch(file.name)]
    for file in sorted(kept, key=lambda file: file.stat().st_mtime)[:-MOST_KEPT]:
        file.unlink()
