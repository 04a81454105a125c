"""What a game may be made of. Each function returns its input in a clean form, or names the fault."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import inf, prod
from numbers import Real
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError

# One step of a solver reads every payoff, and solves a system with an equation for every action.
MAX_PROFILES = 250_000
MAX_NUMBERS = 1_250_000  # payoffs in all: the profiles times the players
MAX_SEATS = 16  # with two actions each, one more player would pass that
MAX_ACTIONS = 1000  # of the player who has most
MAX_OTHERS_ACTIONS = 250  # the steps of a search grow with the actions that can be played against each other
MAX_PAYOFF = 1e300  # differences and sums of payoffs must not overflow

Item = TypeVar("Item")


def real_number(name: str, value: object) -> float:
    """`value` as a float, if it is a finite number of at least 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise WurmelnError(f"{name} must be a finite number of at least 0, not {value!r}")
    return float(value)


def real_array(name: str, numbers: ArrayLike) -> np.ndarray:
    """`numbers` as floats, which may share their memory."""
    try:
        array = np.asarray(numbers)
    except ValueError:
        raise WurmelnError(f"{name} are ragged: rows at the same depth must have the same length") from None
    if array.size > MAX_NUMBERS:
        raise WurmelnError(f"{name} are too large: a game has at most {MAX_NUMBERS:,} payoffs")
    if array.dtype.kind in "biufO" and not np.ma.is_masked(numbers):
        with suppress(TypeError, ValueError, OverflowError):
            return array.astype(float, copy=False)
    raise WurmelnError(f"{name} must be an array of real numbers, each of a size that a float can hold")


def check_size(shape: Sequence[int]) -> None:
    """Refuse a game with these numbers of actions if it is empty or too large."""
    if not 2 <= len(shape) <= MAX_SEATS:
        raise WurmelnError(f"a game has 2 to {MAX_SEATS} players, not {len(shape)}")
    if min(shape) < 1:
        raise WurmelnError("every player needs at least one action")
    too_large = f"a {'x'.join(map(str, shape))} game is too large"
    most_profiles = min(MAX_PROFILES, MAX_NUMBERS // len(shape))
    if prod(shape) > most_profiles:
        raise WurmelnError(f"{too_large}: the limit for {len(shape)} players is {most_profiles:,} profiles")
    *_, second_most, most = sorted(shape)
    if most > MAX_ACTIONS or second_most > MAX_OTHERS_ACTIONS:
        raise WurmelnError(
            f"{too_large}: one player may have {MAX_ACTIONS:,} actions, and each other {MAX_OTHERS_ACTIONS}"
        )


def check_two_players(shape: Sequence[int], purpose: str) -> None:
    """Refuse a game of more players."""
    if len(shape) != 2:
        raise WurmelnError(f"{purpose} needs a game of two players, not {len(shape)}")


def check_finite(array: np.ndarray) -> None:
    """Refuse the first payoff that cannot be reckoned with."""
    usable = np.abs(array) <= MAX_PAYOFF  # false for NaN too
    if not usable.all():
        place = np.argwhere(~usable)[0].tolist()
        raise WurmelnError(
            f"the payoff at {place} is {array[*place]}: payoffs must be finite numbers, not NaN, "
            f"of size at most {MAX_PAYOFF:g}"
        )


def checked_payoffs(payoffs: ArrayLike) -> np.ndarray:
    """A read-only copy of the payoffs."""
    array = real_array("the payoffs", payoffs)
    if array.ndim < 2 or len(array) != array.ndim - 1:
        raise WurmelnError(
            "the payoffs must be indexed [player][action of 0][action of 1]..., one table for each "
            f"player, but their shape is {array.shape}"
        )
    check_size(array.shape[1:])
    check_finite(array)
    array = array.copy()
    array.flags.writeable = False
    return array


def one_each(name: str, items: Iterable[Item], count: int) -> list[Item]:
    """`items` as a list of the right length."""
    listed = list(items) if np.iterable(items) and not isinstance(items, str) else []
    if len(listed) != count:
        raise WurmelnError(f"{name} must be a list of length {count}")
    return listed


def checked_mixes(mixes: Sequence[ArrayLike], shape: Sequence[int]) -> list[np.ndarray]:
    """One mix for each player of a game of this shape."""
    arrays = [real_array("the mixes", mix) for mix in one_each("the mixes", mixes, len(shape))]
    for seat, (mix, count) in enumerate(zip(arrays, shape, strict=True)):
        if mix.shape != (count,) or not (mix.min() >= -1e-12 and abs(mix.sum() - 1) <= 1e-6):
            raise WurmelnError(f"mixes[{seat}] must be {count} chances that add up to 1")
    return arrays
