"""An optimised strategy as a small file: a zip of numpy arrays, which carries its own checksums."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from wurmeln_theory._support.files import replacing
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.recommended.levels import mixes_at, odds_levels, prospect_levels, prospects_at
from wurmeln_theory.strategies.recommended.network.book import Book
from wurmeln_theory.strategies.recommended.network.model import Weights
from wurmeln_theory.tables.sweep import Columns
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.state import count_states

Arrays = dict[str, np.ndarray]


def pack_table(columns: Columns) -> Arrays:
    """The arrays are transposed, which puts similar numbers side by side for the compressor."""
    return {
        "odds": odds_levels(columns["mixes"]).T.copy(),
        "prospects": prospect_levels(columns["prospects"]).T.copy(),
    }


def unpack_table(rules: Rules, arrays: Arrays) -> Table:
    """The first rows of a packed table, as far as `rules` need them."""
    rows = count_states(rules)
    odds, prospects = (np.ascontiguousarray(arrays[name].T[:rows]) for name in ("odds", "prospects"))
    return Table(rules, "optimised", {"mixes": mixes_at(odds), "prospects": prospects_at(prospects)})


def pack_weights(weights: Weights) -> Arrays:
    return {
        f"{name}-{depth}": layer for name, own in weights._asdict().items() for depth, layer in enumerate(own)
    }


def unpack_weights(arrays: Arrays) -> Weights:
    return Weights(
        *([layer for key, layer in arrays.items() if key.startswith(name)] for name in Weights._fields)
    )


def pack_book(book: Book) -> Arrays:
    return {"book-keys": book.keys, "book-odds": odds_levels(book.mixes).T.copy()}


def unpack_book(arrays: Arrays) -> Book | None:
    return (
        Book(arrays["book-keys"], mixes_at(arrays["book-odds"].T.copy())) if "book-keys" in arrays else None
    )


def save(arrays: Arrays, path: Path) -> None:
    with replacing(path) as draft:
        np.savez_compressed(draft, **arrays)  # type: ignore[arg-type]


def load(path: Path) -> Arrays | None:
    """The arrays in a file, or None if it is missing or damaged."""
    try:
        with path.open("rb") as file:
            return dict(np.load(file))
    except (FileNotFoundError, BadZipFile, EOFError, ValueError, zlib.error):
        return None
