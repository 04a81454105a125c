"""Exact answers about any bots: what they win, and what the best reply to them wins."""

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.fields import Field, FieldSpec, listed_bots
from wurmeln_theory.strategies.registry import rules_of
from wurmeln_theory.tables.best_reply import BestReply, PartsTable
from wurmeln_theory.tables.exact import WinChances
from wurmeln_theory.track.strategy import Lineup


def _whole_table(spec: FieldSpec, rules: Rules, progress: bool) -> Field:
    field = Field(spec, rules, progress)
    if not field.for_every_seat:
        raise WurmelnError(
            f"give one bot, or one for each of the {rules.players} seats, not {len(field.bots)}"
        )
    return field


def _chances(own: Lineup, field: Field, threads: int | None, progress: bool) -> WinChances:
    return WinChances(PartsTable("win chances", field.parts(own, threads, progress)))


def win_chances(
    hero: FieldSpec,
    field: FieldSpec | None = None,
    threads: int | None = None,
    progress: bool = False,
    rules: Rules | None = None,
) -> WinChances:
    """Work out each seat's exact win chance if it plays one bot, against any others.

    Parameters
    ----------
    hero : bot or list of bots
        What the one seat plays: anything that `bot` takes, if it gives its mixes. A list has a bot for every seat.
    field : bot or list of bots, optional
        What the other seats play, as for `best_reply`. By default, `hero` too.
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.
    rules : Rules, optional
        By default those of a bot that has its own, or else the standard rules for three.

    Returns
    -------
    WinChances
        `.opening` and ``[state]`` give a win chance for each seat.

    Examples
    --------
    >>> wt.win_chances("uniform", rules=wt.Rules(players=3, length=10)).opening.round(3).tolist()
    [0.333, 0.333, 0.333]
    """
    rules = rules or rules_of([*listed_bots(hero), *listed_bots(field)])
    own = _whole_table(hero, rules, progress)
    return _chances(own.lineup(), own if field is None else Field(field, rules, progress), threads, progress)


def best_reply(
    field: FieldSpec, threads: int | None = None, progress: bool = False, rules: Rules | None = None
) -> BestReply:
    """Work out the strategy that wins most over the whole race, for a seat that knows how all the others bid.

    Parameters
    ----------
    field : bot or list of bots
        One bot for all the other seats; a list with one for each other seat, in their order after the replying
        seat; or a list or `Lineup` with one for every seat, where each seat replies to the rest. A bot is anything
        that `bot` takes, if it gives its mixes. One that draws its own bids or remembers is refused.
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.
    rules : Rules, optional
        By default those of `field`, if it has its own, or else the standard rules for three.

    Returns
    -------
    BestReply
        A strategy. Its `.opening` and ``[state]`` give a win chance for each seat.

    Examples
    --------
    >>> wt.best_reply("mix:1,0,0,0,0,0", rules=wt.Rules(players=2, length=10)).opening.round(3).tolist()
    [1.0, 1.0]
    >>> others = ["finisher", {6: 0.5, 7: 0.5}]
    >>> reply = wt.best_reply(others, rules=wt.Rules(players=3, length=10))
    >>> share = wt.tournament([reply, *others], races=20_000).seats[0].share
    >>> bool(abs(share - reply.opening[0]) < 0.015)
    True
    """
    others = Field(field, rules or rules_of(listed_bots(field)), progress)
    reply = BestReply(
        others.parts(None, threads, progress), by_seat=others.for_every_seat and not others.alike
    )
    reply.exact = others.exact
    return reply


def exploitability(
    field: FieldSpec, threads: int | None = None, progress: bool = False, rules: Rules | None = None
) -> np.ndarray:
    """Work out what each seat gains, from the start of the race, by leaving a strategy for the best reply to it.

    Parameters
    ----------
    field : bot or list of bots
        The strategy: anything that `bot` takes, if it gives its mixes. A list has a bot for every seat.
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.
    rules : Rules, optional
        By default those of `field`, if it has its own, or else the standard rules for three.

    Returns
    -------
    numpy.ndarray
        A gain in win chance for each seat. It is 0 for an equilibrium.

    Examples
    --------
    >>> bool(wt.exploitability("equilibrium", rules=wt.Rules(players=3, length=10)).max() < 1e-4)
    True
    """
    table = _whole_table(field, rules or rules_of(listed_bots(field)), progress)
    leaving = best_reply(table.lineup(), threads, progress).opening
    return leaving - _chances(table.lineup(), table, threads, progress).opening
