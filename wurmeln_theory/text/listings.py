"""A small table of a review, as the terminal and the page both take it."""

from typing import NamedTuple

WIDTH = 100  # of a paragraph in the terminal


class Listing(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    words: int = 1  # the first columns hold words, and the others numbers


def table(title: str, listing: Listing) -> str:
    """The listing under its title, for the terminal."""
    from tabulate import tabulate

    header, rows, words = listing
    align = ["left"] * words + ["right"] * (len(header) - words)
    return f"{title}\n{tabulate(rows, header, colalign=align if rows else None, disable_numparse=True)}"
