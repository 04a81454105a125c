"""Figures and lists as a sentence wants them."""

from collections.abc import Iterable


def listed(items: Iterable[object], link: str = "and") -> str:
    """Such as "6, 7 and X"."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {link} {last}" if most else last


def counted(count: float, noun: str) -> str:
    """Such as "1 segment" or "2.5 turns"."""
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def points(change: float) -> str:
    """The size of a change in a chance, in percentage points."""
    return counted(round(100 * abs(change), 1 if abs(change) < 0.095 else 0), "point")


def share(chance: float) -> str:
    """A percentage that is never rounded to a false "never" or "always"."""
    if 1e-5 < chance < 0.001 or 1e-5 < 1 - chance < 0.001:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{chance:.1%}" if 1e-5 < min(chance, 1 - chance) < 0.02 else f"{chance:.0%}"
