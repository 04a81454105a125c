"""Fitting the models to each player, comparing them on held-out bids, and blending them into an opponent."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from wurmeln_theory.logs.log import Log
from wurmeln_theory.logs.models import DROP, fit_habits, level_curves, logit_curve
from wurmeln_theory.logs.situations import Situations
from wurmeln_theory.rules import FACES
from wurmeln_theory.simulation.intervals import wilson_interval
from wurmeln_theory.strategies.fitted import FIRST_MODELS, Opponent
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.strategies.population import population
from wurmeln_theory.track.state import State, States

FOLDS = 5
BLEND_PRIOR = 10  # imaginary bids that only ordinary play explains
LEAST_CHANCE = 1e-3  # no model is scored as if a bid had been less likely: people slip
FEW_BIDS = 30
BLEND_ROUNDS = 150


class Fits(NamedTuple):
    models: pd.DataFrame  # by player
    frequencies: pd.DataFrame  # by player and face
    opponents: list[Opponent]


class Fitter:
    """What is known of each bid that a person made. `advised` is the recommended strategy's chance of making it."""

    def __init__(self, log: Log, situations: Situations, advised: np.ndarray):
        self.situations = situations
        self.advised = advised
        self.usual = np.empty(len(log.entries))  # an ordinary player's chance of making each bid
        for record in log.records:
            mixes = population(record.rules).mixes(record.states)
            self.usual[record.entries] = np.take_along_axis(mixes, record.bids[..., None], axis=2)[..., 0]
        self.usual = self.usual[~log.entries.bot]
        rules = max(log.records, key=lambda record: record.bids.size).rules
        self.opening = population(rules).mixes(States.of(State.start(rules)))[0, 0].astype(float)
        self.legal = (situations.mixes(uniform) > 0).astype(float)
        self.logit = logit_curve(situations)
        self.levels = level_curves(situations)

    def fit(self, owners: np.ndarray, names: list[str]) -> Fits:
        """Fit each of the `names` to its bids. `owners` says whose each bid is."""
        counts = self.situations.tally(owners)
        held_out = self._held_out(owners)
        shares = blend(held_out, owners)
        columns = self._logit_columns(counts) | self._level_columns(counts) | _comparison(held_out, owners)
        models = pd.DataFrame({"bids": counts.sum(axis=1)} | columns, pd.Index(names, name="player"))
        models["shrinkage"] = shares[:, 0]
        models["few_bids"] = models.bids < FEW_BIDS
        frequencies = self._frequencies(counts, names)
        habits = frequencies.habit.to_numpy().reshape(-1, len(FACES)).round(6).tolist()
        opponents = [
            Opponent(
                row.Index,
                row.bids,
                dict(zip(FIRST_MODELS, own, strict=True)),
                tuple(habit),
                round(row.precision, 4),
                row.level,
                round(row.noise, 4),
            )
            for row, own, habit in zip(models.itertuples(), shares.round(3).tolist(), habits, strict=True)
        ]
        return Fits(models, frequencies, opponents)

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

    def _held_out(self, owners: np.ndarray) -> np.ndarray:
        """The chance of each bid by [model, bid], under fits that have not seen it: k-fold cross-validation."""
        folds = pd.Series(owners).groupby(owners).cumcount().to_numpy() % FOLDS
        fitted = np.empty((3, len(owners)))
        for fold in range(FOLDS):
            held = folds == fold
            counts = self.situations.tally(owners, ~held)
            noises, likelihoods = self._noises(counts)
            by_level = [curve.log_chances(noise) for curve, noise in zip(self.levels, noises, strict=True)]
            chances = [
                fit_habits(counts, self.legal, self.opening).chances,
                np.exp(self.logit.log_chances(self.logit.likeliest(counts))),
                np.exp(likelihoods.argmax(axis=0)[:, None].choose(by_level)),
            ]
            fitted[:, held] = [own[owners[held], self.situations.cells[held]] for own in chances]
        return np.maximum([self.usual, *fitted, self.advised], LEAST_CHANCE)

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


def _sums(values: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Add up `values` [model, bid] to [model, player]."""
    return np.array([np.bincount(owners, own) for own in values])


def _comparison(held_out: np.ndarray, owners: np.ndarray) -> dict[str, ArrayLike]:
    """Each model's mean log-likelihood, and the best of those that beat ordinary play by two standard errors."""
    bids = np.bincount(owners)
    logs = np.log(held_out)
    scores = _sums(logs, owners) / bids
    gains = scores - scores[0]
    variances = _sums((logs - logs[0]) ** 2, owners) / bids - gains**2
    errors = np.sqrt(variances.clip(0) / bids)
    clear = (gains > 2 * errors) & (bids >= FEW_BIDS)
    best = np.array(FIRST_MODELS)[np.where(clear, gains, 0).argmax(axis=0)]
    return {"best": best} | {
        f"score_{model}": score for model, score in zip(FIRST_MODELS, scores, strict=True)
    }


def blend(held_out: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """The shares by [player, model] that best foretell the held-out bids.

    This is stacking, fitted by expectation-maximisation (Dempster, Laird and Rubin, 1977).
    """
    shares = np.full((len(FIRST_MODELS), owners.max() + 1), 1 / len(FIRST_MODELS))
    for _ in range(BLEND_ROUNDS):
        credit = held_out * shares.take(owners, axis=1)
        shares = _sums(credit / credit.sum(axis=0), owners)
        shares[0] += BLEND_PRIOR
        shares /= shares.sum(axis=0)
    return shares.T
