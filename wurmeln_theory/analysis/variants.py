"""Other rules by name, as changes to the rules that they are compared with."""

import re
from dataclasses import fields, replace
from typing import Any

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import EDITIONS, MAX_LENGTH, PLAYER_COUNTS, Rules
from wurmeln_theory.simulation.heats import Handicap, handicap_of

NAMED: dict[str, dict[str, Any]] = {
    "fixed-line": {"line_reach": 0},
    "x-last": {"x_order": "last"},
    "joint-locks": {"repeat": "joint"},
    "worm-up": EDITIONS["worm-up"],
}
SCALED = {"shorter": 0.6, "longer": 1.4}


def usual_variants(rules: Rules) -> list[str]:
    """Each named option, two other lengths and each other number of players, where they change anything."""
    names = [*NAMED, *SCALED, *(f"players={players}" for players in PLAYER_COUNTS)]
    return [name for name in names if varied(rules, name) != rules]


def _parts(variant: str) -> list[tuple[str, str, str]]:
    """Each part, with its option and its value. A comma before a digit stays within a part."""
    parts = [part.strip() for part in re.split(r",(?!\s*\d)", str(variant).lower())]
    pieces = [part.partition("=") for part in parts]
    return [
        (part, option.strip().replace("-", "_"), value.strip())
        for part, (option, _, value) in zip(parts, pieces, strict=True)
    ]


def _number(value: str) -> int | str:
    """A whole number if `value` is one. Anything else is left for the rules to judge."""
    return int(value) if value.isdecimal() and len(value) < 10 else value


def handicap(rules: Rules, variant: str) -> Handicap:
    """The distances of a variant's ``start=29,32,35``, if it has one. `rules` are those of the baseline."""
    starts = [value for _part, option, value in _parts(variant) if option == "start"]
    if not starts:
        return None
    distances: list[Any] = [_number(distance.strip()) for distance in starts[-1].split(",")]
    return handicap_of(distances, varied(rules, variant))


def varied(rules: Rules, variant: str) -> Rules:
    """`rules` with a variant: a name, an ``option=value``, or several of those with commas between."""
    options = [field.name for field in fields(Rules)]
    for part, option, value in _parts(variant):
        if option == "start":  # a handicap changes no rule
            continue
        if part in NAMED:
            rules = replace(rules, **NAMED[part])
        elif part in SCALED:
            rules = replace(rules, length=min(round(rules.length * SCALED[part]), MAX_LENGTH))
        elif option in options and value:
            change: dict[str, Any] = {option: _number(value)}
            rules = replace(rules, **change)
        else:
            raise WurmelnError(
                f"unknown variant {part!r}: give {', '.join([*NAMED, *SCALED])}, start=29,32,35,"
                f" or OPTION=VALUE with one of {', '.join(options)}"
            )
    return rules
