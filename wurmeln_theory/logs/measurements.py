"""Whether the turns could have led to the distances that were measured.

On a real board one worm can lose much in one turn, when its way is blocked. But all the worms cannot lose much
at once unless X swings the line, and no worm gets nearer than its moves and the swings take it. The margins, in
segments, are a little wider than simulated races on the default board need.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading.cells import UNMEASURED
from wurmeln_theory.logs.reading.faults import note_any, refusal
from wurmeln_theory.rules import SEGMENT_CM, Rules

DETOUR = 32  # how far beyond its start a blocked worm may be
JAM = 11  # what all the worms may lose to each other
SWING = 8  # what one swing of the line may add or take away: the gap between the posts
TURN_ROUND = 7  # what a worm may gain when its tail becomes its head
RULER = 3  # how far from the sums a distance in centimetres may be, and still look like one


class Sums(NamedTuple):
    """What the bids alone say about each turn."""

    expected: np.ndarray  # [turn, seat] the distance before it, going on from the last measurement
    moved: np.ndarray  # [turn, seat] segments
    x_stands: np.ndarray  # [turn]


def check_measurements(rules: Rules, entries: pd.DataFrame, sums: Sums, notes: list[Note]) -> None:
    """Refuse the first measurement that cannot be, and make a note of those that look like centimetres."""
    distances = entries.distance.to_numpy(int).reshape(sums.expected.shape)
    measured = distances != UNMEASURED
    if not measured.any():
        return
    games = entries.game.cat.codes.to_numpy(int)[:: rules.players]
    opening = np.diff(games, prepend=-1) != 0
    furthest_start = rules.length + rules.line_reach * rules.line_step
    lost = np.where(measured, distances - sums.expected, 0)
    like_centimetres = measured & (abs(distances / SEGMENT_CM - sums.expected) <= RULER)
    all_like_centimetres = (like_centimetres == measured).all(axis=1)

    # A game may open at any position, so only centimetres are suspected there.
    everybody = measured.all(axis=1)
    stretches = np.cumsum(opening | everybody)
    swings_so_far = _earlier(sums.x_stands, stretches) + sums.x_stands
    swings = np.where(opening, 0, np.roll(swings_so_far, 1))  # since everybody was last measured
    allowed = JAM + SWING * swings
    jammed = everybody & ~opening & (lost.min(axis=1) > allowed)
    mean_loss = lost.sum(axis=1) / measured.sum(axis=1).clip(1)
    doubled = (everybody | opening) & all_like_centimetres & (mean_loss > allowed)
    too_far = (distances > furthest_start + DETOUR) | measured & (jammed | doubled)[:, None]

    starts = np.where(measured, distances, sums.expected)[opening].min(axis=1)[np.cumsum(opening) - 1]
    gains = sums.moved + max(SWING, rules.line_step) * sums.x_stands[:, None]
    too_near = measured & (distances < starts[:, None] - _earlier(gains, games) - TURN_ROUND)

    wrong = (too_far | too_near).ravel()
    if wrong.any():
        first = int(wrong.argmax())
        raise refusal(entries.iloc[first], _doubt(entries.iloc[first], sums.expected.flat[first], rules))
    far_start = opening[:, None] & (distances > 1.25 * furthest_start)
    suspect = far_start | like_centimetres & (all_like_centimetres & (mean_loss > SWING))[:, None]
    note_any(notes, Topic.MAYBE_CENTIMETRES, entries[suspect.ravel()])


def _earlier(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each turn, the sum of `values` over the earlier turns of its group."""
    totals = pd.DataFrame(values.astype(int)).groupby(groups).cumsum().to_numpy()
    return totals.reshape(values.shape) - values


def _doubt(entry: pd.Series, expected: int, rules: Rules) -> str:
    """Why a measurement is refused, and its likeliest cause."""
    distance = entry.distance
    fact = (
        f"{entry.player} cannot be {distance} segments from the line, where the moves add up to {expected}."
    )
    if distance < expected:
        return (
            f"{fact} A distance is what is still to go. Is it a slip, or is --length {rules.length} too long?"
        )
    centimetres = distance / SEGMENT_CM
    if abs(centimetres / 10 - expected) < abs(centimetres - expected):
        return f"{fact} Is it a slip, or are these millimetres? Then write {distance} mm, or put mm in the header"
    return (
        f"{fact} Are these centimetres? {distance} cm is {centimetres:g} segments: write {distance} cm, or put cm"
        " in the header. For a longer race, give --length"
    )
