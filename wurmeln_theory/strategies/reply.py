"""The reply to known opponents: the learner, when it starts out believing that they are as they were fitted."""

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.fitted import Seating
from wurmeln_theory.strategies.learner.reading import informed_outlook
from wurmeln_theory.strategies.learner.strategy import Learner
from wurmeln_theory.strategies.learner.watch import Watch, check_seating
from wurmeln_theory.strategies.recommended.outlook import Outlook
from wurmeln_theory.strategies.recommended.settings import DEFAULTS, Settings
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.track.state import States
from wurmeln_theory.track.state_games import in_batches


class Informed(Recommended):
    """Advice for each seat, given who sits in the others, before any bid of theirs is seen."""

    symmetric = False

    def __init__(self, usual: Recommended, seating: Seating):
        check_seating(seating, usual.rules.players)
        super().__init__(usual.method, usual.source, usual.measured)
        self.usual = usual
        self.watch = Watch(usual, 1, seating)

    def outlook(self, states: States) -> Outlook:
        outlook, _ = informed_outlook(self.watch, np.zeros(len(states), int), states)
        return outlook

    def mixes(self, states: States) -> np.ndarray:
        distinct, places = states.distinct()
        mixes = [self.outlook(batch).mixes for batch in in_batches(self.rules, distinct)]
        return np.concatenate(mixes)[places] if mixes else np.empty((0, states.players, len(FACES)))


class Reply(Learner):
    """A bot that replies to fitted players, and goes on learning about them as it plays.

    Parameters
    ----------
    rules : Rules
    others : sequence of Opponent or None
        Who sits after it, in this order, wherever a tournament seats it. None is a player of whom nothing is known.
    settings : Settings, optional
        Those of the recommended strategy, from which it starts.
    progress : bool, default False
        Whether a solve shows a progress bar.

    Examples
    --------
    >>> shares = {"population": 0, "habit": 1, "logit": 0, "level_k": 0, "recommended": 0}
    >>> anna = wt.Opponent("Anna", 40, shares, habit=(0, 0, 0, 0, 1, 0), precision=1, level=1, noise=0)
    >>> reply = wt.Reply(wt.Rules(players=3, length=10), [anna, anna])
    >>> mix = reply.mixes(wt.States.of(wt.State((10, 10, 10))))[0, 0]
    >>> bool(mix[wt.FACES.index("7")] < 0.01)  # a third 7 would be cancelled too
    True
    """

    def __init__(self, rules: Rules, others: Seating, settings: Settings = DEFAULTS, progress: bool = False):
        if len(others) != rules.players - 1:
            raise WurmelnError(f"with {rules.players} players a reply needs {rules.players - 1} opponent(s)")
        check_seating([None, *others], rules.players)
        super().__init__(recommended(rules, settings, progress), others, "reply")
