"""One sweep for one seat or for all: the win chances, and the faces that a best reply bids.

Opponents who differ from one another need a row for every order of the seats, so a row is kept small: a bit for each
face in place of a mix, and only the seats that were asked for.
"""

from dataclasses import dataclass
from math import factorial

import numpy as np

from wurmeln_theory._support.progress import progress_bar, thread_count
from wurmeln_theory.rules import FACE_COUNT, Rules
from wurmeln_theory.tables.exact import OneAgainstTheField
from wurmeln_theory.tables.solving import require_memory
from wurmeln_theory.tables.sweep import Columns, Games, LookUp, sweep
from wurmeln_theory.track.index import Index, index_bytes, index_of
from wurmeln_theory.track.state import States, count_states, seen_from
from wurmeln_theory.track.state_games import Appraisal
from wurmeln_theory.track.strategy import Strategy

AS_GOOD = 1e-6  # a bid whose worth is this close to the best is a best reply too
FACE_BITS = 1 << np.arange(FACE_COUNT)


@dataclass(frozen=True)
class Part:
    """What a sweep found for one `seat`. Its columns go by [row, seat], or hold that seat alone."""

    index: Index
    columns: Columns
    seat: int

    def read(self, name: str, states: States, seat: int) -> np.ndarray:
        """An entry for each state, for a player who sits in `seat`, with the same opponents after them."""
        rows, ranks = self.index.places(seen_from(states, seat - self.seat))
        column = self.columns[name]
        return column[rows, ranks[:, self.seat] if column.shape[1] > 1 else 0]


class SeatSweep(OneAgainstTheField):
    """One `seat`, or each in turn, against the `field`. The `rules` may be shorter than the strategies' own."""

    def __init__(self, own: Strategy | None, field: Strategy, rules: Rules, seat: int | None = None):
        super().__init__(own, field)
        self.rules = rules
        self.merge_seats = field.symmetric and (own is None or own.symmetric)
        self.seats = range(rules.players) if seat is None or self.merge_seats else range(seat, seat + 1)
        self.orders = 1 if self.merge_seats else factorial(rules.players)  # of the seats, at most
        self.found: Columns = {}

    @property
    def seconds(self) -> float:
        return self.orders * super().seconds

    @property
    def size(self) -> int:
        """The bytes that the sweep needs, at most."""
        row_bytes = 5 * len(self.seats) + 4 * self.rules.players * (len(self.columns) - 1)
        return self.orders * (count_states(self.rules) * row_bytes + index_bytes(self.rules))

    def solve(self, threads: int | None = None, progress: bool = False) -> dict[int, Part]:
        """Sweep, and give the part of each seat."""
        require_memory(self.size, "this exact answer")
        self.index = index_of(self.rules) if self.merge_seats else Index(self.rules, merge_seats=False)
        rows = len(self.index)
        self.found = {"prospects": np.zeros((rows, len(self.seats)), np.float32)}
        if self.own is None:
            self.found["faces"] = np.zeros((rows, len(self.seats)), np.uint8)
        steering = {name: np.zeros((rows, self.rules.players), np.float32) for name in self.columns[1:]}
        threads = thread_count(threads) if self.parallel else 1
        with progress_bar(rows, self.name, "states", progress) as bar:
            sweep(self, self.index, self.index.positions(), self.found | steering, threads, bar.update)
        return {seat: Part(self.index, self.found, seat) for seat in self.seats}

    def look_ahead(self, states: States, look_up: LookUp) -> Games:
        def with_one_seat(name: str, following: States) -> np.ndarray:
            if name != "prospects":
                return look_up(name, following)
            wins = self.found[name][self.index.rows(following)]
            return wins.repeat(states.players, axis=1)  # what this pays the other seats is never read

        return super().look_ahead(states, with_one_seat if len(self.seats) == 1 else look_up)

    def rows(self, states: States, appraisal: Appraisal) -> Columns:
        rows = super().rows(states, appraisal)
        if self.own is None:
            best = states.legal(self.rules) & (appraisal.worth >= rows["prospects"][:, :, None] - AS_GOOD)
            rows["faces"] = best @ FACE_BITS
        return rows | {name: rows[name][:, self.seats] for name in self.found}
