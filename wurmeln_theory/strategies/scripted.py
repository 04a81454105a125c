"""Bots that users write in Python."""

import importlib
import inspect
import runpy
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules, parse_face
from wurmeln_theory.strategies.ordinary import MixSpec, checked_mix
from wurmeln_theory.track.memory import Memory, Remembering
from wurmeln_theory.track.state import State, States

SURE = np.eye(len(FACES))  # for each face, the mix that always bids it

Answer = TypeVar("Answer")


class PastTurn(NamedTuple):
    """A turn in a bot's `history`: the state in which it was bid, and each seat's face."""

    state: State
    bids: tuple[str, ...]


class Recollection(NamedTuple):
    """What one seat's bot is handed of one evening, if its `bid` has parameters of these names."""

    history: tuple[PastTurn, ...]
    memory: dict[object, object]


class Bot(ABC):
    """A bot of your own: subclass this, and give `bid`. A bot never sees the others' bids for the turn.

    Many races are played side by side, so the calls for one race do not come in a row. To steer an X that stands,
    add ``prospect(self, state, seat)``: how much the bot likes a state that may follow, from 0 to 1.

    Give `bid` a parameter ``history`` to get the race's earlier turns, oldest first, each with its ``state`` and
    ``bids``. Give it a parameter ``memory`` to get a dictionary of its own, which lasts for an evening of races.

    Attributes
    ----------
    rules : Rules
        The rules of the race. They are set before the first call of `bid`.

    Examples
    --------
    >>> class Sprinter(wt.Bot):
    ...     def bid(self, state, seat, rng):
    ...         return 6 if state.locks[seat] == "7" else {6: 0.25, 7: 0.75}
    >>> strategy = wt.bot(Sprinter, wt.Rules(players=2))
    >>> strategy.mixes(wt.States.of(wt.State((9, 12), locks=("7", None))))[0].tolist()
    [[0.0, 0.0, 0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.25, 0.75, 0.0]]

    This one blocks whatever the other seat bid last. Only its first bid ever lets a 6 through:

    >>> class Copycat(wt.Bot):
    ...     def bid(self, state, seat, rng, history):
    ...         return history[-1].bids[1 - seat] if history else 3
    >>> wt.tournament([Copycat, {6: 1}], wt.Rules(players=2, length=10), races=2).stand_offs
    2
    """

    rules: Rules

    @abstractmethod
    def bid(self, state: State, seat: int, rng: np.random.Generator) -> int | str | MixSpec:
        """Choose this turn's bid.

        Parameters
        ----------
        state : State
            Each worm's distance and lock, and where the line is.
        seat : int
            The bot's own seat, counted from 0.
        rng : numpy.random.Generator
            For any luck that the bot wants. It keeps a seeded tournament repeatable.

        Returns
        -------
        int, str or mix
            A face (3 to 7, or "X"), or a mix to draw one from: six chances, or a mapping from faces to chances.
        """


class Scripted(Remembering):
    """A user's bot as a strategy. Whatever it gets wrong is reported under its name."""

    scripted = True

    def __init__(self, rules: Rules, bot: Any):
        name = getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__)
        super().__init__(rules, str(name))
        self.bot = self._ask(bot) if isinstance(bot, type) else bot  # it need not be a `Bot`
        self.bot.rules = rules
        parameters = self._ask(inspect.signature, self.bot.bid).parameters
        self.wants = [name for name in Recollection._fields if name in list(parameters)[3:]]

    def _ask(self, method: Callable[..., Answer], *args: object, **named: object) -> Answer:
        try:
            return method(*args, **named)
        except Exception as error:
            raise WurmelnError(f"the bot {self.name} failed: {type(error).__name__}: {error}") from error

    def _mix(self, state: State, seat: int, rng: np.random.Generator, past: Recollection) -> np.ndarray:
        bid = self._ask(self.bot.bid, state, seat, rng, **{name: getattr(past, name) for name in self.wants})
        if isinstance(bid, Mapping | Sequence | np.ndarray) and not isinstance(bid, str):
            return checked_mix(bid, f"the bot {self.name}")
        return SURE[self._ask(parse_face, bid)]

    def mixes(self, states: States) -> np.ndarray:
        return self.seat_mixes(states, list(range(states.players)), np.random.default_rng(0))

    def seat_mixes(self, states: States, seats: list[int], rng: np.random.Generator) -> np.ndarray:
        return self.recalling(states, seats, rng, lambda place, seat: Recollection((), {}))

    def memory(self, seats: list[int], evenings: int) -> Memory:
        return _Diary(self, seats)

    def recalling(
        self,
        states: States,
        seats: list[int],
        rng: np.random.Generator,
        past: Callable[[int, int], Recollection],
    ) -> np.ndarray:
        """As `seat_mixes`, given the `past` of each place in `states` and each seat."""
        mixes = np.array(
            [
                [self._mix(state, seat, rng, past(place, seat)) for seat in seats]
                for place, state in enumerate(states)
            ]
        )
        illegal = (mixes > 0) & ~states.legal(self.rules)[:, seats]
        if illegal.any():
            race, place, face = np.argwhere(illegal)[0]
            (state,) = states[race : race + 1]
            cause = "locked" if face in self.rules.faces else "not on the dice"
            raise WurmelnError(
                f"the bot {self.name} bid {FACES[face]}, which is {cause} (seat {seats[place] + 1} at {state})"
            )
        return mixes

    def prospects(self, states: States) -> np.ndarray:
        if not hasattr(self.bot, "prospect"):
            return super().prospects(states)
        seats = range(states.players)
        liking = [
            self._ask(float, self._ask(self.bot.prospect, state, seat)) for state in states for seat in seats
        ]
        if not all(0 <= like <= 1 for like in liking):
            raise WurmelnError(f"the bot {self.name} gave a prospect that is not from 0 to 1")
        return np.reshape(liking, (len(states), states.players))


class _Diary(Memory):
    """A user's bot's history of each race, and each seat's own memory of each evening."""

    def __init__(self, strategy: Scripted, seats: list[int]):
        self.strategy = strategy
        self.seats = seats
        self.histories: dict[int, tuple[PastTurn, ...]] = {}
        self.memories: dict[tuple[int, int], dict[object, object]] = {}

    def start_race(self) -> None:
        self.histories.clear()

    def mixes(self, races: np.ndarray, states: States, rng: np.random.Generator) -> np.ndarray:
        evenings = races.tolist()

        def past(place: int, seat: int) -> Recollection:
            evening = evenings[place]
            return Recollection(
                self.histories.get(evening, ()), self.memories.setdefault((evening, seat), {})
            )

        return self.strategy.recalling(states, self.seats, rng, past)

    def observe(self, races: np.ndarray, states: States, bids: np.ndarray) -> None:
        if "history" not in self.strategy.wants:
            return
        for race, state, faces in zip(races.tolist(), states, bids.tolist(), strict=True):
            turn = PastTurn(state, tuple(FACES[face] for face in faces))
            self.histories[race] = (*self.histories.get(race, ()), turn)


def load_class(source: str, name: str) -> Any:
    """The class `name` from a Python file or an importable module."""
    try:
        found = runpy.run_path(source) if source.endswith(".py") else vars(importlib.import_module(source))
    except Exception as error:
        raise WurmelnError(f"cannot load {source}:{name}: {type(error).__name__}: {error}") from error
    if name not in found:
        raise WurmelnError(f"cannot load {source}:{name}: there is no {name} in {source}")
    return found[name]
