"""An adviser for each number of players, made ready ahead so that no request has to solve."""

import logging
from collections.abc import Sequence
from itertools import combinations

from werkzeug.exceptions import Conflict, ServiceUnavailable

from wurmeln_theory.advice.asking import Adviser
from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.track.state import State, States


class Advisers:
    """The advisers for some `rules`, one set for each number of players, prepared in that order."""

    def __init__(self, rules: Sequence[Rules], progress: bool = False):
        self.rules = {each.players: each for each in rules}
        self._progress = progress
        self._ready: dict[int, Adviser] = {}
        self._failed: dict[int, str] = {}
        self._wanted = 0  # the number of players that somebody is waiting for: it goes next

    def __getitem__(self, players: int) -> Adviser:
        """The adviser, or at once an HTTP error that says why there is none."""
        one_of("the number of players", players, self.rules)
        if players in self._ready:
            return self._ready[players]
        if players in self._failed:
            raise Conflict(f"there is no advice for {players} players: {self._failed[players]}")
        self._wanted = players
        raise ServiceUnavailable(f"getting ready for {players} players", retry_after=1)

    def prepare(self) -> None:
        """Make each adviser. Meanwhile, other threads may ask for those that are ready."""
        waiting = list(self.rules)
        while waiting:
            players = self._wanted if self._wanted in waiting else waiting[0]
            waiting.remove(players)
            try:
                adviser = Adviser(self.rules[players], progress=self._progress, solve=False)
                _warm_up(adviser)
                self._ready[players] = adviser
            except Exception as error:  # whatever it is, the page must not wait for ever
                self._failed[players] = str(error) or type(error).__name__
                logging.getLogger(__name__).error(
                    "No advice for %d players: %s",
                    players,
                    error,
                    exc_info=not isinstance(error, WurmelnError),
                )


def _warm_up(adviser: Adviser) -> None:
    """Do once all that is slow the first time: load the kernels, and let the bots think about each set of locks."""
    rules = adviser.rules
    start = State.start(rules)
    locks = [*(FACES[face] for face in rules.locking_faces), *[None] * rules.players]
    held = set(combinations(locks, rules.players))
    adviser.strategy.outlook(States.of(*(State(start.distances, each) for each in held)))
    adviser.advise(start, explain=True)
    LiveRace([adviser.strategy] * (rules.players - 1), seed=0).play(rules.lowest)
