"""A small neural network: a few float32 matrix products, with the negative numbers cut off between them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Lock

import numpy as np
from threadpoolctl import ThreadpoolController

Network = list[np.ndarray]  # each layer's weights by [input, output]. The last row is the bias

_controller = cache(ThreadpoolController)
_turnstile = Lock()
_limits: list = []  # one for each caller now inside `one_blas_thread`; the first knows what to restore


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep matrix products on the calling thread. These are too small to share, and callers have threads too."""
    with _turnstile:
        _limits.append(None if _limits else _controller().limit(limits=1, user_api="blas"))
    try:
        yield
    finally:
        with _turnstile:
            if limit := _limits.pop():
                limit.restore_original_limits()


def untrained(shapes: Sequence[tuple[int, int]], rng: np.random.Generator) -> Network:
    network = [rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    network[-1][:] = 0
    return network


def activations(network: Network, inputs: np.ndarray) -> list[np.ndarray]:
    """The inputs, and what each layer makes of them, by [example, unit]."""
    found = [inputs]
    for layer in network:
        outputs = found[-1] @ layer[:-1]
        outputs += layer[-1]
        found.append(
            outputs if layer is network[-1] else np.maximum(outputs, np.zeros_like(layer[-1]), out=outputs)
        )
    return found


def gradients(network: Network, found: list[np.ndarray], slope: np.ndarray) -> Network:
    """Back-propagate the `slope` of a loss in the outputs to its slope in each weight."""
    slopes = []
    for depth in reversed(range(len(network))):
        slopes.append(np.vstack([found[depth].T @ slope, slope.sum(axis=0)]))
        if depth:
            slope = slope @ network[depth][:-1].T
            slope *= found[depth] > 0
    return slopes[::-1]
