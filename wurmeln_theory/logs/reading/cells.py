"""Reading one cell of a log."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.reading.words import SHIFTS, TITLES, plain_words
from wurmeln_theory.rules import LONGEST_MOVE, X, parse_face
from wurmeln_theory.track.units import parse_distance

NOTHING = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null"}  # where a cell may be left empty
UNMEASURED = 0  # in place of a distance
NO_BID = -1
LONGEST_NAME = 200
FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet runs such text, unless an apostrophe comes before it
X_WITH_OPTION = re.compile(r"[x×✕✗][\s:=/(→]*(?P<number>[0-9]?)[\s,;/()]*(?P<shift>[^()]*)\)?", re.IGNORECASE)
LABELLED_TURN = re.compile(rf"^({'|'.join(TITLES['turn'])}|t|r|#)[ .#]*(?=[0-9])", re.IGNORECASE)
DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]*)?([eE][+-]?[0-9]{1,2})?")
SIGNS = {"+": 1, "-": -1, "−": -1, "–": -1}


class Bid(NamedTuple):
    """A face's place in `FACES`, and X's option if the same cell gives it."""

    face: int
    number: int = 0
    shift: int = 0


def _decimal(text: str) -> float:
    plain = text.removeprefix("'").replace("−", "-").replace("–", "-").replace(",", ".")
    return float(plain) if DECIMAL.fullmatch(plain) else math.nan


def _whole(text: str, allowed: range, rule: str) -> int:
    number = _decimal(text)
    if not number.is_integer() or int(number) not in allowed:
        raise WurmelnError(f"{rule}, not {text[:30]!r}")
    return int(number)


def read_name(text: str) -> str:
    visible = text.replace("\u200b", "").replace("\ufeff", "")
    name = " ".join(unicodedata.normalize("NFC", visible).split())
    if len(name) > LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise WurmelnError(f"a name is plain text of at most {LONGEST_NAME} letters, not {name[:30]!r}")
    return name[1:] if name.startswith("'") and FORMULA.match(name) else name


def read_label(text: str) -> str:
    """A name that may be a number, to which a program has added ".0"."""
    return read_name(re.sub(r"^([0-9]+)[.,]0+$", r"\1", text))


def read_turn(text: str) -> int:
    return _whole(LABELLED_TURN.sub("", text), range(10**9), "a turn is a whole number")


def read_bid(text: str) -> Bid:
    """A face, or an X with its option: ``X5+`` names 5 and pushes the line away, and ``X6-`` pulls it nearer."""
    if not text:
        return Bid(NO_BID)
    if match := X_WITH_OPTION.fullmatch(text):
        shift = match["shift"].strip()
        try:
            return Bid(X, read_number(match["number"]), SIGNS.get(shift) or read_shift(shift))
        except WurmelnError:
            raise WurmelnError(f"an X is written as X, X5, X5+ or X5-, not {text[:30]!r}") from None
    number = _decimal(text)
    return Bid(parse_face(int(number) if number.is_integer() else text[:30]))


def read_number(text: str) -> int:
    if text.lower() in NOTHING:
        return 0
    return _whole(text, range(LONGEST_MOVE + 1), "X names a number from 3 to 7")


def read_shift(text: str) -> int:
    if text.lower() in NOTHING:
        return 0
    if text in SIGNS:
        return SIGNS[text]
    phrase = " ".join(plain_words(text))
    for shift, phrases in SHIFTS.items():
        if phrase in phrases:
            return shift
    return _whole(text, range(-1, 2), "a shift is -1 (nearer), 0 or 1 (further)")


def read_distance(text: str, unit: str) -> int:
    if text.lower() in NOTHING:
        return UNMEASURED
    number = _decimal(text)  # a spreadsheet may write 12 as 1.2E+01
    return parse_distance(f"{number:.15g}" if number > 0 else text, unit)


def _can(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except WurmelnError:
        return False
    return bool(text)


@lru_cache(maxsize=4096)
def is_turn(text: str) -> bool:
    return _can(read_turn, text)


@lru_cache(maxsize=4096)
def is_bid(text: str) -> bool:
    return _can(read_bid, text)


@lru_cache(maxsize=4096)
def is_x(text: str) -> bool:
    return is_bid(text) and read_bid(text).face == X
