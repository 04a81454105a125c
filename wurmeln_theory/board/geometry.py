"""The rules of movement on the board: laying a segment, turning round, swinging the line and winning.

Kernels hold a board as `cells`, a row of complex numbers measured in segments: the two finish posts, the two
start posts, then each worm from head to tail. Two segments touch when their centres are 1 apart.
"""

import math
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine

SEGMENTS = 7  # in a worm
POSTS = 4
SLACK = 1e-9  # discs that overlap by no more than this, from rounding, only touch
NOWHERE = complex(math.inf, 0)
EDGES = (1 + 0j, 1j, -1 + 0j, -1j)  # the directions in which a piece could leave the tabletop


class Limits(NamedTuple):
    """What keeps the pieces in, measured in segments."""

    berth: float  # between the centres of a segment and a post that touch
    low: complex  # the corners of the tabletop
    high: complex


@subroutine
def square(vector: complex) -> float:
    """The square of a vector's length."""
    return vector.real * vector.real + vector.imag * vector.imag


@subroutine
def unit(vector: complex) -> complex:
    """The direction of a vector. That of no vector at all is along the course."""
    length = math.sqrt(square(vector))
    return complex(vector.real / length, vector.imag / length) if length > 0 else 1 + 0j


@subroutine
def head_of(seat: int) -> int:
    return POSTS + SEGMENTS * seat


@subroutine
def on_line(cells: np.ndarray, spot: complex) -> bool:
    """Whether a segment at `spot` reaches the finish line between the posts, from either side."""
    line = cells[1] - cells[0]
    seen = (spot - cells[0]) * unit(line).conjugate()
    return abs(seen.imag) <= 0.5 + SLACK and seen.real >= 0 and seen.real**2 <= square(line)


@subroutine
def room_to_edge(limits: Limits, spot: complex, outwards: complex) -> float:
    """How far `spot` is from one edge of the tabletop. `outwards` is one of `EDGES`."""
    corner = limits.high if outwards.real + outwards.imag > 0 else limits.low
    return ((corner - spot) * outwards.conjugate()).real


@subroutine
def _on_table(limits: Limits, spot: complex, radius: float) -> bool:
    """Whether all of a disc lies on the tabletop."""
    room = math.inf
    for outwards in EDGES:
        room = min(room, room_to_edge(limits, spot, outwards))
    return room >= radius - SLACK


@subroutine
def _is_free(cells: np.ndarray, spot: complex, lifted: int, from_post: float, from_segment: float) -> bool:
    for cell in range(len(cells)):
        room = (from_post if cell < POSTS else from_segment) - SLACK
        if square(spot - cells[cell]) < room * room and cell != lifted:
            return False
    return True


@subroutine
def _fits(cells: np.ndarray, limits: Limits, spot: complex, lifted: int) -> bool:
    """Whether a segment may be laid at `spot`."""
    return _on_table(limits, spot, 0.5) and _is_free(cells, spot, lifted, limits.berth, 1.0)


@subroutine
def _contact(cells: np.ndarray, limits: Limits, end: int, obstacle: int) -> tuple[complex, float]:
    """The direction of an obstacle from the segment `end`, and the cosine of the angle from it at which a new
    segment touches both. The cosine is infinite if it is out of reach. After the cells come the `EDGES`.
    """
    if obstacle >= len(cells):
        outwards = EDGES[obstacle - len(cells)]
        gap = room_to_edge(limits, cells[end], outwards) - 0.5
        return outwards, gap if gap <= 1 else math.inf
    room = limits.berth if obstacle < POSTS else 1.0
    towards = cells[obstacle] - cells[end]
    if square(towards) > (1 + room) ** 2:
        return towards, math.inf
    cosine = (1 + square(towards) - room * room) / (2 * math.sqrt(square(towards)))  # the law of cosines
    return unit(towards), min(1.0, cosine)


@subroutine
def _nearest_spot(cells: np.ndarray, limits: Limits, end: int, lifted: int, aim: complex) -> complex:
    """The free spot that touches the segment `end` and points most nearly at `aim`, or `NOWHERE`."""
    wanted = cells[end] + unit(aim - cells[end])
    if _fits(cells, limits, wanted, lifted):
        return wanted
    best = NOWHERE
    for obstacle in range(len(cells) + len(EDGES)):  # the nearest free spot must touch whatever is in the way
        if obstacle in (end, lifted):
            continue
        towards, cosine = _contact(cells, limits, end, obstacle)
        if cosine == math.inf:
            continue
        for side in (1, -1):
            spot = cells[end] + towards * complex(cosine, side * math.sqrt(1 - cosine * cosine))
            if square(spot - wanted) < square(best - wanted) and _fits(cells, limits, spot, lifted):
                best = spot
    return best


@kernel
def lay(cells: np.ndarray, limits: Limits, seat: int, aim: complex) -> bool:
    """Lift a worm's tail and lay it at its head, as nearly towards `aim` as there is room. True if it wins.

    With no room in front the worm turns round: its tail becomes its head. With none at either end it stays.
    """
    head = head_of(seat)
    tail = head + SEGMENTS - 1
    for end, lifted in ((head, tail), (tail, head)):
        spot = _nearest_spot(cells, limits, end, lifted, aim)
        if spot == NOWHERE:
            continue
        if end == tail:
            for step in range(SEGMENTS // 2):
                cells[head + step], cells[tail - step] = cells[tail - step], cells[head + step]
        for cell in range(tail, head, -1):
            cells[cell] = cells[cell - 1]
        cells[head] = spot
        return on_line(cells, spot)
    return False


@kernel
def swing(cells: np.ndarray, limits: Limits, pivot: int, degrees: float) -> bool:
    """Turn the line anticlockwise round the post `pivot`, if it then lies on the tabletop and on no worm."""
    other = 1 - pivot
    angle = math.radians(degrees)
    before = cells[other]
    cells[other] = cells[pivot] + (before - cells[pivot]) * complex(math.cos(angle), math.sin(angle))
    radius = limits.berth - 0.5
    legal = _on_table(limits, cells[other], radius) and _is_free(
        cells, cells[other], other, 2 * radius, limits.berth
    )
    for cell in range(POSTS, len(cells)):
        legal = legal and not on_line(cells, cells[cell])
    if not legal:
        cells[other] = before
    return legal
