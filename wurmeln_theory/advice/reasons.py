"""Why this bid: how often it is cancelled, what follows either way, and the threat that it answers."""

from dataclasses import dataclass
from math import isnan

import numpy as np

from wurmeln_theory.rules import FACE_COUNT, FACES, NUMBERS, X
from wurmeln_theory.text import advice_sheet as text
from wurmeln_theory.track.drawing import bids_of, profile_chances
from wurmeln_theory.track.state_games import StateGames

NEGLIGIBLE = 1e-3  # a smaller chance, or gain in a win chance, makes no threat
NEVER = 1e-6  # a smaller chance counts as none


@dataclass(frozen=True)
class Threat:
    """A rival's bid that would finish, or that it pays to cancel."""

    seat: int
    bid: str
    chance: float  # that the rival makes it
    finishes: bool
    saves: float | None  # the win chance that cancelling it adds; None if that is negligible


@dataclass(frozen=True)
class Reason:
    """The case for one bid. A win chance is None if that cannot happen."""

    bid: str
    cancelled: float  # the chance that somebody else bids the same
    if_stands: float | None
    if_falls: float | None
    blocks: Threat | None

    @property
    def threat(self) -> str | None:
        """What it `blocks`, in words."""
        return text.threat(self.blocks) if self.blocks else None


def reasons(games: StateGames, expected: np.ndarray, seat: int) -> tuple[Reason, ...]:
    """The case for each legal bid of a seat, in the one state of `games`.

    `expected` is how each seat is thought to bid. What cancelling a rival's bid saves is measured against the
    median of this seat's other bids, which let it stand. All the figures are means of the same payoffs, so they agree.
    """
    players = games.rules.players
    legal = games.states.legal(games.rules)[0, seat]
    rivals = [rival for rival in range(players) if rival != seat]
    # These go by the profile of the rivals' bids.
    chances = profile_chances(expected[None, rivals])[0]
    bids = bids_of(np.arange(len(chances)), len(rivals))
    payoffs = np.moveaxis(games.tensor(0)[seat], seat, 0).reshape(FACE_COUNT, -1).clip(0, 1)

    def wins_given(events: np.ndarray) -> np.ndarray:
        """The win chance of each own bid in some `events` [..., profile]. It is not a number if one never happens."""
        weights = events * chances
        total = weights.sum(axis=-1, keepdims=True)
        return weights @ payoffs.T / np.where(total > NEVER, total, np.nan)

    found = []
    for face in np.flatnonzero(legal).tolist():
        matched = np.equal(bids.T, face)  # [rival, profile]
        clash = matched.any(axis=0)
        other_bids = legal & (np.arange(FACE_COUNT) != face)
        if_matched = wins_given(matched)
        saved = np.zeros(players)
        saved[rivals] = np.nan_to_num(if_matched[:, face] - np.median(if_matched[:, other_bids], axis=1))
        if_stands, if_falls = wins_given(np.array([~clash, clash]))[:, face].tolist()
        reason = Reason(
            bid=FACES[face],
            cancelled=min(1.0, float(chances @ clash)),
            if_stands=None if isnan(if_stands) else if_stands,
            if_falls=None if isnan(if_falls) else if_falls,
            blocks=_threat(face, rivals, games.states.distances[0], expected[:, face], saved),
        )
        found.append(reason)
    return tuple(found)


def _threat(
    face: int, rivals: list[int], distances: np.ndarray, chances: np.ndarray, saved: np.ndarray
) -> Threat | None:
    """The rival who may finish with this face, or else the one whom it pays most to cancel."""
    segments = 0 if face == X else NUMBERS[face]
    finishes = (chances > NEGLIGIBLE) & (distances <= segments)
    gains = chances * saved
    rival = max(rivals, key=lambda rival: (finishes[rival], gains[rival]))
    pays = gains[rival] > NEGLIGIBLE
    if not (finishes[rival] or pays):
        return None
    saves = float(saved[rival]) if pays else None
    return Threat(rival, FACES[face], float(chances[rival]), bool(finishes[rival]), saves)
