"""The review of a log: what each bid cost, and what the bids say about their players."""

from functools import cached_property
from typing import Any

import pandas as pd

from wurmeln_theory.analysis.log.costs import judge_of, judged_bids
from wurmeln_theory.analysis.log.replay import Log, read_log
from wurmeln_theory.analysis.log.sheets import Source
from wurmeln_theory.errors import whole_number
from wurmeln_theory.play.population import DEFAULTS, Settings
from wurmeln_theory.rules import Rules

SLIP = 1e-3  # a bid that costs less is as good as the best


class Review:
    """`bids` has a row for each bid. Its columns, all chances being from 0 to 1:

    - `distance`, `lock`, `line`, `win`: the position before the turn, and the win chance if all play as advised
    - `worth`: the win chance with this bid, before the others' bids are known
    - `best`, `cost`: the bid that was worth most, and how much more
    - `x_cost`: what a successful X gave up by its `number` and `shift`
    - `advised`: how often the recommended strategy makes this bid here
    - `cancelled`, `won`: how the turn fell out, which has no part in the costs
    - `exact`: whether the chances come from a solved table or from the estimate
    """

    def __init__(self, log: Log, settings: Settings = DEFAULTS, progress: bool = False):
        self.log, self.settings = log, settings
        judged = pd.concat(
            judged_bids(record, judge_of(log, record, settings, progress), progress) for record in log.records
        )
        self.bids = log.entries[["game", "turn", "player"]].join(judged)
        place = self.bids.columns.get_loc("bid") + 1
        self.bids.insert(place, "shift", log.entries["shift"])
        self.bids.insert(place, "number", log.entries.number.astype("Int8").replace(0, pd.NA))
        self.exact = bool(self.bids.exact.all())

    @cached_property
    def players(self) -> pd.DataFrame:
        """Each player's games, wins, bids and mean cost."""
        return self.bids.groupby("player", observed=True).agg(
            games=("game", "nunique"), wins=("won", "sum"), bids=("bid", "size"), mean_cost=("cost", "mean")
        )

    @cached_property
    def games(self) -> pd.DataFrame:
        """Each game's players, turns and winner. An unfinished game or a stand-off has the winner ""."""
        games = self.bids.groupby("game", observed=True).agg(
            players=("player", "nunique"), turns=("turn", "nunique")
        )
        winners = self.bids[self.bids.won].set_index("game").player.astype(object)
        return games.assign(winner=winners.reindex(games.index, fill_value=""))

    def worst(self, count: int = 3) -> pd.DataFrame:
        """The `count` costliest bids of each game, with the better bid."""
        slips = self.bids[self.bids.cost >= SLIP].sort_values(["game", "cost"], ascending=[True, False])
        worst = slips.groupby("game", observed=True).head(whole_number("count", count, 1, 10**9))
        return worst[["game", "turn", "player", "distance", "bid", "worth", "best", "cost"]]

    def to_dict(self) -> dict[str, Any]:
        return {"exact": self.exact, "players": self.players.to_dict("index")}


def review(
    log: Source | Log, rules: Rules | None = None, settings: Settings = DEFAULTS, progress: bool = False
) -> Review:
    """Review a log: a path to a CSV or xlsx file, such a file's bytes, a frame, or what `read_log` returned."""
    return Review(log if isinstance(log, Log) else read_log(log, rules), settings, progress)
