"""A log that has been read, checked and replayed."""

from dataclasses import dataclass, replace

import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.notes import Note
from wurmeln_theory.logs.reading.entries import read_entries
from wurmeln_theory.logs.reading.files import Source, open_sheets
from wurmeln_theory.logs.reading.headers import Columns, checked_columns
from wurmeln_theory.logs.reading.layouts import log_cells
from wurmeln_theory.logs.replay import LoggedTurns, replay
from wurmeln_theory.rules import Rules


@dataclass(frozen=True, repr=False)
class Log:
    """Games whose bids obey the rules.

    Attributes
    ----------
    entries : pandas.DataFrame
        A row for each bid, by game, turn and player, with the `row` of the file that it came from.
    records : tuple of LoggedTurns
        The replayed turns, for each number of players.
    noted : tuple of Note
        Whatever in the file was left out or left open. `notes` has the same as sentences.
    """

    entries: pd.DataFrame
    records: tuple[LoggedTurns, ...]
    noted: tuple[Note, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence on each thing in the file that was left out or left open."""
        return tuple(map(str, self.noted))

    def __repr__(self) -> str:
        return f"<log of {len(self.entries):,} bids in {self.entries.game.nunique():,} game(s)>"


def read_log(source: Source, rules: Rules | None = None, columns: Columns | None = None) -> Log:
    r"""Read a game log, and check it against the rules.

    Parameters
    ----------
    source : str, Path, bytes or pandas.DataFrame
        A path to a CSV or xlsx file, such a file's bytes, or a frame.
    rules : Rules, optional
        The rules that were played by. Each game has as many players as the log gives it, whatever they say.
    columns : dict, optional
        The log's own titles for any of game, turn, player, bid, number, shift, distance, winner and bot, such as
        ``{"player": "participant.code"}``. An empty title leaves that column out.

    Returns
    -------
    Log
        The `entries`, and `notes` on whatever was left out.

    Raises
    ------
    WurmelnError
        With the row and the rule that it breaks. The notes made so far are in its ``__notes__``.

    Examples
    --------
    >>> log = wt.read_log(b"Round,Anna,Bruno,Weather\n1,7,X5+,fine\n2,4,4,rain")
    >>> log
    <log of 4 bids in 1 game(s)>
    >>> log.notes
    ("Columns that are not used: 'Weather'.",)
    """
    rules = rules or Rules()
    columns = checked_columns(columns)
    notes: list[Note] = []
    try:
        cells = log_cells(open_sheets(source, columns), columns, notes)
        entries = read_entries(cells, notes)
        records = [
            replay(replace(rules, players=players), own, notes) for players, own in entries.groupby("players")
        ]
    except WurmelnError as error:
        for note in dict.fromkeys(notes):
            error.add_note(str(note))
        raise
    return Log(entries, tuple(records), tuple(dict.fromkeys(notes)))
