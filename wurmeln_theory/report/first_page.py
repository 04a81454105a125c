"""The first page: the headline figures and the crib sheet."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from wurmeln_theory.analysis.contests import Field, crib_shares
from wurmeln_theory.analysis.provenance import Basis
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.crib.search import draw_crib
from wurmeln_theory.crib.sheet import Crib
from wurmeln_theory.report.blocks import BADGES, Cell, Exhibit, Qualified, interval
from wurmeln_theory.report.theory import checkable
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.strategies.replies import best_reply
from wurmeln_theory.text import first_page as text
from wurmeln_theory.text.figures import points, share
from wurmeln_theory.track.state import State, States
from wurmeln_theory.track.strategy import Strategy


class Headline(NamedTuple):
    number: str
    words: str
    badges: tuple[str, ...]


@dataclass(frozen=True)
class Exposure:
    """What a perfect player wins from the start, knowing how all the others bid."""

    win: float
    gain: float  # over a fair share: the exploitability
    length: int  # of the race in which this was worked out
    badges: tuple[str, ...]

    @classmethod
    def of(cls, strategy: Strategy, win: float) -> "Exposure":
        gain = max(0.0, float(win) - 1 / strategy.rules.players)
        return cls(float(win), gain, strategy.rules.length, _badges(strategy))

    @classmethod
    def worked_out(cls, strategy: Strategy) -> "Exposure":
        return cls.of(strategy, best_reply(strategy).opening[0])


@dataclass(frozen=True)
class FirstPage:
    crib: Crib
    opening: dict[str, float]  # the recommended mix
    badges: tuple[str, ...]  # of that mix
    shares: Exhibit
    crib_share: float  # against the held-out ordinary players
    full_share: float
    crib_exposure: Exposure
    full_exposure: Exposure

    @property
    def headlines(self) -> list[Headline]:
        won, exploited, crib_won = text.headlines(1 / self.crib.rules.players)
        return [
            Headline(share(self.full_share), won, self.shares.badges),
            Headline(points(self.full_exposure.gain), exploited, self.full_exposure.badges),
            Headline(share(self.crib_share), crib_won, self.shares.badges),
        ]

    @property
    def crib_is_bolder(self) -> bool:
        """Whether the crib sheet wins more than the full strategy, and is easier to exploit."""
        return self.crib_share > self.full_share + 0.005 and self.crib_exposure.gain > self.full_exposure.gain

    @property
    def crib_can_be_read(self) -> bool:
        return self.crib_exposure.gain > 0.01

    @property
    def warning(self) -> str:
        return text.warning(self)


def first_page(study: Study, advice: Recommended) -> FirstPage:
    rules = study.rules
    short = checkable(rules)
    start = States.of(State.start(rules))
    crib = draw_crib(advice, seed=study.seed)
    frame = crib_shares(crib, study)
    crib_share, full_share = frame.share[frame.field == Field.HELD_OUT]
    if rules.players == 2:
        full_exposure = Exposure.worked_out(recommended(short))
    else:
        full_exposure = Exposure.of(advice, advice.outlook(start).exploited[0, 0])
    mix = advice.mixes(start)[0, 0]
    return FirstPage(
        crib=crib,
        opening={FACES[face]: float(mix[face]) for face in rules.faces},
        badges=_badges(advice),
        shares=_shares_table(frame, text.shares_finding(crib_share, full_share)),
        crib_share=crib_share,
        full_share=full_share,
        crib_exposure=Exposure.worked_out(Crib(short, crib.tips, crib.line)),
        full_exposure=full_exposure,
    )


def _badges(strategy: Strategy) -> tuple[str, ...]:
    return BADGES[Basis.of(simulated=False, estimated=not strategy.exact)]


def _shares_table(frame: pd.DataFrame, finding: str) -> Exhibit:
    rows = []
    for field, part in frame.groupby("field", sort=False):
        cells: list[Cell] = [interval(row.share, row.low, row.high) for row in part.itertuples()]
        if field == Field.PEERS:
            cells.append(Qualified(f"{1 / frame.players[0]:.1%}", text.by_symmetry()))
        rows.append([text.field_name(field), *cells])
    return Exhibit("crib-shares", text.shares_question(), finding, frame, None, text.shares_header(), rows)
