"""What players, the host and the clock can do to a room.

A command checks what is asked, and yields the events that follow from it. Each event is applied before the command
goes on. A command that has been carried out already yields nothing, so a request may safely come twice.
"""

from collections.abc import Iterator

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rooms import chance, events
from wurmeln_theory.rooms.limits import MAX_BIDS, MAX_JOINS, MAX_MEMBERS, MAX_ROUNDS
from wurmeln_theory.rooms.names import checked_name, likeness
from wurmeln_theory.rooms.room import Player, Room
from wurmeln_theory.rooms.table import Bid, Stage, Table
from wurmeln_theory.rules import Option
from wurmeln_theory.text.language import _

Events = Iterator[events.Event]


# The players


def join(room: Room, typed_name: str, key: str) -> Events:
    _require_unfinished(room)
    if room.door_closed:
        raise WurmelnError(_("The host has closed the door of this room."))
    if len(room.members) >= MAX_MEMBERS or len(room.players) >= MAX_JOINS:
        raise WurmelnError(_("This room is full."))
    name = checked_name(typed_name)
    # A removed player's name stays taken if it is in the log.
    taken = [
        player.name
        for player in room.players
        if not player.removed or any(player.number in each.places for each in room.rounds)
    ]
    if likeness(name) in map(likeness, taken):
        raise WurmelnError(_("Somebody in this room has that name. Add an initial."))
    yield events.Joined(name, key)


def bid(room: Room, player: Player, round_number: int, turn: int, face: str) -> Events:
    table, seat = _place(room, player, round_number, turn)
    made = table.turns[turn - 1].bids[seat] if turn <= len(table.turns) else table.bids.get(seat)
    if made == Bid(face, by_bot=False):
        return
    if made and not made.by_bot:
        raise WurmelnError(_("You have bid already, and your first bid counts."))
    if made or table.over:
        raise WurmelnError(_("Too late: this turn is over."))
    _require_unpaused(room)
    if face not in table.legal_faces(seat):
        raise WurmelnError(_("You may not bid that face now."))
    yield events.BidMade(table.number, seat, face, by_bot=False)
    yield from _go_on(room, table)


def choose(room: Room, player: Player, round_number: int, turn: int, option: Option) -> Events:
    table, seat = _place(room, player, round_number, turn)
    if turn <= len(table.turns):
        played = table.turns[turn - 1]
        if played.option == option and not played.option_by_bot:
            return
        raise WurmelnError(_("Too late: this turn is over."))
    _require_unpaused(room)
    if table.stage != Stage.CHOOSING or table.awaited() != [seat] or option not in table.options():
        raise WurmelnError(_("You may not choose that now."))
    yield events.TurnPlayed(table.number, option.number, option.shift, by_bot=False)
    yield from _go_on(room, table)


def _place(room: Room, player: Player, round_number: int, turn: int) -> tuple[Table, int]:
    """The player's table and seat in a round and turn that have begun. Both count from 1."""
    if not player.removed and 1 <= round_number <= len(room.rounds):
        place = room.rounds[round_number - 1].places.get(player.number)
        if place and 1 <= turn <= len(place[0].turns) + 1:
            return place
    raise WurmelnError(_("You have no seat in this turn."))


# The host


def start_round(room: Room, round_number: int) -> Events:
    if round_number != len(room.rounds) + 1:
        return
    _require_unfinished(room)
    if room.running:
        raise WurmelnError(_("End this round before you start the next."))
    if not room.members:
        raise WurmelnError(_("Nobody has joined yet."))
    if len(room.rounds) >= MAX_ROUNDS or room.bid_count >= MAX_BIDS:
        raise WurmelnError(_("This room has no space for another round. Open a new one."))
    kept = () if room.setup.rematch else tuple(table.players for table in room.tables)
    players = [player.number for player in room.members]
    yield events.RoundStarted(chance.seating(players, room.setup.rules.players, kept))


def pause(room: Room, paused: bool) -> Events:
    """Stop the clocks and the bidding. Afterwards, each table has its full time again."""
    if paused != room.paused and not room.finished:
        yield events.PauseSet(paused)


def set_door(room: Room, closed: bool) -> Events:
    if closed != room.door_closed:
        yield events.DoorSet(closed)


def hurry(room: Room, version: int) -> Events:
    """Let bots act for everybody who was awaited at the `version` that the host saw, and still is."""
    for table in room.running:
        if table.step_version <= version:
            yield from _time_out(room, table)


def end_round(room: Room, round_number: int) -> Events:
    """Bots complete each turn in which somebody has bid, so that no bid is lost. Then every table stops."""
    if round_number != len(room.rounds):
        return
    for table in room.running:
        turn = len(table.turns)
        while table.bids and len(table.turns) == turn:
            yield from _time_out(room, table)
        if not table.over:
            yield events.TableStopped(table.number)
    yield from pause(room, False)


def remove(room: Room, number: int) -> Events:
    if not 0 <= number < len(room.players):
        raise WurmelnError(_("There is no such player."))
    if room.players[number].removed:
        return
    yield events.Removed(number)
    if place := room.place_of(room.players[number]):
        yield from _go_on(room, place[0])


def finish(room: Room) -> Events:
    if not room.finished:
        yield from end_round(room, len(room.rounds))
        yield events.Finished()


# The clock and the bots


def tick(room: Room, now: float) -> Events:
    for table in room.running:
        if room.seconds_left(table, now) == 0:
            yield from _time_out(room, table)


def _time_out(room: Room, table: Table) -> Events:
    yield from _bots_act(room, table)
    yield from _go_on(room, table)


def _bots_act(room: Room, table: Table) -> Events:
    """Bots take the table's step for every seat that is awaited. They see no bid before the reveal."""
    if table.stage == Stage.CHOOSING:
        option = chance.bot_option(table)
        yield events.TurnPlayed(table.number, option.number, option.shift, by_bot=True)
        return
    for seat in table.awaited():
        yield events.BidMade(table.number, seat, chance.bot_bid(room.setup, table, seat), by_bot=True)


def _go_on(room: Room, table: Table) -> Events:
    """Play on until the table needs a person. A table at which nobody is left stops."""
    people = {seat for seat in range(table.rules.players) if room.person_in(table, seat)}
    while not table.over:
        options = table.options() if table.stage == Stage.CHOOSING else []
        if len(options) == 1:
            yield events.TurnPlayed(table.number, options[0].number, options[0].shift, by_bot=False)
        elif not people and not table.bids:
            yield events.TableStopped(table.number)
        elif people.intersection(table.awaited()) and not _x_was_bid_by_bot(table):
            return
        else:
            yield from _bots_act(room, table)


def _x_was_bid_by_bot(table: Table) -> bool:
    """A bot that has bid X for somebody chooses its option too."""
    return table.stage == Stage.CHOOSING and table.bids[table.reveal.x_seat].by_bot


def _require_unfinished(room: Room) -> None:
    if room.finished:
        raise WurmelnError(_("This room has finished."))


def _require_unpaused(room: Room) -> None:
    if room.paused:
        raise WurmelnError(_("The host has paused the game."))
