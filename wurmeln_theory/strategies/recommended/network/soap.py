"""Training a perceptron by SOAP (Vyas and others, 2024): Adam, along the principal axes of each layer's gradients.

Neighbouring distances give nearly the same inputs, which makes plain Adam slow. Turning the axes undoes that.
"""

import numpy as np

from wurmeln_theory.strategies.recommended.network.perceptron import Layers

MOMENTUM = 0.9  # what the running mean of the gradients keeps at each step
MEMORY = 0.99  # and that of their squares
TURN_EVERY = 40  # steps
DECAY = 0.02  # pulls the weights towards 0, so that inputs that were never seen have no say
SMOOTHING = 0.97


class _Layer:
    def __init__(self, weights: np.ndarray):
        self.weights = weights.copy()
        self.mean = np.zeros_like(weights)
        self.square = np.zeros_like(weights)
        self.covariances = [np.zeros((size, size), np.float32) for size in weights.shape]
        self.axes: list[np.ndarray] = []

    def step(self, slope: np.ndarray, rate: float, steps: int) -> None:
        if steps % 4 == 0:
            for covariance, side in zip(self.covariances, (slope, slope.T), strict=True):
                covariance += 0.04 * (side @ side.T - covariance)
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
        axes = [np.linalg.eigh(covariance)[1] for covariance in self.covariances]
        if self.axes:
            left, right = (old.T @ new for old, new in zip(self.axes, axes, strict=True))
            self.mean = left.T @ self.mean @ right
            self.square = (left**2).T @ self.square @ right**2
        self.axes = axes


class Soap:
    """`layers` are the weights that are trained. `steady` is their running mean, which is less noisy."""

    def __init__(self, layers: Layers):
        self._layers = [_Layer(weights) for weights in layers]
        self.layers = [layer.weights for layer in self._layers]
        self.steady = [weights.copy() for weights in layers]
        self._steps = 0

    def step(self, slopes: Layers, rate: float) -> None:
        """Move the weights down the `slopes` of a loss."""
        rate *= min(1, (self._steps + 1) / TURN_EVERY)
        for layer, slope, steady in zip(self._layers, slopes, self.steady, strict=True):
            layer.step(slope, rate, self._steps)
            steady += (1 - SMOOTHING) * (layer.weights - steady)
        self._steps += 1
