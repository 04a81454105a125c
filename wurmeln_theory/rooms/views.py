"""What each screen is told of a room, ready to be sent as JSON.

Invariant: before a table's reveal, a bid is in no view but that of its own bidder. The class's mix and the scores
count a round only once it is over, so that they cannot sway those who are still bidding.
"""

from collections import defaultdict

from wurmeln_theory.rooms.events import Activity
from wurmeln_theory.rooms.room import Player, Room, Round
from wurmeln_theory.rooms.table import Stage, Table
from wurmeln_theory.rules import FACES, as_flags

View = dict[str, object]


def player_view(room: Room, player: Player, now: float) -> View:
    view = _common(room) | {"name": player.name, "removed": player.removed}
    if player.removed:
        return view
    places = [(each, *each.places[player.number]) for each in room.rounds if player.number in each.places]
    played = [_last_turn(room, *place) for place in places[-2:] if place[1].turns]
    place = room.place_of(player)
    return view | {
        "score": sum(table.score(seat) for each, table, seat in places),
        "table": _own_table(room, *place, now) if place else None,
        "last": played[-1] if played else None,
    }


def projector_view(room: Room, now: float) -> View:
    over = [each for each in room.rounds if each.over]
    scores: dict[int, float] = defaultdict(float)
    for each in over:
        for player, score in each.scores.items():
            scores[player] += score
    awaited = {table.players[seat] for table in room.running for seat in table.awaited()}
    view = _common(room) | {
        "running": bool(room.running),
        "door_closed": room.door_closed,
        "tables": [_table(room, table, now) for table in room.tables],
        "players": [
            {
                "number": player.number,
                "name": player.name,
                "score": scores[player.number],
                "seated": room.place_of(player) is not None,
                "awaited": player.number in awaited,
            }
            for player in room.members
        ],
    }
    if room.setup.activity == Activity.TURNS:
        view["counts"] = [[each.faces[face] for face in FACES] for each in over]
        view["equilibrium"] = room.setup.equilibrium
    return view


def host_view(room: Room, now: float) -> View:
    return projector_view(room, now) | {
        "projector_key": room.opened.projector_key,
        "has_log": any(table.turns for each in room.rounds for table in each.tables),
        "flags": as_flags(room.setup.rules.changes),  # a log says for itself how many play
    }


def _common(room: Room) -> View:
    return {
        "version": room.version,
        "code": room.opened.code,
        "activity": room.setup.activity,
        "rules": vars(room.setup.rules),
        "round": len(room.rounds),
        "paused": room.paused,
        "finished": room.finished,
    }


def _names(room: Room, table: Table) -> list[str | None]:
    """None stands for a bot."""
    people = [room.person_in(table, seat) for seat in range(len(table.players))]
    return [person.name if person else None for person in people]


def _table(room: Room, table: Table, now: float) -> View:
    return {
        "number": table.number,
        "names": _names(room, table),
        "stage": table.stage,
        "turn": len(table.turns) + 1,
        "distances": table.distances,
        "locks": table.state.locks,
        "line": table.line,
        "winner": table.winner,
        "seconds_left": room.seconds_left(table, now),
    }


def _own_table(room: Room, table: Table, seat: int, now: float) -> View:
    chooser = table.reveal.x_seat if table.stage == Stage.CHOOSING else None
    return _table(room, table, now) | {
        "seat": seat,
        "legal": table.legal_faces(seat),
        "bid": table.bids[seat].face if seat in table.bids else None,
        "revealed": [bid._asdict() for bid in table.revealed],
        "chooser": chooser,
        "options": [option._asdict() for option in table.options()] if chooser == seat else [],
    }


def _last_turn(room: Room, played_in: Round, table: Table, seat: int) -> View:
    turn = table.turns[-1]
    return {
        "round": played_in.number,
        "turn": len(table.turns),
        "seat": seat,
        "names": _names(room, table),
        "bids": [bid._asdict() for bid in turn.bids],
        "standing": turn.standing,
        "moved": turn.moved,
        "shift": turn.option.shift,
        "option_by_bot": turn.option_by_bot,
    }
