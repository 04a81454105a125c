"""A room's game log, which `wurmeln review` reads. Each table of each round is a game."""

from collections.abc import Iterator

import pandas as pd

from wurmeln_theory.logs.writing import WRITTEN_COLUMNS, turn_rows
from wurmeln_theory.rooms.names import bot_name
from wurmeln_theory.rooms.room import Room, Round
from wurmeln_theory.rooms.table import Table, Turn


def game_name(played_in: Round, table: Table) -> str:
    """The game "R2 T5" is the fifth table's in the second round."""
    return f"R{played_in.number} T{table.number + 1}"


def log_of(room: Room) -> pd.DataFrame:
    """The turns that have been played."""
    rows = [
        (game_name(each, table), *row)
        for each in room.rounds
        for table in each.tables
        for row in _rows(room, table)
    ]
    return pd.DataFrame(rows, columns=[*WRITTEN_COLUMNS, "bot"])


def _rows(room: Room, table: Table) -> Iterator[tuple[object, ...]]:
    names = [
        bot_name(seat) if player is None else room.players[player].name
        for seat, player in enumerate(table.players)
    ]
    for number, turn in enumerate(table.turns, 1):
        winner = table.winner if number == len(table.turns) else None
        faces = [bid.face for bid in turn.bids]
        for seat, row in enumerate(turn_rows(names, faces, turn.option, winner)):
            yield number, *row, _bot_mark(turn, seat)


def _bot_mark(turn: Turn, seat: int) -> str:
    """What the column "bot" says: whether a bot made this bid, or only its X's choice."""
    if turn.bids[seat].by_bot:
        return "yes"
    x_stands = turn.bids[seat].face == "X" and turn.standing[seat]
    return "option" if x_stands and turn.option_by_bot else ""
