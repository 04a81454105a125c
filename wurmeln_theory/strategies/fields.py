"""The opponents in an exact answer: who sits where, and whether their bids follow from the state alone."""

from collections.abc import Sequence
from numbers import Number
from typing import TypeAlias, cast

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.learner.guides import Kind
from wurmeln_theory.strategies.learner.player import GuidedPlayer
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.strategies.scripted import Scripted
from wurmeln_theory.tables.seat_sweep import Part, SeatSweep
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup, Strategy

# One bot for all the other seats, a bot for each other seat in order, or a bot for every seat.
FieldSpec: TypeAlias = BotSpec | Sequence[BotSpec]

ASKED_AGAIN = 20  # states of each batch
MOST_MEMORY = 0.25  # of a fitted player's bids. Most fits give the last bid some small share, by chance
SCRIPTED_SECONDS = 25e-6  # roughly, for one answer of a user's bot


class Steady(Strategy):
    """A user's bot, held to answers that follow from the state and the seat alone.

    No check can prove that of any Python code. This one watches the bot's `rng`, and asks some states of every batch
    again in another order.
    """

    symmetric = False  # it is told its seat, and may care

    def __init__(self, script: Scripted):
        super().__init__(script.rules, script.name)
        self.script = script

    def mixes(self, states: States) -> np.ndarray:
        return self.seat_mixes(states, list(range(states.players)), np.random.default_rng(0))

    def seat_mixes(self, states: States, seats: list[int], rng: np.random.Generator) -> np.ndarray:
        if not len(states):
            return uniform(self.rules).seat_mixes(states, seats, rng)
        untouched = rng.bit_generator.state
        mixes = self.script.seat_mixes(states, seats, rng)
        if rng.bit_generator.state != untouched:
            raise _no_exact_answer(self, "draws from rng", "let it return its mix, or play a tournament")
        again = self.script.seat_mixes(states[:ASKED_AGAIN][::-1], seats[::-1], rng)
        if not np.array_equal(again[::-1, ::-1], mixes[:ASKED_AGAIN]):
            raise _no_exact_answer(self, "answers one state in two ways, so it remembers or draws")
        return mixes

    def prospects(self, states: States) -> np.ndarray:
        return self.script.prospects(states)


def _no_exact_answer(strategy: Strategy, cause: str, remedy: str = "play a tournament") -> WurmelnError:
    return WurmelnError(
        f"an exact answer needs a mix for each state, but the bot {strategy.name} {cause}: {remedy}"
    )


def listed_bots(spec: FieldSpec | None) -> list[BotSpec]:
    """The bots in `spec`. A list of numbers is one bot: a mix."""
    if spec is None:
        return []
    if isinstance(spec, Lineup):
        seated = {seat: strategy for strategy, seats in spec.seats.items() for seat in seats}
        return [seated[seat] for seat in sorted(seated)]
    several = isinstance(spec, list | tuple) and not any(isinstance(one, Number) for one in spec)
    return list(cast(Sequence[BotSpec], spec)) if several else [cast(BotSpec, spec)]


def _memory_share(strategy: Strategy) -> float:
    """How often a fitted player goes by their last bid, which no state holds. A sweep leaves that out."""
    if not isinstance(strategy, GuidedPlayer):
        return 0
    return sum(
        share for guide, share in strategy.guides.items() if guide.kind in (Kind.REPEATER, Kind.SWITCHER)
    )


def _steady(strategy: Strategy) -> Strategy:
    if isinstance(strategy, Scripted) and not strategy.wants:
        return Steady(strategy)
    if strategy.scripted:
        raise _no_exact_answer(strategy, "remembers earlier turns")
    if _memory_share(strategy) > MOST_MEMORY:
        raise _no_exact_answer(
            strategy, f"goes by its last bid in {_memory_share(strategy):.0%} of its turns"
        )
    return strategy


class Field:
    """The opponents of a seat. Either there is a bot `for_every_seat`, or the bots sit after that seat, in order."""

    def __init__(self, spec: FieldSpec, rules: Rules, progress: bool = False):
        specs = listed_bots(spec)
        players = rules.players
        if len(specs) not in (1, players - 1, players):
            raise WurmelnError(
                f"the rules have {players} players, but there are {len(specs)} bots: give one bot, one for each"
                " other seat, or one for every seat"
            )
        keys = [one if isinstance(one, str) else id(one) for one in specs]
        distinct = dict(zip(keys, specs, strict=True))
        made = {key: _steady(bot(one, rules, progress)) for key, one in distinct.items()}
        self.rules = rules
        self.exact = not any(map(_memory_share, made.values()))
        self.alike = len(made) == 1
        self.bots = [made[keys[0]]] * players if self.alike else [made[key] for key in keys]
        self.for_every_seat = len(self.bots) == players

    def lineup(self, seat: int = 0) -> Lineup:
        """The table as this seat finds it. Where it has no bot of its own, any will do: its bids are never read."""
        if self.for_every_seat:
            return Lineup(self.bots)
        bots = [uniform(self.rules), *self.bots]
        return Lineup([bots[place - seat] for place in range(len(bots))])

    def sweep(self, own: Strategy | None, seat: int | None, rules: Rules | None = None) -> SeatSweep:
        """The sweep for one seat, or for all, which plays `own` or else the best reply."""
        method = SeatSweep(own, self.lineup(seat or 0), rules or self.rules, seat)
        players = [*self.bots, *listed_bots(own)]
        scripts = sum(isinstance(one, Steady) for one in players)
        method.parallel = not scripts
        method.seconds_per_state += scripts * SCRIPTED_SECONDS
        return method

    def parts(self, own: Strategy | None, threads: int | None, progress: bool) -> list[Part]:
        """The answers for each seat, in as few sweeps as will do."""
        seats = range(self.rules.players)
        if self.for_every_seat:
            return list(self.sweep(own, None).solve(threads, progress).values())
        if all(one.symmetric for one in self.bots) and (own is None or own.symmetric):
            return [self.sweep(own, 0).solve(threads, progress)[0]] * len(seats)
        return [self.sweep(own, seat).solve(threads, progress)[seat] for seat in seats]
