"""The rule sheet of Würmeln: what a profile of secret bids does.

A face is held as its place in `FACES`, so a mix is six numbers in that order. This module says who moves,
how far, in what order and with which locks. Where the worms are is the business of `track` and `board`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from wurmeln_theory.errors import WurmelnError, one_of, whole_number

FACES = ("3", "4", "5", "6", "7", "X")
"""The faces of a die, in the order of the six chances in every mix.

Examples
--------
>>> dict(zip(wt.FACES, [0, 0, 0.2, 0.2, 0.4, 0.2]))
{'3': 0, '4': 0, '5': 0.2, '6': 0.2, '7': 0.4, 'X': 0.2}
"""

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


def as_flags(options: dict[str, int | str]) -> list[str]:
    """Rule options as the words of a command line."""
    return [word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", str(value))]


class Reveal(NamedTuple):
    """What is left of the bids once equal ones have cancelled."""

    standing: tuple[int | None, ...]  # each seat's face, or None where it was cancelled
    free: tuple[int, ...]  # the numbers that a lone X may name; empty if no X stands

    @property
    def x_seat(self) -> int:
        """The seat whose X stands, or `NOBODY`."""
        return self.standing.index(X) if X in self.standing else NOBODY


class Option(NamedTuple):
    """What an X that stands chooses.

    Parameters
    ----------
    number : int
        The segments that its worm moves. It is 0 where there is no number to name.
    shift : int
        1 pushes the line a step away, -1 pulls it a step nearer, and 0 leaves it.

    Examples
    --------
    >>> wt.Option(6, shift=-1)
    Option(number=6, shift=-1)
    """

    number: int = 0
    shift: int = 0


def plainness(option: Option) -> tuple[int, int]:
    """Of options that are as good as each other, the plainest names the highest number and leaves the line alone."""
    return option.number, -abs(option.shift)


class Move(NamedTuple):
    """One worm's part of a turn: it shifts the line, if it is the X, and then moves."""

    seat: int
    segments: int
    shift: int = 0


@dataclass(frozen=True)
class Rules:
    """One reading of the rules. The defaults are those of the printed sheet, for three players.

    Parameters
    ----------
    players : int
        How many race, from 2 to 5.
    length : int
        The segments from the start to the line, from 1 to 1,000.
    line_step : int
        The segments by which X shifts the line, from 0 to 100.
    line_reach : int
        The steps that the line may stray from where it began, from 0 to 50. With 0 it is fixed.
    x_order : {"slot", "last"}
        Whether X moves in the slot of the number that it names, or after everybody else.
    repeat : {"separate", "joint", "all"}
        What is locked next turn. A 7 or an X that stands locks itself ("separate"), or both faces ("joint").
        With "all", every face that stands locks itself.
    lowest : int
        The lowest number on the dice, 3 or 4.

    Examples
    --------
    >>> rules = wt.Rules(players=4, length=20)
    >>> rules.flags
    '--players 4 --length 20'
    >>> wt.Rules.edition("worm-up", length=20).changes
    {'length': 20, 'repeat': 'all', 'lowest': 4}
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
    def edition(cls, name: str, **options: int | str) -> "Rules":
        """The rules of a printed edition.

        Parameters
        ----------
        name : {"wurmeln", "worm-up"}
            The edition. *Worm Up!* has no 3, and every face locks itself.
        **options : int or str
            Any parameters of `Rules`. They override the edition's own.

        Returns
        -------
        Rules
        """
        one_of("edition", name, EDITIONS)
        chosen: dict[str, Any] = EDITIONS[name] | options
        return cls(**chosen)

    @property
    def changes(self) -> dict[str, int | str]:
        """The options, other than the number of players, that differ from the defaults."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if field.name != "players" and getattr(self, field.name) != field.default
        }

    @property
    def flags(self) -> str:
        """These rules as they are typed on the command line."""
        return " ".join(as_flags({"players": self.players} | self.changes))

    @property
    def faces(self) -> tuple[int, ...]:
        """The faces on the dice, as places in `FACES`."""
        return tuple(range(NUMBERS.index(self.lowest), len(FACES)))

    @property
    def locking_faces(self) -> tuple[int, ...]:
        """The faces that leave a lock when they stand."""
        return self.faces if self.repeat == "all" else (SEVEN, X)

    def legal_faces(self, lock: int = NO_LOCK) -> tuple[int, ...]:
        """The faces that a player who holds `lock` may bid.

        Parameters
        ----------
        lock : int
            The locked face, as its place in `FACES`, or -1 for none.

        Returns
        -------
        tuple of int
            Places in `FACES`.
        """
        banned = (SEVEN, X) if self.repeat == "joint" and lock != NO_LOCK else (lock,)
        return tuple(face for face in self.faces if face not in banned)

    def reveal(self, bids: Sequence[int]) -> Reveal:
        """A face picked twice or more is cancelled. A cancelled number still counts as picked.

        Parameters
        ----------
        bids : sequence of int
            Each seat's face, as its place in `FACES`.

        Returns
        -------
        Reveal
            `standing` has each seat's face, or None where it is cancelled. `free` has the numbers that X may name.
        """
        standing = tuple([face if bids.count(face) == 1 else None for face in bids])
        if X not in standing:
            return Reveal(standing, ())
        return Reveal(standing, tuple([NUMBERS[face] for face in self.faces if face not in bids]))

    def options(self, reveal: Reveal) -> list[Option]:
        """Each free number with each shift. Whether a shift is legal depends on where the worms are.

        Parameters
        ----------
        reveal : Reveal
            What is left of the bids, from `reveal`.

        Returns
        -------
        list of Option
            Where no X stands, there is one option, which does nothing.
        """
        if reveal.x_seat == NOBODY:
            return [Option()]
        shifts = (0, -1, 1) if self.line_reach else (0,)
        numbers = reveal.free or (0,)
        return [Option(number, shift) for number in numbers for shift in shifts]

    def moves(self, reveal: Reveal, option: Option) -> tuple[Move, ...]:
        """The moves of a turn in their order: lowest number first.

        Parameters
        ----------
        reveal : Reveal
            What is left of the bids, from `reveal`.
        option : Option
            What the X chooses, if one stands.

        Returns
        -------
        tuple of Move
            The `seat`, `segments` and `shift` of each bid that stands.
        """
        slots = []
        for seat, face in enumerate(reveal.standing):
            if face == X:
                waits = self.x_order == "last" or not option.number
                slot = LONGEST_MOVE + 1 if waits else option.number
                slots.append((slot, Move(seat, *option)))
            elif face is not None:
                slots.append((NUMBERS[face], Move(seat, NUMBERS[face])))
        return tuple([move for _, move in sorted(slots)])

    def locks_after(self, reveal: Reveal) -> tuple[int, ...]:
        """A locking face that stood is locked for one turn. Any other result clears the lock.

        Parameters
        ----------
        reveal : Reveal
            What is left of the bids, from `reveal`.

        Returns
        -------
        tuple of int
            Each seat's lock, as a place in `FACES`, or -1 for none.
        """
        locking = self.locking_faces
        return tuple([face if face in locking else NO_LOCK for face in reveal.standing])

    def _repr_html_(self) -> str:
        from wurmeln_theory.text.rules import rules_html  # here, because `text` imports this module

        return rules_html(self)
