"""What the Advise view asks: the advice for a state, and what some revealed bids lead to."""

from dataclasses import asdict
from typing import Any

from wurmeln_theory.advice.adviser import Adviser
from wurmeln_theory.advice.reasons import describe
from wurmeln_theory.rules import FACES, NOBODY, Option, Rules, parse_face
from wurmeln_theory.simulation.played_turn import played_turn
from wurmeln_theory.track.state import State
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.reading import check_reach, field, state_in


def advice(advisers: Advisers, asked: Any) -> dict[str, Any]:
    """`Advice.to_dict`, with each seat's plan for an X also in words."""
    adviser, state = _adviser_and_state(advisers, asked)
    found = adviser.advise(state, explain=True)
    answer = found.to_dict()
    for seat, fields in zip(found.seats, answer["seats"], strict=True):
        fields["x_lines"] = seat.x_lines()
    return answer | {"stand_off": next((note for note in found.notes if "stand-off" in note), None)}


def turn(advisers: Advisers, asked: Any) -> dict[str, Any]:
    """Each way in which a turn can go after its bids. If an X stands, its best option comes first."""
    adviser, state = _adviser_and_state(advisers, asked)
    rules, bids = adviser.rules, field(asked, "bids", list)
    seat = rules.reveal([parse_face(bid) for bid in bids[: rules.players]]).x_seat
    wins: dict[Option, Any] = {Option(): None} if seat == NOBODY else adviser.x_choices(state, bids)
    options = [
        in_words(option) | {"win": win, "turn": asdict(played_turn(rules, state, bids, option))}
        for option, win in wins.items()
    ]
    return {"x_seat": None if seat == NOBODY else seat, "options": options}


def in_words(option: Option) -> dict[str, Any]:
    return option._asdict() | {"text": describe(option)}


def legal_by_lock(rules: Rules) -> dict[str, list[str]]:
    """The faces that may be bid with no lock (""), and with each lock that there can be."""
    legal = {"": rules.faces} | {FACES[lock]: rules.legal_faces(lock) for lock in rules.locking_faces}
    return {lock: [FACES[face] for face in faces] for lock, faces in legal.items()}


def _adviser_and_state(advisers: Advisers, asked: Any) -> tuple[Adviser, State]:
    state = state_in(asked)
    adviser = advisers[state.players]
    check_reach(state, adviser.rules)
    return adviser, state
