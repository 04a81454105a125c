"""A tournament that writes its races down."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.logs.entries import LONGEST_NAME, checked_names
from wurmeln_theory.logs.sheets import MAX_ROWS
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.simulation.heats import Handicap, Heat, TrackCourse, handicap_of
from wurmeln_theory.simulation.standings import Standings, standings
from wurmeln_theory.strategies.registry import BotSpec, seat_bots
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.races import Turn


class LoggedTournament(NamedTuple):
    standings: Standings
    log: pd.DataFrame


class _Scribe(TrackCourse):
    """Plays heats, and keeps each turn's rows."""

    def __init__(self, handicap: Handicap) -> None:
        super().__init__(handicap)
        self.pages: list[np.ndarray] = []
        self.games = self.rows = 0

    def turns(self, heat: Heat) -> Iterator[Turn]:
        plan = plan_of(heat.lineup.rules)
        for number, turn in enumerate(super().turns(heat), 1):
            stands = plan.chooser[plan.outcome[turn.profiles], None] == np.arange(len(heat.entrants))
            game, choice = self.games + 1 + turn.races[:, None], plan.options[turn.chosen].T[..., None]
            columns = np.broadcast_arrays(
                game, number, heat.entrants, turn.bids, stands, *choice, turn.states.distances
            )
            self.pages.append(np.stack(columns, axis=-1, dtype=np.int32).reshape(stands.size, len(columns)))
            self.rows += stands.size
            if self.rows > MAX_ROWS:
                raise WurmelnError(f"the log would have over {MAX_ROWS:,} rows: play fewer races")
            yield turn
        self.games += heat.races

    def frame(self, names: Sequence[str]) -> pd.DataFrame:
        rows = np.concatenate(self.pages)
        game, turn, player, bid, stands, number, shift, distance = rows[np.lexsort(rows.T[2::-1])].T
        frame = pd.DataFrame(
            {
                "game": game,
                "turn": turn,
                "player": np.array(names, object)[player],
                "bid": np.array(FACES, object)[bid],
                "number": pd.Series(number, dtype="Int8").where(stands * number > 0),
                "shift": pd.Series(shift, dtype="Int8").where(stands > 0),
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

    Unless `names` are given, the players are called after their bots, as in "bot 2 (uniform)".
    With a handicap as the `start`, the log has a `distance` column.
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
