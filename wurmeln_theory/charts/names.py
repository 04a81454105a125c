"""People's names in a chart: each with a colour of its own, in a font that has its letters, and told apart."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import count

import pandas as pd
from matplotlib import font_manager

from wurmeln_theory.colours import SEAT_COLOURS
from wurmeln_theory.text.review_page import numbered_player

# The rest of Paul Tol's muted set, and black.
COLOURS = (*SEAT_COLOURS, "#88CCEE", "#117733", "#AA4499", "#DDCC77", "#000000")
MARKERS = "osD^v"
LINE = 22  # letters
LONGEST = 3 * LINE


def style_numbers(bids: pd.DataFrame) -> dict[str, int]:
    """A number for each player, for all the games. It picks a colour that, if possible, no opponent has."""
    names = list(bids.player.cat.categories)
    if len(names) <= len(COLOURS):
        return dict(zip(names, count()))
    seats = bids[["game", "player"]].drop_duplicates()
    met = seats.merge(seats, on="game").groupby("player_x", observed=True).player_y.unique()
    numbers: dict[str, int] = {}
    for place, name in enumerate(names):  # a greedy colouring
        taken = Counter(numbers[other] % len(COLOURS) for other in met[name] if other in numbers)
        numbers[name] = min(range(place, place + len(COLOURS)), key=lambda own: taken[own % len(COLOURS)])
    return numbers


def style_of(number: int) -> tuple[str, str]:
    """The colour and the marker that go with a player's number."""
    laps, place = divmod(number, len(COLOURS))
    return COLOURS[place], MARKERS[(place + place // len(MARKERS) + 2 * laps) % len(MARKERS)]


@cache
def _family_with(letter: str) -> str | None:
    """The usual font if it has this letter, or else any installed one that has."""
    usual = font_manager.findfont(font_manager.FontProperties())
    fonts = [font for font in font_manager.fontManager.ttflist if "Last Resort" not in font.name]
    for font in sorted(fonts, key=lambda font: (font.fname != usual, font.name)):
        with suppress(OSError, RuntimeError):  # a font may have been removed, or be damaged
            if font_manager.get_font(font.fname).get_char_index(ord(letter)):
                return font.name
    return None


def families(texts: Iterable[str]) -> list[str]:
    """The fonts that these texts need, the usual one first."""
    needed = {_family_with(letter) for letter in set("".join(texts))}
    return ["sans-serif", *sorted(family for family in needed if family)]


def shortened(name: str) -> str:
    """A very long name loses its middle, since names that are alike tend to differ at an end."""
    return name if len(name) <= LONGEST else f"{name[: LONGEST // 2]}…{name[1 - LONGEST // 2 :]}"


def labels(names: Sequence[str], everybody: Sequence[str]) -> dict[str, str]:
    """A different label for each name. Where its letters will not do, a player goes by their place in `everybody`."""
    short = Counter(map(shortened, names))
    found = {}
    for name in names:
        numbered = numbered_player(everybody.index(name) + 1)
        if not all(map(_family_with, name)):
            found[name] = numbered
        elif short[shortened(name)] > 1:
            found[name] = f"{shortened(name)} ({numbered})"
        else:
            found[name] = shortened(name)
    return found


def wrapped(label: str) -> str:
    return textwrap.fill(label, LINE)
