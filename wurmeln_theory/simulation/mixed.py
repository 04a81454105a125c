"""How a strategy does at mixed tables: the test of every claim about ordinary players."""

from wurmeln_theory.simulation.heats import Course, TrackCourse
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.simulation.standings import Standing, Standings, standings
from wurmeln_theory.strategies.mixed_tables import TEST, mixed_tables
from wurmeln_theory.track.strategy import Strategy


def at_mixed_tables(strategy: Strategy, races: int, seed: int = 0, tables: int = TEST) -> Standing:
    """The share that one seat wins in about `races` simulated races, spread evenly over a set of `tables`.

    The interval covers the luck of the races at these very tables.
    """
    return mixed_standings(strategy, TrackCourse(), races, seed, tables).seats[0]


def mixed_standings(
    strategy: Strategy, course: Course, races: int, seed: int, tables: int = TEST, evening: int = 1
) -> Standings:
    """As `at_mixed_tables`, on any course, and with the races that nobody won. Its one seat is the strategy's."""
    opponents = mixed_tables(strategy.rules, tables)
    each = max(1, round(races / len(opponents)))
    results = []
    for table, others in enumerate(opponents):
        stream = (seed * len(opponents) + table) % 2**64
        seating = [table % strategy.rules.players]  # the seats rotate from one table to the next
        results.append(
            standings([strategy, *others], course, each, stream, evening=evening, rotations=seating)
        )
    share = sum(result.seats[0].share for result in results) / len(results)
    played = sum(result.races for result in results)
    return Standings(
        races=played,
        seats=(Standing(strategy.name, share, *wilson_interval(share, played / evening)),),
        stand_offs=sum(result.stand_offs for result in results),
        stuck=sum(result.stuck for result in results),
    )
