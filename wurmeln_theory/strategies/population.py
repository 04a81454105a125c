"""The settings of the recommended strategy, and the population of opponents that it expects."""

import zlib
from dataclasses import astuple, dataclass, fields
from functools import lru_cache
from numbers import Real

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.ordinary import (
    HIGH,
    MIDDLING,
    Finisher,
    Habit,
    level_k_thinker,
    one_turn_equilibrium,
    uniform,
)
from wurmeln_theory.track.strategy import Blend

REVISION = (
    1  # raise it with any change to the advice that the settings do not show, so that old tables are not used
)


@dataclass(frozen=True)
class Settings:
    """How the recommended strategy is made. `caution` is the one to turn: more is safer and wins less.

    Each turn, an opponent follows this same advice with chance `peers`. Otherwise it bids like one of the
    ordinary players whose weights follow.
    """

    caution: float = 0.1
    sharpness: float = 60.0
    exploiter_sharpness: float = 20.0
    peers: float = 0.05
    uniform: float = 0.2
    high_habit: float = 0.25
    middling_habit: float = 0.1
    finisher: float = 0.2
    level_1: float = 0.04
    level_2: float = 0.04
    one_turn: float = 0.17

    def __post_init__(self) -> None:
        limits = {"caution": 5, "sharpness": 1000, "exploiter_sharpness": 1000}
        for field in fields(self):
            value, high = getattr(self, field.name), limits.get(field.name, 1)
            if not isinstance(value, Real) or not 0 <= float(value) <= high:
                raise WurmelnError(f"{field.name} must be a number from 0 to {high}, not {value!r}")
            object.__setattr__(self, field.name, float(value))
        if not any(astuple(self)[4:]):
            raise WurmelnError("at least one kind of ordinary player needs a weight above 0")

    @property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(repr((REVISION, astuple(self))).encode()):08x}"


DEFAULTS = Settings()


@lru_cache(maxsize=32)
def population(rules: Rules, settings: Settings = DEFAULTS) -> Blend:
    """The ordinary opponents, as one strategy. They do not collude, and they do not learn."""
    high = Habit(rules, HIGH, "high")
    parts = [
        (settings.uniform, uniform(rules)),
        (settings.high_habit, high),
        (settings.middling_habit, Habit(rules, MIDDLING, "middling")),
        (settings.finisher, Finisher(high)),
        (settings.level_1, level_k_thinker(rules, 1)),
        (settings.level_2, level_k_thinker(rules, 2)),
        (settings.one_turn, one_turn_equilibrium(rules)),
    ]
    return Blend(parts, "population")
