"""The models of a player. Each follows one guide for a share of its bids, and otherwise a habit of its own."""

from typing import NamedTuple

from wurmeln_theory.strategies.learner.guides import Guide, Kind
from wurmeln_theory.strategies.mixed_tables import LIKENESS, USUAL_HABIT


class Model(NamedTuple):
    """One way in which a player may bid. Its habit is unknown, and is learnt from the bids."""

    guide: Guide
    share: float  # of the bids that follow the guide, where it has something to say
    prior: float  # the model's weight before any bid is seen
    likeness: float = LIKENESS  # the concentration of the habit's Dirichlet prior. Low is stubborn
    fading: float = 0  # the part of what was learnt of the habit that is forgotten each turn
    usual: tuple[float, ...] = tuple(USUAL_HABIT)  # the mean of that prior


NO_GUIDE = Guide(Kind.HABIT)

KEEN_ON_7 = (0.01, 0.01, 0.03, 0.17, 0.75, 0.03)  # and, when that is locked, on the next highest bid
KEEN_ON_X = (0.01, 0.01, 0.03, 0.13, 0.07, 0.75)

# The priors are a guess, like the population: they were not fitted to people.
MODELS = (
    Model(Guide(Kind.POPULATION), 0.99, prior=0.08),
    Model(Guide(Kind.RECOMMENDED), 0.97, prior=0.08),
    Model(NO_GUIDE, 0, prior=0.45),
    Model(NO_GUIDE, 0, prior=0.05, likeness=1),
    Model(NO_GUIDE, 0, prior=0.04, likeness=4, usual=KEEN_ON_7),
    Model(NO_GUIDE, 0, prior=0.04, likeness=4, usual=KEEN_ON_X),
    Model(NO_GUIDE, 0, prior=0.02, likeness=1.5, fading=0.25),
    Model(Guide(Kind.FINISHER), 0.95, prior=0.10),
    Model(Guide(Kind.REPEATER), 0.45, prior=0.03, likeness=20),
    Model(Guide(Kind.SWITCHER), 0.85, prior=0.02),
    Model(Guide(Kind.LEVEL_K, level=1), 0.97, prior=0.02),
    Model(Guide(Kind.LEVEL_K, level=2), 0.97, prior=0.015),
    Model(Guide(Kind.ONE_TURN), 0.98, prior=0.025),
    Model(Guide(Kind.LOGIT, precision=1), 0.95, prior=0.015),
    Model(Guide(Kind.QUANTAL_LEVEL_K, level=1, precision=1), 0.95, prior=0.015),
    Model(Guide(Kind.FITTED), 0.99, prior=0),
)
FITTED_PRIOR = 0.98  # the weight of the last of these, for a player who was fitted to a log
