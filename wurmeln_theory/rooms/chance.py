"""What a room leaves to chance: codes, the seating, and the play of its bots.

All of it is drawn from the operating system, so that nobody can foresee it.
"""

import math
from collections.abc import Sequence
from random import SystemRandom

from wurmeln_theory.rooms.events import Setup
from wurmeln_theory.rooms.table import Race, Table
from wurmeln_theory.rules import FACES, Option
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.state import State, States

CODE_SIGNS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowels to spell words with, and no 0, 1 or L to misread
CODE_LENGTH = 6

Seating = tuple[tuple[int | None, ...], ...]

_luck = SystemRandom()


def new_code() -> str:
    return "".join(_luck.choices(CODE_SIGNS, k=CODE_LENGTH))


def seating(players: Sequence[int], seats: int, kept: Seating = ()) -> Seating:
    """Tables for all the `players`, with None in each empty seat.

    Whoever has a seat in `kept` stays in it. The others fill its empty seats, and are then dealt round new tables.
    """
    present = set(players)
    tables = [[player if player in present else None for player in table] for table in kept]
    tables = [table for table in tables if present.intersection(table)]
    waiting = list(present.difference(*tables))
    _luck.shuffle(waiting)
    for table in tables:
        for seat, player in enumerate(table):
            if player is None and waiting:
                table[seat] = waiting.pop()
    new_tables = math.ceil(len(waiting) / seats)
    for first in range(new_tables):
        dealt = waiting[first::new_tables]
        tables.append([*dealt, *[None] * (seats - len(dealt))])
    return tuple(map(tuple, tables))


def bot_bid(setup: Setup, table: Table, seat: int) -> str:
    """In a race a bot is an ordinary player, and in the one-turn game it plays the equilibrium."""
    mix: Sequence[float] = setup.equilibrium
    if isinstance(table, Race):
        mix = population(setup.rules).mixes(States.of(table.state))[0, seat].tolist()
    legal = table.legal_faces(seat)
    return _luck.choices(legal, [mix[FACES.index(face)] for face in legal])[0]


def bot_option(table: Table) -> Option:
    """The option with the best prospects for the X that stands. Of equal ones it takes the plainest."""
    if not isinstance(table, Race):
        return table.options()[0]
    seat = table.reveal.x_seat
    outcomes = table.outcomes()

    def prospects(option: Option) -> tuple[float, bool]:
        outcome = outcomes[option]
        if isinstance(outcome, State):
            return float(population(table.rules).prospects(States.of(outcome))[0, seat]), False
        return float(outcome == seat), outcome == seat

    return max(table.options(), key=prospects)
