"""What is said about a log's file: the reader's notes."""

from typing import TYPE_CHECKING

from wurmeln_theory.text.language import _, ngettext

if TYPE_CHECKING:
    from wurmeln_theory.logs.notes import Note


def place(sheet: str, row: int) -> str:
    """A row as a spreadsheet numbers it, with its sheet if that has a name."""
    wording = _("sheet {sheet!r}, row {row}") if sheet else _("row {row}")
    return wording.format(sheet=sheet, row=row)


def note_sentence(note: "Note") -> str:
    cases = note.cases
    sentences = {
        "hidden_sheet": _("The sheet {sheet!r} is hidden, and was left out."),
        "other_sheet": _("The sheet {sheet!r} holds no log, and was left out."),
        "unused_columns": _("Columns that are not used: {names}."),
        "remarks": ngettext(
            "Left out {place}, which holds only a remark.",
            "Left out {cases:,} rows with only remarks, from {place}.",
            cases,
        ),
        "unplayed_turns": ngettext(
            "Left out {place}, a turn in which nobody bid.",
            "Left out {cases:,} rows of turns in which nobody bid, from {place}.",
            cases,
        ),
        "sat_out": _("Whoever has no bid in a game is taken to have sat it out: {names}, from {place}."),
        "unnamed_number": ngettext(
            "One game stops before a successful X names its number ({place}).",
            "{cases:,} games stop before a successful X names its number (as in {place}).",
            cases,
        ),
        "longer_than_sums": ngettext(
            "One game goes on after a worm's moves add up to the line ({place}). That worm is taken to be"
            " 1 segment short. Measured distances, or the right --length, would say more.",
            "{cases:,} games go on after a worm's moves add up to the line (as in {place}). Such a worm is"
            " taken to be 1 segment short. Measured distances, or the right --length, would say more.",
            cases,
        ),
        "wide_swing": ngettext(
            "In one game X shifts the line as only a real board allows ({place}).",
            "In {cases:,} games X shifts the line as only a real board allows (as in {place}).",
            cases,
        ),
        "other_winner": ngettext(
            "In one game the moves add up to another winner than the log names ({place}). The log is believed.",
            "In {cases:,} games the moves add up to another winner than the log names (as in {place})."
            " The log is believed.",
            cases,
        ),
        "bot_bids": ngettext(
            "One bid was made by a bot ({place}), and is left out of the statistics.",
            "{cases:,} bids were made by bots (as in {place}), and are left out of the statistics.",
            cases,
        ),
        "no_bid": ngettext(
            "Left out {place}, a name without a bid.",
            "Left out {cases:,} names without a bid, from {place}.",
            cases,
        ),
        "alone": ngettext(
            "Left out {place}, a bid alone at its table.",
            "Left out {cases:,} bids that are alone at their tables, from {place}.",
            cases,
        ),
        "read_as_rounds": _(
            "This log is read as rounds of the one-turn game. If it holds races, give --races, and a column game"
            " if there are several."
        ),
        "maybe_centimetres": _(
            "The distance in {place} is far more than the moves add up to, and is taken as it stands."
            " If it is in centimetres, write cm after it, or in the header."
        ),
    }
    names = ", ".join(map(repr, note.names))
    where = place(note.sheet, note.row)
    return sentences[note.topic].format(cases=cases, sheet=note.sheet, place=where, names=names)
