"""A row number for each state of the track, counting states that differ only in seat order once.

A *position* is a state without its locks. Positions are numbered by their distances from where the line
began: furthest worm first, then the next, and so on, and last by the line. Worms never move back, so

- every state comes after all those that can follow it, and
- the rows of a short track are the first rows of every longer one.

The distances are a multiset, which is ranked in the combinatorial number system (Knuth, *The Art of Computer
Programming*, 7.2.1.3).

The states of one position have consecutive rows, the one without locks first. Stored tables rely on this order.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.records import record
from wurmeln_theory.rules import FACE_COUNT, FACES, NO_LOCK, Rules
from wurmeln_theory.track.state import States


def _depths(rules: Rules) -> int:
    """How many depths a worm can have. A depth is a distance less 1, with the line at its furthest."""
    return rules.length + rules.line_reach * rules.line_step


def index_bytes(rules: Rules) -> int:
    """The memory that the table's `Index` takes."""
    positions = (2 * rules.line_reach + 1) * comb(_depths(rules) + rules.players - 1, rules.players)
    return positions * (4 * rules.players + 11)  # a position's cells, its ties and its first row


@record
class Numbering(NamedTuple):
    """What the kernels need to find a row."""

    stride: np.ndarray  # [k, depth] what the k-th nearest worm adds to the position's number
    first_row: np.ndarray  # [position] its first row
    lock_digit: np.ndarray  # [k, lock + 1] what the k-th nearest worm's lock adds to the lock code
    variant: np.ndarray  # [ties, lock code] the state's place among those of its position
    line_step: int
    line_reach: int
    merge_seats: bool


class Index:
    """The rows of the table for `rules`. With `merge_seats` off, each seat order has a row of its own."""

    def __init__(self, rules: Rules, merge_seats: bool = True):
        self.rules = rules
        players = rules.players
        lines = 2 * rules.line_reach + 1
        depths = _depths(rules)
        stride = [
            [
                lines * (comb(depth + k, k + 1) if merge_seats else depth * depths**k)
                for depth in range(depths + 1)
            ]
            for k in range(players)
        ]
        self._locks, lock_digit, variant = _lock_variants(players, rules.locking_faces)
        first_row = np.zeros(stride[-1][-1] + 1, np.int64)
        self.numbering = Numbering(
            np.array(stride), first_row, lock_digit, variant, rules.line_step, rules.line_reach, merge_seats
        )
        self._cells = np.zeros((len(first_row) - 1, 2 * players + 1), np.int16)
        self._ties = np.zeros(len(self._cells), np.uint8)
        _list_positions(
            self.numbering, variant.max(axis=1) + 1, self._cells, self._ties, np.zeros(players, int)
        )
        self.first_row = first_row

    def __len__(self) -> int:
        return int(self.first_row[-1])

    def positions(self, start: int = 0, stop: int | None = None) -> np.ndarray:
        """The numbers of the positions whose rows begin from row `start` up to row `stop`."""
        low, high = np.searchsorted(self.first_row, [start, len(self) if stop is None else stop])
        return low + np.flatnonzero(np.diff(self.first_row[low : high + 1]))

    def unlocked(self, positions: np.ndarray) -> States:
        """The first state of each position: the one without locks."""
        return States(self._cells[positions])

    def locked(self, positions: np.ndarray) -> tuple[States, np.ndarray, np.ndarray]:
        """The other states of these positions; for each, its place in `positions` and its row."""
        counts = self.first_row[positions + 1] - self.first_row[positions] - 1
        owner = np.repeat(np.arange(len(positions)), counts)
        rows = np.arange(len(owner)) + (self.first_row[positions + 1] - np.cumsum(counts))[owner]
        return self._states(positions[owner], rows), owner, rows

    def states(self, rows: np.ndarray) -> States:
        """The state of each row, with its seats in the table's order."""
        return self._states(np.searchsorted(self.first_row, rows, side="right") - 1, rows)

    def _states(self, positions: np.ndarray, rows: np.ndarray) -> States:
        states = self.unlocked(positions)
        states.locks[:] = self._locks[self._ties[positions], rows - self.first_row[positions]]
        return states

    def rows(self, states: States) -> np.ndarray:
        """The row of each state. The states must be in the table."""
        return self.places(states)[0]

    def places(self, states: States) -> tuple[np.ndarray, np.ndarray]:
        """The row of each state, and each of its seats' place in that row."""
        rows = np.empty(len(states), np.int64)
        ranks = np.empty((len(states), states.players), np.uint8)
        _rows(self.numbering, states.cells, rows, ranks)
        return rows, ranks

    def gather(self, column: np.ndarray, states: States) -> np.ndarray:
        """Look up states in a float32 `column` by [row, seat] or [row, seat, face], in their own seat order."""
        return self.reader(states)(column)

    def reader(self, states: States) -> Callable[[np.ndarray], np.ndarray]:
        """Find the states' rows once, to `gather` them from any number of columns."""
        rows, ranks = self.places(states)

        def read(column: np.ndarray) -> np.ndarray:
            found = np.empty((len(rows), *column.shape[1:]), np.float32)
            source = np.asarray(column).reshape(-1)
            source.flags.writeable = False  # so that one compiled kernel serves files and fresh arrays alike
            _gather(source, column[0, 0].size, rows, ranks, found.reshape(-1))
            return found

        return read


