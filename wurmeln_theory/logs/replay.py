"""Replaying a log under the rules, all its games side by side."""

from dataclasses import dataclass, replace
from typing import NamedTuple, NoReturn

import numpy as np
import pandas as pd

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.entries import UNMEASURED, read_entries, refuse_any, where
from wurmeln_theory.logs.sheets import Source, read_sheets
from wurmeln_theory.rules import FACES, NOBODY, NUMBERS, Rules
from wurmeln_theory.track.moves import ILLEGAL, WON, follow, play_turn, turn_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import MAX_DISTANCE, State, States

UNKNOWN = -1  # in place of X's choice
FARTHEST = 100  # a measured distance, unless the race is long


class LoggedTurns(NamedTuple):
    """The turns of all the games with one number of players. Seats go by the order of the names."""

    rules: Rules
    entries: np.ndarray  # [turn, seat] places in the log's entries
    states: States  # before each turn
    bids: np.ndarray  # [turn, seat]
    outcomes: np.ndarray  # [turn] as the plan numbers them
    chosen: np.ndarray  # [turn] which of the outcome's options X took, or UNKNOWN
    winners: np.ndarray  # [turn] the seat that won the race in it, or NOBODY


@dataclass(frozen=True, repr=False)
class Log:
    """Games that obey the rules. `notes` tell of anything in the file that was left out or left open."""

    entries: pd.DataFrame
    records: tuple[LoggedTurns, ...]
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<log of {len(self.entries):,} bids in {self.entries.game.nunique():,} game(s)>"


def read_log(source: Source, rules: Rules | None = None) -> Log:
    """Read and check a log: a path to a CSV or xlsx file, such a file's bytes, or a frame.

    Each game has as many players as the log gives it, whatever `rules` says.
    """
    notes: list[str] = []
    entries = read_entries(read_sheets(source, notes), notes)
    rules = rules or Rules()
    _check_distances(entries, rules, notes)
    records = [
        _Replay(replace(rules, players=players), own, notes).record()
        for players, own in entries.groupby("players")
    ]
    return Log(entries, tuple(records), tuple(dict.fromkeys(notes)))


def _check_distances(entries: pd.DataFrame, rules: Rules, notes: list[str]) -> None:
    """A worm may bend to beyond its start, but not far. A slip of the pen should not start a long solve."""
    start = rules.length + rules.line_reach * rules.line_step
    doubt = f"is beyond the length of the race, {rules.length}: distances are in segments, not centimetres"
    refuse_any(entries, entries.distance > max(2 * start, FARTHEST), "the distance {distance} " + doubt)
    if (farthest := entries.loc[entries.distance.idxmax()]).distance > 1.25 * start:
        notes.append(f"The distance {farthest.distance} ({where(farthest)}) {doubt}.")


