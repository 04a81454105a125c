"""Writing the opening book.

An exploiter gains most from the networks in the first turns: every race passes through the same few states there, and
the judge knows only roughly what the exploiter can win after them. So those states are optimised one by one, from the
last to the first, against what the exact best reply wins.
"""

from itertools import islice

import numpy as np

from wurmeln_theory.rules import FACE_COUNT
from wurmeln_theory.strategies.ordinary import uniform
from wurmeln_theory.strategies.recommended.companies import company_payoffs
from wurmeln_theory.strategies.recommended.levels import mixes_at, odds_levels
from wurmeln_theory.strategies.recommended.logits import LOWEST_LOGIT, nudged, softmax
from wurmeln_theory.strategies.recommended.network.ascent import EXTRA_CAUTION, LEAST_VISITS, visit_shares
from wurmeln_theory.strategies.recommended.network.book import Book, keys_of
from wurmeln_theory.strategies.recommended.network.model import Networks
from wurmeln_theory.strategies.recommended.objective import judge
from wurmeln_theory.tables.exact import OneAgainstTheField, WinChances
from wurmeln_theory.tables.solving import solve_in_memory
from wurmeln_theory.tables.sweep import Columns, Games
from wurmeln_theory.track.moves import follow
from wurmeln_theory.track.races import race_turns
from wurmeln_theory.track.state import State
from wurmeln_theory.track.state_games import StateGames
from wurmeln_theory.track.strategy import Lineup

STEPS = np.geomspace(0.6, 0.03, 30)
EXPLOITER_NOISE = 0.008


def _opening_keys(networks: Networks) -> np.ndarray:
    """The states of the first turns of simulated races, in which one seat may bid anything.

    The longest race has three turns in the book, and each shorter one has two.
    """
    rules = networks.rules
    lineup = Lineup([uniform(rules)] + [networks] * (rules.players - 1))
    rng = np.random.default_rng(0)
    turns = list(islice(race_turns(lineup, 200_000, rng), 3))
    for length in range(1, rules.length):
        turns += islice(race_turns(lineup, 5000, rng, State([length] * rules.players)), 2)
    return np.unique(np.concatenate([keys_of(turn.states)[0] for turn in turns]))


class _BookWriter(OneAgainstTheField):
    """The best reply's sweep, which optimises each state of the book just before it replies to it."""

    def __init__(self, networks: Networks, caution: float):
        keys = _opening_keys(networks)
        self.book = Book(keys, np.zeros((len(keys), networks.rules.players, FACE_COUNT), np.float32))
        self.networks = networks
        self.caution = EXTRA_CAUTION * caution
        super().__init__(None, Networks(networks.rules, networks.weights, self.book))

    def answer(self, games: Games) -> Columns:
        exploited = games["prospects"]
        found, entries, seats = self.book.find(exploited.states)
        if len(found):
            mixes = self._optimised(
                exploited._replace(states=exploited.states[found], owner=exploited.owner[found])
            )
            self.book.mixes[entries] = np.take_along_axis(mixes, seats[:, :, None], axis=1)
        return super().answer(games)

    def _optimised(self, exploited: StateGames) -> np.ndarray:
        states = exploited.states
        legal = states.legal(self.rules)
        _, first, owner = np.unique(exploited.owner, return_index=True, return_inverse=True)
        payoffs = company_payoffs(
            self.rules, follow(self.plan, states[first]), self.networks.look_up, ["ordinary", "sharp"]
        )
        games = {name: StateGames(self.rules, states, owner, own) for name, own in payoffs.items()}
        games["exploited"] = exploited
        among_ordinary, exploiting = (
            visit_shares(self.networks.scores("scout", states)[FACE_COUNT:]) + LEAST_VISITS
        )
        visits = np.array([among_ordinary, among_ordinary, exploiting])

        logits = np.log(np.maximum(self.networks.mixes(states), np.exp(LOWEST_LOGIT / 2)))
        for step in STEPS:
            verdict = judge(games, softmax(logits, legal), visits, self.caution, EXPLOITER_NOISE)
            logits = nudged(logits, verdict.scores, legal, step)
        return mixes_at(odds_levels(softmax(logits, legal)))


def write_book(
    networks: Networks, caution: float, threads: int | None = None, progress: bool = False
) -> tuple[Book, WinChances]:
    """The book for `networks`, and what the exact best reply wins against the two together."""
    writer = _BookWriter(networks, caution)
    return writer.book, WinChances(solve_in_memory(writer, threads, progress))
