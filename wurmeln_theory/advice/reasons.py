"""Why this bid: how often it is cancelled, what follows either way, and the threat that it answers."""

from dataclasses import dataclass

import numpy as np

from wurmeln_theory.rules import FACE_COUNT, FACES, NUMBERS, X
from wurmeln_theory.text import advice as text
from wurmeln_theory.track.state_games import StateGames

SURE = np.eye(FACE_COUNT)  # for each face, the mix that always bids it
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
    median of this seat's other bids, which let it stand.
    """
    legal = games.states.legal(games.rules)[0, seat]
    rivals = [rival for rival in range(games.rules.players) if rival != seat]
    worth, unopposed, given = _worths(games, expected, seat)
    found = []
    for face in np.flatnonzero(legal).tolist():
        stands = float(np.prod(1 - expected[rivals, face]))
        if_falls = None
        if stands < 1 - NEVER:
            # A bid's worth is the mean of the two cases, so the one gives the other.
            if_falls = float(np.clip((worth[face] - stands * unopposed[face]) / (1 - stands), 0, 1))
        other_bids = legal & (np.arange(FACE_COUNT) != face)
        saved = given[:, face, face] - np.median(given[:, face, other_bids], axis=1)
        reason = Reason(
            bid=FACES[face],
            cancelled=1 - stands,
            if_stands=float(unopposed[face]) if stands > NEVER else None,
            if_falls=if_falls,
            blocks=_threat(face, rivals, games.states.distances[0], expected[:, face], saved),
        )
        found.append(reason)
    return tuple(found)


def _worths(games: StateGames, expected: np.ndarray, seat: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What each of the seat's bids is worth, on three assumptions.

    First, as things are expected. Second, if nobody else makes that bid. Third, by [rival, its bid, own bid], if one
    rival's bid is known.
    """
    players = games.rules.players

    def worth_against(mixes: np.ndarray) -> np.ndarray:
        copies = np.zeros(len(mixes), int)
        repeated = games._replace(states=games.states[copies], owner=games.owner[copies])
        return repeated.appraise(mixes).worth[:, seat]

    # By [face left out, seat, face]. The tiny term gives a mix even to a seat that bids nothing else.
    without = expected * (1 - SURE[:, None, :]) + 1e-30
    without /= without.sum(axis=2, keepdims=True)
    known = np.tile(expected, (players, FACE_COUNT, 1, 1))
    for rival in range(players):
        known[rival, :, rival] = SURE
    return (
        worth_against(expected[None])[0],
        worth_against(without).diagonal(),
        worth_against(np.concatenate(known)).reshape(players, FACE_COUNT, FACE_COUNT),
    )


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
