"""The learner's advice for one position, given the bids of earlier turns."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, NO_LOCK, Option, Rules, parse_face
from wurmeln_theory.strategies.fitted import Seating
from wurmeln_theory.strategies.learner.choice import allowed_bids, leave_safety
from wurmeln_theory.strategies.learner.guides import Kind
from wurmeln_theory.strategies.learner.rhythm import predictable, with_rhythm
from wurmeln_theory.strategies.learner.watch import Watch
from wurmeln_theory.strategies.recommended.outlook import Outlook
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.state import MAX_DISTANCE, State, States

MAX_SEEN = 1000  # turns
CLEAR = 0.5  # the weight from which a kind of player is named
FEWEST_BIDS = 3  # and the bids that this takes


@dataclass(frozen=True)
class Notice:
    """What the learner has noticed of one seat.

    Attributes
    ----------
    kind : Kind or None
        The kind of player that it more likely is than not. It is None while that is unclear.
    bids : int
        How many of its bids were seen.
    favourite : str or None
        The face that it has bid most, `times` times in the `could` turns in which that face was not locked.
    repeats : int
        How often it bid the same face as in the turn before, in the `could_repeat` turns in which it might.
    """

    kind: Kind | None
    bids: int
    favourite: str | None
    times: int
    could: int
    repeats: int
    could_repeat: int


@dataclass(frozen=True)
class Reading:
    """The learner's advice in one state. Arrays go by [seat, face].

    Attributes
    ----------
    mixes : numpy.ndarray
        What each seat should bid.
    expected : numpy.ndarray
        How the other seats expect each seat to bid.
    worth : numpy.ndarray
        Of each bid, even a locked one, against those expectations.
    notices : tuple of Notice
        One for each seat.
    outlook : Outlook
        The recommended strategy's, with these mixes, and these expectations in place of ordinary players.
    """

    mixes: np.ndarray
    expected: np.ndarray
    worth: np.ndarray
    notices: tuple[Notice, ...]
    outlook: Outlook


def informed_outlook(watch: Watch, races: np.ndarray, states: States) -> tuple[Outlook, np.ndarray]:
    """A full look one turn ahead against the belief, and each bid's worth by [state, seat, face]."""
    outlook = watch.safe.outlook(states)
    trusts = [watch.trust(races, seat) for seat in range(states.players)]
    if np.any(trusts):
        outlook.ordinary_mixes = watch.belief.forecast(watch.evidence(races, outlook.states))
    payoffs = outlook.games_among_ordinary.payoffs
    for seat, trust in enumerate(trusts):
        rows = predictable(watch.safe.rules, outlook.ordinary_mixes, seat, trust)
        if len(rows):
            own = payoffs[rows, :, seat]
            payoffs[rows, :, seat] = with_rhythm(own, watch, races[rows], outlook.states[rows], seat)
    worth = outlook.games_among_ordinary.appraise(outlook.ordinary_mixes).worth.clip(0, 1)
    allowed = allowed_bids(outlook)
    mixes = [
        leave_safety(
            outlook.mixes[:, seat], worth[:, seat], allowed[:, seat], trust, watch.peers(races, seat)
        )
        for seat, trust in enumerate(trusts)
    ]
    outlook.mixes = np.stack(mixes, axis=1)
    return outlook, worth


