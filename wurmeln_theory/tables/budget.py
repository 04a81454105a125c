"""The one place that decides how much work to do unasked: solve a table, shorten the race, or go without."""

from collections.abc import Callable
from dataclasses import replace

from wurmeln_theory._support.progress import rough_duration, thread_count
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.tables.solving import solve_in_memory, solve_into_cache, stored_table, workload
from wurmeln_theory.tables.sweep import Method
from wurmeln_theory.tables.table import Table

UNASKED_SECONDS = 60  # by the clock: the longest solve that is started without being asked for
UNASKED_BYTES = 200 * 10**6  # and the largest
OPTIMISING_SECONDS = 70  # of one core, to optimise the recommended strategy for other rules
QUICK_SECONDS = 30  # of one core: a solve that is worth waiting for even where an estimate would do


def is_quick(method: Method, seconds: float = QUICK_SECONDS) -> bool:
    """Whether one core solves the whole table in `seconds`. The answer is the same on every machine."""
    return method.seconds <= seconds


def table_within(method: Method, seconds: float = UNASKED_SECONDS, progress: bool = False) -> Table | None:
    """The method's table, if it is stored or can be stored within `seconds` and the limit on disk."""
    table = stored_table(method)
    if table is not None:
        return table
    work = workload(method)
    if work.seconds > seconds or work.size > UNASKED_BYTES:
        return None
    return solve_into_cache(method, progress=progress)


def require_table(method: Method, progress: bool = False) -> Table:
    """The method's table, solved now if it is small. A large one must be asked for."""
    table = table_within(method, progress=progress)
    if table is None:
        raise WurmelnError(
            f"the {method.name} table is not solved ({workload(method)}): run `{method.command}`,"
            " or choose a shorter --length"
        )
    return table


def require_brief(method: Method, remedy: str) -> None:
    """Refuse a sweep in memory that is too long to start unasked."""
    seconds = method.seconds / (thread_count(None) if method.parallel else 1)
    if seconds > UNASKED_SECONDS:
        raise WurmelnError(f"this {method.name} would take {rough_duration(seconds)}: {remedy}")


def passing_table(method: Method, progress: bool = False) -> Table:
    """A table that is needed only for a moment: the stored one, or else one that stays out of the cache."""
    return stored_table(method) or solve_in_memory(method, progress=progress)


def shortened(rules: Rules, seconds_for: Callable[[Rules], float], seconds: float) -> Rules:
    """`rules` with the longest length, up to their own, whose work fits into `seconds`; or else with length 1."""
    for length in range(rules.length, 1, -1):
        if seconds_for(replace(rules, length=length)) <= seconds:
            return replace(rules, length=length)
    return replace(rules, length=1)


def scaled_down(rules: Rules, seconds_for: Callable[[Rules], float], seconds: float) -> Rules:
    """As `shortened`, but four or five players give way to fewer before the race is one that a single move wins."""
    short = shortened(rules, seconds_for, seconds)
    if short.length <= LONGEST_MOVE < rules.length and rules.players > 3:
        return scaled_down(replace(rules, players=rules.players - 1), seconds_for, seconds)
    return short
