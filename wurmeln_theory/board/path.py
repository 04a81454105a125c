"""A worm's shortest free path to the finish.

Grow each obstacle by half a segment, and the head shrinks to a point. Its shortest path is then a taut
string: straight legs, and arcs round the discs that it passes. It is found in the graph of the discs' tangents
by A* (Hart, Nilsson and Raphael, 1968), with the straight way to the line as the heuristic. Most discs are
nowhere near the way, so all start asleep, and one is woken only when the best path so far runs through it.
The tabletop is convex, so a taut string never bends at its edge: the edge only rules out legs and arcs.

The search sees the board from the line: one post is at 0 and the other on the real axis. Node ``2 * disc``
passes a disc anticlockwise and the next node clockwise. Disc 0 is the head, and its two nodes serve as start
and finish.
"""

import math
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory._support.records import record
from wurmeln_theory.board.geometry import EDGES, POSTS, SEGMENTS, Limits, head_of, room_to_edge, square, unit

START = 0
FINISH = 1
NECK = 3  # the segments behind the head that are in its way; the rest are lifted before it could reach them
SQUEEZE = math.sqrt(3) - 1  # their radius, as a head can be laid past its neck through a gap of root 3
WALLED_IN = SEGMENTS  # what a worm with no free path is charged on top of the straight way, as walls move on
GRAZE = 1e-6  # a path may cut this deep into a disc, from rounding
ARC_POINTS = 4  # the points by which a route follows an arc


@record
class Search(NamedTuple):
    """The arrays that a search works in."""

    centres: np.ndarray  # by disc, those awake first
    radii: np.ndarray
    outwards: np.ndarray  # by edge of the tabletop: its direction
    reach: np.ndarray  # and how far a head may go that way
    cost: np.ndarray  # by node: the length of the best path to it
    score: np.ndarray  # that, plus the straight way on to the finish
    done: np.ndarray
    parent: np.ndarray
    heading: np.ndarray  # the direction of the leg from the parent
    end: np.ndarray  # where that leg ends
    route: np.ndarray  # points of the path, from the finish back to the head


def new_search(cells: int) -> Search:
    size = 2 * cells * ARC_POINTS
    return Search(
        centres=np.zeros(size, complex),
        radii=np.zeros(size),
        outwards=np.zeros(len(EDGES), complex),
        reach=np.zeros(len(EDGES)),
        cost=np.zeros(size),
        score=np.zeros(size),
        done=np.zeros(size, bool),
        parent=np.zeros(size, int),
        heading=np.zeros(size, complex),
        end=np.zeros(size, complex),
        route=np.zeros(size, complex),
    )


@subroutine
def _nearest_finish(point: complex, corner: complex, span: float) -> complex:
    """A head wins within a box along the line. Its `corner` is where it would also touch the first post."""
    along = min(max(point.real, corner.real), span - corner.real)
    return complex(along, min(max(point.imag, -corner.imag), corner.imag))


@subroutine
def _disc(node: int) -> int:
    return node >> 1


@subroutine
def _radius(search: Search, node: int) -> float:
    """The radius of a node's disc, negative if it is passed clockwise."""
    radius = search.radii[_disc(node)]
    return -radius if node & 1 else radius


@subroutine
def _turn(before: complex, after: complex, radius: float) -> float:
    """The angle from one heading to another, going the way that `radius` says."""
    change = after * before.conjugate()
    angle = math.atan2(change.imag if radius > 0 else -change.imag, change.real)
    return max(angle, 0.0) if angle > -1e-3 else angle + 2 * math.pi


@subroutine
def _cuts(search: Search, disc: int, node: int, heading: complex, end: complex) -> bool:
    """Whether `disc` is in the way from `node`: round its own disc to `heading`, then straight to `end`."""
    centre = search.centres[_disc(node)]
    radius = _radius(search, node)
    room = search.radii[disc] - GRAZE
    towards = search.centres[disc] - centre
    seen = towards * heading.conjugate() + 1j * radius
    beyond = max(-seen.real, 0.0, ((search.centres[disc] - end) * heading.conjugate()).real)
    if square(complex(beyond, seen.imag)) < room * room:
        return True
    if node == START or disc == _disc(node) or square(towards) >= (abs(radius) + room) ** 2:
        return False
    arrival = search.heading[node]
    return _turn(arrival, 1j * radius * towards, radius) < _turn(arrival, heading, radius)


@subroutine
def _leaves_table(search: Search, node: int, heading: complex, end: complex) -> bool:
    """Whether the way from `node`, round its disc to `heading` and straight to `end`, goes over an edge."""
    centre = search.centres[_disc(node)]
    radius = _radius(search, node)
    arrival = search.heading[node]
    for edge in range(len(EDGES)):
        outwards = search.outwards[edge]
        reach = search.reach[edge] + GRAZE
        for point in (centre - 1j * heading * radius, end):
            if (point * outwards.conjugate()).real > reach:
                return True
        overhangs = (centre * outwards.conjugate()).real + abs(radius) > reach
        if overhangs and _turn(arrival, 1j * radius * outwards, radius) < _turn(arrival, heading, radius):
            return True
    return False


