"""What the commands say of their files and tables."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    import pandas as pd


def wrote(path: Path, other: Path | None = None) -> str:
    if other is None:
        return _("Wrote {path}").format(path=path)
    return _("Wrote {path} and {other}").format(path=path, other=other)


def exported(states: int, rows: int, path: Path) -> str:
    return _("Wrote {states:,} states ({rows:,} rows) to {path}").format(states=states, rows=rows, path=path)


def how_to_watch() -> str:
    return _("To watch it, add --out race.html or --out race.gif")


def cross_play_table(pairs: "pd.DataFrame", races: int) -> str:
    """The frame of `cross_play` as a matrix, with what it shows and how sure that is."""
    matrix = pairs.pivot_table("share", "bot", "field", sort=False).to_string(float_format="{:.1%}".format)
    margin = 100 * (pairs.high - pairs.low).max() / 2
    about = _("One seat of each bot against a field of each other, in {races:,} simulated races a cell.")
    intervals = _("The 95% intervals reach at most {margin:.1f} points each way.")
    return f"{matrix}\n\n{about.format(races=races)}\n{intervals.format(margin=margin)}"


def stored_tables(rows: Sequence[Mapping[str, object]], folder: Path) -> str:
    from tabulate import tabulate

    listing = tabulate(rows, "keys", intfmt=",") if rows else _("No table is stored.")
    place = _("Folder: {folder}").format(folder=folder)
    return f"{listing}\n\n{place}"


def checksums_hold() -> str:
    return _("Every checksum holds.")


def deleted(name: str, size: int) -> str:
    return _("Deleted {name} ({megabytes:,.1f} MB)").format(name=name, megabytes=size / 1e6)


def link_kept(name: str) -> str:
    return _("Kept {name}, which is a link to somewhere else.").format(name=name)
