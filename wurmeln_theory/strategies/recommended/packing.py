"""An optimised strategy as a small file: a zip of numpy arrays, which carries its own checksums."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from wurmeln_theory._support.files import replacing
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.recommended.network.model import Weights
from wurmeln_theory.strategies.recommended.table_ascent import prospect_levels, prospects_at
from wurmeln_theory.tables.sweep import Columns
from wurmeln_theory.tables.table import Table
from wurmeln_theory.track.index import index_of

Arrays = dict[str, np.ndarray]

ODDS_LEVELS = (
    63  # a bid is stored as the square root of its odds against the likeliest bid, in this many steps
)


def pack_table(columns: Columns) -> Arrays:
    """The arrays are transposed, which puts similar numbers side by side for the compressor."""
    roots = np.round(np.exp(columns["logits"] / 2) * ODDS_LEVELS).astype(np.uint8)
    return {"odds": roots.T.copy(), "prospects": prospect_levels(columns["prospects"]).T.copy()}


def unpack_table(rules: Rules, arrays: Arrays) -> Table:
    """The first rows of a packed table, as far as `rules` need them."""
    index = index_of(rules)
    legal = index.states(np.arange(len(index))).legal(rules)
    roots, levels = (np.ascontiguousarray(arrays[name].T[: len(index)]) for name in ("odds", "prospects"))
    odds = np.square(roots * legal, dtype=np.float32)
    mixes = odds / odds.sum(axis=2, keepdims=True)
    return Table(rules, "optimised", {"mixes": mixes, "prospects": prospects_at(levels)})


def pack_weights(weights: Weights) -> Arrays:
    return {
        f"{name}-{depth}": layer for name, own in weights._asdict().items() for depth, layer in enumerate(own)
    }


def unpack_weights(arrays: Arrays) -> Weights:
    return Weights(
        *([layer for key, layer in arrays.items() if key.startswith(name)] for name in Weights._fields)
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
