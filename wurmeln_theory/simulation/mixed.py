"""How a strategy does at mixed tables: the test of every claim about ordinary players."""

from wurmeln_theory.simulation.heats import TrackCourse
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.simulation.standings import Standing, standings
from wurmeln_theory.strategies.mixed_tables import TEST, mixed_tables
from wurmeln_theory.track.strategy import Strategy


def at_mixed_tables(strategy: Strategy, races: int, seed: int = 0, tables: int = TEST) -> Standing:
    """The share that one seat wins in about `races` simulated races, spread evenly over a set of `tables`.

    The interval covers the luck of the races at these very tables.
    """
    opponents = mixed_tables(strategy.rules, tables)
    each = max(1, round(races / len(opponents)))
    shares = [
        standings([strategy, *others], TrackCourse(), each, seed * len(opponents) + table).seats[0].share
        for table, others in enumerate(opponents)
    ]
    share = sum(shares) / len(shares)
    return Standing(strategy.name, share, *wilson_interval(share, each * len(shares)))
