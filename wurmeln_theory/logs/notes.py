"""What the reader of a log left out or left open. The sentences are in `text.logs`."""

from enum import StrEnum, auto
from typing import NamedTuple

from wurmeln_theory.text.logs import note_sentence


class Topic(StrEnum):
    HIDDEN_SHEET = auto()
    OTHER_SHEET = auto()
    UNUSED_COLUMNS = auto()
    REMARKS = auto()
    UNPLAYED_TURNS = auto()
    SAT_OUT = auto()
    UNNAMED_NUMBER = auto()
    LONGER_THAN_SUMS = auto()
    WIDE_SWING = auto()
    OTHER_WINNER = auto()
    MAYBE_CENTIMETRES = auto()
    BOT_BIDS = auto()
    NO_BID = auto()
    ALONE = auto()
    READ_AS_ROUNDS = auto()


class Note(NamedTuple):
    """Something that happened in some `cases`, first in `row` of `sheet`. It prints as a sentence."""

    topic: Topic
    cases: int = 1
    sheet: str = ""
    row: int = 0
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        return note_sentence(self)
