"""Bots that users write in Python."""

import importlib
import runpy
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules, parse_face
from wurmeln_theory.strategies.ordinary import MixSpec, checked_mix
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Strategy

SURE = np.eye(len(FACES))  # for each face, the mix that always bids it

Answer = TypeVar("Answer")


class Bot(ABC):
    """A bot of your own: subclass this, and give `bid`. A bot never sees the others' bids for the turn.

    Many races are played side by side, so the calls for one race do not come in a row. To steer an X that stands,
    add ``prospect(self, state, seat)``: how much the bot likes a state that may follow, from 0 to 1.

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


class Scripted(Strategy):
    """A user's bot as a strategy. Whatever it gets wrong is reported under its name."""

    scripted = True

    def __init__(self, rules: Rules, bot: Any):
        name = getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__)
        super().__init__(rules, str(name))
        self.bot = self._ask(bot) if isinstance(bot, type) else bot  # it need not be a `Bot`
        self.bot.rules = rules

    def _ask(self, method: Callable[..., Answer], *args: object) -> Answer:
        try:
            return method(*args)
        except Exception as error:
            raise WurmelnError(f"the bot {self.name} failed: {type(error).__name__}: {error}") from error

    def _mix(self, state: State, seat: int, rng: np.random.Generator) -> np.ndarray:
        bid = self._ask(self.bot.bid, state, seat, rng)
        if isinstance(bid, Mapping | Sequence | np.ndarray) and not isinstance(bid, str):
            return checked_mix(bid, f"the bot {self.name}")
        return SURE[self._ask(parse_face, bid)]

    def mixes(self, states: States) -> np.ndarray:
        return self.seat_mixes(states, list(range(states.players)), np.random.default_rng(0))

    def seat_mixes(self, states: States, seats: list[int], rng: np.random.Generator) -> np.ndarray:
        mixes = np.array([[self._mix(state, seat, rng) for seat in seats] for state in states])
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


def load_class(source: str, name: str) -> Any:
    """The class `name` from a Python file or an importable module."""
    try:
        found = runpy.run_path(source) if source.endswith(".py") else vars(importlib.import_module(source))
    except Exception as error:
        raise WurmelnError(f"cannot load {source}:{name}: {type(error).__name__}: {error}") from error
    if name not in found:
        raise WurmelnError(f"cannot load {source}:{name}: there is no {name} in {source}")
    return found[name]
