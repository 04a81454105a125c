"""The learner's belief about each player, after it has watched a whole log."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from wurmeln_theory.logs.log import Log
from wurmeln_theory.logs.replay import LoggedTurns
from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.strategies.learner.belief import UNWATCHED, Belief
from wurmeln_theory.strategies.learner.guides import ALWAYS, Cues, Guide, Kind
from wurmeln_theory.strategies.learner.models import NO_GUIDE, Model
from wurmeln_theory.track.memory import NO_BID

BATCH = 4000  # turns at a time


def _family(prior: float, guides: list[Guide], shares: list[float]) -> list[Model]:
    """A model for each guide and share. They split the `prior` evenly."""
    return [
        Model(guide, share, prior / len(guides) / len(shares)) for guide, share in product(guides, shares)
    ]


# A log is longer than an evening, so it can tell more values of each parameter apart than the learner's own list.
# Most of the prior is on ordinary play: that is what a player of whom little is known is taken to be.
LOG_MODELS = [
    *_family(0.80, [Guide(Kind.POPULATION)], [0.99]),
    *(Model(NO_GUIDE, 0, 0.03, likeness) for likeness in (1, 5, 20)),
    *_family(0.02, [Guide(Kind.LOGIT, precision=value) for value in (0.35, 0.7, 1, 1.5, 2.2, 4)], [0.99]),
    *_family(0.02, [Guide(Kind.LEVEL_K, level) for level in (1, 2, 3)], [0.4, 0.7, 0.97]),
    *_family(0.02, [Guide(Kind.RECOMMENDED)], [0.7, 0.98]),
    *_family(
        0.01, [Guide(Kind.QUANTAL_LEVEL_K, *pair) for pair in product((1, 2), (0.25, 0.5, 1, 2, 4))], [0.99]
    ),
    *_family(0.01, [Guide(Kind.REPEATER)], [0.2, 0.35, 0.5, 0.7, 0.9]),
    *_family(0.01, [Guide(Kind.SWITCHER)], [0.95]),
    *(Model(Guide(Kind.FINISHER), 0.95, 0.01, likeness) for likeness in (5, 50)),
]
KINDS = np.array([model.guide.kind for model in LOG_MODELS])
PRIORS = np.array([model.prior for model in LOG_MODELS])
STEADY = 1e-12  # a player is taken never to change; not quite 0, so that no weight underflows


class Watched(NamedTuple):
    """What a log shows of each player. Each bid was foretold from that player's earlier bids alone."""

    likelihoods: np.ndarray  # [player, model] the logarithm of the chance of all the bids
    habits: np.ndarray  # [player, model, face] as mixes
    repeats: np.ndarray  # [player] the bids that were the same as in the turn before
    could_repeat: np.ndarray  # [player] the turns in which that was allowed

    @property
    def weights(self) -> np.ndarray:
        """The posterior chance of each model, by [player, model]."""
        return softmax(self.likelihoods + np.log(PRIORS), axis=1)

    def likelihood(self, kind: str) -> np.ndarray:
        """Each player's log marginal likelihood under the models of one kind."""
        own = kind == KINDS
        return logsumexp(self.likelihoods[:, own], axis=1, b=PRIORS[own] / PRIORS[own].sum())

    def likeliest(self, kind: Kind) -> list[Guide]:
        """For each player, the guide of the likeliest model of one kind."""
        places = np.where(kind == KINDS, self.likelihoods, -np.inf).argmax(axis=1)
        return [LOG_MODELS[place].guide for place in places]


def watch_log(log: Log, owners: np.ndarray, advised: np.ndarray) -> Watched:
    """`owners` says whose each bid by a person is, and `advised` how often the recommended strategy makes it."""
    count = owners.max() + 1
    by_person = ~log.entries.bot.to_numpy()
    players = np.full(len(by_person), UNWATCHED)
    players[by_person] = owners
    advice = np.zeros(len(by_person))
    advice[by_person] = advised
    belief = Belief(count, models=LOG_MODELS, changes=STEADY)
    likelihoods = np.zeros((count, len(LOG_MODELS)))
    repeats = np.zeros(count)
    could_repeat = np.zeros(count)
    for record in log.records:
        last_bids = _last_bids(log, record)
        for start in range(0, len(record.bids), BATCH):
            turns = slice(start, start + BATCH)
            bids = record.bids[turns]
            seated = players[record.entries[turns]]
            mixes = _any_mixes(bids, advice[record.entries[turns]])
            cues = Cues(record.rules, record.states[turns], last_bids[turns], mixes)
            watched = seated != UNWATCHED
            chances = belief.observe(belief.evidence(seated, cues), bids)[watched]
            for model, own in enumerate(np.log(chances).T):
                likelihoods[:, model] += np.bincount(seated[watched], own, count)
            could = watched & cues.mixes(Guide(Kind.REPEATER)).any(axis=2)
            could_repeat += np.bincount(seated[could], minlength=count)
            repeats += np.bincount(seated[could & (bids == cues.last)], minlength=count)
    habits = belief.habits / belief.habits.sum(axis=2, keepdims=True)
    return Watched(likelihoods, habits, repeats, could_repeat)


def _last_bids(log: Log, record: LoggedTurns) -> np.ndarray:
    """Each seat's bid in the turn before, by [turn, seat]; NO_BID in a game's first turn."""
    games = log.entries.game.to_numpy()[record.entries[:, 0]]
    last = np.full(record.bids.shape, NO_BID)
    last[1:] = np.where((games[1:] == games[:-1])[:, None], record.bids[:-1], NO_BID)
    return last


def _any_mixes(bids: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """Mixes in which each of the `bids` has its entry of `chances`.

    A model is scored only on the bid that was made, so the remainder is simply spread over the other faces.
    """
    made = ALWAYS[bids]
    return made * chances[..., None] + (1 - made) * (1 - chances[..., None]) / (FACE_COUNT - 1)
