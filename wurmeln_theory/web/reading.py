"""From a request's JSON to the game's own types. Whatever does not fit is a `WurmelnError`."""

from typing import Any

from flask import request

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import NUMBERS, Option, Rules
from wurmeln_theory.track.state import State, States

MAX_BYTES = 200_000
MAX_TURNS = 1000
MAX_NAME = 20
MAX_SEED = 2**53 - 1  # the largest whole number that JavaScript keeps exactly

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


def body() -> Any:
    if not request.is_json:
        raise WurmelnError("send the request as application/json")
    try:
        return request.json_module.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise WurmelnError(f"the request is not valid JSON: {error}") from None


def field(holder: Any, name: str, kind: type, required: bool = True) -> Any:
    """One entry of a JSON object. If it is not `required`, it may be null or left out."""
    if not isinstance(holder, dict):
        raise WurmelnError(f"expected an object that holds {name!r}")
    value = holder.get(name)
    if value is None and required:
        raise WurmelnError(f"{name!r} is missing")
    if value is not None and type(value) is not kind:
        raise WurmelnError(f"{name!r} must be {_KINDS[kind]}")
    return value


def state_in(holder: Any) -> State:
    given = field(holder, "state", dict)
    locks, line = field(given, "locks", list, required=False), field(given, "line", int, required=False)
    return State(field(given, "distances", list), locks, line or 0)


def check_reach(state: State, rules: Rules) -> None:
    """Refuse a state that lies beyond the tables, which hold every state of a race from the start."""
    if States.of(state).check(rules).length(rules) > rules.length:
        furthest = rules.length + state.line * rules.line_step
        raise WurmelnError(
            f"with the line where it is, a worm has at most {furthest} to go, not {max(state.distances)}"
        )


def option_in(holder: Any) -> Option:
    number, shift = (field(holder, name, int, required=False) or 0 for name in Option._fields)
    return Option(whole_number("X's number", number, 0, NUMBERS[-1]), whole_number("X's shift", shift, -1, 1))
