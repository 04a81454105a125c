"""A small neural network: a few float32 matrix products, with the negative numbers cut off between them."""

from collections.abc import Sequence

import numpy as np

Network = list[np.ndarray]  # each layer's weights by [input, output]. The last row is the bias

# Examples to a matrix product in `outputs`. OpenBLAS starts no threads for one so small: they would fight with
# the caller's, and round differently by their number.
TILE = 16


def untrained(shapes: Sequence[tuple[int, int]], rng: np.random.Generator) -> Network:
    network = [rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in shapes]
    network[-1][:] = 0
    return network


def activations(network: Network, inputs: np.ndarray) -> list[np.ndarray]:
    """The inputs, and what each layer makes of them, by [example, unit]."""
    found = [inputs]
    for layer in network:
        units = found[-1] @ layer[:-1]
        units += layer[-1]
        found.append(
            units if layer is network[-1] else np.maximum(units, np.zeros_like(layer[-1]), out=units)
        )
    return found


def outputs(network: Network, inputs: np.ndarray) -> np.ndarray:
    """What the last layer makes of the inputs, by [example, output]."""
    tiles = np.zeros((-(-len(inputs) // TILE), TILE, inputs.shape[1]), np.float32)
    tiles.reshape(-1, inputs.shape[1])[: len(inputs)] = inputs
    return activations(network, tiles)[-1].reshape(len(tiles) * TILE, -1)[: len(inputs)]


def gradients(network: Network, found: list[np.ndarray], slope: np.ndarray) -> Network:
    """Back-propagate the `slope` of a loss in the outputs to its slope in each weight."""
    slopes = []
    for depth in reversed(range(len(network))):
        slopes.append(np.vstack([found[depth].T @ slope, slope.sum(axis=0)]))
        if depth:
            slope = slope @ network[depth][:-1].T
            slope *= found[depth] > 0
    return slopes[::-1]
