"""Limits on how often something may happen."""

import time
from collections.abc import Callable

from wurmeln_theory.errors import WurmelnError

TIDY_ABOVE = 2000  # buckets


class TooOften(WurmelnError):
    """The same request may succeed a little later."""


class Throttle:
    """A token bucket for each name: it holds `burst` tokens, and regains `rate` a second."""

    def __init__(self, burst: int, rate: float, clock: Callable[[], float] = time.monotonic):
        self._burst = burst
        self._rate = rate
        self._clock = clock
        self._full_at: dict[str, float] = {}

    def allows(self, name: str = "") -> bool:
        now = self._clock()
        missing = (self._full_at.get(name, now) - now) * self._rate
        return missing <= self._burst - 1

    def spend(self, name: str = "") -> None:
        now = self._clock()
        self._full_at[name] = max(now, self._full_at.get(name, now)) + 1 / self._rate
        if len(self._full_at) > TIDY_ABOVE:
            self._full_at = {other: full_at for other, full_at in self._full_at.items() if full_at > now}
