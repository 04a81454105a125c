"""Seeded tournaments between bots, with rotated seats."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from wurmeln_theory.board.races import BoardCourse, BoardSpec, SteeringSpec
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.simulation.heats import TrackCourse, evenings_of, handicap_of
from wurmeln_theory.simulation.mixed import mixed_standings
from wurmeln_theory.simulation.standings import Standings, standings
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.track.strategy import Strategy

if TYPE_CHECKING:
    import pandas as pd

MIXED_TABLES = "mixed tables"  # the last `field` of a cross-play


def tournament(
    bots: Sequence[BotSpec],
    rules: Rules | None = None,
    races: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    board: BoardSpec = False,
    steering: SteeringSpec = None,
    start: Sequence[int] | None = None,
    evening: int = 1,
) -> Standings:
    """Play seeded races between bots, with the seats rotated.

    Parameters
    ----------
    bots : sequence of bots
        One for each seat: names such as ``"uniform"``, mixes, `Bot` classes or strategies.
    rules : Rules, optional
        By default, the rule sheet's.
    races : int
    seed : int
        The same seed gives the same races.
    threads : int, optional
        By default, one for each core. The result does not depend on it.
    progress : bool
        Whether to show progress bars.
    board : bool, Layout or Board
        Race on the 2-D board and not on the track: with the default sizes, with these, or from this
        position.
    steering : str, Steering or a list of them, optional
        How the worms steer on the board: "blocker" (the default), "racer" or your own; for all, or
        for each bot.
    start : sequence of int, optional
        A handicap: each bot's distance at the start, up to the rules' `length`. It keeps it in every seat.
    evening : int, default 1
        How many races a bot's memory lasts. The bots keep their seats through an evening, and `races` is rounded
        up to whole evenings.

    Returns
    -------
    Standings
        It prints as a table. Each of its `seats` has a `bot` and a `share`, with a 95% interval from
        `low` to `high`. Races that nobody wins are shared, and counted in `stand_offs` and `stuck`.

    Examples
    --------
    >>> always_6, always_5 = {6: 1}, {5: 1}
    >>> result = wt.tournament([always_6, always_5], wt.Rules(players=2, length=12), races=10)
    >>> [seat.share for seat in result.seats]
    [1.0, 0.0]
    >>> wt.tournament([always_6, always_5], wt.Rules(players=2, length=12), races=10, start=(12, 10)).wins
    (0, 10)
    """
    evenings_of(races, evening)  # refused before any table is solved
    if steering and not board:
        raise WurmelnError("steering needs a board: on the track there is nothing to steer")
    if rules is not None:
        start = handicap_of(start, rules)  # refused before any table is solved
    strategies = seat_bots(bots, rules, progress)
    rules = strategies[0].rules
    handicap = handicap_of(start, rules)
    course = BoardCourse(rules, board, steering, handicap) if board else TrackCourse(handicap)
    return standings(strategies, course, races, seed, threads, progress, evening)


def one_against(one: Strategy, field: Strategy, races: int, seed: int) -> Standings:
    """A tournament on the track between one seat of `one`, which is listed first, and `field` in all the others."""
    return tournament([one] + [field] * (one.rules.players - 1), one.rules, races, seed)


def cross_play(
    bots: Sequence[BotSpec],
    rules: Rules,
    races: int = 10_000,
    seed: int = 0,
    threads: int | None = None,
    progress: bool = False,
    board: BoardSpec = False,
    steering: SteeringSpec = None,
    start: Sequence[int] | None = None,
    evening: int = 1,
) -> "pd.DataFrame":
    """Set one seat of each bot against a field of each bot in all the other seats, and against mixed tables.

    Parameters
    ----------
    bots : sequence of bots
        Any number of them.
    rules : Rules
    races : int
        For each pair.
    seed, threads, progress, board, steering, evening
        As for `tournament`.
    start : sequence of int, optional
        A handicap: the one bot's distance at the start, and then those of the field.

    Returns
    -------
    pandas.DataFrame
        A row for each `bot` and `field`: the bot's `share`, with a 95% interval from `low` to `high`.
        Of its `races`, those that nobody won are shared, and counted in `stand_offs` and `stuck`.
        The last field is ``"mixed tables"``: 60 tables of ordinary players, each with habits of their own.

    Examples
    --------
    >>> pairs = wt.cross_play(["uniform", "finisher"], wt.Rules(players=3, length=10), races=2000)
    >>> shares = pairs.set_index(["bot", "field"]).share
    >>> bool(shares["finisher", "uniform"] > 1 / 3 > shares["uniform", "finisher"])
    True
    """
    import pandas as pd

    if not bots:
        raise WurmelnError("a cross-play matrix needs at least one bot")
    evenings_of(races, evening)  # refused before any table is solved
    start = handicap_of(start, rules)
    course = BoardCourse(rules, board, steering, start) if board else TrackCourse(start)
    entered = [seat_bots([bot] * rules.players, rules, progress)[0] for bot in bots]
    rows = []
    for one in entered:
        results = []
        for field in entered:
            seated = [one] + [field] * (rules.players - 1)
            result = tournament(
                seated, rules, races, seed, threads, progress, board, steering, start, evening
            )
            results.append((field.name, result))
        results.append((MIXED_TABLES, mixed_standings(one, course, races, seed, evening=evening)))
        for name, result in results:
            counts = {"races": result.races, "stand_offs": result.stand_offs, "stuck": result.stuck}
            rows.append({"bot": one.name, "field": name} | asdict(result.seats[0]) | counts)
    return pd.DataFrame(rows)
