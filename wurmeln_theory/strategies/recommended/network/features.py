"""How a state is shown to a network.

The seats are shown in order of distance and then lock, so no answer depends on the order in which they sit. Each has
a block of inputs: its distance, its lock, how far it is behind the worm before it, and its gap to the leader. Nobody
is ahead of the leader, so the leader's inputs for gaps describe the line.

A block is the sum of a few rows of `_basis`. So is its product with a network's first layer, once the basis has been
multiplied by that layer, and adding a few rows is far quicker than the product.
"""

from functools import cache
from math import sqrt

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.lanes import LANES, load, store
from wurmeln_theory.rules import FACE_COUNT, NO_LOCK, Rules
from wurmeln_theory.track.state import States

# Near the line every segment counts. Each gap between these distances is one input, which rises from 0 to 1 across it.
KNOTS = np.array([*range(1, 17), 19, 23, 28, 37, 52, 100, 300])
FAR_BEHIND = 4
KNOTS_BEHIND = np.array([0, 1, 2, FAR_BEHIND])  # likewise for how far a worm is behind the one before it
BLOCK = len(KNOTS) - 1 + FACE_COUNT + len(KNOTS_BEHIND)  # inputs for each seat

# A seat's code is its distance times this, plus its lock. The basis begins with a row for each code.
CODES = 8
BEHIND_ROWS = int(KNOTS[-1] + 1) * CODES  # then come the rows for each distance behind
LINE_ROWS = BEHIND_ROWS + FAR_BEHIND + 1  # for the line at its nearest, and at its furthest
GAP_ROW = LINE_ROWS + 2


def _ramps(numbers: np.ndarray, knots: np.ndarray) -> np.ndarray:
    return np.clip((numbers[:, None] - knots[:-1]) / np.diff(knots), 0, 1)


@cache
def _basis() -> np.ndarray:
    """By [row, input of one seat]."""
    basis = np.zeros((GAP_ROW + 1, BLOCK), np.float32)
    distance, lock = np.divmod(np.arange(BEHIND_ROWS), CODES)
    locks = lock[:, None] + NO_LOCK == np.arange(FACE_COUNT)
    basis[:BEHIND_ROWS, : -len(KNOTS_BEHIND)] = np.hstack([_ramps(distance, KNOTS), locks])
    basis[BEHIND_ROWS:LINE_ROWS, -len(KNOTS_BEHIND) : -1] = _ramps(np.arange(FAR_BEHIND + 1), KNOTS_BEHIND)
    basis[LINE_ROWS:, -3:] = np.eye(3)
    return basis


def embedding(layer: np.ndarray) -> np.ndarray:
    """The basis times each seat's part of a first `layer`, by [place, row, unit]. The leader's carries the bias."""
    rows = _basis() @ layer[:-1].reshape(-1, BLOCK, layer.shape[1])
    rows[0, :BEHIND_ROWS] += layer[-1]
    return rows


@cache
def _plain_embedding(players: int) -> np.ndarray:
    return embedding(np.eye(players * BLOCK + 1, players * BLOCK, dtype=np.float32))


def inputs(rules: Rules, states: States) -> tuple[np.ndarray, np.ndarray]:
    """The inputs by [state, input], and the seats' places, as `embed` gives them."""
    return embed(rules, states, _plain_embedding(rules.players))


def embed(rules: Rules, states: States, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The inputs times the layer whose `embedding` these `rows` are, by [state, unit]; and the seats' places.

    A seat's place is how many are shown before it, by [state, seat]. Seats that are alike get the first one's.
    """
    units = np.zeros((len(states), rows.shape[2]), np.float32)
    places = np.zeros(states.distances.shape, np.int64)
    _embed(states.cells, rules.line_reach, rows, np.empty(states.players, np.int64), units, places)
    return units, places


@subroutine
def _add(units: np.ndarray, row: np.ndarray, weight: float) -> None:
    """Every layer has whole lanes of units."""
    for unit in range(0, len(units), LANES):
        store(units, unit, load(units, unit) + load(row, unit) * weight)


@subroutine
def _sort_codes(state: np.ndarray, codes: np.ndarray, places: np.ndarray) -> None:
    """Put the seats' codes in order, by counting the smaller ones."""
    players = len(codes)
    for seat in range(players):
        code = state[seat] * CODES + state[players + seat] - NO_LOCK
        twins = 0
        for other in range(players):
            other_code = state[other] * CODES + state[players + other] - NO_LOCK
            places[seat] += other_code < code
            twins += (other_code == code) & (other < seat)
        codes[places[seat] + twins] = code


@kernel
def _embed(
    cells: np.ndarray,
    line_reach: int,
    rows: np.ndarray,
    codes: np.ndarray,
    units: np.ndarray,
    places: np.ndarray,
) -> None:
    for state in range(len(cells)):
        _sort_codes(cells[state], codes, places[state])
        line = cells[state, -1]
        _add(units[state], rows[0, codes[0]], 1.0)
        _add(units[state], rows[0, LINE_ROWS], 1.0 * (line == -line_reach))
        _add(units[state], rows[0, LINE_ROWS + 1], 1.0 * (line == line_reach))
        _add(units[state], rows[0, GAP_ROW], line / max(line_reach, 1))
        leader = codes[0] // CODES
        for place in range(1, len(codes)):
            distance = codes[place] // CODES
            behind = min(distance - codes[place - 1] // CODES, FAR_BEHIND)
            gap = (distance - leader) / sqrt(leader + 4)  # luck grows with the root of the way that is left
            _add(units[state], rows[place, codes[place]], 1.0)
            _add(units[state], rows[place, BEHIND_ROWS + behind], 1.0)
            _add(units[state], rows[place, GAP_ROW], gap / (1 + gap / 16))
