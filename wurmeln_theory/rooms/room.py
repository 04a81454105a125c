"""The state of a room. Only `Room.apply` changes it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wurmeln_theory.rooms import events
from wurmeln_theory.rooms.table import Bid, Race, SingleTurn, Stage, Table
from wurmeln_theory.rules import Option


@dataclass
class Player:
    number: int
    name: str
    removed: bool = False


class Round:
    def __init__(self, number: int, tables: list[Table]):
        self.number = number  # from 1
        self.tables = tables
        self.places = {
            player: (table, seat)
            for table in tables
            for seat, player in enumerate(table.players)
            if player is not None
        }

    @property
    def over(self) -> bool:
        return all(table.over for table in self.tables)

    def own_bids(self) -> Iterator[tuple[int, str]]:
        """The bids that people made themselves in the turns played, each after its player."""
        for player, (table, seat) in self.places.items():
            yield from ((player, turn.bids[seat].face) for turn in table.turns if not turn.bids[seat].by_bot)

    @cached_property
    def faces(self) -> Counter[str]:
        """How often people bid each face. Ask only once the round is over."""
        return Counter(face for player, face in self.own_bids())

    @cached_property
    def scores(self) -> dict[int, float]:
        """By player. Ask only once the round is over."""
        return {player: table.score(seat) for player, (table, seat) in self.places.items()}


class Room:
    """`version` counts the events so far. `news_version` is that of the last one which concerns every phone."""

    def __init__(self, opened: events.Opened):
        self.opened = opened
        self.setup = opened.setup
        self.version = 1
        self.news_version = 1
        self.players: list[Player] = []
        self.by_key: dict[str, Player] = {}
        self.rounds: list[Round] = []
        self.bid_count = 0
        self.door_closed = False
        self.paused = False
        self.finished = False

    @property
    def members(self) -> list[Player]:
        return [player for player in self.players if not player.removed]

    @property
    def tables(self) -> list[Table]:
        """Those of the latest round."""
        return self.rounds[-1].tables if self.rounds else []

    @property
    def running(self) -> list[Table]:
        return [table for table in self.tables if not table.over]

    def place_of(self, player: Player) -> tuple[Table, int] | None:
        """The player's table and seat in the latest round."""
        return self.rounds[-1].places.get(player.number) if self.rounds else None

    def person_in(self, table: Table, seat: int) -> Player | None:
        """Who sits there, unless it is a bot. A bot takes over the seat of a player who is removed."""
        number = table.players[seat]
        return None if number is None or self.players[number].removed else self.players[number]

    def seconds_left(self, table: Table, now: float) -> float | None:
        """The time for the table's step, if a clock is running."""
        if self.setup.seconds is None or self.paused or table.over:
            return None
        return max(0.0, table.step_time + self.setup.seconds - now)

    def apply(self, event: events.Event, now: float) -> None:
        self.version += 1
        match event:
            case events.Joined(name, key):
                self.by_key[key] = Player(len(self.players), name)
                self.players.append(self.by_key[key])
            case events.Removed(player):
                self.players[player].removed = True
                self.news_version = self.version
            case events.DoorSet(closed):
                self.door_closed = closed
            case events.PauseSet(paused):
                self.paused = paused
                self.news_version = self.version
                for table in self.running:
                    table.step_time = now
            case events.RoundStarted(seating):
                self._start_round(seating, now)
            case events.BidMade(number, seat, face, by_bot):
                self.bid_count += 1
                self.tables[number].add_bid(seat, Bid(face, by_bot))
                if self.tables[number].stage == Stage.CHOOSING:
                    self._begin_step(self.tables[number], now)
            case events.TurnPlayed(number, named, shift, by_bot):
                self.tables[number].play(Option(named, shift), by_bot)
                self._begin_step(self.tables[number], now)
            case events.TableStopped(number):
                self.tables[number].stage = Stage.STOPPED
                self._begin_step(self.tables[number], now)
            case events.Finished():
                self.finished = True
                self.news_version = self.version

    def _start_round(self, seating: tuple[tuple[int | None, ...], ...], now: float) -> None:
        kind: type[Table] = Race if self.setup.activity == events.Activity.RACES else SingleTurn
        tables = [kind(number, self.setup.rules, players) for number, players in enumerate(seating)]
        self.rounds.append(Round(len(self.rounds) + 1, tables))
        self.paused = False
        self.news_version = self.version
        for table in tables:
            self._begin_step(table, now)

    def _begin_step(self, table: Table, now: float) -> None:
        table.step_version = self.version
        table.step_time = now
