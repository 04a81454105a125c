"""A state of the race on the track: the line's offset, and each worm's distance and lock."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import FACES, NO_LOCK, Rules, parse_face, player_count
from wurmeln_theory.text.states import state_svg, state_text
from wurmeln_theory.track.units import parse_distance

MAX_DISTANCE = 10_000
LOCKS = [*range(len(FACES)), NO_LOCK]  # in this order, a lock is its own index


def _lock(label: object) -> int:
    empty = label is None or str(label) in ("", "nan", "<NA>")  # as pandas reads an empty cell
    return NO_LOCK if empty else parse_face(label)


def count_states(rules: Rules) -> int:
    """The number of states in a table.

    Each lock has one holder or none, and the other players are interchangeable.

    Parameters
    ----------
    rules : Rules

    Returns
    -------
    int

    Examples
    --------
    Two worms with 1 or 2 to go make 3 states without a lock, and 4 each with a 7 held, an X, or both.

    >>> wt.count_states(wt.Rules(players=2, length=2, line_reach=0))
    15
    """
    players = rules.players
    locks = len(rules.locking_faces)
    spans = [rules.length + line * rules.line_step for line in range(-rules.line_reach, rules.line_reach + 1)]
    return sum(
        comb(locks, held) * span**held * comb(span + players - held - 1, players - held)
        for span in spans
        for held in range(min(locks, players) + 1)
        if span > 0
    )


@cache
def legal_by_lock(rules: Rules) -> np.ndarray:
    """Whether a face may be bid, by [lock, face], in the order of `LOCKS`."""
    return np.array([[face in rules.legal_faces(lock) for face in range(len(FACES))] for lock in LOCKS])


@dataclass(frozen=True, init=False)
class State:
    """One state of a race on the track. It draws itself in a notebook.

    Parameters
    ----------
    distances : iterable of int
        The segments that each worm must still move to win.
    locks : iterable, optional
        For each seat, the face that it may not bid because it stood last turn, or None.
    line : int
        The steps by which X has shifted the line. Positive is further away.

    Attributes
    ----------
    distances : tuple of int
    locks : tuple of str or None
    line : int

    Examples
    --------
    >>> state = wt.State((12, 9, 15), locks=(7, None, "X"), line=-1)
    >>> state.locks
    ('7', None, 'X')
    >>> print(state)
    12:7 9 15:X, line -1
    """

    distances: tuple[int, ...]
    locks: tuple[str | None, ...]
    line: int

    def __init__(self, distances: Iterable[int], locks: Iterable[object] | None = None, line: int = 0):
        distances = tuple(whole_number("a distance", distance, 1, MAX_DISTANCE) for distance in distances)
        player_count(len(distances))
        held = [NO_LOCK] * len(distances) if locks is None else [_lock(label) for label in locks]
        if len(held) != len(distances):
            raise WurmelnError(f"there are {len(distances)} distances but {len(held)} locks")
        for lock in set(held) - {NO_LOCK}:
            if held.count(lock) > 1:
                raise WurmelnError(
                    f"two players cannot hold the same lock ({FACES[lock]}): equal bids cancel"
                )
        object.__setattr__(self, "distances", distances)
        object.__setattr__(self, "locks", tuple(None if lock == NO_LOCK else FACES[lock] for lock in held))
        object.__setattr__(self, "line", whole_number("the line", line, -MAX_DISTANCE, MAX_DISTANCE))

    @classmethod
    def start(cls, rules: Rules) -> "State":
        """The opening of a race.

        Parameters
        ----------
        rules : Rules

        Returns
        -------
        State
        """
        return cls((rules.length,) * rules.players)

    @classmethod
    def parse(cls, seats: Sequence[str], line: int = 0) -> "State":
        """Read a state as the command line gives it.

        Parameters
        ----------
        seats : sequence of str
            One ``distance[:lock]`` for each seat, such as ``["12:7", "9", "30cm:X"]``.
        line : int

        Returns
        -------
        State
        """
        parts = [seat.strip().partition(":") for seat in seats]
        return cls([parse_distance(text) for text, _, _ in parts], [lock for _, _, lock in parts], line)

    @property
    def players(self) -> int:
        """The number of seats."""
        return len(self.distances)

    def __str__(self) -> str:
        return state_text(self)

    def _repr_html_(self) -> str:
        return state_svg(self)


class States:
    """Many states in one array, as strategies and kernels take them.

    Make them with `States.of` or `States.from_arrays`. A slice, a mask or an array of places selects some,
    and iterating gives each `State`.

    Parameters
    ----------
    cells : numpy.ndarray
        A row for each state: the distances, the locks as in `locks`, and the line. It is not checked.

    Attributes
    ----------
    cells : numpy.ndarray
    players : int

    Examples
    --------
    >>> states = wt.States.from_arrays([[12, 9], [3, 5]], locks=[["7", None], [None, None]])
    >>> states.distances.min(axis=1).tolist()
    [9, 3]
    >>> [str(state) for state in states]
    ['12:7 9', '3 5']
    """

    def __init__(self, cells: np.ndarray):
        self.cells = np.ascontiguousarray(cells, dtype=np.int16)
        self.players = self.cells.shape[1] // 2

    @classmethod
    def of(cls, *states: State) -> "States":
        """Put single states together.

        Parameters
        ----------
        *states : State

        Returns
        -------
        States
        """
        return cls(np.array([[*s.distances, *map(_lock, s.locks), s.line] for s in states]))

    @classmethod
    def from_arrays(
        cls, distances: ArrayLike, locks: ArrayLike | None = None, line: ArrayLike = 0
    ) -> "States":
        """States from arrays or the columns of a frame.

        Parameters
        ----------
        distances : array_like
            By [state, seat].
        locks : array_like, optional
            None, "", or a face such as "7" or "X", by [state, seat].
        line : array_like
            One for each state, or one for all.

        Returns
        -------
        States
        """
        try:
            distances = np.asarray(distances)
            count, _ = distances.shape
            lines = np.broadcast_to(line, count)
            labels = None if locks is None else np.broadcast_to(np.asarray(locks, object), distances.shape)
        except ValueError as error:
            raise WurmelnError(
                "give distances and locks by [state, seat], and a line for each state"
            ) from error
        for name, numbers in (("distances", distances), ("lines", lines)):
            whole = numbers.dtype.kind in "iuf" and np.all(numbers % 1 == 0)
            if not whole or np.any(abs(numbers) > MAX_DISTANCE):
                raise WurmelnError(f"{name} must be whole numbers up to {MAX_DISTANCE:,}")
        held = np.full(distances.shape, NO_LOCK)
        if labels is not None:
            codes = {label: _lock(label) for label in set(labels.flat)}
            held = np.fromiter(map(codes.get, labels.flat), int).reshape(held.shape)
        return cls(np.column_stack([distances, held, lines]))

    @property
    def distances(self) -> np.ndarray:
        """The segments to go, by [state, seat]."""
        return self.cells[:, : self.players]

    @property
    def locks(self) -> np.ndarray:
        """The locked face's place in `FACES`, or -1 for none, by [state, seat]."""
        return self.cells[:, self.players : -1]

    @property
    def line(self) -> np.ndarray:
        """The line's offset in each state."""
        return self.cells[:, -1]

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, which: slice | np.ndarray) -> "States":
        if isinstance(which, np.ndarray) and which.dtype != bool:
            return States(np.take(self.cells, which, axis=0))  # far quicker than indexing
        return States(self.cells[which])

    def __iter__(self) -> Iterator[State]:
        for *seats, line in self.cells.tolist():
            locks = [None if lock == NO_LOCK else FACES[lock] for lock in seats[self.players :]]
            yield State(seats[: self.players], locks, line)

    def distinct(self) -> tuple["States", np.ndarray]:
        """Each distinct state once.

        Returns
        -------
        distinct : States
        places : numpy.ndarray
            The place of each of these states among the distinct ones.
        """
        cells, places = np.unique(self.cells, axis=0, return_inverse=True)
        return States(cells), places.ravel()

    def length(self, rules: Rules) -> int:
        """The length of the shortest table that holds all these states.

        Parameters
        ----------
        rules : Rules

        Returns
        -------
        int
        """
        furthest = reduce(np.maximum, self.distances.T)
        return int((furthest - self.line * rules.line_step).max(initial=1))

    def legal(self, rules: Rules) -> np.ndarray:
        """Whether each face may be bid.

        Parameters
        ----------
        rules : Rules

        Returns
        -------
        numpy.ndarray
            By [state, seat, face].
        """
        return np.take(legal_by_lock(rules), self.locks, axis=0)

    def with_line_within(self, rules: Rules) -> "States":
        """These states, with a line that was shifted further than `rules` allow counted as being at its limit.

        Parameters
        ----------
        rules : Rules
        """
        line = self.line.clip(-rules.line_reach, rules.line_reach)
        return States(np.column_stack([self.cells[:, :-1], line]))

    def nearest_within(self, rules: Rules) -> "States":
        """The states of the table for `rules` that are most like these. Those that are in it stay as they are.

        Where a worm is too far out, all the distances are shortened alike. That keeps the gaps, but is never done so
        far that the leader seems to be past half way. What is still too long is cut to fit.

        Parameters
        ----------
        rules : Rules
        """
        if abs(self.line).max(initial=0) <= rules.line_reach and self.length(rules) <= rules.length:
            return self
        near = self.with_line_within(rules)
        furthest = np.maximum(rules.length + near.line[:, None] * rules.line_step, 1)
        too_far = near.distances.max(axis=1, keepdims=True) - furthest
        to_half_way = near.distances.min(axis=1, keepdims=True) - furthest // 2
        near.distances[:] = (near.distances - np.minimum(too_far, to_half_way).clip(0)).clip(1, furthest)
        return near

    def alike(self) -> np.ndarray:
        """Whether two seats have the same distance and lock, by [state, seat, seat]."""
        same_distance = self.distances[:, :, None] == self.distances[:, None, :]
        return same_distance & (self.locks[:, :, None] == self.locks[:, None, :])

    def first_alike(self) -> np.ndarray:
        """The first seat that has the same distance and lock as each seat.

        Returns
        -------
        numpy.ndarray
            By [state, seat].
        """
        return self.alike().argmax(axis=2)

    def check(self, rules: Rules) -> "States":
        """Refuse states that cannot arise under `rules`.

        Parameters
        ----------
        rules : Rules

        Returns
        -------
        States
            These same states.
        """
        if self.players != rules.players:
            raise WurmelnError(f"the state has {self.players} players but the rules have {rules.players}")
        if (self.distances < 1).any():
            raise WurmelnError(f"a distance must be at least 1, not {self.distances.min()}")
        if (abs(self.line) > rules.line_reach).any():
            raise WurmelnError(
                f"the line must be from {-rules.line_reach} to {rules.line_reach} (line_reach)"
            )
        for face, label in enumerate(FACES):
            holders = (self.locks == face).sum(axis=1).max(initial=0)
            if holders and face not in rules.locking_faces:
                raise WurmelnError(f"{label} is not a lock under these rules (repeat={rules.repeat})")
            if holders > 1:
                raise WurmelnError(f"two players cannot hold the same lock ({label}): equal bids cancel")
        return self


def seen_from(states: States, seat: int) -> States:
    """The same states, with the table turned so that `seat` comes first."""
    order = np.roll(np.arange(states.players), -seat)
    return States(states.cells.take([*order, *(order + states.players), -1], axis=1))


def front_rivals(states: States) -> np.ndarray:
    """The distance of each seat's front rival, the other worm that is nearest to the line, by [state, seat]."""
    seats = np.arange(states.players)
    return np.min([states.distances[:, np.roll(seats, step)] for step in seats[1:]], axis=0)
