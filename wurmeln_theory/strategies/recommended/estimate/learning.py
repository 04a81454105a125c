"""Teaching a network, by Adam's rule along the principal axes of each layer's gradients.

Neighbouring distances give nearly the same inputs, which makes plain Adam slow. Turning the axes undoes that.
"""

import numpy as np

from wurmeln_theory.strategies.recommended.estimate.network import Network

MOMENTUM, MEMORY = (
    0.9,
    0.99,
)  # what the running means of the gradients, and of their squares, keep at each step
TURN_EVERY = 40  # steps
DECAY = 0.05  # pulls the weights towards 0, so that inputs that were never seen have no say
SMOOTHING = 0.95


class _Layer:
    def __init__(self, weights: np.ndarray):
        self.weights = weights.copy()
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self.axes: list[np.ndarray] = []

    def step(self, slope: np.ndarray, rate: float, steps: int) -> None:
        if steps % 4 == 0:
            for spread, side in zip(self.spreads, (slope, slope.T), strict=True):
                spread += 0.04 * (side @ side.T - spread)
        if steps % TURN_EVERY == 0:
            self._turn()
        left, right = self.axes
        turned = left.T @ slope @ right
        self.mean += (1 - MOMENTUM) * (turned - self.mean)
        self.square += (1 - MEMORY) * (turned * turned - self.square)
        size = np.sqrt(self.square / (1 - MEMORY ** (steps + 1))) + 1e-7
        self.weights -= rate * (left @ (self.mean / size) @ right.T + DECAY * self.weights)

    def _turn(self) -> None:
        """Find the axes anew, and carry the running means over to them."""
        axes = [np.linalg.eigh(spread)[1] for spread in self.spreads]
        if self.axes:
            left, right = (old.T @ new for old, new in zip(self.axes, axes, strict=True))
            self.mean = left.T @ self.mean @ right
            self.square = (left**2).T @ self.square @ right**2
        self.axes = axes


class Learner:
    """`network` is the one that learns. `steady` is its running mean, which is less noisy and is the one to use."""

    def __init__(self, network: Network):
        self._layers = [_Layer(weights) for weights in network]
        self.network = [layer.weights for layer in self._layers]
        self.steady = [weights.copy() for weights in network]
        self._steps = 0

    def step(self, slopes: Network, rate: float) -> None:
        rate *= min(1, (self._steps + 1) / TURN_EVERY)
        for layer, slope, steady in zip(self._layers, slopes, self.steady, strict=True):
            layer.step(slope, rate, self._steps)
            steady += (1 - SMOOTHING) * (layer.weights - steady)
        self._steps += 1
