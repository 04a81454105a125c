"""The first seat's best reply in one state, to bots whose ways are known."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np

from wurmeln_theory.advice.answer import Mix, Worths
from wurmeln_theory.advice.x_plan import XPlan, x_plan
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Option, Rules, parse_face
from wurmeln_theory.strategies.fields import Field
from wurmeln_theory.strategies.registry import BotSpec
from wurmeln_theory.tables.best_reply import BestReply
from wurmeln_theory.tables.budget import require_brief
from wurmeln_theory.tables.exact import OneAgainstTheField
from wurmeln_theory.track.moves import turn_options
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Strategy


@dataclass(frozen=True)
class ReplyAdvice:
    """What the first seat should do, if the others bid as their bots do."""

    against: tuple[str, ...]  # the bots' names, from the second seat on
    win: float
    mix: Mix  # the best faces, evenly
    worth: Worths
    x_plan: XPlan | None
    exact: bool = True  # false if a fitted player's memory of their last bid is left out

    def to_dict(self) -> dict[str, object]:
        return asdict(self)


class Against:
    """The best reply in `state` to a bot in each seat after the first. It sweeps no further out than that state."""

    def __init__(self, state: State, bots: Sequence[BotSpec], rules: Rules, progress: bool = False):
        if len(bots) != state.players - 1:
            raise WurmelnError(
                f"a best reply needs a bot for each seat after the first: {state.players - 1}, not {len(bots)}"
            )
        self.state = state
        self.states = States.of(state).check(rules)
        needed = replace(rules, length=self.states.length(rules))
        field = Field(list(bots), replace(rules, length=max(rules.length, needed.length)), progress)
        method = field.sweep(None, 0, needed)
        require_brief(method, "give nearer worms or the same bot in every seat, or ask best_reply in Python")
        self.names = tuple(one.name for one in field.bots[-len(bots) :])
        self.exact = field.exact
        self.lineup = field.lineup()
        self.reply = BestReply([method.solve(progress=progress)[0]] * state.players)

    def advise(self) -> ReplyAdvice:
        """The best bids, and the worth of each."""
        states = self.states
        steering: dict[str, Strategy] = {"prospects": self.reply, "field": self.lineup}
        games = OneAgainstTheField(None, self.lineup).look_ahead(
            states, lambda name, following: steering[name].prospects(following)
        )
        expected = self.lineup.mixes(states)
        worth = games["prospects"].appraise(expected).worth[0, 0].clip(0, 1)
        legal = states.legal(self.reply.rules)[0, 0]
        best = self.reply.mixes(states)[0, 0] > 0
        return ReplyAdvice(
            against=self.names,
            win=float(np.max(worth[legal])),
            mix=tuple((best / best.sum()).tolist()),
            worth=tuple(float(own) if allowed else None for own, allowed in zip(worth, legal, strict=True)),
            x_plan=x_plan(self.reply.rules, self.reply.prospects, states, expected[0], 0),
            exact=self.exact,
        )

    def x_choices(self, bids: Sequence[object]) -> dict[Option, float]:
        """The worth of each option of the first seat's X, once the `bids` are revealed. The best comes first."""
        rules = self.reply.rules
        options = turn_options(rules, self.state, bids)
        if rules.reveal([parse_face(bid) for bid in bids]).x_seat != 0:
            raise WurmelnError("the best reply is the first seat's, which has no successful X in these bids")
        worths = {
            option: float(self.reply[after][0] if isinstance(after, State) else after == 0)
            for option, after in options.items()
        }
        return dict(sorted(worths.items(), key=lambda entry: -entry[1]))
