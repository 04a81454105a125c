"""Help with one turn: the advice for a state, and what some revealed bids lead to."""

from dataclasses import asdict

from wurmeln_theory.advice.answer import Advice
from wurmeln_theory.advice.asking import Adviser
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import NOBODY, Option, parse_face
from wurmeln_theory.simulation.played_turn import played_turn
from wurmeln_theory.text import advice as text
from wurmeln_theory.track.state import State, States
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.reading import AdviceRequest, TurnRequest, read


def advice(advisers: Advisers) -> dict[str, object]:
    """`Advice.to_dict`, with the sentences that the page shows."""
    asked = read(AdviceRequest)
    state = asked.state.to_state()
    if asked.names is not None and len(asked.names) != state.players:
        raise WurmelnError(f"give {state.players} names, or none")
    found = _adviser_at(advisers, state).advise(state, explain=True)
    return found.to_dict() | {
        "seats": [_seat_in_words(found, seat, asked.names) for seat in range(state.players)],
        "stand_off": text.stand_off() if found.is_stand_off else None,
    }


def _seat_in_words(found: Advice, seat: int, names: text.Names) -> dict[str, object]:
    own = found.seats[seat]
    about = [*text.optimality(found), *text.inexactness(found), *text.among_peers(found, seat, names)]
    why = [{"bid": reason.bid, "text": " ".join(text.reason(reason, names))} for reason in own.reasons or ()]
    return own.to_dict() | {"why": why, "x_lines": text.x_lines(own), "about": about}


def turn(advisers: Advisers) -> dict[str, object]:
    """Each way in which a turn can go after its bids. If an X stands, its best option comes first."""
    asked = read(TurnRequest)
    state = asked.state.to_state()
    bids = asked.faces()
    adviser = _adviser_at(advisers, state)

    def outcome(option: Option, win: float | None) -> dict[str, object]:
        return in_words(option) | {
            "win": win,
            "turn": asdict(played_turn(adviser.rules, state, bids, option)),
        }

    seat = adviser.rules.reveal([parse_face(bid) for bid in bids]).x_seat
    if seat == NOBODY:
        return {"x_seat": None, "options": [outcome(Option(), None)]}
    choices = adviser.x_choices(state, bids)
    return {"x_seat": seat, "options": [outcome(option, win) for option, win in choices.items()]}


def in_words(option: Option) -> dict[str, object]:
    return option._asdict() | {"text": text.option(option)}


def _adviser_at(advisers: Advisers, state: State) -> Adviser:
    """The adviser for a state. One that lies beyond its tables is refused, since no request may start a solve."""
    adviser = advisers[state.players]
    rules = adviser.rules
    if States.of(state).check(rules).length(rules) > rules.length:
        furthest = rules.length + state.line * rules.line_step
        raise WurmelnError(
            f"with the line where it is, a worm has at most {furthest} to go, not {max(state.distances)}"
        )
    return adviser
