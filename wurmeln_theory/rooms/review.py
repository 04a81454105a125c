"""Each player's review of a finished room. Bots' bids have no part in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from wurmeln_theory.games.arithmetic import averaged
from wurmeln_theory.logs.costs import judged_log
from wurmeln_theory.logs.log import read_log
from wurmeln_theory.logs.mistakes import Coaching, coaching_of
from wurmeln_theory.rooms.log import game_name, log_of
from wurmeln_theory.rooms.room import Room
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.track.one_turn import one_turn_game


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
class RacesReview:
    """One player's races. The costs and the coaching are those of `wurmeln review`."""

    players: int  # at a table
    races: int
    wins: float
    coaching: Coaching  # a slip's `game` is the number of its race
    room_mean_cost: float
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
    moved = averaged(one_turn_game(rules).payoffs[0], [mix] * rules.players, 0)
    return dict(zip(faces, moved.tolist(), strict=True))


def review_races(room: Room, judge: Recommended) -> dict[int, RacesReview]:
    """By player, for those who made a bid. The `judge` must have the room's rules."""
    frame = log_of(room)
    if frame.empty:
        return {}
    log = read_log(frame, room.setup.rules, one_turn=False)
    people = judged_log(log, lambda _record: judge)[~log.entries.bot]
    races = {game_name(each, table): str(each.number) for each in room.rounds for table in each.tables}
    people = people.assign(game=people.game.map(races))
    coaching = coaching_of(people)
    played = people.groupby("player", observed=True).game.nunique()
    room_mean_cost = float(people.total_cost.mean())
    return {
        player.number: RacesReview(
            players=room.setup.rules.players,
            races=int(played[player.name]),
            wins=_score(room, player.number),
            coaching=coaching[player.name],
            room_mean_cost=room_mean_cost,
            exact=judge.exact,
        )
        for player in room.members
        if player.name in coaching
    }
