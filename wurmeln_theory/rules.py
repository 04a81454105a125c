"""The rule sheet of Würmeln: what a profile of secret bids does.

A face is held as its place in `FACES`, so a mix is six numbers in that order. This module says who moves,
how far, in what order and with which locks. Where the worms are is the business of `track` and `board`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from wurmeln_theory.errors import WurmelnError, one_of, whole_number

FACES = ("3", "4", "5", "6", "7", "X")
FACE_COUNT = len(FACES)
NUMBERS = (3, 4, 5, 6, 7)  # what the faces before X are worth
LONGEST_MOVE = NUMBERS[-1]
SEVEN = FACES.index("7")
X = FACES.index("X")
NO_LOCK = -1
NOBODY = -1

X_ORDERS = ("slot", "last")
REPEATS = ("separate", "joint", "all")
EDITIONS: dict[str, dict[str, Any]] = {"wurmeln": {}, "worm-up": {"lowest": 4, "repeat": "all"}}
MAX_LENGTH = 1000
MIN_PLAYERS = 2
MAX_PLAYERS = 5  # the box has five dice
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)
SEGMENT_CM = 2.0  # assumed: the rule sheet puts the line 70 cm away, and gives no size for a segment

STALL_ENDS = 1e-6  # the chance that a stall ends the race, with the win shared
X_TIE = 1e-6  # X takes any option whose win chance is this close to the best


def parse_face(label: object) -> int:
    """The face that `label` names: 3 to 7, as a number or as text, or X in either case."""
    text = str(label).strip().upper()
    if text not in FACES:
        raise WurmelnError(f"{label!r} is not a face: the faces are {', '.join(FACES)}")
    return FACES.index(text)


def player_count(count: object, name: str = "the number of players") -> int:
    """Return `count`, if that many can play."""
    return whole_number(name, count, MIN_PLAYERS, MAX_PLAYERS)


class Reveal(NamedTuple):
    """What is left of the bids once equal ones have cancelled."""

    standing: tuple[int | None, ...]  # each seat's face, or None where it was cancelled
    free: tuple[int, ...]  # the numbers that a lone X may name; empty if no X stands

    @property
    def x_seat(self) -> int:
        """The seat whose X stands, or `NOBODY`."""
        return self.standing.index(X) if X in self.standing else NOBODY


class Option(NamedTuple):
    """What a successful X chooses. The number is 0 where there is none to name."""

    number: int = 0
    shift: int = 0  # +1 pushes the line away, -1 pulls it nearer


class Move(NamedTuple):
    """One worm's part of a turn: it shifts the line, if it is the X, and then moves."""

    seat: int
    segments: int
    shift: int = 0


@dataclass(frozen=True)
class Rules:
    """One reading of the rules. The defaults are those of the printed sheet, for three players.

    `length` is the segments from the start to the line. X may shift the line by `line_step` segments, up to
    `line_reach` steps from where it began. X moves in the `slot` of the number that it names, or `last`.
    A successful 7 or X bans that face next turn (`separate`) or both (`joint`), or `all` faces ban
    themselves. `lowest` is the lowest number on the dice.
    """

    players: int = 3
    length: int = 35
    line_step: int = 2
    line_reach: int = 1
    x_order: str = "slot"
    repeat: str = "separate"
    lowest: int = 3

    def __post_init__(self) -> None:
        limits = {
            "players": (MIN_PLAYERS, MAX_PLAYERS),
            "length": (1, MAX_LENGTH),
            "line_step": (0, 100),
            "line_reach": (0, 50),
            "lowest": (3, 4),
        }
        for name, (low, high) in limits.items():
            object.__setattr__(self, name, whole_number(name, getattr(self, name), low, high))
        one_of("x_order", self.x_order, X_ORDERS)
        one_of("repeat", self.repeat, REPEATS)

    @classmethod
    def edition(cls, name: str, **options: Any) -> "Rules":
        """The rules of a printed edition, ``"wurmeln"`` or ``"worm-up"``, with any further options."""
        one_of("edition", name, EDITIONS)
        return cls(**EDITIONS[name] | options)

    @property
    def changes(self) -> dict[str, Any]:
        """The options, other than the number of players, that differ from the defaults."""
        options = [field for field in fields(self) if field.name != "players"]
        return {o.name: getattr(self, o.name) for o in options if getattr(self, o.name) != o.default}

    @property
    def flags(self) -> str:
        """These rules as they are typed on the command line."""
        options = {"players": self.players} | self.changes
        return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces on the dice."""
        return tuple(range(NUMBERS.index(self.lowest), len(FACES)))

    @property
    def locking_faces(self) -> tuple[int, ...]:
        """The faces that leave a lock when they succeed."""
        return self.faces if self.repeat == "all" else (SEVEN, X)

    def legal_faces(self, lock: int = NO_LOCK) -> tuple[int, ...]:
        """The faces that a player who holds `lock` may bid."""
        banned = (SEVEN, X) if self.repeat == "joint" and lock != NO_LOCK else (lock,)
        return tuple(face for face in self.faces if face not in banned)

    def reveal(self, bids: Sequence[int]) -> Reveal:
        """A face picked twice or more is cancelled. A cancelled number still counts as picked."""
        standing = tuple([face if bids.count(face) == 1 else None for face in bids])
        if X not in standing:
            return Reveal(standing, ())
        return Reveal(standing, tuple([NUMBERS[face] for face in self.faces if face not in bids]))

    def options(self, reveal: Reveal) -> list[Option]:
        """Each free number with each shift. Whether a shift is legal depends on where the worms are."""
        if reveal.x_seat == NOBODY:
            return [Option()]
        shifts = (0, -1, 1) if self.line_reach else (0,)
        return [Option(number, shift) for number in reveal.free or (0,) for shift in shifts]

    def moves(self, reveal: Reveal, option: Option) -> tuple[Move, ...]:
        """The moves of a turn in their order: lowest number first."""
        slots = []
        for seat, face in enumerate(reveal.standing):
            if face == X:
                waits = self.x_order == "last" or not option.number
                slots.append((NUMBERS[-1] + 1 if waits else option.number, Move(seat, *option)))
            elif face is not None:
                slots.append((NUMBERS[face], Move(seat, NUMBERS[face])))
        return tuple([move for _, move in sorted(slots)])

    def locks_after(self, reveal: Reveal) -> tuple[int, ...]:
        """A locking face that succeeded is locked for one turn. Any other result clears the lock."""
        locking = self.locking_faces
        return tuple([face if face in locking else NO_LOCK for face in reveal.standing])

    def _repr_html_(self) -> str:
        locks = {
            "separate": "7 and X lock themselves",
            "joint": "7 or X locks both",
            "all": "every face locks itself",
        }
        shifts = f"X shifts it by {self.line_step}, up to {self.line_reach * self.line_step} from its start"
        rows = {
            "players": self.players,
            "length": f"{self.length} segments",
            "faces": " ".join(FACES[face] for face in self.faces),
            "the line": shifts if self.line_reach * self.line_step else "fixed",
            "X moves": "last" if self.x_order == "last" else "in the slot of its number",
            "after a success": locks[self.repeat],
        }
        cells = (
            f'<tr><th>{name}</th><td style="text-align:left">{text}</td></tr>' for name, text in rows.items()
        )
        return f"<table>{''.join(cells)}</table>"
