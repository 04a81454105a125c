"""Drawing a crib sheet from a strategy, by a greedy search.

A good mix gives a bid less weight the more it costs, so the tips are chosen to bring the crib sheet's
mix closest to it (in Kullback-Leibler divergence) over the states of simulated races. That keeps the bids that
matter, and keeps mixing where the full strategy mixes. A few drafts are made, and a trial picks one.
"""

from itertools import combinations, product

import numpy as np
from threadpoolctl import threadpool_limits

from wurmeln_theory.crib.sheet import Crib, LineTip, Tip
from wurmeln_theory.crib.vocabulary import Glance, bids, situations
from wurmeln_theory.errors import WurmelnError, whole_number
from wurmeln_theory.rules import FACES, NOBODY, Rules
from wurmeln_theory.simulation.history import History
from wurmeln_theory.strategies.population import population
from wurmeln_theory.strategies.registry import BotSpec, bot
from wurmeln_theory.tournaments import one_against
from wurmeln_theory.track.drawing import weigh_options
from wurmeln_theory.track.plan import plan_of
from wurmeln_theory.track.state import States
from wurmeln_theory.track.strategy import Lineup, Strategy

CASES = 16_000  # roughly the bids that a draft learns from
SETTLED = (0.02, 0.1, 1.0, 10.0)  # by draft, the weight of a case that is won or lost. An even one adds 0.25
FLOOR = 1e-3  # the least weight that a bid is taken to have, so that no one state rules the choice
WORTH_A_LINE = 0.005  # the fall in mean divergence for which a tip is worth remembering
SECOND_CLAUSE = 0.8  # the gain of a tip with two conditions counts for this much
TRIAL = 3_000  # races against each field, to choose among the drafts
_Choice = tuple[int, int]  # a tip, as the places of its situation and its bid


def draw_crib(strategy: BotSpec, tips: int = 5, seed: int = 0, rules: Rules | None = None) -> Crib:
    """Find a few rules of thumb that come close to a strategy.

    Parameters
    ----------
    strategy : bot
        Anything that `bot` takes, if it gives its mixes.
    tips : int, default 5
        The most rules that the sheet may have. The last is for all other cases.
    seed : int, default 0
        Another seed can give other rules of about the same strength.
    rules : Rules, optional
        By default those of a ready strategy, or else the standard rules for three.

    Returns
    -------
    Crib
        A strategy that plays exactly as its `sentences` read.

    Examples
    --------
    >>> wt.draw_crib("mix:0,0,0.5,0.5,0,0", rules=wt.Rules(players=3, length=10)).sentences
    ['Always, bid one of 5 6.']
    """
    tips = whole_number("tips", tips, 1, 20)
    rng = np.random.default_rng(whole_number("seed", seed, 0, 2**64))
    full = bot(strategy, rules)
    if full.scripted:
        raise WurmelnError(f"a crib sheet is drawn from mixes, but the bot {full.name} may draw its own bids")
    drafts = {}  # by content, so that equal drafts have one trial
    for settled in SETTLED:
        states, outcomes = _sample(full, rng)
        with threadpool_limits(1, "blas"):  # these products are too small to share
            best = _Search(full, states, settled).best(tips)
        draft = Crib(full.rules, best, _line_tip(full, states, outcomes))
        drafts[draft.tips, draft.line] = draft
    trial_seed = int(rng.integers(2**63))

    def wins(draft: Crib) -> float:
        fields = (population(full.rules), full)
        return sum(one_against(draft, field, TRIAL, trial_seed).seats[0].share for field in fields)

    return max(drafts.values(), key=wins)


