"""Replaying a log, all its games side by side.

The bids must obey the rules. The worms need not obey the track: real ones bend and block, and a real line swings.
So the sums of the moves only stand in for what the log does not say. A measured distance overrules them, and so
does a named winner, and a worm has not won while the game goes on.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.measurements import Sums, check_measurements
from wurmeln_theory.logs.notes import Note, Topic
from wurmeln_theory.logs.reading.cells import UNMEASURED
from wurmeln_theory.logs.reading.faults import note_any, refusal, refuse_any
from wurmeln_theory.rules import FACES, LONGEST_MOVE, NOBODY, Rules
from wurmeln_theory.track.moves import play_turn, turn_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import MAX_DISTANCE, State, States

UNKNOWN = -1  # in place of X's option


class LoggedTurns(NamedTuple):
    """The turns of all the games with one number of players. Seats go by the order of the names."""

    rules: Rules
    entries: np.ndarray  # [turn, seat] places in the log's entries
    states: States  # before each turn
    bids: np.ndarray  # [turn, seat]
    outcomes: np.ndarray  # [turn] as the plan numbers them
    chosen: np.ndarray  # [turn] which of the outcome's options X took, or UNKNOWN
    winners: np.ndarray  # [turn] the seat that won the race in it, or NOBODY
    last: np.ndarray  # [turn] whether it is its game's last


def replay(rules: Rules, entries: pd.DataFrame, notes: list[Note]) -> LoggedTurns:
    """Check and play the `entries` of games that all have the players of `rules`."""
    refuse_any(entries, entries.bid < rules.faces[0], "these dice have no 3 (lowest is 4)")
    games = _Games(rules, entries)
    games.play()
    games.check_locks()
    check_measurements(rules, entries, games.sums, notes)
    games.settle_winners(notes)
    games.note_games(notes, Topic.LONGER_THAN_SUMS, games.held_back)
    games.note_games(notes, Topic.WIDE_SWING, games.wide_swings[:, None] & games.x_stands)
    places = games.by_seat(entries.index)
    return LoggedTurns(
        rules, places, games.states, games.bids, games.outcomes, games.chosen, games.winners, games.last
    )


class _Games:
    """Arrays go by [turn] or by [turn, seat], with each game's turns one after another."""

    def __init__(self, rules: Rules, entries: pd.DataFrame):
        self.rules = rules
        self.entries = entries
        self.plan = plan_of(rules)
        self.bids = self.by_seat(entries.bid)
        self.measured = self.by_seat(entries.distance)
        self.last = np.diff(self.by_seat(entries.game.cat.codes)[:, 0], append=-1) != 0
        self.outcomes = self.plan.outcome_by_bids[tuple(self.bids.T)]
        self.choosers = self.plan.chooser[self.outcomes]
        self.x_stands = self.choosers[:, None] == np.arange(rules.players)
        self.chosen = self._options()

        self.states = States.of(State.start(rules))[np.zeros(len(self.bids), int)]
        self.sums = Sums(np.zeros_like(self.bids), np.zeros_like(self.bids), self.choosers != NOBODY)
        self.winners = np.full(len(self.bids), NOBODY)
        self.held_back = np.zeros(self.bids.shape, bool)
        self.wide_swings = np.zeros(len(self.bids), bool)

    def by_seat(self, column: pd.Series | pd.Index) -> np.ndarray:
        return column.to_numpy(int).reshape(-1, self.rules.players)

    def note_games(self, notes: list[Note], topic: Topic, found: np.ndarray) -> None:
        note_any(notes, topic, self.entries[found.ravel()].drop_duplicates("game"))

    def _entry(self, turn: int, seat: int) -> pd.Series:
        return self.entries.iloc[turn * self.rules.players + seat]

    def _faces(self, turn: int) -> list[str]:
        return [FACES[bid] for bid in self.bids[turn]]

    def _options(self) -> np.ndarray:
        """Which option each X took. It may be UNKNOWN only in a game's last turn, where X wrote nothing."""
        numbers = self.by_seat(self.entries.number)
        shifts = self.by_seat(self.entries["shift"])
        wrote = (numbers != 0) | (shifts != 0)
        stray = (wrote & ~self.x_stands).ravel()
        refuse_any(self.entries, stray, "only a successful X names a number or shifts the line")

        written = np.column_stack([numbers.sum(axis=1), shifts.sum(axis=1)])
        first = self.plan.first[self.outcomes]
        counts = self.plan.first[self.outcomes + 1] - first
        chosen = np.full(len(first), UNKNOWN)
        for place in range(counts.max()):
            option = self.plan.options.take(first + place, axis=0, mode="clip")
            chosen[(place < counts) & (option == written).all(axis=1)] = place
        wrong = (chosen == UNKNOWN) & (wrote.any(axis=1) | ~self.last)
        if wrong.any():
            self._refuse_option(int(wrong.argmax()))
        return chosen

    def _refuse_option(self, turn: int) -> None:
        """Let the track say what is wrong with X's option, far from the line."""
        entry = self._entry(turn, self.choosers[turn])
        far_out = State([MAX_DISTANCE // 2] * self.rules.players)
        try:
            play_turn(self.rules, far_out, self._faces(turn), entry["number"], entry["shift"])
        except WurmelnError as error:
            raise refusal(entry, error) from None

    def play(self) -> None:
        """Play every game's first turn, then every second turn, and so on."""
        turns = np.flatnonzero(np.roll(self.last, 1))
        while len(turns):
            self.sums.expected[turns] = self.states.distances[turns]
            measured = self.measured[turns]
            self.states.distances[turns] = np.where(
                measured == UNMEASURED, self.sums.expected[turns], measured
            )
            self._move(turns[self.chosen[turns] != UNKNOWN])
            turns = turns[~self.last[turns]] + 1

    def _move(self, turns: np.ndarray) -> None:
        """Make the moves of `turns` in their order, and set up the turns that follow."""
        plays = self.plan.offered[self.plan.first[self.outcomes[turns]] + self.chosen[turns]]
        after = self.states[turns]
        distances = after.distances
        games = np.arange(len(turns))
        winners = np.full(len(turns), NOBODY)
        for seats, segments, shifts in self.plan.moves[plays].transpose(1, 2, 0):
            moving = seats != NOBODY
            shifting = moving & (shifts != 0)
            if shifting.any():
                self._shift(turns, after, np.where(shifting, shifts, 0))
                winners[shifting] = NOBODY  # X had its go, so the race was not over
            distances[games[moving], seats[moving]] -= segments[moving]
            self.sums.moved[turns[moving], seats[moving]] = segments[moving]
            arrived = moving & (winners == NOBODY) & (distances[games, seats] < 1)
            winners[arrived] = seats[arrived]

        last = self.last[turns]
        self.winners[turns[last]] = winners[last]
        following = turns[~last] + 1
        self.held_back[following - 1] = (distances[~last] < 1) & (self.measured[following] == UNMEASURED)
        distances.clip(1, MAX_DISTANCE, out=distances)
        after.locks[:] = self.plan.locks[plays]
        self.states.cells[following] = after.cells[~last]

    def _shift(self, turns: np.ndarray, states: States, shifts: np.ndarray) -> None:
        """Shift the line even past the track's limits, but keep the state within them."""
        reach = self.rules.line_reach
        line = states.line + shifts
        distances = states.distances + shifts[:, None] * self.rules.line_step
        shifting = shifts != 0
        self.wide_swings[turns] |= shifting & ((abs(line) > reach) | (distances < 1).any(axis=1))
        states.line[:] = line.clip(-reach, reach)
        states.distances[shifting] = distances[shifting].clip(1)

    def check_locks(self) -> None:
        legal = np.take_along_axis(self.states.legal(self.rules), self.bids[..., None], axis=2)[..., 0]
        if not legal.all():
            turn, seat = np.argwhere(~legal)[0]
            entry = self._entry(turn, seat)
            raise refusal(
                entry,
                f"{entry.player} is locked out of {FACES[entry.bid]} in turn {entry.turn} of game {entry.game},"
                f" since their {FACES[self.states.locks[turn, seat]]} succeeded in the turn before",
            )

    def settle_winners(self, notes: list[Note]) -> None:
        """Finish the games whose last X named nothing, and put the named winners in place of the sums'."""
        named = self.by_seat(self.entries.winner).astype(bool) & self.last[:, None]
        is_named = named.any(axis=1)
        unfinished = (self.chosen == UNKNOWN) & ~is_named
        for turn in np.flatnonzero(unfinished).tolist():
            self.winners[turn] = self._winner_whatever_x_does(turn)
        still_open = unfinished & (self.winners == NOBODY)
        self.note_games(notes, Topic.UNNAMED_NUMBER, still_open[:, None] & self.x_stands)

        overruled = (self.winners != NOBODY) & (self.winners != named.argmax(axis=1))
        self.note_games(notes, Topic.OTHER_WINNER, overruled[:, None] & named)
        self.winners[is_named] = named.argmax(axis=1)[is_named]

    def _winner_whatever_x_does(self, turn: int) -> int:
        """The seat that wins under all of X's options, or NOBODY. An X that can win is taken to have done so."""
        (state,) = self.states[turn : turn + 1]
        if min(state.distances) > LONGEST_MOVE + self.rules.line_step:
            return NOBODY
        ends = set(turn_options(self.rules, state, self._faces(turn)).values())
        if self.choosers[turn] in ends:
            return self.choosers[turn]
        end = ends.pop()
        return NOBODY if ends or isinstance(end, State) else end
