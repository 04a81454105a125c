"""A room's game log, which `wurmeln review` reads. Each table of each round is a game."""

from collections.abc import Iterator

import pandas as pd

from wurmeln_theory.rooms.names import bot_name
from wurmeln_theory.rooms.room import Room
from wurmeln_theory.rooms.table import Table

COLUMNS = ["game", "turn", "player", "bid", "number", "shift", "winner", "bot"]


def log_of(room: Room) -> pd.DataFrame:
    """The turns that have been played. The game "R2 T5" is the fifth table's in the second round."""
    rows = [
        (f"R{each.number} T{table.number + 1}", *row)
        for each in room.rounds
        for table in each.tables
        for row in _rows(room, table)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _rows(room: Room, table: Table) -> Iterator[tuple[object, ...]]:
    names = [
        bot_name(seat) if player is None else room.players[player].name
        for seat, player in enumerate(table.players)
    ]
    for number, turn in enumerate(table.turns, 1):
        for seat, (name, bid) in enumerate(zip(names, turn.bids, strict=True)):
            x_stands = bid.face == "X" and turn.standing[seat]
            option = (turn.option.number or "", turn.option.shift) if x_stands else ("", "")
            winner = name if seat == table.winner and number == len(table.turns) else ""
            bot = ""
            if bid.by_bot:
                bot = "yes"
            elif x_stands and turn.option_by_bot:
                bot = "option"
            yield number, name, bid.face, *option, winner, bot
