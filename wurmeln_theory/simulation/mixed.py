"""How a strategy does at mixed tables: the test of every claim about ordinary players."""

from dataclasses import replace

from wurmeln_theory.simulation.heats import Course, Heat, TrackCourse, evenings_of, heats
from wurmeln_theory.simulation.standings import Standing, Standings, play_heats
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
    evenings = evenings_of(each, evening)
    schedule: list[Heat] = []
    for table, others in enumerate(opponents):
        stream = (seed * len(opponents) + table) % 2**64
        seating = [table % strategy.rules.players]  # the seats rotate from one table to the next
        schedule += heats([strategy, *others], evenings, stream, course.heat_size, seating)
    names = [bot.name for bot in (strategy, *opponents[0])]
    result = play_heats(names, schedule, course, int(evening), threads=1)
    return replace(
        result, seats=result.seats[:1], wins=result.wins[:1], start=result.start and result.start[:1]
    )
