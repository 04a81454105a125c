"""Exact answers about any bots: what they win, and what the best reply to them wins."""

import numpy as np

from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.registry import BotSpec, bot, rules_of
from wurmeln_theory.tables.exact import WinChances, one_against_the_field


def win_chances(
    hero: BotSpec,
    field: BotSpec | None = None,
    threads: int | None = None,
    progress: bool = False,
    rules: Rules | None = None,
) -> WinChances:
    """Work out each seat's exact win chance if it plays one bot, and all the other seats play another.

    Parameters
    ----------
    hero : bot
        What the one seat plays: anything that `bot` takes, if it gives its mixes.
    field : bot, optional
        What all the other seats play. By default, `hero` too.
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
    rules = rules or rules_of([hero, field])
    own = bot(hero, rules, progress)
    return one_against_the_field(
        own, own if field is None else bot(field, rules, progress), threads, progress
    )


def best_reply(
    field: BotSpec, threads: int | None = None, progress: bool = False, rules: Rules | None = None
) -> WinChances:
    """Work out the most that each seat can win over the whole race, if it knows how all the others bid.

    Parameters
    ----------
    field : bot
        What all the other seats play: anything that `bot` takes, if it gives its mixes.
    threads : int, optional
        By default, one for each core.
    progress : bool, default False
        Whether to show a progress bar.
    rules : Rules, optional
        By default those of `field`, if it has its own, or else the standard rules for three.

    Returns
    -------
    WinChances
        `.opening` and ``[state]`` give a win chance for each seat.

    Examples
    --------
    >>> wt.best_reply("mix:1,0,0,0,0,0", rules=wt.Rules(players=2, length=10)).opening.round(3).tolist()
    [1.0, 1.0]
    """
    return one_against_the_field(None, bot(field, rules or rules_of([field]), progress), threads, progress)


def exploitability(
    field: BotSpec, threads: int | None = None, progress: bool = False, rules: Rules | None = None
) -> np.ndarray:
    """Work out what each seat gains, from the start of the race, by leaving a strategy for the best reply to it.

    Parameters
    ----------
    field : bot
        The strategy: anything that `bot` takes, if it gives its mixes.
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
    strategy = bot(field, rules or rules_of([field]), progress)
    leaving = best_reply(strategy, threads, progress)
    staying = win_chances(strategy, None, threads, progress)
    return leaving.opening - staying.opening
