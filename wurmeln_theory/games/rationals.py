"""Payoffs as they are written, and the exact numbers that floats stand for."""

import re
from fractions import Fraction

import numpy as np

from wurmeln_theory.games.certificate import GUARANTEE

NOISE = 4e-15  # the relative error that a few sums and products leave
MAX_DENOMINATOR = 10_000
NUMBER = re.compile(r"[-+]?(\d++/\d++|(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?)", re.ASCII)


def parse_number(word: str) -> float:
    """The value of a decimal or a fraction. Anything else raises `ValueError`, "nan" and "1/0" too."""
    if not NUMBER.fullmatch(word):
        raise ValueError(word)
    try:
        return float(Fraction(word) if "/" in word else word)
    except ArithmeticError:
        raise ValueError(word) from None


def as_meant(value: float, slack: float = 0.0) -> Fraction:
    """The decimal written. A long one within `slack` of a short decimal or simple fraction stands for it.

    So 0.1 is 1/10 and 1 / 3 is 1/3, and with a little slack 0.1 + 0.2 is 3/10.
    """
    written = Fraction(repr(value))
    if value.is_integer() and abs(value) <= 2**53:
        return written
    short = Fraction(f"{value:.12g}")
    if float(short) == value:
        return short
    simple = written.limit_denominator(MAX_DENOMINATOR)
    if abs(simple.numerator) * simple.denominator < 1e11 and abs(float(simple) - value) <= slack:
        return simple
    return short if abs(float(short) - value) <= slack else written


def rounding_error(table: np.ndarray) -> np.ndarray:
    """How far each of one player's payoffs may be from the number that was meant."""
    return np.minimum(NOISE * abs(table), 1e-9 * np.ptp(table))


def table_as_meant(table: np.ndarray) -> np.ndarray:
    """One player's payoffs as fractions, none of them far from its float beside the payoff range.

    An offset can be so large that the floats no longer tell the decimals. They are then taken as they are.
    """
    spread = float(np.ptp(table))
    distinct = np.unique(table)
    errors = rounding_error(distinct).tolist()
    meant = {x: as_meant(x, error) for x, error in zip(distinct.tolist(), errors, strict=True)}
    if any(abs(fraction - Fraction(x)) > GUARANTEE / 4 * spread for x, fraction in meant.items()):
        meant = {x: Fraction(x) for x in meant}
    return np.array([meant[x] for x in table.ravel().tolist()], dtype=object).reshape(table.shape)
