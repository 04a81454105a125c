"""Distances as people measure them: in segments, or with a ruler."""

import math
import re
from fractions import Fraction

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_LENGTH, SEGMENT_CM

CENTIMETRE = 1 / Fraction(SEGMENT_CM)  # in segments; exact, so that 0.14 m is not rounded up to 8

# Each unit's spellings in English, French and German, and its size in segments.
UNITS = {
    r"seg(ments?|mente|s)?|glieder": Fraction(1),
    r"mm|millim(et|èt)(er|re)s?": CENTIMETRE / 10,
    r"cms?|[cz]entim(et|èt)(er|re)s?": CENTIMETRE,
    r"m|m(et|èt)(er|re)s?": CENTIMETRE * 100,
    r"inch(es)?": CENTIMETRE * Fraction("2.54"),
}
MEASUREMENT = re.compile(
    r"\+?(?P<number>[0-9]{1,9}([.,][0-9]{0,20})?|[.,][0-9]{1,20})\s*(?P<unit>[^\W\d]*)\.?"
)


def unit_size(word: str) -> Fraction | None:
    """The segments in one of the unit that `word` names, or None if it names no unit."""
    for spellings, size in UNITS.items():
        if re.fullmatch(spellings, word, re.IGNORECASE):
            return size
    return None


def parse_distance(text: str, unit: str = "segments") -> int:
    """The whole segments that a distance such as ``24cm``, ``12.5`` or ``12,5`` takes.

    It is rounded up: a worm that is 6.2 short needs a 7. A bare number is in `unit`.
    """
    match = MEASUREMENT.fullmatch(text.strip())
    if match is None or (size := unit_size(match["unit"] or unit)) is None:
        raise WurmelnError(f"a distance is a number of segments, or a length such as 24cm, not {text[:30]!r}")
    segments = math.ceil(Fraction(match["number"].replace(",", ".")) * size)
    if not 0 < segments <= MAX_LENGTH:
        raise WurmelnError(f"a distance is above 0 and at most {MAX_LENGTH:,} segments, not {text[:30]!r}")
    return segments
