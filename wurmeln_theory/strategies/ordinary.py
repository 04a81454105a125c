"""How ordinary players bid: by habit, to finish, or by thinking about this turn alone."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import as_mix, averaged, even_mix
from wurmeln_theory.games.behaviour import level_k, quantal_response
from wurmeln_theory.games.nash import symmetric_equilibrium
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.rules import FACES, NO_LOCK, NUMBERS, Rules, parse_face
from wurmeln_theory.track.one_turn import one_turn_game, over_all_faces
from wurmeln_theory.track.state import LOCKS, States, legal_by_lock
from wurmeln_theory.track.strategy import Strategy

MixSpec: TypeAlias = (
    Sequence[float] | Mapping[int, float] | Mapping[str, float] | Mapping[int | str, float] | np.ndarray
)
Solver: TypeAlias = Callable[..., Sequence[np.ndarray]]  # from a game and any settings to each seat's mix

HIGH = (0.05, 0.10, 0.15, 0.20, 0.25, 0.25)  # two common habits
MIDDLING = (0.05, 0.15, 0.25, 0.25, 0.15, 0.15)
LOCK_SETS = 2 ** len(FACES)  # a set of locks is a number with a bit for each face
FARTHEST = np.array([*NUMBERS, NUMBERS[-1]])  # the most that each face can move a worm


def checked_mix(mix: MixSpec, owner: str) -> np.ndarray:
    """Six chances that add up to 1, from a list or from a mapping such as ``{7: 0.6, "X": 0.4}``."""
    if isinstance(mix, Mapping):
        by_face = {parse_face(face): chance for face, chance in mix.items()}
        mix = [by_face.get(face, 0) for face in range(len(FACES))]
    try:
        chances = np.array(mix, float).reshape(len(FACES))
    except (TypeError, ValueError):
        raise WurmelnError(f"the mix of {owner} must be six numbers, for {', '.join(FACES)}") from None
    if not (chances >= 0).all():
        raise WurmelnError(f"the mix of {owner} has a chance that is negative or not a number")
    if abs(chances.sum() - 1) > 1e-3:
        raise WurmelnError(f"the mix of {owner} adds up to {chances.sum():.4g}, not 1")
    return chances / chances.sum()


def _by_lock(rules: Rules, weights: np.ndarray) -> np.ndarray:
    """For each lock, the `weights` shared out over the legal faces; evenly, if none of those has any."""
    legal = legal_by_lock(rules)
    any_weight = legal @ weights > 0
    kept = np.where(any_weight[:, None], legal * weights, legal)
    return (kept / kept.sum(axis=1, keepdims=True)).astype(np.float32)


class Habit(Strategy):
    """The same mix whatever the position. The share of a locked face goes to the others in proportion."""

    def __init__(self, rules: Rules, mix: MixSpec, name: str = "habit"):
        super().__init__(rules, name)
        self.mix = checked_mix(mix, name)
        self._mixes = _by_lock(rules, self.mix)

    def mixes(self, states: States) -> np.ndarray:
        return np.take(self._mixes, states.locks, axis=0)


class Finisher(Strategy):
    """Bid evenly among the faces that could win this turn. Where there is none, follow a habit."""

    def __init__(self, habit: Habit, name: str = "finisher"):
        super().__init__(habit.rules, name)
        usual = _by_lock(self.rules, habit.mix)
        by_distance = []
        for distance in range(FARTHEST.max() + 2):
            reaches = distance <= FARTHEST
            winning = _by_lock(self.rules, reaches.astype(float))
            can_win = winning @ reaches > 0
            by_distance.append(np.where(can_win[:, None], winning, usual))
        self._mixes = np.concatenate(by_distance)  # a row for each distance and lock

    def mixes(self, states: States) -> np.ndarray:
        distances = np.minimum(states.distances, FARTHEST.max() + 1)
        return np.take(self._mixes, distances * len(LOCKS) + states.locks % len(LOCKS), axis=0)


class OneTurn(Strategy):
    """Bid as ``solver(game, *settings)`` does in the one-turn game for the segments moved, given the locks."""

    def __init__(self, rules: Rules, name: str, solver: Solver, *settings: float):
        super().__init__(rules, name)
        self._solver = solver
        self._settings = settings
        # A row for each set of locks on the table and each own lock. It is filled in when that set is first met.
        self._mixes = np.zeros((LOCK_SETS * len(LOCKS), len(FACES)), np.float32)
        self._known: set[int] = set()

    def mixes(self, states: States) -> np.ndarray:
        own = states.locks % len(LOCKS)
        lock_bits = (1 << own) % LOCK_SETS  # 0 for a seat with no lock
        held = np.einsum("is->i", lock_bits)  # the sum over the seats; `sum` is slow on so short an axis
        met = np.flatnonzero(np.bincount(held)).tolist()
        for bits in set(met) - self._known:
            self._learn(bits)
        return np.take(self._mixes, held[:, None] * len(LOCKS) + own, axis=0)

    def _learn(self, bits: int) -> None:
        locks = [face for face in range(len(FACES)) if bits >> face & 1]
        locks = [NO_LOCK] * (self.rules.players - len(locks)) + locks
        mixes = _one_turn_mixes(self.rules, tuple(locks), self._solver, self._settings)
        for lock, mix in zip(locks, mixes, strict=True):
            self._mixes[bits * len(LOCKS) + LOCKS.index(lock)] = mix
        self._known.add(bits)


@lru_cache(maxsize=1024)  # many players at the mixed tables think alike
def _one_turn_mixes(
    rules: Rules, locks: tuple[int, ...], solver: Solver, settings: tuple[float, ...]
) -> list[np.ndarray]:
    game = one_turn_game(rules, locks=[None if lock == NO_LOCK else FACES[lock] for lock in locks])
    return [
        over_all_faces(mix, bids) for mix, bids in zip(solver(game, *settings), game.actions, strict=True)
    ]


def uniform(rules: Rules) -> Habit:
    return Habit(rules, np.full(len(FACES), 1 / len(FACES)), "uniform")


def level_k_thinker(rules: Rules, k: int) -> OneTurn:
    """Level 0 bids evenly; each level makes the best reply to the one below."""
    return OneTurn(rules, f"level-{k}", level_k, k)


def logit_thinker(rules: Rules, precision: float) -> OneTurn:
    """The logit equilibrium: a bid that moves one segment more is ``exp(precision)`` times as likely."""
    return OneTurn(rules, f"logit:{precision:g}", quantal_response, precision)


def quantal_thinker(rules: Rules, k: int, precision: float) -> OneTurn:
    """Quantal level-k (Stahl and Wilson, 1994): each level makes a logit reply to the one below."""
    return OneTurn(rules, f"quantal level-{k}", _quantal_level_k, k, precision)


def _quantal_level_k(game: NormalFormGame, k: int, precision: float) -> Sequence[np.ndarray]:
    mixes = [even_mix(count) for count in game.shape]
    for _ in range(k):
        worths = [averaged(table, mixes, seat) for seat, table in enumerate(game.payoffs)]
        mixes = [as_mix(np.exp(precision * (worth - worth.max()))) for worth in worths]
    return mixes


def one_turn_equilibrium(rules: Rules) -> OneTurn:
    """The equilibrium in which seats with the same legal bids mix alike."""
    return OneTurn(rules, "one-turn", _equilibrium)


def _equilibrium(game: NormalFormGame) -> Sequence[np.ndarray]:
    first_alike = [game.actions.index(bids) for bids in game.actions]
    return symmetric_equilibrium(game, first_alike).mixes
