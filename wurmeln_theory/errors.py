"""The errors that users see, and the checks that several layers share."""

from collections.abc import Collection
from numbers import Integral


class WurmelnError(ValueError):
    """Bad input. The message is one line that names the cause.

    It is a `ValueError`. The command line prints the message, and exits with 2.

    Examples
    --------
    >>> try:
    ...     wt.Rules(length=0)
    ... except wt.WurmelnError as error:
    ...     print(error)
    length must be a whole number from 1 to 1,000, not 0
    """


class SolverError(RuntimeError):
    """No answer could be certified. An uncertified one is never returned or stored.

    It is a `RuntimeError`, since the input was good. The command line prints the message, and exits with 1.

    Examples
    --------
    >>> try:
    ...     found = wt.solve_game(wt.one_turn_game(wt.Rules(players=2)))
    ... except wt.SolverError:
    ...     print("no answer")
    ... else:
    ...     print("certified")
    certified
    """


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Return `value` as an int, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise WurmelnError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return int(value)


def one_of(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a `value` that is not among the `choices`."""
    if value not in list(choices):
        raise WurmelnError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")
