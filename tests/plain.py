"""The game and its certificate, written a second time: plainly, and with nothing from the package.

A state is (line, seats), where a seat is (distance, lock) and a lock is "" or a face. `ways` and `move` play one
turn. `worst_errors` checks a whole table, so it takes all the positions of a line at once, as rows of arrays.
"""

from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pandas as pd

FACES = "34567X"
LOCKS = ["", *FACES]


def legal(rules, lock):
    banned = "7X" if rules.repeat == "joint" and lock else lock
    return [face for face in FACES[rules.lowest - 3 :] if face not in banned]


@cache
def ways(rules, bids):
    """The seat of a lone X (or None), the locks afterwards, and each (shift, [(seat, segments), ...]) to play."""
    lone = [face if bids.count(face) == 1 else "" for face in bids]
    locks = tuple(face if rules.repeat == "all" or face in ("7", "X") else "" for face in lone)
    numbered = [(int(face), seat, int(face)) for seat, face in enumerate(lone) if face.isdigit()]
    if "X" not in lone:
        return None, locks, [(0, tuple(move[1:] for move in sorted(numbered)))]
    x, found = lone.index("X"), []
    for number in [n for n in range(rules.lowest, 8) if str(n) not in bids] or [0]:
        slot = 8 if rules.x_order == "last" or number == 0 else number
        order = tuple(move[1:] for move in sorted([*numbered, (slot, x, number)]))
        found += [(shift, order) for shift in (-1, 0, 1)]
    return x, locks, found


def move(rules, line, distances, x, shift, order):
    """The winner, or (line, distances) afterwards; None if the shift is not legal."""
    distances, x_has_moved = list(distances), False
    for seat, segments in order:
        if seat == x:
            line, x_has_moved = line + shift, True
            distances = [distance + shift * rules.line_step for distance in distances]
            if abs(line) > rules.line_reach or min(distances) < 1:
                return None
        if segments >= distances[seat]:
            return seat if x_has_moved or shift == 0 else None
        distances[seat] -= segments
    return line, distances


def states_of(rules):
    """Every state that the table of these rules must hold."""
    locks = ["", *(FACES[rules.lowest - 3 :] if rules.repeat == "all" else "7X")]
    for line in range(-rules.line_reach, rules.line_reach + 1):
        seats = sorted(product(range(1, rules.length + line * rules.line_step + 1), locks))
        for state in combinations_with_replacement(seats, rules.players):
            held = [lock for _, lock in state if lock]
            if len(held) == len(set(held)):
                yield line, state


class Table:
    """The rows of an export, by [state, seat]. A lock is its place in `LOCKS`. The seats of a state are sorted."""

    def __init__(self, frame):
        frame = frame.assign(lock=frame.lock.astype(str).map(LOCKS.index))
        frame = frame.sort_values(["state", "distance", "lock"])
        shape = (-1, int(frame.seat.max()) + 1)
        self.lines = frame.line.to_numpy(int).reshape(shape)[:, 0]
        self.distances = frame.distance.to_numpy(int).reshape(shape)
        self.locks = frame.lock.to_numpy(int).reshape(shape)
        self.wins = frame.win.to_numpy(float, copy=True).reshape(shape)
        self.mixes = frame[[f"p{face}" for face in FACES]].to_numpy(float, copy=True).reshape(*shape, 6)
        self.keys = pd.Index(self.key(self.lines, self.distances, self.locks))
        assert self.keys.is_unique, "each state is there once"

    def states(self):
        locks = np.take(LOCKS, self.locks).tolist()
        for line, distances, held in zip(self.lines.tolist(), self.distances.tolist(), locks, strict=True):
            yield line, tuple(zip(distances, held, strict=True))

    def key(self, lines, distances, locks):
        """A number for each state, whatever the order of its seats."""
        seats = np.sort(distances * len(LOCKS) + locks)
        return np.ravel_multi_index((lines + 50, *seats.T), (101, *[1000] * seats.shape[1]))

    def look_up(self, line, distances, locks):
        """The win chances of some states, each in its own seat order."""
        rows = self.keys.get_indexer(self.key(line, distances, locks))
        assert (rows >= 0).all(), "every state that can follow is in the table"
        seats = distances * len(LOCKS) + locks
        places = (seats[:, None, :] < seats[:, :, None]).sum(axis=2)
        return self.wins[rows[:, None], places]


