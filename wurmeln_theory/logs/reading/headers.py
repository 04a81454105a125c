"""Which column is which: by the user's word if there is one, and otherwise by its title."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.logs.reading.words import FILLERS, LABELS, ROUNDS, TITLES, plain_words
from wurmeln_theory.text.figures import listed
from wurmeln_theory.track.units import unit_size

Columns: TypeAlias = Mapping[str, str]  # the user's title for some of our columns; "" for "there is none"

COLUMNS = list(TITLES)
NEEDED = ("turn", "player", "bid")
USUAL_HEADER = "game,turn,player,bid,number,shift"
LONGEST_TITLE = 200
MOST_LISTED = 20
ASIDE = re.compile(r"[(\[].*[)\]]", re.DOTALL)  # as in "bid (3-7 or X)"


class Meaning(NamedTuple):
    """What a title stands for. Of several titles for one column, that of the lowest `rank` counts."""

    column: str
    rank: int
    phrase: str = ""


MEANINGS = {
    phrase: Meaning(column, rank, phrase) for column in COLUMNS for rank, phrase in enumerate(TITLES[column])
}


def checked_columns(columns: Columns | None) -> Columns:
    if columns is None:
        return {}
    if not isinstance(columns, Mapping):
        raise WurmelnError("columns must be a dictionary, such as {'player': 'Who'}")
    for column in columns:
        one_of("a column to name", column, COLUMNS)
    titles = {column: _tidy(str(title)) for column, title in columns.items()}
    given = [title for title in titles.values() if title]
    if len(set(given)) < len(given):
        raise WurmelnError("one of the log's columns cannot stand for two of ours")
    return titles


def _tidy(title: str) -> str:
    return " ".join(unicodedata.normalize("NFC", title).replace("\ufeff", "").casefold().split())


def unit_in(title: str) -> str:
    """The unit that a title such as "distance (cm)" gives its column."""
    return next((word for word in plain_words(title) if unit_size(word)), "segments")


@lru_cache(maxsize=4096)
def _meaning(title: str) -> Meaning | None:
    """Look a title up as it stands, then without its small words, and then without labels and units too."""
    if title in COLUMNS:
        return Meaning(title, -1)
    words = plain_words(ASIDE.sub(" ", title))
    telling = [word for word in words if word not in FILLERS]
    bare = [word for word in telling if word not in LABELS and word != "in" and not unit_size(word)]
    for phrase in map(" ".join, (words, telling, bare)):
        if phrase in MEANINGS:
            return MEANINGS[phrase]
    if not bare and any(map(unit_size, words)):
        return Meaning("distance", len(TITLES["distance"]))
    if words and unit_size(words[0]) and words[1:] in (["to", "go"], ["left"]):
        return MEANINGS["to go"]
    return None


def _candidates(row: Sequence[str], columns: Columns) -> dict[str, list[tuple[Meaning, int]]]:
    """For each of our columns that `row` has: the titles that could stand for it with their places, best first."""
    chosen = {title: Meaning(column, 0) for column, title in columns.items() if title}
    found: dict[str, list[tuple[Meaning, int]]] = {}
    for place, cell in enumerate(row):
        title = _tidy(cell[:LONGEST_TITLE])
        meaning = chosen.get(title) or _meaning(title)
        if meaning and (title in chosen or meaning.column not in columns):
            found.setdefault(meaning.column, []).append((meaning, place))
    return {column: sorted(titles) for column, titles in found.items()}


def header_score(row: Sequence[str], columns: Columns) -> tuple[int, int, int]:
    """How much `row` looks like a header: its needed columns, all its known columns, and its cells with words."""
    found = _candidates(row, columns)
    worded = sum(any(map(str.isalpha, cell[:LONGEST_TITLE])) for cell in row)
    return sum(column in found for column in NEEDED), len(found), worded


def known_columns(row: Sequence[str], columns: Columns) -> set[str]:
    return set(_candidates(row, columns))


def places_in(header: Sequence[str], columns: Columns, where: str) -> dict[str, int]:
    """Where each of our columns is in a header, if it is there."""
    found = _candidates(header, columns)
    if any(title and column not in found for column, title in columns.items()):
        raise missing_columns(header, columns)
    places = {}
    for column, ((meaning, place), *others) in found.items():
        if others and others[0][0].rank == meaning.rank:
            raise WurmelnError(
                f"{where}: the column {column} is there twice: rename one, or choose with --columns {column}=NAME"
            )
        places[column] = place
    rounds = [place for meaning, place in found["turn"][1:] if meaning.phrase in ROUNDS]
    if rounds and "game" not in places and "game" not in columns:
        places["game"] = rounds[0]
    return places


def missing_columns(header: Sequence[str], columns: Columns) -> WurmelnError:
    """The refusal of a log whose likeliest header is this one."""
    titles = [repr(cell.strip()[:60]) for cell in header if cell.strip()]
    if not titles:
        return WurmelnError(f"this log is empty: it needs the header {USUAL_HEADER}, and a row for each bid")
    has = ", ".join(titles[:MOST_LISTED])
    if len(titles) > MOST_LISTED:
        has += f" and {len(titles) - MOST_LISTED:,} more"
    found = known_columns(header, columns)
    for column, title in columns.items():
        if title and column not in found:
            return WurmelnError(f"the log has no column {title!r} for --columns {column}: it has {has}")
    missing = [column for column in NEEDED if column not in found]
    to_name = missing if "game" in found or len(missing) == 1 else ["game", *missing]
    example = ",".join(f"{column}=NAME" for column in to_name)
    return WurmelnError(
        f"found no column for {listed(missing, 'or')} among {has}: say which is which with --columns {example},"
        f" or use the header {USUAL_HEADER}"
    )
