"""The tables in the cache: listing and deleting them."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, Rules
from wurmeln_theory.tables.store import HEADER, Header, Store, locked, tables_folder
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state import count_states


@dataclass(frozen=True)
class Entry:
    """One stored table. `rules` has the greatest length that it covers in full; a stopped solve has rows beyond."""

    name: str
    size: int
    header: Header | None = None
    rules: Rules | None = None
    problem: str = ""

    def open(self) -> Table:
        """The table itself, as far as it is solved."""
        if self.header is None or self.rules is None:
            raise WurmelnError(self.problem)
        store = Store(self.header.kind, self.rules, self.header.column_names).load()
        return Table(self.rules, self.header.kind, store)


def _entry(folder: Path) -> Entry:
    size = sum(file.stat().st_size for file in folder.glob("*.f32"))
    if not (folder / HEADER).exists():
        return Entry(folder.name, size, problem="its solve has saved nothing yet")
    try:
        header = Header.read(folder)
    except WurmelnError as error:
        return Entry(folder.name, size, problem=str(error))
    rules, covered = Rules(length=1, **header.rules), None
    for length in range(1, MAX_LENGTH + 1):
        if count_states(replace(rules, length=length)) > header.rows:
            break
        covered = replace(rules, length=length)
    return Entry(folder.name, size, header, covered, "" if covered else "its solve has saved too little")


def list_tables() -> list[Entry]:
    """Every table in the cache. Only the headers are read; `verify` checks the rest."""
    return [_entry(folder) for folder in sorted(tables_folder().glob("*")) if folder.is_dir()]


def select_tables(names: Sequence[str] = (), players: int | None = None) -> list[Entry]:
    """The tables with these names, or all; of those, the ones for that many `players`."""
    entries = {entry.name: entry for entry in list_tables()}
    for name in set(names) - set(entries):
        raise WurmelnError(f"there is no table named {name!r}: `wurmeln tables list` gives the names")
    chosen = [
        entries[name]
        for name in dict.fromkeys(names) or entries
        if players is None or name.startswith(f"{players}p")
    ]
    if not chosen:
        raise WurmelnError(f"no such table is stored in {tables_folder()}")
    return chosen


def table_by_name(name: str, rules: Rules) -> Table:
    """A stored table as a strategy for `rules`. It must be for those rules, and at least as long."""
    (entry,) = select_tables([name])
    whole = entry.open()
    if replace(whole.rules, length=rules.length) != rules or whole.rules.length < rules.length:
        raise WurmelnError(f"the table {name} is for {whole.rules.flags}, which does not cover {rules.flags}")
    table = Table(rules, whole.name, whole.store)
    table.name = f"table:{name}"
    return table


def delete_table(name: str) -> None:
    """Remove a table from the cache, unless it is being solved."""
    folder = tables_folder() / select_tables([name])[0].name
    with locked(folder, wait=False):
        (folder / HEADER).unlink(missing_ok=True)  # first, so that a half-deleted table is simply unsolved
        shutil.rmtree(folder)
