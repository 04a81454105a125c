"""The game and its certificate, written a second time: slowly, plainly, and with nothing from the package.

A state is (line, seats), where a seat is (distance, lock) and a lock is "" or a face. A table maps each state,
with its seats sorted, to (win chances, mixes).
"""

from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

FACES = "34567X"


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


def look_up(table, line, seats, column=0):
    """The win chances (column 0) or mixes (column 1) of a state, in its own seat order."""
    order = sorted(seats)
    found = table[line, tuple(order)][column]
    return [found[order.index(seat)] for seat in seats]


def payoffs(rules, table, line, distances):
    """The win chances after each profile of bids, by [bid of 0, bid of 1, ..., seat]."""
    players = len(distances)

    @cache
    def after(x, locks, shift, order):
        result = move(rules, line, distances, x, shift, order)
        if isinstance(result, int):
            return [float(seat == result) for seat in range(players)]
        return result and look_up(table, result[0], list(zip(result[1], locks, strict=True)))

    found = []
    for bids in product(FACES, repeat=players):
        if rules.lowest == 4 and "3" in bids:
            found.append([0.0] * players)
            continue
        x, locks, plays = ways(rules, bids)
        options = [wins for play in plays if (wins := after(x, locks, *play))]
        if x is not None:
            best = max(wins[x] for wins in options)
            options = [wins for wins in options if best - wins[x] <= 1e-6]
        found.append(
            [sum(wins) / len(options) for wins in zip(*options, strict=True)] if options[1:] else options[0]
        )
    return np.reshape(found, (6,) * players + (players,))


@cache
def all_cancelled(players):
    profiles = product(FACES, repeat=players)
    return np.reshape([all(bids.count(face) > 1 for face in bids) for bids in profiles], (6,) * players)


def given_own_bid(values, mixes, seat):
    """The mean of `values` for each bid of `seat`, if the others play their mixes."""
    values = values.swapaxes(0, seat)
    for other in range(len(mixes) - 1, 0, -1):
        values = values @ mixes[0 if other == seat else other]
    return values


def worst_errors(rules, table):
    """The worst regret, and the worst error in a stored win chance or mix."""
    regret = error = 0.0
    last = None
    for line, seats in sorted(table, key=lambda state: (state[0], [seat[0] for seat in state[1]])):
        distances, locks = zip(*seats, strict=True)
        if last != (line, distances):
            last, shared = (line, distances), payoffs(rules, table, line, distances)
        stall = all_cancelled(len(seats)) & (not any(locks))
        weights = np.where(stall, 1e-6, 1.0)
        weighted = np.where(stall[..., None], 1 / len(seats), shared) * weights[..., None]
        wins, mixes = table[line, seats]
        for seat, mix in enumerate(mixes):
            gain, weight = (
                given_own_bid(weighted[..., seat], mixes, seat),
                given_own_bid(weights, mixes, seat),
            )
            faces, chances = [FACES.index(face) for face in legal(rules, locks[seat])], mix.tolist()
            regret = max(regret, max((gain / weight)[faces]) - wins[seat])
            error = max(error, abs(mix @ gain / (mix @ weight) - wins[seat]), -min(chances))
            error = max(error, abs(sum(chances) - 1), abs(sum(chances[face] for face in faces) - 1))
            assert chances == mixes[seats.index(seats[seat])].tolist(), "seats that are alike mix alike"
    return regret, error


def states_of(rules):
    """Every state that the table of these rules must hold."""
    locks = ["", *(FACES[rules.lowest - 3 :] if rules.repeat == "all" else "7X")]
    for line in range(-rules.line_reach, rules.line_reach + 1):
        seats = sorted(product(range(1, rules.length + line * rules.line_step + 1), locks))
        for state in combinations_with_replacement(seats, rules.players):
            held = [lock for _, lock in state if lock]
            if len(held) == len(set(held)):
                yield line, state


def from_frame(frame):
    """A table from the rows of an export."""
    players = int(frame.seat.max()) + 1
    seats = list(zip(frame.distance.tolist(), frame.lock.tolist(), strict=True))
    wins, mixes = frame.win.tolist(), frame[[f"p{face}" for face in FACES]].to_numpy(copy=True)
    table = {}
    for first, line in zip(range(0, len(frame), players), frame.line.tolist()[::players], strict=True):
        order = sorted(range(first, first + players), key=seats.__getitem__)
        table[line, tuple(seats[row] for row in order)] = [wins[row] for row in order], mixes[order]
    assert len(table) * players == len(frame), "each state is there once"
    return table