index_of = lru_cache(maxsize=16)(Index)


@cache
def _lock_variants(players: int, locking: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ways to hand out locks, for each pattern of ties (bit k: worms k and k + 1 are level).

    Level worms are put in the order of their locks. Return those ways by [ties, variant, k], and the two
    tables of `Numbering` that lead back from a way to its variant.
    """
    labels = (NO_LOCK, *locking)
    ways = np.array(list(product(labels, repeat=players)))
    possible = np.all([(ways == lock).sum(axis=1) <= 1 for lock in locking], axis=0)
    locks = np.zeros((2 ** (players - 1), possible.sum(), players), np.int16)
    variant = np.full((len(locks), len(ways)), -1, np.int32)
    for ties in range(len(locks)):
        level = [k for k in range(players - 1) if ties >> k & 1]
        kept = possible & (np.diff(ways)[:, level] >= 0).all(axis=1)
        locks[ties, : kept.sum()] = ways[kept]
        variant[ties, kept] = np.arange(kept.sum())
    lock_digit = np.zeros((players, len(FACES) + 1), np.int64)
    lock_digit[:, np.add(labels, 1)] = np.outer(len(labels) ** np.arange(players)[::-1], range(len(labels)))
    return locks, lock_digit, variant


@kernel
def _list_positions(
    numbering: Numbering, variants: np.ndarray, cells: np.ndarray, ties: np.ndarray, depth: np.ndarray
) -> None:
    """Count through the depths like an odometer. A position with a worm over the line gets no rows."""
    players = len(depth)
    reach = numbering.line_reach
    deepest = numbering.stride.shape[1] - 2
    for position in range(len(cells)):
        line = position % (2 * reach + 1) - reach
        running = True
        for k in range(players):
            cells[position, k] = depth[k] + 1 + (line - reach) * numbering.line_step
            cells[position, players + k] = NO_LOCK
            running &= cells[position, k] >= 1
            if k and numbering.merge_seats and depth[k] == depth[k - 1]:
                ties[position] |= 1 << (k - 1)
        cells[position, 2 * players] = line
        rows = variants[ties[position]] if running else 0
        numbering.first_row[position + 1] = numbering.first_row[position] + rows
        if line == reach:
            k = 0
            while k < players - 1 and depth[k] == (depth[k + 1] if numbering.merge_seats else deepest):
                depth[k] = 0
                k += 1
            depth[k] += 1


@subroutine
def _sort_key(state: np.ndarray, players: int, seat: int) -> int:
    """One number that orders the seats by distance, and then by lock."""
    return state[np.uint64(seat)] * 8 + state[np.uint64(players + seat)]


@subroutine
def _locate(numbering: Numbering, state: np.ndarray, rank: np.ndarray) -> int:
    """The state's row. `rank` gets each seat's place in that row: by distance, then by lock, then by seat.

    Unsigned indices spare numba its test for negative ones.
    """
    players = len(rank)
    # Each pair is compared once. A kernel cannot make arrays, so these two numbers have four bits for each seat.
    ranks = 0  # how many seats come before it
    level = 0  # whether one of those has the same distance
    for seat in range(1, players):
        own = _sort_key(state, players, seat)
        for other in range(seat):
            swapped = numbering.merge_seats & (own < _sort_key(state, players, other))
            later = 1 << (4 * (other if swapped else seat))
            ranks += later
            level |= later * (state[np.uint64(other)] == state[np.uint64(seat)])

    line = state[np.uint64(2 * players)]
    to_depth = (numbering.line_reach - line) * numbering.line_step - 1
    position = line + numbering.line_reach
    code = 0
    ties = 0
    for seat in range(players):
        k = (ranks >> (4 * seat)) & 15
        rank[np.uint64(seat)] = k
        position += numbering.stride[np.uint64(k), np.uint64(state[np.uint64(seat)] + to_depth)]
        code += numbering.lock_digit[np.uint64(k), np.uint64(state[np.uint64(players + seat)] + 1)]
        ties |= ((level >> (4 * seat)) & numbering.merge_seats) << k
    return numbering.first_row[np.uint64(position)] + numbering.variant[np.uint64(ties >> 1), np.uint64(code)]


@kernel
def _rows(numbering: Numbering, cells: np.ndarray, rows: np.ndarray, ranks: np.ndarray) -> None:
    for state in range(len(cells)):
        rows[state] = _locate(numbering, cells[state], ranks[state])


@kernel
def _gather(column: np.ndarray, width: int, rows: np.ndarray, ranks: np.ndarray, found: np.ndarray) -> None:
    """Copy in a loop of its own, so that the processor can wait for several rows at once."""
    players = ranks.shape[1]
    to = 0
    for state in range(len(rows)):
        for seat in range(players):
            at = (rows[state] * players + ranks[state, seat]) * width
            if width == 1:
                found[np.uint64(to)] = column[np.uint64(at)]
            else:
                for face in range(FACE_COUNT):
                    found[np.uint64(to + face)] = column[np.uint64(at + face)]
            to += width
