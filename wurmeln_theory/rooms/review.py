"""Each player's review of a finished room. Bots' bids have no part in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from wurmeln_theory.logs.costs import judged_bids
from wurmeln_theory.logs.log import read_log
from wurmeln_theory.logs.mistakes import SLIP
from wurmeln_theory.rooms.log import log_of
from wurmeln_theory.rooms.room import Room
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.one_turn import one_turn_game

MOST_SLIPS = 5


@dataclass(frozen=True)
class TurnsReview:
    """One player's rounds of the one-turn game. The figures are segments."""

    counts: dict[str, int]  # of the player's own bids
    moved: float
    worths: dict[str, float]  # a round, against the mix of all the other people; empty if none of them bid

    @property
    def bids(self) -> int:
        return sum(self.counts.values())

    @property
    def best(self) -> list[str]:
        """The best replies to the class."""
        top = max(self.worths.values())
        return [face for face, worth in self.worths.items() if worth > top - 1e-9]

    @property
    def best_total(self) -> float:
        return self.bids * max(self.worths.values())

    @property
    def own_total(self) -> float:
        """What the player's bids make against the class, with the luck of the tables taken out."""
        return sum(count * self.worths[face] for face, count in self.counts.items())


@dataclass(frozen=True)
class Slip:
    """A bid, or else X's option, that cost something. An option has no `best`."""

    round: int
    turn: int
    bid: str
    best: str | None
    cost: float


@dataclass(frozen=True)
class RacesReview:
    """One player's races. The costs are those of `wurmeln review`."""

    races: int
    wins: float
    bids: int
    mean_cost: float
    room_mean_cost: float
    slips: tuple[Slip, ...]  # the costliest first
    exact: bool


def review_turns(room: Room) -> dict[int, TurnsReview]:
    """By player, for those who made a bid."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for each in room.rounds:
        for player, face in each.own_bids():
            counts[player][face] += 1
    everybody = sum(counts.values(), Counter[str]())
    return {
        player: TurnsReview(dict(own), _score(room, player), _worths(room.setup.rules, everybody - own))
        for player, own in counts.items()
    }


def _score(room: Room, player: int) -> float:
    return sum(each.scores.get(player, 0) for each in room.rounds)


def _worths(rules: Rules, others: Counter[str]) -> dict[str, float]:
    """The segments that each face moves on average, if every other seat draws its bid from `others`."""
    if not others:
        return {}
    faces = [FACES[face] for face in rules.faces]
    mix = np.array([others[face] for face in faces]) / others.total()
    moved = one_turn_game(rules).payoffs[0]
    while moved.ndim > 1:
        moved = moved @ mix
    return dict(zip(faces, moved.tolist(), strict=True))


def review_races(room: Room, judge: Recommended) -> dict[int, RacesReview]:
    """By player, for those who made a bid. The `judge` must have the room's rules."""
    frame = log_of(room)
    if frame.empty:
        return {}
    log = read_log(frame, room.setup.rules)
    judged = judged_bids(log.records[0], judge, progress=False)
    judged = judged.loc[log.entries.sort_values("row").index].reset_index(drop=True)
    frame["round"] = [
        each.number
        for each in room.rounds
        for table in each.tables
        for turn in table.turns
        for bid in turn.bids
    ]
    frame[["best", "cost"]] = judged[["best", "cost"]]
    frame["x_cost"] = judged.x_cost.where(frame.bot == "")
    frame["total_cost"] = frame.cost + frame.x_cost.fillna(0)
    people = frame[frame.bot != "yes"]
    numbers = {player.name: player.number for player in room.members}
    reviews = {}
    for name, own in people[people.player.isin(numbers)].groupby("player"):
        rows = list(own.itertuples())
        slips = [Slip(row.round, row.turn, row.bid, row.best, row.cost) for row in rows if row.cost >= SLIP]
        slips += [Slip(row.round, row.turn, row.bid, None, row.x_cost) for row in rows if row.x_cost >= SLIP]
        reviews[numbers[name]] = RacesReview(
            races=own.game.nunique(),
            wins=_score(room, numbers[name]),
            bids=len(own),
            mean_cost=float(own.total_cost.mean()),
            room_mean_cost=float(people.total_cost.mean()),
            slips=tuple(sorted(slips, key=lambda slip: -slip.cost)[:MOST_SLIPS]),
            exact=judge.exact,
        )
    return reviews
