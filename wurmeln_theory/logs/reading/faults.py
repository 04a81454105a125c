"""Pointing at a log's rows, in a refusal or in a note."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.text.logs import place


def refusal(entry: pd.Series, cause: object) -> WurmelnError:
    return WurmelnError(f"{place(entry['sheet'], entry['row'])}: {cause}")


def refuse_any(entries: pd.DataFrame, wrong: ArrayLike, rule: str) -> None:
    """Name the first entry that is `wrong`, and the `rule` that it breaks, filled in with the entry's fields."""
    if np.any(wrong):
        entry = entries.iloc[np.argmax(wrong)]
        raise refusal(entry, rule.format_map(entry))


def note_any(notes: list[Note], topic: Topic, cases: pd.DataFrame, names: tuple[str, ...] = ()) -> None:
    """Count the `cases` into the note on `topic`. A new note points at the first of them."""
    if cases.empty:
        return
    for at, note in enumerate(notes):
        if note.topic == topic:
            notes[at] = note._replace(cases=note.cases + len(cases))
            return
    first = cases.iloc[0]
    notes.append(Note(topic, len(cases), first["sheet"], int(first["row"]), names))


def read_column(cells: pd.DataFrame, column: str, read: Callable[[str], object]) -> pd.Series:
    """Read each different text of a column once. A refusal names the first row that has it."""
    codes, texts = pd.factorize(cells[column].to_numpy())
    values = []
    for text in texts:
        try:
            values.append(read(text))
        except WurmelnError as error:
            raise refusal(cells[cells[column] == text].iloc[0], error) from None
    return pd.Series(values).take(codes).set_axis(cells.index)
