"""A table on disk: one file of 32-bit floats for each column, and a header that says how much of them counts.

Rows are only ever added at the end. They are flushed before a new header replaces the old one, so a solve that
is killed at any moment leaves a shorter table that is whole. The header holds a checksum for each block of rows,
and no block is read before it has been checked.
"""

import json
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from math import prod
from pathlib import Path
from typing import Any, Literal

import numpy as np

from wurmeln_theory._support.files import cache_folder, patiently, replacing, writable_folder
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.version import __version__

FORMAT = 1
BLOCK = 8192  # rows to a checksum
FLOAT = np.dtype("<f4")
HEADER = "table.json"
STORED_NAMES = {"prospects": "values", "wins": "chances"}  # what the files call two of the columns
TABLE_NAME = re.compile(r"\dp-[a-z0-9-]+-step\d+-reach\d+-[a-z]+-[a-z]+-from\d")  # as `Header.name` makes it


class DamagedTable(WurmelnError):
    def __init__(self, folder: Path, cause: str):
        super().__init__(
            f"the table in {folder} is damaged ({cause}): solve it again to mend it, or run"
            f" `wurmeln tables delete {folder.name}`"
        )


@dataclass(frozen=True)
class Header:
    """The content of ``table.json``. It is sealed with a checksum, so its fields need no checks of their own."""

    kind: str  # what the table holds, and by which method
    rules: dict[str, int | str]  # all but the length: a longer table extends a shorter one
    columns: list[str]
    format: int = FORMAT
    releases: list[str] = field(default_factory=list)  # those that solved a part of it
    rows: int = 0
    worst_regret: float = 0.0
    checksums: dict[str, list[int]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        pattern = "{players}p-{}-step{line_step}-reach{line_reach}-{x_order}-{repeat}-from{lowest}"
        return pattern.format(self.kind, **self.rules)

    @property
    def column_names(self) -> list[str]:
        """The columns, as the code calls them."""
        names = {stored: name for name, stored in STORED_NAMES.items()}
        return [names.get(stored, stored) for stored in self.columns]

    def rules_at(self, length: int) -> Rules:
        options: dict[str, Any] = self.rules | {"length": length}
        return Rules(**options)

    def write(self, folder: Path) -> None:
        body = vars(self)
        with replacing(folder / HEADER) as draft:
            draft.write_text(json.dumps(body | {"seal": _seal(body)}), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Header":
        content = patiently((folder / HEADER).read_bytes)
        try:
            body = json.loads(content)
            seal = body.pop("seal")
            sealed = seal == _seal(body)
        except (ValueError, KeyError, TypeError, AttributeError):
            sealed = False
        if not sealed:
            raise DamagedTable(folder, "its header has been cut short or altered")
        if body["format"] > FORMAT:
            raise WurmelnError(
                f"the table in {folder} has format {body['format']}: upgrade wurmeln-theory to open it"
            )
        header = cls(**body)
        if header.name != folder.name:
            raise DamagedTable(folder, "it belongs to other rules")
        return header


def _seal(body: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(body, sort_keys=True).encode())


def tables_folder() -> Path:
    return cache_folder() / "tables"


@contextmanager
def locked(folder: Path, wait: bool = True) -> Iterator[None]:
    """Be the only process that changes a table. Readers need no lock."""
    from filelock import FileLock, Timeout

    lock = FileLock(writable_folder(folder.parent) / f"{folder.name}.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        if not wait:
            raise WurmelnError(f"{folder.name} is being solved by another process") from None
        print("Waiting for another process that is solving this table.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


class Store:
    """The stored rows of one table. It starts out empty; `load` reads what is on disk."""

    def __init__(self, kind: str, rules: Rules, columns: list[str]):
        options = {name: option for name, option in asdict(rules).items() if name != "length"}
        self.header = Header(kind, options, [_stored(name) for name in columns])
        self.folder = tables_folder() / self.header.name
        self.shapes = {
            name: (rules.players, len(FACES)) if name == "mixes" else (rules.players,) for name in columns
        }
        self._checked: dict[str, set[int]] = {name: set() for name in columns}

    @property
    def row_bytes(self) -> int:
        return sum(map(prod, self.shapes.values())) * FLOAT.itemsize

    def load(self) -> "Store":
        if (self.folder / HEADER).exists():
            self.header = Header.read(self.folder)
        return self

    def _path(self, name: str) -> Path:
        return self.folder / f"{_stored(name)}.f32"

    def _rows_on_disk(self, name: str) -> int:
        size = self._path(name).stat().st_size if self._path(name).exists() else 0
        return size // (prod(self.shapes[name]) * FLOAT.itemsize)

    def _map(self, name: str, rows: int, mode: Literal["r", "r+"] = "r") -> np.memmap:
        return np.memmap(self._path(name), FLOAT, mode, shape=(rows, *self.shapes[name]))

    @cached_property
    def _columns(self) -> dict[str, np.ndarray]:
        for name in self.shapes:
            if self._rows_on_disk(name) < self.header.rows:
                raise DamagedTable(self.folder, f"{_stored(name)}.f32 has been cut short")
        return {name: self._map(name, self.header.rows) for name in self.shapes}

    def is_checked(self, name: str, rows: int) -> bool:
        return self._checked[name].issuperset(range(_block_count(rows)))

    def column(self, name: str, rows: np.ndarray | int) -> np.ndarray:
        """A column in which the given rows, or that many from the start, are as they were written."""
        column = self._columns[name]
        blocks = range(_block_count(rows)) if isinstance(rows, int) else np.unique(rows // BLOCK).tolist()
        for block in set(blocks) - self._checked[name]:
            if _checksum(column, block) != self.header.checksums[_stored(name)][block]:
                raise DamagedTable(self.folder, f"{_stored(name)}.f32 has been altered")
            self._checked[name].add(block)
        return column

    def sound_rows(self) -> int:
        """How many rows there are before the first damage."""
        sound = self.header.rows
        for name in self.shapes:
            present = min(self.header.rows, self._rows_on_disk(name))
            if not present:
                return 0
            column = self._map(name, present)
            for block in range(_block_count(sound)):
                if _checksum(column, block) != self.header.checksums[_stored(name)][block]:
                    sound = block * BLOCK
                    break
        return sound

    def require_room(self, rows: int) -> None:
        needed = (rows - min(map(self._rows_on_disk, self.shapes))) * self.row_bytes
        try:
            free = shutil.disk_usage(writable_folder(self.folder.parent)).free
        except WurmelnError as error:
            raise WurmelnError(f"{error}. WURMELN_CACHE can name another place for tables") from error
        if needed > free:
            raise WurmelnError(
                f"the table needs {needed / 1e9:,.2f} GB of disk,"
                f" but {self.folder.parent} has {free / 1e9:,.2f} GB free"
            )

    @contextmanager
    def extending(self, start: int, stop: int) -> Iterator[dict[str, np.ndarray]]:
        """Yield writable columns of `stop` rows. Those from `start` count once the block ends and `commit` is called.

        The room is taken by writing zeros, so that a full disk is an error here and not a fault in the mapping.
        """
        writable_folder(self.folder)
        for name, shape in self.shapes.items():
            self._path(name).touch()
            with self._path(name).open("rb+") as file:
                file.seek(start * prod(shape) * FLOAT.itemsize)
                for row in range(start, stop, BLOCK):
                    file.write(bytes(min(BLOCK, stop - row) * prod(shape) * FLOAT.itemsize))
        columns = {name: self._map(name, stop, "r+") for name in self.shapes}
        yield {name: np.asarray(column) for name, column in columns.items()}
        for column in columns.values():
            column.flush()

    def commit(self, rows: int, regret: float = 0.0) -> None:
        """Make the first `rows` rows the table: more than before, or fewer to leave out damage."""
        kept = min(rows, self.header.rows) // BLOCK
        checksums = {}
        for name in self.shapes:
            sums = self.header.checksums.get(_stored(name), [])[:kept]
            if kept < _block_count(rows):
                column = self._map(name, rows)
                sums += [_checksum(column, block) for block in range(kept, _block_count(rows))]
            checksums[_stored(name)] = sums
        self.header = replace(
            self.header,
            releases=list(dict.fromkeys([*self.header.releases, __version__])),
            rows=rows,
            worst_regret=max(self.header.worst_regret, regret),
            checksums=checksums,
        )
        self.header.write(writable_folder(self.folder))


def _stored(name: str) -> str:
    return STORED_NAMES.get(name, name)


def _block_count(rows: int) -> int:
    return (rows + BLOCK - 1) // BLOCK


def _checksum(column: np.ndarray, block: int) -> int:
    return zlib.crc32(column[block * BLOCK : (block + 1) * BLOCK].data)
