"""One turn, told move by move, for people who watch it."""

from collections.abc import Sequence
from dataclasses import dataclass

from wurmeln_theory.rules import FACES, Option, Rules, parse_face
from wurmeln_theory.track.moves import play_turn
from wurmeln_theory.track.state import State


@dataclass(frozen=True)
class PlayedTurn:
    """The bids of a turn, X's choice, and what came of them."""

    bids: tuple[str, ...]
    number: int
    shift: int
    cancelled: tuple[bool, ...]
    moved: tuple[int, ...]  # segments; a worm that comes after the winner does not move
    distances: tuple[int, ...]  # afterwards; the winner's is 0 or less
    line: int
    after: State | None  # None if the turn ended the race
    winner: int | None


def played_turn(rules: Rules, state: State, bids: Sequence[object], option: Option) -> PlayedTurn:
    """Play a turn as `play_turn` does, and keep its story."""
    result = play_turn(rules, state, bids, *option)
    after = result if isinstance(result, State) else None
    winner = None if isinstance(result, State) else result
    faces = [parse_face(bid) for bid in bids]
    reveal = rules.reveal(faces)
    moved = [0] * rules.players
    for move in rules.moves(reveal, option):
        moved[move.seat] = move.segments
        if move.seat == winner:
            break
    added = option.shift * rules.line_step
    return PlayedTurn(
        bids=tuple(FACES[face] for face in faces),
        number=option.number,
        shift=option.shift,
        cancelled=tuple(face is None for face in reveal.standing),
        moved=tuple(moved),
        distances=tuple(distance + added - by for distance, by in zip(state.distances, moved, strict=True)),
        line=state.line + option.shift,
        after=after,
        winner=winner,
    )
