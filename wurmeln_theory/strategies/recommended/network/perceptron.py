"""A multilayer perceptron: a few float32 matrix products, with a ReLU between them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

Layers = list[np.ndarray]  # each layer's weights by [input, output]. The last row is the bias

# Examples to a matrix product in `outputs`. OpenBLAS starts no threads for one so small: they would fight with
# the caller's, and round differently by their number.
TILE = 16


def untrained(widths: Sequence[int], rng: np.random.Generator) -> Layers:
    """Random layers of these widths, from the inputs to the outputs. Every output starts at 0."""
    layers = [
        rng.normal(0, fed**-0.5, (fed + 1, units)).astype(np.float32) for fed, units in pairwise(widths)
    ]
    layers[-1][:] = 0
    return layers


def relu(units: np.ndarray) -> np.ndarray:
    """Cut off the negative numbers, in place. numpy is quicker with a row of zeros than with one."""
    return np.maximum(units, np.zeros(units.shape[-1], units.dtype), out=units)


def activations(layers: Layers, inputs: np.ndarray) -> list[np.ndarray]:
    """The inputs, and what each layer makes of them, by [example, unit]."""
    found = [inputs]
    for layer in layers:
        units = found[-1] @ layer[:-1]
        units += layer[-1]
        found.append(units if layer is layers[-1] else relu(units))
    return found


def outputs(layers: Layers, inputs: np.ndarray) -> np.ndarray:
    """What the last layer makes of the inputs, by [example, output]."""
    count, width = inputs.shape
    tiles = np.zeros((-(-count // TILE), TILE, width), np.float32)
    tiles.reshape(-1, width)[:count] = inputs
    return activations(layers, tiles)[-1].reshape(len(tiles) * TILE, -1)[:count]


def gradients(layers: Layers, found: list[np.ndarray], slope: np.ndarray) -> Layers:
    """Back-propagate the `slope` of a loss in the outputs to its slope in each weight."""
    slopes = []
    for depth in reversed(range(len(layers))):
        slopes.append(np.vstack([found[depth].T @ slope, slope.sum(axis=0)]))
        if depth:
            slope = slope @ layers[depth][:-1].T
            slope *= found[depth] > 0
    return slopes[::-1]
