"""Help with one turn: the advice for a state, and what some revealed bids lead to."""

from dataclasses import asdict
from itertools import accumulate
from typing import Any

from wurmeln_theory.advice.adviser import Adviser
from wurmeln_theory.advice.answer import Advice
from wurmeln_theory.advice.limits import furthest, with_free_line
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import NOBODY, Option, Rules, parse_face
from wurmeln_theory.simulation.played_turn import played_turn
from wurmeln_theory.strategies.learner.reading import MAX_SEEN
from wurmeln_theory.text import advice as text
from wurmeln_theory.text.advice_habits import reading
from wurmeln_theory.text.language import _
from wurmeln_theory.track.moves import turn_options
from wurmeln_theory.track.state import State, States
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.reading import AdviceRequest, TurnRequest, read


def advice(advisers: Advisers) -> dict[str, object]:
    """`Advice.to_dict`, with the sentences that the page shows. It learns from the latest turns that were `seen`."""
    asked = read(AdviceRequest)
    adviser, state = _adviser_and_state(advisers, asked)
    if asked.names is not None and len(asked.names) != state.players:
        raise WurmelnError(f"give {state.players} names, or none")
    turns = [turn for race in asked.seen for turn in race]
    forgotten = max(0, len(turns) - MAX_SEEN)
    seen_in = [turn.state.to_state() for turn in turns[forgotten:]]
    _check_seen(seen_in, adviser.rules)
    found = adviser.advise(
        state,
        explain=True,
        seen=[turn.faces() for turn in turns[forgotten:]],
        seen_in=seen_in,
        race_starts={place - forgotten for place in accumulate(map(len, asked.seen[:-1]))},
    )
    answer: dict[str, Any] = found.to_dict()
    for seat, figures in enumerate(answer["seats"]):
        figures.update(_seat_in_words(found, seat, asked.names))
    return answer | {"stand_off": text.stand_off() if found.is_stand_off else None}


def _check_seen(states: list[State], rules: Rules) -> None:
    for players in {state.players for state in states}:
        alike = [state for state in states if state.players == players]
        States.of(*alike).with_line_within(rules).check(rules)


def _seat_in_words(found: Advice, seat: int, names: text.Names) -> dict[str, object]:
    own = found.seats[seat]
    terms = [
        _("The forecast is each worm's win chance if all are ordinary players."),
        text.ordinary_players(),
    ]
    summary = [
        text.why(found, seat),
        reading(found, seat, names),
        terms,
        text.inexactness(found),
        text.optimality(found),
    ]
    return {
        "verdict": text.verdict(found, seat),
        "reading": " ".join(reading(found, seat, names, most=1)),
        "summary": [paragraph for paragraph in map(" ".join, summary) if paragraph],
        "worth_assumes": text.worth_assumes(found, seat),
        "why": [{"bid": case.bid, "text": " ".join(text.reason(case, names))} for case in own.reasons or ()],
        "x_lines": text.x_lines(own.x_plan, every_case=True),
        "about": list(text.among_peers(found, seat, names)),
    }


def turn(advisers: Advisers) -> dict[str, object]:
    """Each way in which a turn can go after its bids. If an X stands, its best option comes first.

    A real X may shift the line further than the rules reach. Such options come last, and are not rated.
    """
    asked = read(TurnRequest)
    adviser, state = _adviser_and_state(advisers, asked)
    bids = asked.faces()
    rules = with_free_line(adviser.rules)
    possible = turn_options(rules, state, bids)

    def outcome(option: Option, win: float | None = None) -> dict[str, object]:
        return in_words(option) | {"win": win, "turn": asdict(played_turn(rules, state, bids, option))}

    if rules.reveal([parse_face(bid) for bid in bids]).x_seat == NOBODY:
        return {"x_seat": None, "options": [outcome(Option())], "about": ""}
    choice = adviser.x_choice(state, bids)
    unrated = [outcome(option) for option in possible if option not in choice.worths]
    about = list(text.about_x_choice(choice))
    if unrated:
        about.append(_("A shift that takes the line further than our tables go has no figure."))
    return {
        "x_seat": choice.seat,
        "options": [*(outcome(option, win) for option, win in choice.worths.items()), *unrated],
        "about": " ".join(about),
    }


def in_words(option: Option) -> dict[str, object]:
    return option._asdict() | {"text": text.option(option)}


def _adviser_and_state(advisers: Advisers, asked: AdviceRequest | TurnRequest) -> tuple[Adviser, State]:
    """A state beyond the adviser's tables is answered by the nearest one, since no request may start a solve."""
    advisers.require(asked.rules)
    state = asked.state.to_state()
    adviser = advisers[state.players]
    limit = furthest(adviser.rules)
    if max(state.distances) > limit:
        message = _("a worm has at most {limit} to go, not {distance}")
        raise WurmelnError(message.format(limit=limit, distance=max(state.distances)))
    return adviser, state
