"""All that can happen in a room. A room is the sum of its events, and only they are stored (event sourcing).

Whatever was left to chance, such as a seating or a bot's bid, is written in its event. So the same events always
give the same room. The names and fields here are the stored format: to change them, raise `store.FORMAT`.
"""

from dataclasses import dataclass
from enum import StrEnum

from wurmeln_theory.rules import Rules


class Activity(StrEnum):
    TURNS = "turns"  # each round is the one-turn game
    RACES = "races"  # each round is a whole race


@dataclass(frozen=True)
class Setup:
    """What the host chooses. A table has as many seats as the `rules` have players."""

    rules: Rules
    activity: Activity
    rematch: bool  # whether each round has new tables
    seconds: int | None  # for each bid, and for X's option
    equilibrium: tuple[float, ...]  # the one-turn game's symmetric mix


@dataclass(frozen=True)
class Opened:
    setup: Setup
    date: str
    code: str  # short, to be typed
    invitation: str  # long, for the QR code
    host_key: str
    projector_key: str


@dataclass(frozen=True)
class Joined:
    """Players are numbered from 0, in the order of these events."""

    name: str
    key: str


@dataclass(frozen=True)
class Removed:
    player: int


@dataclass(frozen=True)
class DoorSet:
    closed: bool


@dataclass(frozen=True)
class PauseSet:
    paused: bool


@dataclass(frozen=True)
class RoundStarted:
    tables: tuple[tuple[int | None, ...], ...]  # the player in each seat, or None for a bot


@dataclass(frozen=True)
class BidMade:
    table: int
    seat: int
    face: str
    by_bot: bool


@dataclass(frozen=True)
class TurnPlayed:
    """The worms move. The `number` and `shift` are the option of the X that stands, if one does."""

    table: int
    number: int
    shift: int
    by_bot: bool


@dataclass(frozen=True)
class TableStopped:
    table: int


@dataclass(frozen=True)
class Finished:
    pass


Event = (
    Opened
    | Joined
    | Removed
    | DoorSet
    | PauseSet
    | RoundStarted
    | BidMade
    | TurnPlayed
    | TableStopped
    | Finished
)
