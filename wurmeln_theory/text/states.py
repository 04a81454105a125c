"""A state in words, and as a small picture for notebooks."""

from html import escape
from typing import TYPE_CHECKING

from wurmeln_theory.text.games import seat_name
from wurmeln_theory.text.language import _

if TYPE_CHECKING:
    from wurmeln_theory.track.state import State

# The picture's measures, in pixels.
LINE_AT = 400
LANE = 26
LONGEST_TRACK = 290
WIDEST_TICK = 16


def state_text(state: "State") -> str:
    """Such as "12:7 9 15:X, line -1". The seats are written as `wurmeln advise` takes them."""
    pairs = zip(state.distances, state.locks, strict=True)
    seats = " ".join(f"{distance}:{lock}" if lock else str(distance) for distance, lock in pairs)
    return _("{seats}, line {line:+}").format(seats=seats, line=state.line) if state.line else seats


def state_svg(state: "State") -> str:
    """The track, with a lane for each seat and a tick for each segment that is still to go."""
    bottom = LANE * state.players + 22
    line = _("line ({line:+})").format(line=state.line) if state.line else _("line")
    label = _("The state {state}").format(state=state)
    lanes = "".join(_lane(state, seat) for seat in range(state.players))
    return (
        f'<svg viewBox="0 0 550 {bottom}" width="550" style="max-width:100%;font:13px sans-serif"'
        f' fill="currentColor" role="img" aria-label="{escape(label)}">'
        f'<path d="M{LINE_AT} 20V{bottom}" stroke="currentColor" stroke-width="3"/>'
        f'<text x="{LINE_AT}" y="13" text-anchor="middle">{escape(line)}</text>{lanes}</svg>'
    )


def _lane(state: "State", seat: int) -> str:
    distance = state.distances[seat]
    tick = min(WIDEST_TICK, LONGEST_TRACK / max(state.distances))
    head = LINE_AT - tick * distance
    y = LANE * seat + 34
    status = _("{distance} to go, {lock} locked") if state.locks[seat] else _("{distance} to go")
    status = status.format(distance=distance, lock=state.locks[seat])
    worm = "".join(f'<circle cx="{head - 6 - 9 * k:.1f}" cy="{y}" r="6" fill="#44AA99"/>' for k in range(5))
    return (
        f'<text y="{y + 4}">{escape(seat_name(seat))}</text>'
        f'<path d="M{LINE_AT} {y}H{head:.1f}" stroke="grey" stroke-width="5"'
        f' stroke-dasharray="1 {max(tick - 1, 0):.2f}"/>'
        f'{worm}<text x="{LINE_AT + 10}" y="{y + 4}">{escape(status)}</text>'
    )