def read_table(
    safe: Recommended,
    state: State,
    seen: Sequence[Sequence[object]] = (),
    seen_in: Sequence[State] | None = None,
    opponents: Seating = (),
    race_starts: Collection[int] = (),
) -> Reading:
    """Advise every seat in `state`, after the turns that were `seen`: a face for each seat, oldest first.

    `seen_in` gives the states of those turns. Without it they are guessed, by walking back from `state`.
    `opponents` gives a fitted player, or None, for each seat. `race_starts` are the places in `seen` at which a new
    race began; ``len(seen)`` is that of `state` itself.
    """
    rules = safe.rules
    bids = _checked(rules, seen)
    if seen_in is not None and len(seen_in) != len(bids):
        raise WurmelnError(f"there are {len(bids)} turns seen, but {len(seen_in)} states for them")
    before = States.of(*seen_in, state)[:-1] if seen_in is not None else _walk_back(rules, state, bids)
    could = np.take_along_axis(before.legal(rules), bids[:, :, None], axis=2)[:, :, 0]
    before.locks[~could] = NO_LOCK  # whoever made a bid was not locked out of it
    watch = Watch(safe, 1, opponents)
    watch.observe_turns(before, bids, race_starts)
    outlook, worth = informed_outlook(watch, np.zeros(1, int), States.of(state))
    legal = before.legal(rules)
    notices = tuple(
        _notice(kind, bids[:, seat], legal[:, seat], race_starts)
        for seat, kind in enumerate(_clear_kinds(watch, len(bids)))
    )
    return Reading(outlook.mixes[0], outlook.ordinary_mixes[0], worth[0], notices, outlook)


def _checked(rules: Rules, seen: Sequence[Sequence[object]]) -> np.ndarray:
    """The faces that were seen, by [turn, seat]."""
    if len(seen) > MAX_SEEN:
        raise WurmelnError(f"at most {MAX_SEEN:,} turns can be seen, not {len(seen):,}")
    bids = np.empty((len(seen), rules.players), int)
    for turn, profile in enumerate(seen):
        if isinstance(profile, str) or not np.iterable(profile) or len(profile) != rules.players:
            raise WurmelnError(f"turn {turn + 1} of those seen needs a bid for each of {rules.players} seats")
        bids[turn] = [parse_face(bid) for bid in profile]
    missing = np.setdiff1d(bids, rules.faces)
    if len(missing):
        raise WurmelnError(f"a bid of {FACES[missing[0]]} was seen, but it is not on these dice")
    return bids


def _walk_back(rules: Rules, state: State, bids: np.ndarray) -> States:
    """The states in which `bids` led up to `state`, if each X named the highest number and left the line alone."""
    reveals = [rules.reveal(profile) for profile in bids.tolist()]
    moved = np.zeros(bids.shape, int)
    for turn, reveal in enumerate(reveals):
        number = max(option.number for option in rules.options(reveal))
        for move in rules.moves(reveal, Option(number, 0)):
            moved[turn, move.seat] = move.segments
    distances = state.distances + moved[::-1].cumsum(axis=0)[::-1]
    locks = np.array([(NO_LOCK,) * rules.players, *map(rules.locks_after, reveals)])[:-1]
    return States(np.column_stack([distances.clip(1, MAX_DISTANCE), locks, np.full(len(bids), state.line)]))


def _clear_kinds(watch: Watch, turns: int) -> list[Kind | None]:
    """The kind of player in each seat, or None where so many turns have not made that clear."""
    kinds: list[Kind | None] = [None] * watch.safe.rules.players
    for kind in Kind if turns >= FEWEST_BIDS else [Kind.FITTED]:
        for seat in np.flatnonzero(watch.belief.weight_of(kind) > CLEAR):
            kinds[seat] = kind
    return kinds


def _notice(kind: Kind | None, bids: np.ndarray, legal: np.ndarray, race_starts: Collection[int]) -> Notice:
    """Count one seat's `bids` [turn], given the faces that were `legal` [turn, face]."""
    if not len(bids):
        return Notice(kind, 0, None, 0, 0, 0, 0)
    ((favourite, times),) = Counter(bids.tolist()).most_common(1)
    later = np.setdiff1d(np.arange(1, len(bids)), list(race_starts))  # no race's first turn
    could_repeat = legal[later, bids[later - 1]]
    repeats = bids[later] == bids[later - 1]
    could = legal[:, favourite].sum()
    return Notice(
        kind, len(bids), FACES[favourite], times, int(could), int(repeats.sum()), int(could_repeat.sum())
    )