def move_all(rules, line, distances, x, shift, order):
    """`move` for many positions: whether the shift is legal, the winner or else -1, and the distances afterwards."""
    distances = distances.copy()
    allowed = np.ones(len(distances), bool)
    winners = np.full(len(distances), -1)
    for seat, segments in order:
        if seat == x and shift:
            distances += shift * rules.line_step
            allowed = (winners < 0) & (abs(line + shift) <= rules.line_reach) & (distances.min(axis=1) >= 1)
        winners[(winners < 0) & (segments >= distances[:, seat])] = seat
        distances[:, seat] -= segments
    return allowed, winners, distances


def payoffs(rules, table, line, distances):
    """The win chances after each profile of bids, by [position, bid of 0, bid of 1, ..., seat]."""
    players = rules.players

    @cache
    def after_play(x, locks, shift, order):
        """They are -1 where the shift is not legal."""
        allowed, winners, left = move_all(rules, line, distances, x, shift, order)
        wins = np.where(allowed[:, None], winners[:, None] == np.arange(players), -1.0)
        racing = allowed & (winners < 0)
        if racing.any():
            wins[racing] = table.look_up(line + shift, left[racing], [LOCKS.index(lock) for lock in locks])
        return wins

    @cache
    def after_choice(x, locks, plays):
        options = np.array([after_play(x, locks, *play) for play in plays])
        if x is None:
            return options[0]
        best = options[:, :, x].max(axis=0) - options[:, :, x] <= 1e-6
        return options.mean(axis=0, where=best[:, :, None])

    found = np.zeros((len(distances), *[6] * players, players))
    for bids in product(legal(rules, ""), repeat=players):
        x, locks, plays = ways(rules, bids)
        found[:, *map(FACES.index, bids)] = after_choice(x, locks, tuple(plays))
    return found


@cache
def all_cancelled(players):
    profiles = product(FACES, repeat=players)
    return np.reshape([all(bids.count(face) > 1 for face in bids) for bids in profiles], (6,) * players)


def given_own_bid(values, mixes, seat):
    """Average `values` [state, bid of 0, bid of 1, ...] over the others' mixes, to give [state, bid of `seat`]."""
    values = np.moveaxis(values, 1 + seat, 1)
    for other in reversed(range(mixes.shape[1])):
        if other != seat:
            values = np.einsum("s...f,sf->s...", values, mixes[:, other])
    return values


def errors_in(rules, paid, locks, wins, mixes):
    """Each seat's worst regret and worst error, in some states that have the same locks."""
    stall = all_cancelled(rules.players) & (not any(locks))
    weights = np.broadcast_to(np.where(stall, 1e-6, 1.0), paid.shape[:-1])
    for seat, lock in enumerate(locks):
        mix = mixes[:, seat]
        gain = given_own_bid(np.where(stall, 1e-6 / rules.players, paid[..., seat]), mixes, seat)
        weight = given_own_bid(weights, mixes, seat)
        faces = [FACES.index(face) for face in legal(rules, LOCKS[lock])]
        regrets = (gain / weight)[:, faces].max(axis=1) - wins[:, seat]
        errors = [
            (mix * gain).sum(axis=1) / (mix * weight).sum(axis=1) - wins[:, seat],
            mix.min(axis=1, initial=0),
            mix.sum(axis=1) - 1,
            mix[:, faces].sum(axis=1) - 1,
        ]
        yield regrets.max(), np.abs(errors).max()


def worst_errors(rules, table):
    """The worst regret, and the worst error in a stored win chance or mix."""
    alike = (np.diff(table.distances) == 0) & (np.diff(table.locks) == 0)
    assert not np.diff(table.mixes, axis=1)[alike].any(), "seats that are alike mix alike"
    found = []
    for line in np.unique(table.lines).tolist():
        rows = np.flatnonzero(table.lines == line)
        positions, position_of = np.unique(table.distances[rows], axis=0, return_inverse=True)
        paid = payoffs(rules, table, line, positions)
        for locks in np.unique(table.locks[rows], axis=0):
            held = (table.locks[rows] == locks).all(axis=1)
            own = rows[held]
            found += errors_in(rules, paid[position_of[held]], locks, table.wins[own], table.mixes[own])
    return tuple(np.max(found, axis=0))
