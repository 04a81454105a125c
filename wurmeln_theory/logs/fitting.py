"""Fitting the models to each player, comparing them, and blending them into an opponent."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wurmeln_theory.logs.beliefs import KINDS, LOG_MODELS, Watched, watch_log
from wurmeln_theory.logs.log import Log
from wurmeln_theory.logs.models import DROP, fit_habits, level_curves, logit_curve
from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.strategies.fitted import MODELS, Opponent
from wurmeln_theory.strategies.learner.guides import Kind
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.state import State, States

FEW_BIDS = 30
CLEARLY = 20  # a model is named only if it makes the bids this many times as likely as ordinary play does


class Fits(NamedTuple):
    models: pd.DataFrame  # by player
    frequencies: pd.DataFrame  # by player and face
    opponents: list[Opponent]


class Fitter:
    """What is known of each bid that a person made. `advised` is the recommended strategy's chance of making it."""

    def __init__(self, log: Log, situations: Situations, advised: np.ndarray):
        self.log = log
        self.situations = situations
        self.advised = advised
        rules = max(log.records, key=lambda record: record.bids.size).rules
        self.opening = population(rules).mixes(States.of(State.start(rules)))[0, 0].astype(float)
        self.legal = (situations.mixes(uniform) > 0).astype(float)
        self.logit = logit_curve(situations)
        self.levels = level_curves(situations)

    def fit(self, owners: np.ndarray, names: list[str]) -> Fits:
        """Fit each of the `names` to its bids. `owners` says whose each bid is."""
        counts = self.situations.tally(owners)
        bids = counts.sum(axis=1)
        watched = watch_log(self.log, owners, self.advised)
        columns = self._logit_columns(counts) | self._level_columns(counts) | _comparison(watched, bids)
        models = pd.DataFrame({"bids": bids} | columns, pd.Index(names, name="player"))
        shares = _shares(watched)
        models["shrinkage"] = shares[:, 0]
        models["few_bids"] = models.bids < FEW_BIDS
        quantal = watched.likeliest(Kind.QUANTAL_LEVEL_K)
        models["quantal_level"] = [guide.level for guide in quantal]
        models["quantal_precision"] = [float(guide.precision) for guide in quantal]
        models["repeats"] = watched.repeats.astype(int)
        models["could_repeat"] = watched.could_repeat.astype(int)
        habits = np.einsum("pm,pmf->pf", watched.weights, watched.habits).round(6).tolist()
        opponents = [
            Opponent(
                row.Index,
                row.bids,
                dict(zip(MODELS, own, strict=True)),
                tuple(habit),
                round(row.precision, 4),
                row.level,
                round(row.noise, 4),
                row.quantal_level,
                row.quantal_precision,
            )
            for row, own, habit in zip(models.itertuples(), shares.round(3).tolist(), habits, strict=True)
        ]
        return Fits(models, self._frequencies(counts, names), opponents)

    def _logit_columns(self, counts: np.ndarray) -> dict[str, ArrayLike]:
        precision = self.logit.likeliest(counts)
        low, high = self.logit.interval(counts, precision)
        return {"precision": precision, "precision_low": low, "precision_high": high}

    def _noises(self, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The likeliest noise and its log-likelihood, by [level, player]."""
        noises = np.array([curve.likeliest(counts) for curve in self.levels])
        likelihoods = [
            curve.likelihood(counts, noise) for curve, noise in zip(self.levels, noises, strict=True)
        ]
        return noises, np.array(likelihoods)

    def _level_columns(self, counts: np.ndarray) -> dict[str, ArrayLike]:
        noises, likelihoods = self._noises(counts)
        best = likelihoods.round(6).argmax(axis=0)
        plausible = likelihoods >= likelihoods.max(axis=0) - DROP
        ends = np.array(
            [curve.interval(counts, noise) for curve, noise in zip(self.levels, noises, strict=True)]
        )
        noise_high = ends[:, 1].max(axis=0, where=plausible, initial=0)
        return {
            "level": best + 1,
            "levels": [" or ".join(map(str, np.flatnonzero(own) + 1)) for own in plausible.T],
            "noise": best.choose(noises),
            "noise_low": ends[:, 0].min(axis=0, where=plausible, initial=1),
            "noise_high": noise_high,
            "any_level": plausible.all(axis=0) | (noise_high == 1),
        }

    def _frequencies(self, counts: np.ndarray, names: list[str]) -> pd.DataFrame:
        by_face = counts.reshape(len(names), -1, len(FACES)).sum(axis=1)
        bids = np.repeat(by_face.sum(axis=1), len(FACES))
        habits = fit_habits(counts, self.legal, self.opening)
        frame = pd.DataFrame(
            {"count": by_face.ravel(), "share": by_face.ravel() / bids},
            pd.MultiIndex.from_product([names, FACES], names=["player", "face"]),
        )
        frame[["low", "high"]] = list(map(wilson_interval, frame.share, bids.tolist()))
        frame["habit"] = habits.mixes.ravel()
        frame[["habit_low", "habit_high"]] = list(map(wilson_interval, frame.habit, habits.trials.ravel()))
        return frame


def _comparison(watched: Watched, bids: np.ndarray) -> dict[str, ArrayLike]:
    """Each kind of model's mean log-likelihood, and the likeliest of those that clearly beat ordinary play."""
    likelihoods = np.array([watched.likelihood(model) for model in MODELS])
    weights = np.array([watched.weights @ (model == KINDS) for model in MODELS])
    clear = (likelihoods > likelihoods[0] + np.log(CLEARLY)) & (bids >= FEW_BIDS)
    best = np.array(MODELS)[np.where(clear, weights, 0).argmax(axis=0)]
    return {"best": best} | {
        f"score_{model}": own / bids for model, own in zip(MODELS, likelihoods, strict=True)
    }


def _shares(watched: Watched) -> np.ndarray:
    """How often a fitted player bids by each of the `MODELS`, by [player, model].

    What a model leaves to its habit goes to "habit", except that "level_k" has a noise of its own.
    """
    guided = np.where(KINDS == Kind.LEVEL_K, 1, [model.share for model in LOG_MODELS])
    shares = (watched.weights * guided) @ (KINDS[:, None] == MODELS)
    shares[:, MODELS.index(Kind.HABIT)] = (1 - shares.sum(axis=1)).clip(0)
    return shares
