"""A tournament that writes its races down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.logs.reading.cells import LONGEST_NAME
from wurmeln_theory.logs.reading.limits import MAX_ROWS
from wurmeln_theory.logs.writing import checked_names
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.simulation.heats import Handicap, Heat, TrackCourse, handicap_of
from wurmeln_theory.simulation.standings import Standings, standings
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.track.memory import Memories
from wurmeln_theory.track.moves import WON
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.races import Turn


class LoggedTournament(NamedTuple):
    """A tournament's `standings`, and the `log` of those same races."""

    standings: Standings
    log: pd.DataFrame


class _Scribe(TrackCourse):
    """Plays heats, and keeps each turn's rows."""

    def __init__(self, handicap: Handicap) -> None:
        super().__init__(handicap)
        self.pages: list[np.ndarray] = []
        self.games = 0
        self.rows = 0

    def turns(self, heat: Heat, memories: Memories | None = None) -> Iterator[Turn]:
        plan = plan_of(heat.lineup.rules)
        seats = np.arange(len(heat.entrants))
        for count, turn in enumerate(super().turns(heat, memories), 1):
            game = self.games + 1 + turn.races[:, None]
            stands = plan.chooser[plan.outcome[turn.profiles], None] == seats
            number, shift = plan.options[turn.chosen].T[..., None]
            won = turn.results[:, None] == WON - seats
            columns = np.broadcast_arrays(
                game, count, heat.entrants, turn.bids, stands, number, shift, won, turn.states.distances
            )
            self.pages.append(np.stack(columns, axis=-1, dtype=np.int32).reshape(stands.size, len(columns)))
            self.rows += stands.size
            if self.rows > MAX_ROWS:
                raise WurmelnError(f"the log would have over {MAX_ROWS:,} rows: play fewer races")
            yield turn
        self.games += heat.races

    def frame(self, names: Sequence[str]) -> pd.DataFrame:
        rows = np.concatenate(self.pages)
        game, turn, player = rows.T[:3]
        in_order = rows[np.lexsort([player, turn, game])]
        game, turn, player, bid, stands, number, shift, won, distance = in_order.T
        called = np.array(names, object)[player]
        frame = pd.DataFrame(
            {
                "game": game,
                "turn": turn,
                "player": called,
                "bid": np.array(FACES, object)[bid],
                "number": pd.Series(number, dtype="Int8").where((stands > 0) & (number > 0)),
                "shift": pd.Series(shift, dtype="Int8").where(stands > 0),
                "winner": pd.Series(called).where(won > 0),
            }
        )
        return frame.assign(distance=distance) if self.handicap else frame


def logged_tournament(
    bots: Sequence[BotSpec],
    rules: Rules | None = None,
    races: int = 20,
    seed: int = 0,
    names: Sequence[str] | None = None,
    progress: bool = False,
    start: Sequence[int] | None = None,
) -> LoggedTournament:
    """Play the races that `tournament` plays with this seed, and keep their log.

    Parameters
    ----------
    bots : sequence
        One bot a seat, named in any way that `tournament` takes.
    rules : Rules, optional
        The rules of the races, which are played on the track.
    races, seed : int
        How many races to play, and the seed of their dice.
    names : sequence of str, optional
        The players' names. By default they are called after their bots, as in "bot 2 (uniform)".
    progress : bool, optional
        Whether to show progress bars.
    start : sequence of int, optional
        A handicap: each bot's distance at the start. The log then has a `distance` column.

    Returns
    -------
    LoggedTournament
        The `standings`, and the `log` as a frame. The winner's last row of each game names the `winner`.

    Examples
    --------
    >>> rules = wt.Rules(players=2, length=10)
    >>> played = wt.logged_tournament([{5: 1}, {3: 1}], rules, races=2, names=["Anna", "Bruno"])
    >>> played.log.winner.dropna().tolist()
    ['Anna', 'Anna']
    """
    whole_number("the races of a log", races, 1, MAX_ROWS // 2)
    strategies = seat_bots(bots, rules, progress)
    scribe = _Scribe(handicap_of(start, strategies[0].rules))
    called = [f"bot {n} ({bot.name[: LONGEST_NAME - 8]})" for n, bot in enumerate(strategies, 1)]
    names = checked_names(called if names is None else names)
    if len(names) != len(bots):
        raise WurmelnError(f"give {len(bots)} names, one for each bot")
    result = standings(strategies, scribe, races, seed, 1, progress)
    return LoggedTournament(result, scribe.frame(names))
