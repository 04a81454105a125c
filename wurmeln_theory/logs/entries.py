"""From a log's cells to its entries: checked one by one, put in order, and making whole turns."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, parse_face

NOTHING = {"", "-", "–", "na", "n/a", "nan", "none", "null"}  # where a number may be left out
UNMEASURED = 0  # in place of a distance
NO_BID = -1
LONGEST_NAME = 200
FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet runs such text, unless an apostrophe comes before it


def where(entry: pd.Series) -> str:
    return f"sheet {entry['sheet']!r}, row {entry['row']}" if entry["sheet"] else f"row {entry['row']}"


def refuse_any(entries: pd.DataFrame, wrong: Any, rule: str) -> None:
    """Name the first entry that is `wrong`, and the `rule` that it breaks, filled in with the entry's fields."""
    if np.any(wrong):
        entry = entries.iloc[np.argmax(wrong)]
        raise WurmelnError(f"{where(entry)}: {rule.format_map(entry)}")


def _number(text: str) -> float:
    plain = text.replace("−", "-").replace("–", "-").replace(",", ".")
    return float(plain) if re.fullmatch(r"[+-]?[0-9]{1,9}(\.[0-9]*)?", plain) else math.nan


def _whole(text: str, allowed: range, rule: str) -> int:
    if not (number := _number(text)).is_integer() or int(number) not in allowed:
        raise WurmelnError(f"{rule}, not {text[:30]!r}")
    return int(number)


def _name(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text.replace("\u200b", "").replace("\ufeff", "")).split())
    if len(text) > LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise WurmelnError(f"a name is plain text of at most {LONGEST_NAME} letters, not {text[:30]!r}")
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def checked_names(names: Sequence[str]) -> list[str]:
    """The players of a log that is to be written, if it will read back."""
    tidy = [_name(str(name)) for name in names]
    if isinstance(names, str) or not 2 <= len({name.casefold() for name in tidy} - {""}) == len(tidy) <= 5:
        raise WurmelnError("a log needs 2 to 5 different names")
    return tidy


def _game(text: str) -> str:
    return _name(re.sub(r"^([0-9]+)[.,]0$", r"\1", text))


def _turn(text: str) -> int:
    return _whole(text, range(10**9), "a turn is a whole number")


def _bid(text: str) -> int:
    number = _number(text)
    return parse_face(int(number) if number.is_integer() else text[:30].replace("×", "X")) if text else NO_BID


def _named(text: str) -> int:
    return 0 if text.lower() in NOTHING else _whole(text, range(8), "X names a number from 3 to 7")


def _shift(text: str) -> int:
    return 0 if text.lower() in NOTHING else _whole(text, range(-1, 2), "a shift is -1, 0 or 1")


def _distance(text: str) -> int:
    """Rounded up: a worm that is 6.2 short needs a 7."""
    if text.lower() in NOTHING:
        return UNMEASURED
    if not 0 < _number(text) <= MAX_LENGTH:
        raise WurmelnError(f"a distance is above 0 and at most {MAX_LENGTH:,} segments, not {text[:30]!r}")
    return math.ceil(_number(text))


READERS: dict[str, Callable[[str], object]] = {
    "game": _game,
    "turn": _turn,
    "player": _name,
    "bid": _bid,
    "number": _named,
    "shift": _shift,
    "distance": _distance,
}


def _read_column(cells: pd.DataFrame, column: str) -> pd.Series:
    values = {}
    for text in cells[column].unique():
        try:
            values[text] = READERS[column](text)
        except WurmelnError as error:
            raise WurmelnError(f"{where(cells[cells[column] == text].iloc[0])}: {error}") from None
    return cells[column].map(values)


def _natural(name: str) -> list[str]:
    """A key that puts "game 9" before "game 10"."""
    return [re.sub("[0-9]+", lambda digits: digits[0].zfill(12), name.casefold()), name]


def _labels(names: pd.Series) -> pd.Categorical:
    """Names in their natural order. Those that differ only in letter case take their commonest spelling."""
    counts = names.value_counts().to_dict()
    spelling: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], not name.istitle(), name)):
        spelling.setdefault(name.casefold(), name)
    spelt = names.map({name: spelling[name.casefold()] for name in counts})
    return pd.Categorical(spelt, sorted(spelling.values(), key=_natural))


def read_entries(cells: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """The entries by game, turn and player. A bid is a face's place in `FACES`; `players` is the game's count."""
    entries = cells.assign(**{column: _read_column(cells, column) for column in READERS})
    unnamed = entries.game == ""
    refuse_any(entries, unnamed & ~unnamed.groupby(entries.sheet).transform("all"), "the game is left empty")
    entries["game"] = (entries.sheet + " " + entries.game.mask(unnamed, "1")).str.strip()
    entries = _played(entries, notes)
    refuse_any(entries, entries.player == "", "the player is left empty")
    refuse_any(entries, entries.bid == NO_BID, "{player} has no bid: every player bids in every turn")
    entries = entries.assign(game=_labels(entries.game), player=_labels(entries.player))
    entries = entries.sort_values(["game", "turn", "player"], kind="stable", ignore_index=True)
    entries["players"] = entries.groupby("game", observed=True).player.transform("nunique")
    _check_turns(entries)
    return entries


def _played(entries: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    """Leave out the turns of a printed sheet that nobody filled in."""
    empty = (entries.bid == NO_BID) & (entries.number == 0) & (entries["shift"] == 0)
    unused = empty.groupby([entries.game, entries.turn]).transform("all")
    if unused.all():
        raise WurmelnError("this log has no bids yet: fill in the column bid")
    if unused.any():
        first = where(entries[unused].iloc[0])
        notes.append(f"Left out {unused.sum():,} row(s) of turns in which nobody bid, from {first}.")
    return entries[~unused]


def _check_turns(entries: pd.DataFrame) -> None:
    doubled = entries.duplicated(["game", "turn", "player"])
    refuse_any(entries, doubled, "{player} bids twice in turn {turn} of game {game}: a player has one bid")
    short = entries.groupby(["game", "turn"], observed=True).bid.transform("size") < entries.players
    if short.any():
        _refuse_absence(entries[entries.game == entries.game[short.idxmax()]])
    counts = ~entries.players.between(2, 5)
    refuse_any(entries, counts, "game {game} has {players} player(s), but the rules are for 2 to 5")
    due = entries.groupby("game", observed=True).turn.shift(fill_value=0) + 1
    refuse_any(entries.assign(due=due), entries.turn > due, "turn {due} of game {game} is missing")


def _refuse_absence(game: pd.DataFrame) -> None:
    """Somebody is missing from a turn of this game. A name that stands in few turns is the likelier slip."""
    turns, played = game.turn.nunique(), game.groupby("player", observed=True).turn.transform("size")
    rule = "every player bids in every turn"
    refuse_any(game, 2 * played < turns, "{player} is missing from most turns of game {game}: " + rule)
    absent = game.player[played.idxmin()]
    without = ~game.turn.isin(game.turn[game.player == absent])
    refuse_any(game.assign(who=absent), without, "{who} is missing from turn {turn} of game {game}: " + rule)
