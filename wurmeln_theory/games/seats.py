"""A game as equations in one vector of chances, in which interchangeable seats share a mix."""

from collections.abc import Iterator, Sequence

import numpy as np

from wurmeln_theory.games.arithmetic import Mixes, as_mix, averaged


def interchangeable(tables: np.ndarray, one: int, other: int) -> bool:
    """Whether the game is the same after two seats change places, rounding apart."""
    if tables.shape[1 + one] != tables.shape[1 + other]:
        return False
    order = list(range(len(tables)))
    order[one], order[other] = other, one
    return np.allclose(tables[order].swapaxes(1 + one, 1 + other), tables, rtol=1e-9, atol=1e-15)


def seat_classes(tables: np.ndarray) -> list[int]:
    """For each seat, the first that is interchangeable with it."""
    seats = range(len(tables))
    return [next(first for first in seats if interchangeable(tables, first, seat)) for seat in seats]


class Seats:
    """`tables` are the payoffs, and `classes` gives each seat the first seat whose mix it shares."""

    def __init__(self, tables: np.ndarray, classes: Sequence[int] | None = None) -> None:
        self.tables = tables
        self.classes = list(classes or range(len(tables)))
        self.firsts = sorted(set(self.classes))
        owners = np.repeat(self.firsts, [tables.shape[1 + seat] for seat in self.firsts])
        self.owns = np.equal.outer(self.firsts, owners).astype(float)  # [class, place in the vector]
        self.spans = [slice(*np.searchsorted(owners, [first, first + 1])) for first in self.classes]

    def mixes(self, chances: np.ndarray) -> list[np.ndarray]:
        """Each seat's part of the vector."""
        return [chances[span] for span in self.spans]

    def slopes(self, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What each action is worth, and the derivative of that by each chance."""
        mixes = self.mixes(chances)
        values = np.empty(len(chances))
        slopes = np.zeros((len(chances), len(chances)))
        for seat in self.firsts:
            for other in set(range(len(mixes))) - {seat}:
                pair = averaged(self.tables[seat], mixes, seat, other)
                pair = pair if seat < other else pair.T
                slopes[self.spans[seat], self.spans[other]] += pair
            values[self.spans[seat]] = pair @ mixes[other]
        return values, slopes

    def polished(self, mixes: Mixes) -> Iterator[Mixes]:
        """Sharper guesses from a rough one: drop the rare actions, and make the rest equally good."""
        chances = np.concatenate([as_mix(mixes[seat]) for seat in self.firsts])
        supports = [tuple(chances > rare) for rare in (1e-3, 1e-6, 1e-10)]
        for support in dict.fromkeys(supports):  # each only once
            yield self.mixes(self._indifferent(chances * support, np.array(support)))

    def _indifferent(self, chances: np.ndarray, played: np.ndarray) -> np.ndarray:
        """Newton's method. It takes least-squares steps, as ties leave the equations singular."""
        owns = self.owns[:, played]
        first = (owns.argmax(axis=1) @ owns).astype(int)  # each action is compared with its player's first
        for _ in range(12):
            values, slopes = self.slopes(chances)
            values = values[played]
            slopes = slopes[np.ix_(played, played)]
            errors = np.concatenate([values - values[first], owns @ chances[played] - 1])
            matrix = np.vstack([slopes - slopes[first], owns])
            sizes = np.abs(matrix).max(axis=1).clip(min=1e-200)
            step = np.linalg.lstsq(matrix / sizes[:, None], errors / sizes, rcond=1e-13)[0]
            if not np.abs(step).max() < 1:
                break
            chances[played] -= step
            if np.abs(step).max() < 1e-15:
                break
        return np.where(chances > 1e-15, chances, 0.0)
