"""Moving worms along the track: the line, winning, and the states that follow."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wurmeln_theory._support.compiling import kernel, subroutine
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, NOBODY, X_TIE, Option, Rules, parse_face
from wurmeln_theory.track.plan import Plan, plan_of
from wurmeln_theory.track.state import State, States

# What a play leads to. A number from 0 up is the place of the state that follows; WON - seat is a win.
ILLEGAL = -1
WON = -2


class Sequels(NamedTuple):
    """What some plays lead to."""

    results: np.ndarray  # for each play: a place in `states`, ILLEGAL, or WON - seat
    states: States


@subroutine
def advance(plan: Plan, play: int, before: np.ndarray, after: np.ndarray, place: int) -> int:
    """Make a play from the state `before`, into ``after[place]``. Return `place`, ILLEGAL or WON - seat."""
    players = plan.locks.shape[1]
    locks = plan.locks[np.uint64(play)]
    moves = plan.moves[np.uint64(play)]
    state = after[np.uint64(place)]
    line = before[-1]
    for seat in range(players):
        state[np.uint64(seat)] = before[np.uint64(seat)]
        state[np.uint64(players + seat)] = locks[np.uint64(seat)]
    result = place
    for turn in range(np.uint64(players)):
        seat = moves[turn, 0]
        segments = moves[turn, 1]
        shift = moves[turn, 2]
        if seat == NOBODY:
            break
        if shift:
            line += shift
            if result != place or abs(line) > plan.line_reach:
                return ILLEGAL
            for worm in range(np.uint64(players)):
                state[worm] += shift * plan.line_step
                if state[worm] < 1:
                    return ILLEGAL
        state[np.uint64(seat)] -= segments
        if result == place and state[np.uint64(seat)] < 1:
            result = WON - seat
    state[-1] = line
    return result


@subroutine
def worth(result: int, seat: int, chances: np.ndarray) -> float:
    """What a play's result is worth to a seat, given the win `chances` (or the prospects) of the states that follow."""
    if result >= 0:
        return np.float64(chances[result, seat])
    if result == ILLEGAL:
        return -np.inf
    return 1.0 if WON - result == seat else 0.0


@subroutine
def good_enough(best: float, offered: float) -> bool:
    """Whether X counts an option that is worth `offered` among its best. All such options are equally likely."""
    return best - offered <= X_TIE


@kernel
def _follow(plan: Plan, cells: np.ndarray, plays: np.ndarray, results: np.ndarray, after: np.ndarray) -> int:
    count = 0
    for state in range(len(cells)):
        for k in range(plays.shape[1]):
            play = plays[min(state, len(plays) - 1), k]
            results[state, k] = ILLEGAL if play < 0 else advance(plan, play, cells[state], after, count)
            count += results[state, k] >= 0
    return count


def follow(plan: Plan, states: States, plays: np.ndarray | None = None) -> Sequels:
    """Make the `plays` ([state, k], negative for none) from each state; by default, every play there is."""
    plays = np.arange(len(plan.moves), dtype=np.int32)[None] if plays is None else plays
    results = np.empty((len(states), plays.shape[1]), np.int32)
    after = np.empty((results.size + 1, states.cells.shape[1]), np.int16)
    count = _follow(plan, states.cells, np.ascontiguousarray(plays, np.int32), results, after)
    return Sequels(results, States(after[:count]))


def turn_options(rules: Rules, state: State, bids: Sequence[object]) -> dict[Option, State | int]:
    """What each legal option of a turn leads to.

    Parameters
    ----------
    rules : Rules
    state : State
    bids : sequence
        A face for each seat, such as ``(7, "X", 5)``.

    Returns
    -------
    dict
        For each `Option`, the `State` that follows or the seat that wins. Where no X stands, the only
        option is ``Option(0, 0)``.

    Examples
    --------
    >>> options = wt.turn_options(wt.Rules(players=2), wt.State((7, 6)), (7, "X"))
    >>> options[wt.Option(6, 0)]  # X names 6, and so moves before the 7
    1
    >>> print(options[wt.Option(6, 1)])  # but not far enough, if it pushes the line away
    2:7 2:X, line +1
    """
    states = States.of(state).check(rules)
    faces = [parse_face(bid) for bid in bids]
    if len(faces) != rules.players:
        raise WurmelnError(f"there are {rules.players} players but {len(faces)} bids")
    for seat, face in enumerate(faces):
        if face not in rules.legal_faces(states.locks[0, seat]):
            cause = "locked out of it" if face in rules.faces else "playing with dice that have none"
            raise WurmelnError(f"seat {seat + 1} cannot bid {FACES[face]}: it is {cause}")
    plan = plan_of(rules)
    outcome = plan.outcome_by_bids[tuple(faces)]
    results, after = follow(plan, states, plan.offered[None, plan.first[outcome] : plan.first[outcome + 1]])
    following = list(after)
    return {
        option: following[result] if result >= 0 else WON - result
        for option, result in zip(rules.options(rules.reveal(faces)), results[0].tolist(), strict=True)
        if result != ILLEGAL
    }


def play_turn(
    rules: Rules, state: State, bids: Sequence[object], number: int = 0, shift: int = 0
) -> State | int:
    """Play one turn on the track.

    Parameters
    ----------
    rules : Rules
    state : State
    bids : sequence
        A face for each seat, such as ``(7, "X", 5)``.
    number, shift : int
        What an X that stands chooses: a number that nobody picked, and -1, 0 or 1 steps of the line.

    Returns
    -------
    State or int
        The state that follows, or the seat that wins.

    Examples
    --------
    >>> rules = wt.Rules(players=3)
    >>> print(wt.play_turn(rules, wt.State((12, 9, 15)), (7, 5, 5)))
    5:7 9 15
    >>> wt.play_turn(rules, wt.State((12, 6, 15)), (7, "X", 5), number=6)
    1
    """
    options = turn_options(rules, state, bids)
    if Option(number, shift) in options:
        return options[Option(number, shift)]
    free = sorted({option.number for option in options})
    if rules.reveal([parse_face(bid) for bid in bids]).x_seat == NOBODY:
        raise WurmelnError("only a successful X names a number or shifts the line")
    if number not in free:
        choices = ", ".join(map(str, free)) if any(free) else "none is free"
        raise WurmelnError(f"X must name a number that nobody picked ({choices}), not {number or 'none'}")
    raise WurmelnError(
        f"X cannot shift the line by {shift:+} here: it moves one step, stays within {rules.line_reach} of"
        " its start and ahead of every worm, and stops once a worm has won"
    )
