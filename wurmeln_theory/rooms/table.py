"""One table in one round: the secret bids of the turn in hand, and the turns that have been played."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from wurmeln_theory.rooms.limits import MAX_STALLS
from wurmeln_theory.rules import FACES, NO_LOCK, Option, Reveal, Rules, parse_face, plainness
from wurmeln_theory.simulation.played_turn import played_turn
from wurmeln_theory.track.moves import turn_options
from wurmeln_theory.track.state import State


class Stage(StrEnum):
    BIDDING = "bidding"
    CHOOSING = "choosing"  # the bids are revealed, and X has yet to choose
    PLAYED = "played"  # this and the rest are ways to be over
    WON = "won"
    STAND_OFF = "stand-off"
    STOPPED = "stopped"


class Bid(NamedTuple):
    face: str
    by_bot: bool


@dataclass(frozen=True)
class Turn:
    bids: tuple[Bid, ...]
    standing: tuple[bool, ...]
    moved: tuple[int, ...]
    option: Option
    option_by_bot: bool


class Table(ABC):
    """`players` has the player in each seat, or None for a bot.

    A step is the bidding of a turn, or X's choice. The one in hand began at the room's version `step_version`,
    and its time runs from `step_time`.
    """

    def __init__(self, number: int, rules: Rules, players: tuple[int | None, ...]):
        self.number = number
        self.rules = rules
        self.players = players
        self.state = State.start(rules)
        # These two follow the winning turn too, which has no state after it.
        self.distances = self.state.distances
        self.line = 0
        self.stage = Stage.BIDDING
        self.bids: dict[int, Bid] = {}
        self.turns: list[Turn] = []
        self.winner: int | None = None
        self.step_version = 0
        self.step_time = 0.0

    @property
    def over(self) -> bool:
        return self.stage not in (Stage.BIDDING, Stage.CHOOSING)

    @property
    def revealed(self) -> tuple[Bid, ...]:
        """The bids of the turn in hand, once they are all in."""
        if self.stage != Stage.CHOOSING:
            return ()
        return tuple(self.bids[seat] for seat in range(self.rules.players))

    @property
    def reveal(self) -> Reveal:
        return self.rules.reveal([parse_face(bid.face) for bid in self.revealed])

    def awaited(self) -> list[int]:
        """The seats that must act before the table can go on."""
        if self.stage == Stage.BIDDING:
            return [seat for seat in range(self.rules.players) if seat not in self.bids]
        return [self.reveal.x_seat] if self.stage == Stage.CHOOSING else []

    def legal_faces(self, seat: int) -> list[str]:
        lock = self.state.locks[seat]
        return [FACES[face] for face in self.rules.legal_faces(parse_face(lock) if lock else NO_LOCK)]

    def add_bid(self, seat: int, bid: Bid) -> None:
        self.bids[seat] = bid
        if len(self.bids) == self.rules.players:
            self.stage = Stage.CHOOSING

    def play(self, option: Option, by_bot: bool) -> None:
        bids = self.revealed
        standing = tuple(face is not None for face in self.reveal.standing)
        moved = self._move(option)
        self.turns.append(Turn(bids, standing, moved, option, by_bot))
        self.bids = {}

    @abstractmethod
    def options(self) -> list[Option]:
        """What X may do with the revealed bids. There is only one option if no X stands, or if all come to the same."""

    @abstractmethod
    def score(self, seat: int) -> float:
        """What the person in this seat has earned. What a bot did for them earns nothing."""

    @abstractmethod
    def _move(self, option: Option) -> tuple[int, ...]:
        """Move on to the next stage, and give the segments that each worm moved."""


class SingleTurn(Table):
    """The one-turn game. A lone X takes the highest free number, and the score is the segments moved."""

    def options(self) -> list[Option]:
        return [Option(max(self.reveal.free, default=0))]

    def score(self, seat: int) -> float:
        return sum(turn.moved[seat] for turn in self.turns if not turn.bids[seat].by_bot)

    def _move(self, option: Option) -> tuple[int, ...]:
        moved = {move.seat: move.segments for move in self.rules.moves(self.reveal, option)}
        self.stage = Stage.PLAYED
        return tuple(moved.get(seat, 0) for seat in range(self.rules.players))


class Race(Table):
    """A whole race. The score is the win, or a share of it, for a person who made most of their own bids."""

    _stalls = 0  # in a row

    def outcomes(self) -> dict[Option, State | int]:
        """The state or the winner that each of X's options leads to."""
        return turn_options(self.rules, self.state, [bid.face for bid in self.revealed])

    def options(self) -> list[Option]:
        outcomes = self.outcomes()
        plainest_first = sorted(outcomes, key=plainness, reverse=True)
        return plainest_first if len(set(outcomes.values())) > 1 else plainest_first[:1]

    def score(self, seat: int) -> float:
        by_bot = sum(turn.bids[seat].by_bot for turn in self.turns)
        if 2 * by_bot >= len(self.turns):
            return 0
        if self.stage == Stage.STAND_OFF:
            return 1 / self.rules.players
        return int(seat == self.winner)

    def _move(self, option: Option) -> tuple[int, ...]:
        turn = played_turn(self.rules, self.state, [bid.face for bid in self.revealed], option)
        self._stalls = self._stalls + 1 if turn.after == self.state else 0
        self.state = turn.after or self.state
        self.distances = turn.distances
        self.line = turn.line
        self.winner = turn.winner
        if turn.winner is not None:
            self.stage = Stage.WON
        elif self._stalls == MAX_STALLS:
            self.stage = Stage.STAND_OFF
        else:
            self.stage = Stage.BIDDING
        return turn.moved