@subroutine
def _try_leg(
    search: Search, awake: int, node: int, to: int, centre: complex, corner: complex, span: float
) -> None:
    """Keep the tangent from `node` to the node `to`, at `centre`, if it is free and the best way there."""
    between = centre - search.centres[_disc(node)]
    step = _radius(search, to) - _radius(search, node)
    if square(between) < step * step - GRAZE:
        return
    length = math.sqrt(max(square(between) - step * step, 0.0))
    heading = unit(between * complex(length, -step))
    end = centre - 1j * heading * _radius(search, to)
    cost = search.cost[node] + length
    rest = math.sqrt(square(end - _nearest_finish(end, corner, span)))
    if rest == 0:
        to = FINISH
    limit = min(search.score[to], search.score[FINISH]) - rest
    if cost < limit and node != START:
        cost += search.radii[_disc(node)] * _turn(search.heading[node], heading, _radius(search, node))
    if cost >= limit or _leaves_table(search, node, heading, end):
        return
    for disc in range(1, awake):
        if _cuts(search, disc, node, heading, end):
            return
    search.cost[to] = cost
    search.score[to] = cost + rest
    search.parent[to] = node
    search.heading[to] = heading
    search.end[to] = end


@subroutine
def _straight_down(search: Search, node: int, side: float) -> float:
    """Where along the line a path from `node` would end: at a right angle, or where its arc gets there."""
    centre = search.centres[_disc(node)]
    radius = _radius(search, node)
    beyond = max(0.5 - side * centre.imag, 0.0)
    return centre.real - side * math.copysign(math.sqrt(max(radius**2 - beyond**2, 0.0)), radius)


@subroutine
def _a_star(search: Search, awake: int, corner: complex, span: float) -> bool:
    """Find the shortest path among the discs that are awake. False if there is none."""
    for node in range(2 * awake):
        search.score[node] = math.inf
        search.done[node] = False
    search.cost[START] = 0.0
    search.end[START] = search.centres[0]
    node = START
    while node != FINISH:
        search.done[node] = True
        for side in (1.0, -1.0):
            for along in (_straight_down(search, node, side), 0.0, span):  # or else it ends beside a post
                goal = _nearest_finish(complex(along, side), corner, span)
                _try_leg(search, awake, node, FINISH, goal, corner, span)
        for to in range(2, 2 * awake):
            if not search.done[to] and _disc(to) != _disc(node):
                _try_leg(search, awake, node, to, search.centres[_disc(to)], corner, span)
        node = FINISH
        for other in range(2, 2 * awake):
            if not search.done[other] and search.score[other] < search.score[node]:
                node = other
    return search.score[FINISH] < math.inf


@subroutine
def _wake(search: Search, awake: int, discs: int) -> int:
    """Wake the discs that the path runs through. Return how many are now awake."""
    centres = search.centres
    radii = search.radii
    node = FINISH
    while node != START:
        for disc in range(awake, discs):
            if _cuts(search, disc, search.parent[node], search.heading[node], search.end[node]):
                centres[awake], centres[disc] = centres[disc], centres[awake]
                radii[awake], radii[disc] = radii[disc], radii[awake]
                awake += 1
        node = search.parent[node]
    return awake


@kernel
def path_length(cells: np.ndarray, limits: Limits, seat: int, search: Search) -> float:
    """The length of a worm's shortest free path, in segments, if the other worms stayed where they are."""
    head = head_of(seat)
    line = cells[1] - cells[0]
    view = unit(line).conjugate()
    span = math.sqrt(square(line))
    corner = complex(math.sqrt(limits.berth * limits.berth - 0.25), 0.5)
    start = (cells[head] - cells[0]) * view
    for edge in range(len(EDGES)):
        search.outwards[edge] = EDGES[edge] * view
        search.reach[edge] = room_to_edge(limits, cells[0], EDGES[edge]) - 0.5
    search.centres[0] = start
    search.radii[0] = 0.0
    discs = 1
    for cell in range(len(cells)):
        if cell != head and not head + NECK < cell < head + SEGMENTS:
            search.centres[discs] = (cells[cell] - cells[0]) * view
            if cell < POSTS:
                search.radii[discs] = limits.berth
            else:
                search.radii[discs] = SQUEEZE if head < cell <= head + NECK else 1.0
            discs += 1
    awake = 1
    home = start == _nearest_finish(start, corner, span)
    while not home and _a_star(search, awake, corner, span):
        before = awake
        awake = _wake(search, awake, discs)
        if awake == before:
            return search.cost[FINISH]
    search.parent[FINISH] = START
    search.end[FINISH] = _nearest_finish(start, corner, span)
    return 0.0 if home else math.sqrt(square(search.end[FINISH] - start)) + WALLED_IN


@kernel
def whole(length: float) -> int:
    """The segments that it takes to cover a length."""
    return math.ceil(length - GRAZE)


@kernel
def write_route(cells: np.ndarray, search: Search) -> int:
    """Write the path that was last measured into `search.route`, and return the number of its points."""
    view = unit(cells[1] - cells[0])
    search.route[0] = cells[0] + search.end[FINISH] * view
    count = 1
    node = FINISH
    while search.parent[node] != START:
        leaving = search.heading[node]
        node = search.parent[node]
        centre = search.centres[_disc(node)]
        radius = _radius(search, node)
        turn = math.copysign(_turn(search.heading[node], leaving, radius), radius)
        for point in range(ARC_POINTS - 1, -1, -1):
            angle = turn * point / (ARC_POINTS - 1)
            spoke = (search.end[node] - centre) * complex(math.cos(angle), math.sin(angle))
            search.route[count] = cells[0] + (centre + spoke) * view
            count += 1
    return count
