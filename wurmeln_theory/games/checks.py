"""What a game may be made of. Each function returns its input in a clean form, or names the fault."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf, prod
from numbers import Real
from typing import Any

import numpy as np

from wurmeln_theory.errors import WurmelnError

MAX_ACTIONS = 200  # of one player
MAX_PROFILES = 250_000  # cells of the matrix
MAX_PAYOFF = 1e300  # differences and sums of payoffs must not overflow


def real_number(name: str, value: Any) -> float:
    """`value` as a float, if it is a finite number of at least 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise WurmelnError(f"{name} must be a finite number of at least 0, not {value!r}")
    return float(value)


def real_array(name: str, numbers: Any) -> np.ndarray:
    """`numbers` as floats, which may share their memory."""
    try:
        array = np.asarray(numbers)
    except ValueError:
        raise WurmelnError(f"{name} are ragged: rows at the same depth must have the same length") from None
    if array.size > 5 * MAX_PROFILES:
        raise WurmelnError(f"{name} are too large: a game has at most {MAX_PROFILES:,} profiles")
    if array.dtype.kind in "biufO" and not np.ma.is_masked(numbers):
        with suppress(TypeError, ValueError, OverflowError):
            return array.astype(float, copy=False)
    raise WurmelnError(f"{name} must be an array of real numbers, each of a size that a float can hold")


def check_size(shape: Sequence[int]) -> None:
    """Refuse a game with these numbers of actions if it is empty or too large."""
    if not 2 <= len(shape) <= 5:
        raise WurmelnError(f"a game has 2 to 5 players, not {len(shape)}")
    if min(shape) < 1:
        raise WurmelnError("every player needs at least one action")
    if max(shape) > MAX_ACTIONS or prod(shape) > MAX_PROFILES:
        raise WurmelnError(
            f"a {'x'.join(map(str, shape))} game is too large: the limits are {MAX_ACTIONS} actions "
            f"for a player and {MAX_PROFILES:,} profiles in all"
        )


def check_finite(array: np.ndarray) -> None:
    """Refuse the first payoff that cannot be reckoned with."""
    for place in np.argwhere(~(np.abs(array) <= MAX_PAYOFF))[:1].tolist():
        raise WurmelnError(
            f"the payoff at {place} is {array[*place]}: payoffs must be finite numbers, not NaN, "
            f"of size at most {MAX_PAYOFF:g}"
        )


def checked_payoffs(payoffs: Any) -> np.ndarray:
    """A read-only copy of the payoffs."""
    array = real_array("the payoffs", payoffs)
    if array.ndim < 2 or len(array) != array.ndim - 1:
        raise WurmelnError(
            "the payoffs must be indexed [player][action of 0][action of 1]..., one table for each of "
            f"2 to 5 players, but their shape is {array.shape}"
        )
    check_size(array.shape[1:])
    check_finite(array)
    array = array.copy()
    array.flags.writeable = False
    return array


def one_each(name: str, items: Any, count: int) -> list[Any]:
    """`items` as a list of the right length."""
    listed = list(items) if np.iterable(items) and not isinstance(items, str) else []
    if len(listed) != count:
        raise WurmelnError(f"{name} must be a list of length {count}")
    return listed


def checked_mixes(mixes: Any, shape: Sequence[int]) -> list[np.ndarray]:
    """One mix for each player of a game of this shape."""
    arrays = [real_array("the mixes", mix) for mix in one_each("the mixes", mixes, len(shape))]
    for seat, (mix, count) in enumerate(zip(arrays, shape, strict=True)):
        if mix.shape != (count,) or not (mix.min() >= -1e-12 and abs(mix.sum() - 1) <= 1e-6):
            raise WurmelnError(f"mixes[{seat}] must be {count} chances that add up to 1")
    return arrays
