"""Other rules by name, as changes to the rules that they are compared with."""

from dataclasses import fields, replace
from typing import Any

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import EDITIONS, MAX_LENGTH, PLAYER_COUNTS, Rules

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


def varied(rules: Rules, variant: str) -> Rules:
    """`rules` with a variant: a name, an ``option=value``, or several of those with commas between."""
    options = [field.name for field in fields(Rules)]
    for part in map(str.strip, str(variant).lower().split(",")):
        option, _, value = map(str.strip, part.partition("="))
        option = option.replace("-", "_")
        if part in NAMED:
            rules = replace(rules, **NAMED[part])
        elif part in SCALED:
            rules = replace(rules, length=min(round(rules.length * SCALED[part]), MAX_LENGTH))
        elif option in options and value:
            change: dict[str, Any] = {option: int(value) if value.isdecimal() and len(value) < 10 else value}
            rules = replace(rules, **change)
        else:
            raise WurmelnError(
                f"unknown variant {part!r}: give {', '.join([*NAMED, *SCALED])},"
                f" or OPTION=VALUE with one of {', '.join(options)}"
            )
    return rules
