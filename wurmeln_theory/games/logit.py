"""Logit tracing: the path of logit equilibria, from blind play at precision 0 towards a Nash equilibrium.

It is followed by a predictor-corrector method, as in Turocy, Games and Economic Behavior 51, 2005.

Along it, ``log(chance / prior) = precision * value - constant`` for each action, with one constant a player.
A point holds asinh(log chance) for each action, the constants, and asinh(precision). In those coordinates
the path is nearly straight, however sharp the play or uneven the payoffs.
"""

from collections.abc import Iterator

import numpy as np

from wurmeln_theory.games.seats import Seats

MAX_STEPS = 3000
SHORT_STEP = 1e-5  # a step this short that still turns the determinant's sign has crossed another branch


class LogitPath:
    """The path for payoffs of size at most 1. `prior` weighs the actions; it is even by default."""

    def __init__(self, seats: Seats, prior: np.ndarray | None = None) -> None:
        self.seats = seats
        self.size = seats.owns.shape[1]
        weights = np.ones(self.size) if prior is None else prior
        self.log_prior = np.log(weights / (seats.owns @ weights @ seats.owns))

    def follow(self, precision: float) -> Iterator[tuple[float, list[np.ndarray]]]:
        """Each step's precision and mixes, until it first reaches `precision` or the path is lost."""
        point = np.concatenate([np.arcsinh(self.log_prior), np.zeros(len(self.seats.owns) + 1)])
        onward = np.eye(len(point))[-1]
        end = np.arcsinh(precision)
        heading, sign = self._heading(point, onward)
        step = 0.1
        for _ in range(MAX_STEPS):
            last = point[-1] + step * heading[-1] >= end
            length = (end - point[-1]) / heading[-1] if last else step
            after = self._corrected(point + length * heading, onward if last else heading, length)
            if after is not None and (last or after[-1] < end):
                new_heading, new_sign = self._heading(after, heading)
                if new_heading @ heading > 0.95 and (new_sign == sign or length < SHORT_STEP):
                    point = after
                    heading = new_heading
                    sign = new_sign
                    step = min(1.6 * step, 10)
                    chances = np.exp(np.sinh(point[: self.size]))
                    reached = precision if last else np.sinh(point[-1])
                    yield reached, self.seats.mixes(chances)
                    if last:
                        return
                    continue
            step = length / 2
            if step < 1e-10:
                return

    def _equations(self, point: np.ndarray, across: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The errors at `point` and their derivatives. The last equation forbids a move along `across`."""
        size = self.size
        owns = self.seats.owns
        logs = np.sinh(point[:size])
        log_slopes = np.cosh(point[:size])
        # The precision is keen / calm. Neither exceeds 1, so the equations keep their size as it grows.
        calm = 1 / np.cosh(point[-1])
        keen = np.tanh(point[-1])
        chances = np.exp(logs)
        odds = logs - self.log_prior
        values, slopes = self.seats.slopes(chances)
        errors = np.zeros(len(point))
        errors[:size] = calm * odds - keen * values + point[size:-1] @ owns
        errors[size:-1] = owns @ chances - 1
        matrix = np.zeros((len(point), len(point)))
        matrix[:size, :size] = (calm * np.eye(size) - keen * slopes * chances) * log_slopes
        matrix[:size, size:-1] = owns.T
        matrix[:size, -1] = -calm * (keen * odds + calm * values)
        matrix[size:-1, :size] = owns * chances * log_slopes
        matrix[-1] = across
        sizes = np.abs(matrix[:, :size]).max(axis=1).clip(min=1e-300)
        sizes[-1] = 1
        return errors / sizes, matrix / sizes[:, None]

    def _heading(self, point: np.ndarray, before: np.ndarray) -> tuple[np.ndarray, float]:
        """The path's direction, and a sign that changes if a step has jumped to another stretch of it."""
        matrix = self._equations(point, before)[1]
        sign = np.linalg.slogdet(matrix).sign
        if not sign:
            return np.zeros(len(point)), sign
        heading = np.linalg.solve(matrix, np.eye(len(point))[-1])
        return heading / np.linalg.norm(heading), sign

    def _corrected(self, point: np.ndarray, across: np.ndarray, length: float) -> np.ndarray | None:
        """Back to the path by Newton's method, unless that is far beside the step's `length`, or slow."""
        allowed = min(0.2 * length, 0.2) + 1e-6
        for _ in range(8):
            errors, matrix = self._equations(point, across)
            try:
                move = np.linalg.solve(matrix, errors)
            except np.linalg.LinAlgError:
                return None
            distance = float(np.linalg.norm(move))
            if not distance <= allowed:  # NaN fails too
                return None
            point = point - move
            allowed = distance / 2
            if distance < 1e-7 or np.abs(errors).max() < 1e-15:
                return point
        return None