def _sample(strategy: Strategy, rng: np.random.Generator) -> tuple[States, np.ndarray]:
    """The states and outcomes of the turns of some races against ordinary players."""
    rules = strategy.rules
    lineup = Lineup([strategy] + [population(rules)] * (rules.players - 1))
    history = History.play(lineup, CASES // (rules.players * (1 + rules.length // 4)), rng)
    return history.states, plan_of(rules).outcome[history.profiles]


class _Search:
    """The cost of every bid, and where every situation holds, over the cases: each seat of each state.

    No tip can tell apart two cases in which the same situations hold and the same bids are possible. So such cases
    count as one, with their costs added up.
    """

    def __init__(self, strategy: Strategy, states: States, settled: float):
        glance = Glance(states, strategy.rules)
        topics = situations(strategy.rules)
        singles = [situation for topic in topics for situation in topic]
        pairs = [pair for one, other in combinations(topics, 2) for pair in product(one, other)]
        self.whens = [(situation,) for situation in singles] + pairs
        self.discount = np.array([[SECOND_CLAUSE ** (len(when) - 1)] for when in self.whens])
        self.bids = bids(strategy.rules)

        seen = np.array([situation.holds(glance).ravel() for situation in singles])
        odds = np.array([bid.odds(glance).reshape(-1, len(FACES)) for bid in self.bids], np.float32)
        possible = np.einsum("bcf->bc", odds) > 0
        first, kinds = _kinds_of_column(np.vstack([seen, possible]))

        holds = dict(zip(singles, seen[:, first], strict=True))
        self.holds = np.array([np.all([holds[part] for part in when], axis=0) for when in self.whens], float)
        self.possible: np.ndarray = possible[:, first]
        costs = _costs(strategy, states, odds, settled)
        self.costs = np.array([np.bincount(kinds, own) for own in costs]) / len(kinds)

    def best(self, tips: int) -> list[Tip]:
        """Add the best tip until there are enough. After each, think again about each one in turn."""
        chosen: list[_Choice] = []
        last = self._best_last(chosen)
        for _ in range(tips - 1):
            chosen = self._with_best(chosen, last)
            last = self._best_last(chosen)
            for choice in list(chosen):
                chosen = self._with_best([other for other in chosen if other != choice], last)
        return [*(Tip(self.whens[when], self.bids[bid]) for when, bid in chosen), Tip((), self.bids[last])]

    def _applies(self, choice: _Choice) -> np.ndarray:
        when, bid = choice
        return (self.holds[when] > 0) & self.possible[bid]

    def _left_over(self, chosen: list[_Choice]) -> np.ndarray:
        """The cases in which none of these tips applies."""
        left = np.ones(self.costs.shape[1], bool)
        for choice in chosen:
            left &= ~self._applies(choice)
        return left

    def _best_last(self, chosen: list[_Choice]) -> int:
        """The best bid for all other cases, among those that no lock rules out."""
        costs = np.where(self.possible.all(axis=1), self.costs @ self._left_over(chosen), np.inf)
        return int(costs.argmin())

    def _with_best(self, chosen: list[_Choice], last: int) -> list[_Choice]:
        """`chosen` with the best further tip put in its best place, if that is worth a line."""
        costs = self.costs[last]
        for when, bid in reversed(chosen):
            costs = np.where(self._applies((when, bid)), self.costs[bid], costs)
        savings = (costs - self.costs) * self.possible
        reached = [self._left_over(chosen[:place]) for place in range(len(chosen) + 1)]
        gains = np.array([self.holds @ (savings * cases).T for cases in reached]) * self.discount
        place, when, bid = map(int, np.unravel_index(gains.round(5).argmax(), gains.shape))
        return [*chosen[:place], (when, bid), *chosen[place:]] if gains.max() > WORTH_A_LINE else chosen


def _kinds_of_column(flags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first of each set of equal columns, and the set to which each column belongs."""
    packed = np.packbits(flags, axis=0).T.copy()
    _, first, kinds = np.unique(
        packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
    )
    return first, kinds


def _costs(strategy: Strategy, states: States, odds: np.ndarray, settled: float) -> np.ndarray:
    """The divergence of each bid's `odds` from the strategy's mix, weighted by what is at stake, by [bid, case]."""
    advised = np.maximum(strategy.mixes(states), FLOOR).reshape(-1, len(FACES))
    mixes = odds / np.maximum(np.einsum("bcf->bc", odds), 1)[:, :, None]
    divergence = np.einsum("bcf,bcf->bc", mixes, np.log(np.maximum(mixes, FLOOR) / advised))
    guess = strategy.rough_chances if strategy.knows_chances else strategy.prospects
    chances = guess(states).ravel()
    stakes = chances * (1 - chances) + settled
    return divergence * stakes / stakes.mean()


def _line_tip(strategy: Strategy, states: States, outcomes: np.ndarray) -> LineTip:
    """The way to shift the line that `strategy` rates highest, over the turns in which an X stood."""
    plan = plan_of(strategy.rules)
    stood = plan.chooser[outcomes] != NOBODY
    worth = weigh_options(plan, strategy.prospects, states[stood], outcomes[stood]).worth

    def rating(line: LineTip) -> float:
        sheet = Crib(strategy.rules, [], line)
        taken = weigh_options(plan, sheet.prospects, states[stood], outcomes[stood]).best
        return float(worth.mean(axis=1, where=taken).sum())

    return max((LineTip(*ways) for ways in product((-1, 1), (1, -1))), key=rating)
