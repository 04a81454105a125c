"""A log that has been read, checked and replayed."""

from dataclasses import dataclass, replace

import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading.cells import UNMEASURED
from wurmeln_theory.logs.reading.class_lists import class_list, is_crowded, with_one_round
from wurmeln_theory.logs.reading.entries import read_entries
from wurmeln_theory.logs.reading.files import Source, open_sheets
from wurmeln_theory.logs.reading.headers import Columns, checked_columns
from wurmeln_theory.logs.reading.layouts import log_cells
from wurmeln_theory.logs.reading.sheet import Sheet
from wurmeln_theory.logs.replay import LoggedTurns, replay
from wurmeln_theory.rules import LONGEST_MOVE, Rules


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
    one_turn : bool
        Whether it is an experiment, in which each game is one round of the one-turn game at one table.
    has_tables : bool
        False for a class's list that does not say who played with whom. Each bid is then a game of its own, whose
        other seats are marked as bots.
    """

    entries: pd.DataFrame
    records: tuple[LoggedTurns, ...]
    noted: tuple[Note, ...]
    one_turn: bool = False
    has_tables: bool = True

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence on each thing in the file that was left out or left open."""
        return tuple(map(str, self.noted))

    def __repr__(self) -> str:
        if not self.has_tables:
            return f"<list of {(~self.entries.bot).sum():,} bids>"
        return f"<log of {len(self.entries):,} bids in {self.entries.game.nunique():,} game(s)>"


def read_log(
    source: Source, rules: Rules | None = None, columns: Columns | None = None, one_turn: bool | None = None
) -> Log:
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
    one_turn : bool, optional
        True reads each turn as a round of the one-turn game, and False reads races. By default it is rounds for a
        list of names and bids, for more names in a turn than a race can have, and for games of one turn each.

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
        log = _read(open_sheets(source, columns), rules, columns, one_turn, notes)
    except WurmelnError as error:
        for note in dict.fromkeys(notes):
            error.add_note(str(note))
        raise
    if log.one_turn and one_turn is None:
        notes.append(Note(Topic.READ_AS_ROUNDS))
    idle = {Topic.UNNAMED_NUMBER} if log.one_turn else set()
    if not log.has_tables:
        idle.add(Topic.BOT_BIDS)
    return replace(log, noted=tuple(note for note in dict.fromkeys(notes) if note.topic not in idle))


def _read(
    sheets: list[Sheet], rules: Rules, columns: Columns, one_turn: bool | None, notes: list[Note]
) -> Log:
    lists = [] if one_turn is False else with_one_round(sheets, columns)
    cells = log_cells(lists or sheets, columns, notes)
    as_rounds = bool(lists) or is_crowded(cells) if one_turn is None else one_turn
    has_tables = True
    if as_rounds:
        notes.clear()  # the sheets are read again
        cells, has_tables = class_list(lists or sheets, columns, rules.players, notes)
    entries = read_entries(cells, notes)
    records = [
        replay(replace(rules, players=players), own, notes) for players, own in entries.groupby("players")
    ]
    as_rounds |= one_turn is None and _single_turns(entries, rules)
    return Log(entries, tuple(records), (), as_rounds, has_tables)


def _single_turns(entries: pd.DataFrame, rules: Rules) -> bool:
    """Whether there are several games, all of one turn, that cannot be whole races or measured positions."""
    one_each = 1 < entries.game.nunique() == len(entries.drop_duplicates(["game", "turn"]))
    raced = (entries.distance != UNMEASURED).any() or entries.winner.any()
    return one_each and not raced and rules.length > LONGEST_MOVE + rules.line_step