class _Replay:
    def __init__(self, rules: Rules, entries: pd.DataFrame, notes: list[str]):
        self.rules, self.entries, self.notes, self.plan = rules, entries, notes, plan_of(rules)
        refuse_any(entries, entries.bid < rules.faces[0], "these dice have no 3 (lowest is 4)")
        self.bids, self.numbers, self.shifts, self.measured = (
            entries[column].to_numpy(int).reshape(-1, rules.players)
            for column in ("bid", "number", "shift", "distance")
        )
        self.outcomes = self.plan.outcome.reshape((len(FACES),) * rules.players)[tuple(self.bids.T)]
        self.choosers = self.plan.chooser[self.outcomes]
        self.last = np.diff(entries.game.cat.codes.to_numpy(int)[:: rules.players], append=-1) != 0
        self.states = States.of(State.start(rules))[np.zeros(len(self.bids), int)]
        self.winners = np.full(len(self.bids), NOBODY)

    def record(self) -> LoggedTurns:
        chosen = self._choices()
        plays = np.where(chosen == UNKNOWN, -1, self.plan.offered[self.plan.first[self.outcomes] + chosen])
        turns = np.flatnonzero(np.roll(self.last, 1))
        while len(turns):
            turns = self._play(turns, plays[turns])
        places = self.entries.index.to_numpy().reshape(self.bids.shape)
        record = LoggedTurns(self.rules, places, self.states, self.bids, self.outcomes, chosen, self.winners)
        if unnamed := [turn for turn in np.flatnonzero(chosen == UNKNOWN).tolist() if not self._settle(turn)]:
            first = where(self._entry(unnamed[0], self.choosers[unnamed[0]]))
            self.notes.append(
                f"{len(unnamed):,} game(s) stop before a successful X names its number ({first})."
            )
        return record

    def _entry(self, turn: int, seat: int) -> pd.Series:
        return self.entries.iloc[turn * self.rules.players + seat]

    def _choices(self) -> np.ndarray:
        stands = self.choosers[:, None] == np.arange(self.rules.players)
        stray = ~stands & ((self.numbers != 0) | (self.shifts != 0))
        refuse_any(self.entries, stray.ravel(), "only a successful X names a number or shifts the line")
        number, shift = self.numbers.sum(axis=1), self.shifts.sum(axis=1)
        first, stop = self.plan.first[self.outcomes], self.plan.first[self.outcomes + 1]
        chosen = np.full(len(first), UNKNOWN)
        for k in range((stop - first).max()):
            option = self.plan.options.take(first + k, axis=0, mode="clip")
            chosen[(first + k < stop) & (option[:, 0] == number) & (option[:, 1] == shift)] = k
        return chosen

    def _play(self, turns: np.ndarray, plays: np.ndarray) -> np.ndarray:
        """Check and play one turn of each running game, and return the turns that follow."""
        states, measured, last = self.states[turns], self.measured[turns], self.last[turns]
        np.copyto(states.distances, measured, where=measured != UNMEASURED)
        self.states.cells[turns] = states.cells
        legal = np.take_along_axis(states.legal(self.rules), self.bids[turns, :, None], axis=2)[..., 0]
        for place, seat in np.argwhere(~legal)[:1]:
            self._refuse_repeat(turns[place], seat)

        # A worm that is measured before the next turn has not reached the line, whatever its moves add up to.
        short = (self.measured.take(turns + 1, axis=0, mode="clip") != UNMEASURED) & ~last[:, None]
        states.distances[short] = MAX_DISTANCE
        sequels = follow(self.plan, states, plays[:, None])
        results = sequels.results[:, 0]
        for place in np.flatnonzero(results == ILLEGAL):
            if not last[place] or self.numbers[turns[place]].any() or self.shifts[turns[place]].any():
                self._refuse_choice(turns[place], states[place : place + 1])
        won = results <= WON
        self.winners[turns[won]] = WON - results[won]
        for turn in turns[won & ~last][:1]:
            self._refuse_sequel(turn)
        self.states.cells[turns[~last] + 1] = sequels.states.cells[results[~last]]
        return turns[~last] + 1

    def _faces(self, turn: int) -> list[str]:
        return [FACES[bid] for bid in self.bids[turn]]

    def _settle(self, turn: int) -> bool:
        """Whether a last turn has a winner although X names nothing: the same worm wins whatever X does.

        An X that can win by itself is taken to have done so.
        """
        (state,) = self.states[turn : turn + 1]
        if min(state.distances) > NUMBERS[-1] + self.rules.line_step:
            return False
        ends = set(turn_options(self.rules, state, self._faces(turn)).values())
        end = self.choosers[turn] if self.choosers[turn] in ends else ends.pop() if len(ends) == 1 else state
        self.winners[turn] = NOBODY if isinstance(end, State) else end
        return self.winners[turn] != NOBODY

    def _refuse_repeat(self, turn: int, seat: int) -> NoReturn:
        entry, lock = self._entry(turn, seat), FACES[self.states.locks[turn, seat]]
        raise WurmelnError(
            f"{where(entry)}: {entry.player} is locked out of {FACES[entry.bid]} in turn {entry.turn}"
            f" of game {entry.game}, since their {lock} succeeded in the turn before"
        )

    def _refuse_choice(self, turn: int, states: States) -> None:
        entry, (state,) = self._entry(turn, self.choosers[turn]), states
        try:
            play_turn(self.rules, state, self._faces(turn), entry["number"], entry["shift"])
        except WurmelnError as error:
            raise WurmelnError(f"{where(entry)}: {error}") from None

    def _refuse_sequel(self, turn: int) -> NoReturn:
        winner = self._entry(turn, self.winners[turn])
        raise WurmelnError(
            f"{where(self._entry(turn + 1, 0))}: a turn after the win: {winner.player} won game {winner.game} in"
            f" turn {winner.turn}. If not, give the length of the race (here {self.rules.length}) or measured distances"
        )
