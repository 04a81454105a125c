"""The tables in the cache: listing and deleting them.

The cache may be any folder that the user names, so it may hold their own things. A table is known by the name of its
folder and the names of its files, and nothing else is ever listed or deleted.
"""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wurmeln_theory._support.files import DRAFT_NAME, patiently, real_path
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, Rules
from wurmeln_theory.tables.store import HEADER, TABLE_NAME, Header, Store, locked, tables_folder
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state import count_states

USUAL_COLUMNS = ["values", "chances", "exploited", "ordinary", "forecast", "mixes"]  # if no header says
SET_ASIDE = ".deleting"  # added to the name of a file that is about to go


@dataclass(frozen=True)
class Entry:
    """One stored table.

    Attributes
    ----------
    name : str
        The name of its folder, by which commands know it.
    size : int
        The bytes that it takes.
    header : Header or None
        What it says of itself, if that can be read.
    rules : Rules or None
        Its rules, with the greatest length that it covers in full. A stopped solve has rows beyond that.
    problem : str
        Why it cannot be used. Empty if nothing is known to be wrong.
    """

    name: str
    size: int
    header: Header | None = None
    rules: Rules | None = None
    problem: str = ""

    @property
    def is_link(self) -> bool:
        """Whether its folder leads somewhere else. Only a user makes such a link."""
        return real_path(tables_folder() / self.name) != real_path(tables_folder()) / self.name

    def open(self) -> Table:
        """The table itself, as far as it is solved."""
        if self.header is None or self.rules is None:
            raise WurmelnError(self.problem)
        store = Store(self.header.kind, self.rules, self.header.column_names).load()
        return Table(self.rules, self.header.kind, store)


def _own_files(folder: Path) -> list[Path]:
    """The files in `folder` that a solve wrote, with the header first."""
    if not (TABLE_NAME.fullmatch(folder.name) and folder.is_dir()):
        return []
    try:
        columns = Header.read(folder).columns
    except (WurmelnError, FileNotFoundError, IsADirectoryError):
        columns = USUAL_COLUMNS
    names = [HEADER, *(f"{column}.f32" for column in columns)]
    ours = re.compile("|".join([*map(re.escape, names), DRAFT_NAME]))
    files = [
        file
        for file in sorted(folder.iterdir(), key=lambda file: (file.name != HEADER, file.name))
        if ours.fullmatch(file.name.removesuffix(SET_ASIDE))
    ]
    return [file for file in files if file.is_file() and not file.is_symlink()]


def _entry(folder: Path, files: list[Path]) -> Entry:
    size = 0
    for file in files:
        with suppress(FileNotFoundError):  # a draft of a solve that is running
            size += file.stat().st_size
    if not (folder / HEADER).is_file():
        return Entry(folder.name, size, problem="its solve has saved nothing yet")
    try:
        header = Header.read(folder)
    except WurmelnError as error:
        return Entry(folder.name, size, problem=str(error))
    covered = None
    for length in range(1, MAX_LENGTH + 1):
        rules = header.rules_at(length)
        if count_states(rules) > header.rows:
            break
        covered = rules
    return Entry(folder.name, size, header, covered, "" if covered else "its solve has saved too little")


def list_tables() -> list[Entry]:
    """Every table in the cache. Only the headers are read; `verify` checks the rest.

    Returns
    -------
    list of Entry
        In the order of their names. Each has its `name`, its `size` in bytes, the `rules` that it covers, and a
        `problem` if it cannot be used.

    Examples
    --------
    >>> table = wt.solve(wt.Rules(players=2, length=5))
    >>> names = [entry.name for entry in wt.list_tables()]
    >>> "2p-equilibrium-step2-reach1-slot-separate-from3" in names
    True
    """
    found = {folder: _own_files(folder) for folder in sorted(tables_folder().glob("*"))}
    return [_entry(folder, files) for folder, files in found.items() if files]


def select_tables(names: Sequence[str] = (), players: int | None = None) -> list[Entry]:
    """The tables with these names, or all; of those, the ones for that many `players`."""
    entries = {entry.name: entry for entry in list_tables()}
    for name in names:
        if name not in entries:
            raise WurmelnError(f"there is no table named {name!r}: `wurmeln tables list` gives the names")
    chosen = [entries[name] for name in dict.fromkeys(names or entries)]
    if players is not None:
        chosen = [entry for entry in chosen if entry.name.startswith(f"{players}p")]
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
    """Remove a table from the cache. It can be solved again.

    Any files of your own in its folder stay, and then so does the folder.

    Parameters
    ----------
    name : str
        The table's name, as `list_tables` gives it.

    Raises
    ------
    WurmelnError
        If there is no such table, if it is being solved, or if its folder is a link. On Windows, also if a program
        has it open. The table is then left whole.

    Examples
    --------
    >>> name = "2p-equilibrium-step9-reach1-slot-separate-from3"
    >>> len(wt.solve(wt.Rules(players=2, length=3, line_step=9))) > 0
    True
    >>> wt.delete_table(name)
    >>> name in [entry.name for entry in wt.list_tables()]
    False
    """
    (entry,) = select_tables([name])
    folder = tables_folder() / name
    if entry.is_link:
        raise WurmelnError(f"{folder} is a link to {real_path(folder)}: delete that yourself if you mean to")
    with locked(folder, wait=False):
        try:
            _remove_together(_own_files(folder))
        except PermissionError as error:
            raise WurmelnError(f"cannot delete {name}: it is protected, or a program has it open") from error
        if not any(folder.iterdir()):
            folder.rmdir()


def _remove_together(files: list[Path]) -> None:
    """Remove all of a table's files or none.

    Windows will neither delete nor rename a file that is mapped into memory, and only renaming can be undone. So all
    are renamed before any is deleted. The header is renamed first: a table that is cut off there is simply unsolved.
    """
    set_aside = {file: file.with_name(file.name.removesuffix(SET_ASIDE) + SET_ASIDE) for file in files}
    with ExitStack() as undo:
        for file, aside in set_aside.items():
            patiently(partial(file.replace, aside))
            undo.callback(_put_back, aside, file)
        for aside in reversed(set_aside.values()):
            aside.unlink(missing_ok=True)
        undo.pop_all()


def _put_back(aside: Path, file: Path) -> None:
    if aside.exists():
        aside.replace(file)
