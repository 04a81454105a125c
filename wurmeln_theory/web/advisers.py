"""An adviser for each number of players, made ready ahead so that no request has to solve."""

import gc
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import combinations

from werkzeug.exceptions import Conflict, PreconditionFailed, ServiceUnavailable

from wurmeln_theory.advice.adviser import Adviser
from wurmeln_theory.advice.limits import with_free_line
from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.logs.live import judged_race
from wurmeln_theory.rules import FACES, LONGEST_MOVE, Option, Rules
from wurmeln_theory.simulation.live import LiveRace
from wurmeln_theory.strategies.learner.strategy import Learner
from wurmeln_theory.text.language import _
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import State


class Advisers:
    """The advisers for some `rules`, one set for each number of players, prepared in that order."""

    def __init__(self, rules: Sequence[Rules], progress: bool = False):
        self.rules = {each.players: each for each in rules}
        self._progress = progress
        self._ready: dict[int, Adviser] = {}
        self._failed: set[int] = set()
        self._wanted = 0  # the number of players that somebody is waiting for: it goes next

    def __getitem__(self, players: int) -> Adviser:
        """The adviser, or at once an HTTP error that says why there is none."""
        one_of("the number of players", players, self.rules)
        if players in self._ready:
            return self._ready[players]
        if players in self._failed:
            message = _("there is no advice for {players} players under these rules")
            raise Conflict(message.format(players=players))
        self._wanted = players
        raise ServiceUnavailable(
            _("getting ready for {players} players").format(players=players), retry_after=1
        )

    @property
    def shared_rules(self) -> dict[str, int | str]:
        """The rules, but for the number of players."""
        rules = next(iter(self.rules.values()))
        return {name: value for name, value in asdict(rules).items() if name != "players"}

    def require(self, rules: Mapping[str, int | str] | None) -> None:
        """Refuse a page that was given other `rules`, by a server that has since been started again."""
        if rules is not None and rules != self.shared_rules:
            raise PreconditionFailed(_("the server has been started again with other rules"))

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
                self._failed.add(players)
                logging.getLogger(__name__).error(
                    "No advice for %d players: %s",
                    players,
                    error,
                    exc_info=not isinstance(error, WurmelnError),
                )
        # All that is loaded by now is here to stay. Searching it for garbage would hold up a request now and then.
        gc.collect()
        gc.freeze()


def _warm_up(adviser: Adviser) -> None:
    """Do once all that is slow the first time: load the kernels, and let the bots think about each set of locks."""
    rules = adviser.rules
    start = State.start(rules)
    locks = [*(FACES[face] for face in rules.locking_faces), *[None] * rules.players]
    locked = [State(start.distances, held) for held in set(combinations(locks, rules.players))]
    bids = [rules.lowest] * rules.players
    adviser.advise(start, explain=True, seen=[bids] * len(locked), seen_in=locked)
    plan_of(with_free_line(rules))
    live = LiveRace([Learner(adviser.strategy)] * (rules.players - 1), seed=0)
    live.record(["X", *bids[1:]], Option(LONGEST_MOVE, 0))
    judged_race(live, adviser.strategy)
    live.start_again()
    live.play(rules.lowest)
