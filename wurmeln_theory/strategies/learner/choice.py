"""From what each bid is worth against the belief, to a mix."""

import numpy as np

from wurmeln_theory.strategies.recommended.duel import safe_bids
from wurmeln_theory.strategies.recommended.outlook import Outlook

NOISE = 0.002  # the temperature of the logit reply: bids whose worths differ by about this much share the mix
SMALL_GAIN = 0.002  # for a gain of this much win chance, the learner goes half as far as its trust allows
CONFORMING = 0.05  # among peers, a worth falls by this times the log of how seldom the bid is advised
RARE = 1e-3  # added to each chance of the safe mix, so that its logarithm is finite


def leave_safety(
    safe: np.ndarray, worth: np.ndarray, allowed: np.ndarray, trust: np.ndarray, peers: np.ndarray
) -> np.ndarray:
    """Move from the `safe` mixes towards the best of the `allowed` bids. Arrays go by [state, face].

    Where no bid is allowed, or there is no `trust`, the safe mix stays exactly as it is. The worths count on
    ordinary players in later turns. So as far as the others seem to be `peers`, who follow the advice, the bids
    that the safe mix seldom makes are marked down.
    """
    worth = worth + CONFORMING * peers[:, None] * np.log(safe + RARE)
    offered = np.where(allowed, worth, -1).T.copy()  # sums are quicker with the faces first
    odds = np.exp(np.maximum((offered - offered.max(axis=0)) / NOISE, -50)) * allowed.T
    total = odds.sum(axis=0)
    change = (odds / np.maximum(total, 1)).T - safe
    gain = np.einsum("if,if->i", change, worth).clip(0) * (total > 0)
    step = trust * gain / (gain + SMALL_GAIN)
    return safe + step[:, None] * change


def allowed_bids(outlook: Outlook) -> np.ndarray:
    """The bids that the learner may turn to, by [state, seat, face].

    With two players these are only the bids that secure the game's value whatever the other does.
    """
    games = outlook.games_among_peers
    return safe_bids(games, outlook.wins) if games.rules.players == 2 else games.states.legal(games.rules)
