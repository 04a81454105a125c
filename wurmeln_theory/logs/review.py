"""The review of a log: what each bid cost, and what the bids say about their players."""

from dataclasses import asdict
from functools import cached_property
from textwrap import fill
from typing import Any

import pandas as pd
from tabulate import tabulate

from wurmeln_theory.errors import whole_number
from wurmeln_theory.logs.classroom import ClassTest, class_test
from wurmeln_theory.logs.costs import judge_of, judged_bids
from wurmeln_theory.logs.fitting import Fits, Fitter
from wurmeln_theory.logs.replay import Log, read_log
from wurmeln_theory.logs.sheets import Source
from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.fitted import Opponents
from wurmeln_theory.strategies.population import DEFAULTS, Settings
from wurmeln_theory.text import review as wording

SLIP = 1e-3  # a bid that costs less is as good as the best
WHOLE_GROUP = "(whole group)"
MOST_LISTED = 15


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
        self.log = log
        judged = pd.concat(
            judged_bids(record, judge_of(record, settings, progress), progress) for record in log.records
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

    @cached_property
    def _situations(self) -> Situations:
        return Situations(self.log)

    @cached_property
    def _fits(self) -> tuple[Fits, Fits]:
        fitter, players = (
            Fitter(self.log, self._situations, self.bids.advised.to_numpy()),
            self.bids.player.cat,
        )
        owners = players.codes.to_numpy(int)
        return fitter.fit(owners, list(players.categories)), fitter.fit(0 * owners, [WHOLE_GROUP])

    @cached_property
    def frequencies(self) -> pd.DataFrame:
        """By player and face, the whole group last: the `share` of the bids, and the fitted `habit`.

        The habit allows for locks, and is shrunk towards the default population. Both have 95% intervals.
        """
        return pd.concat(fits.frequencies for fits in self._fits)

    @cached_property
    def models(self) -> pd.DataFrame:
        """By player, the whole group last: the logit `precision`, and the `level` with its `noise`.

        They are fitted by maximum likelihood, with 95% intervals; `levels` are those that the bids allow. A
        `score` is the mean log-likelihood of held-out bids, and `best` is the model that clearly scores highest.
        """
        return pd.concat(fits.models for fits in self._fits)

    @cached_property
    def opponents(self) -> Opponents:
        """The fitted players, to save, or to hand to `advise` and `tournament`."""
        players, group = self._fits
        return Opponents(players.opponents, *group.opponents)

    @cached_property
    def class_test(self) -> ClassTest:
        """Whether the group as a whole plays the one-turn equilibrium."""
        return class_test(self._situations)

    def to_dict(self) -> dict[str, Any]:
        faces = self.frequencies.to_numpy().reshape(len(self.models), len(FACES), -1).mT.tolist()
        *fitted, group = (
            {"frequencies": dict(zip(self.frequencies, own, strict=True)), "model": model}
            for own, model in zip(faces, self.models.to_dict("records"), strict=True)
        )
        players = zip(self.players.to_dict("index").items(), fitted, strict=True)
        return {
            "exact": self.exact,
            "players": {name: row | fit for (name, row), fit in players},
            "group": group | {"class_test": asdict(self.class_test)},
            "games": self.games.reset_index().to_dict("records"),
            "worst": self.worst().to_dict("records"),
        }

    def __str__(self) -> str:
        def table(title: str, listing: wording.Listing) -> str:
            header, rows, words = listing
            align = ["left"] * words + ["right"] * (len(header) - words)
            return (
                f"{title}\n{tabulate(rows, header, colalign=align if rows else None, disable_numparse=True)}"
            )

        slips = self.worst()
        listed = slips[slips.cost.rank(method="first", ascending=False) <= MOST_LISTED]
        title = (
            "The worst bids of each game" if len(listed) == len(slips) else f"The {len(listed)} worst bids"
        )
        parts = [
            table(
                f"{len(self.bids):,} bids in {len(self.games):,} game(s)",
                wording.player_listing(self.players),
            ),
            table(title, wording.slip_listing(listed)),
            fill(" ".join(wording.cost_notes(self.games, self.exact)), 100),
            table(
                "How often each face was bid, % (95% interval)", wording.frequency_listing(self.frequencies)
            ),
            table("Fitted models (95% interval)", wording.model_listing(self.models)),
            fill(wording.MODEL_NOTE, 100),
            fill(str(self.class_test), 100),
        ]
        return "\n\n".join(parts)

    __repr__ = __str__


def review(
    log: Source | Log, rules: Rules | None = None, settings: Settings = DEFAULTS, progress: bool = False
) -> Review:
    """Review a log: a path to a CSV or xlsx file, such a file's bytes, a frame, or what `read_log` returned."""
    return Review(log if isinstance(log, Log) else read_log(log, rules), settings, progress)
