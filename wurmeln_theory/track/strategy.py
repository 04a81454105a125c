"""What every way of bidding has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.arithmetic import row_shares
from wurmeln_theory.rules import FACE_COUNT, Rules
from wurmeln_theory.track.state import States

Prospects = Callable[[States], np.ndarray]  # what an X steers by: see `Strategy.prospects`


class Strategy(ABC):
    """A way to bid that depends on the state alone. It answers for many states and all seats at once.

    Tournaments, the board and exact best replies all take strategies in this form. Make one with `bot`, or
    subclass this and give `mixes`.

    Parameters
    ----------
    rules : Rules
        The rules that it plays by.
    name : str
        What tables and charts call it.

    Examples
    --------
    >>> strategy = wt.bot("uniform", wt.Rules(players=2))
    >>> states = wt.States.of(wt.State((9, 12), locks=("X", None)))
    >>> strategy.mixes(states)[0, 0]
    array([0.2, 0.2, 0.2, 0.2, 0.2, 0. ], dtype=float32)
    """

    symmetric = True  # whether the answers stay the same when the seats change places
    scripted = False  # whether it is a user's Python code, which may draw its own bids and keep a memory
    exact = True  # false if its win chances are estimates
    knows_chances = False  # whether it can answer `chances`

    def __init__(self, rules: Rules, name: str):
        self.rules = rules
        self.name = name

    @abstractmethod
    def mixes(self, states: States) -> np.ndarray:
        """The chance of each bid.

        Parameters
        ----------
        states : States

        Returns
        -------
        numpy.ndarray
            By [state, seat, face].
        """

    def seat_mixes(self, states: States, seats: list[int], rng: np.random.Generator) -> np.ndarray:
        """The mixes of some seats only, as a race asks for them.

        Parameters
        ----------
        states : States
        seats : list of int
        rng : numpy.random.Generator
            For a bot that draws its own bids.
        """
        return self.mixes(states)[:, seats]

    def prospects(self, states: States) -> np.ndarray:
        """How much each seat likes each state. An X that stands takes the option with the best prospects.

        The default is an ordinary player's guess at the win chance: a share that falls with the cube of the
        distance. Such an X names the highest number, pulls the line nearer when ahead and pushes it away when behind.

        Parameters
        ----------
        states : States

        Returns
        -------
        numpy.ndarray
            From 0 to 1, by [state, seat].
        """
        nearness = 1 / states.distances.astype(np.float32)
        nearness *= nearness * nearness
        return row_shares(nearness)

    def chances(self, states: States) -> np.ndarray:
        """Each seat's win chance if all play this strategy. Only a strategy that `knows_chances` can say.

        Parameters
        ----------
        states : States

        Returns
        -------
        numpy.ndarray
            By [state, seat]. Each state's chances add up to 1.
        """
        raise WurmelnError(
            f"the bot {self.name} does not know its win chances: win_chances(bot) works them out"
        )

    def rough_chances(self, states: States) -> np.ndarray:
        """As `chances`, but quick for any number of states. Where it is an estimate, it is fit only to be averaged.

        Parameters
        ----------
        states : States

        Returns
        -------
        numpy.ndarray
            By [state, seat].
        """
        return self.chances(states)

    def __repr__(self) -> str:
        return f"<strategy {self.name}>"


class Blend(Strategy):
    """Each turn, bid like one of several strategies, drawn by their weights."""

    def __init__(self, parts: Sequence[tuple[float, Strategy]], name: str):
        super().__init__(parts[0][1].rules, name)
        total = sum(weight for weight, _ in parts)
        self.parts = [(np.float32(weight / total), part) for weight, part in parts if weight]

    def mixes(self, states: States) -> np.ndarray:
        mixes = np.zeros((len(states), states.players, FACE_COUNT), np.float32)
        for weight, part in self.parts:
            mixes += weight * part.mixes(states)
        return mixes


class Lineup(Strategy):
    """A strategy for each seat.

    Parameters
    ----------
    strategies : sequence of Strategy
        One for each seat, in their order.

    Examples
    --------
    >>> rules = wt.Rules(players=2, length=10)
    >>> lineup = wt.Lineup([wt.bot("mix:0,0,0,0,1,0", rules), wt.bot("mix:1,0,0,0,0,0", rules)])
    >>> lineup.mixes(wt.States.of(wt.State.start(rules)))[0].argmax(axis=1).tolist()
    [4, 0]
    """

    def __init__(self, strategies: Sequence[Strategy]):
        super().__init__(strategies[0].rules, ", ".join(strategy.name for strategy in strategies))
        self.seats: dict[Strategy, list[int]] = {}  # each distinct strategy is asked once, for all its seats
        for seat, strategy in enumerate(strategies):
            self.seats.setdefault(strategy, []).append(seat)
        self.symmetric = len(self.seats) == 1 and strategies[0].symmetric
        self.scripted = any(strategy.scripted for strategy in strategies)

    def mixes(self, states: States, rng: np.random.Generator | None = None) -> np.ndarray:
        mixes = np.empty((len(states), states.players, FACE_COUNT), np.float32)
        for strategy, seats in self.seats.items():
            if rng is None:
                mixes[:, seats] = strategy.mixes(states)[:, seats]
            else:
                mixes[:, seats] = strategy.seat_mixes(states, seats, rng)
        return mixes

    def prospects(self, states: States) -> np.ndarray:
        prospects = np.empty((len(states), states.players), np.float32)
        for strategy, seats in self.seats.items():
            prospects[:, seats] = strategy.prospects(states)[:, seats]
        return prospects
