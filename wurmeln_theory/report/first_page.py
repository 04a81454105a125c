"""The first page: the one answer, and then the crib sheet."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.contests import Field, crib_shares, won_outright
from wurmeln_theory.analysis.provenance import Basis
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.crib.search import draw_crib
from wurmeln_theory.report.blocks import BADGES, Cell, Exhibit, Qualified, interval
from wurmeln_theory.report.sheet import Sheet
from wurmeln_theory.report.theory import SAFE
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.text import first_page as text
from wurmeln_theory.text.figures import percent, share
from wurmeln_theory.text.findings.contests import NOTABLE
from wurmeln_theory.track.drawing import cancel_chances
from wurmeln_theory.track.races import SHARED
from wurmeln_theory.track.state import State, States


class Headline(NamedTuple):
    number: str
    words: str
    badges: tuple[str, ...]


class FirstBid(NamedTuple):
    """The advice for the first turn, and the case for it. Each dict is by face."""

    mix: dict[str, float]
    cancelled: dict[str, float]  # the chance that some ordinary player bids the same
    worth: dict[str, float]  # against the opponents that the advice expects
    safe: list[str]  # the faces that keep a fair share, whatever the others bid in this turn

    @classmethod
    def of(cls, advice: Recommended) -> "FirstBid":
        rules = advice.rules
        outlook = advice.outlook(States.of(State.start(rules)))

        def by_face(values: np.ndarray) -> dict[str, float]:
            return {FACES[face]: float(values[face]) for face in rules.faces}

        secured = by_face(outlook.games.against_the_rest(0)[0].min(axis=1))
        return cls(
            mix=by_face(outlook.mixes[0, 0]),
            cancelled=by_face(cancel_chances(outlook.ordinary_mixes[0], 0)),
            worth=by_face(outlook.worth[0, 0]),
            safe=[face for face, win in secured.items() if win > 1 / rules.players - SAFE],
        )


@dataclass(frozen=True)
class FirstPage:
    first_bid: FirstBid
    sheet: Sheet
    shares: Exhibit
    exact: bool  # whether the advice's win chances are

    @property
    def headlines(self) -> list[Headline]:
        forecast, advised = text.headlines()
        return [
            Headline(share(1 / self.sheet.crib.rules.players), forecast, BADGES[Basis.EXACT]),
            Headline(share(self.sheet.full_share), advised, self.shares.badges),
        ]

    @property
    def terms(self) -> str:
        return text.terms()

    @property
    def paragraphs(self) -> list[str]:
        rules = self.sheet.crib.rules
        optimal = text.optimal(rules.players, self.sheet.full_exposure, solve_command(rules))
        return [text.why(self.first_bid, rules.players, self.exact), optimal]


def solve_command(rules: Rules) -> str:
    """What works out the exact win chances of the advice."""
    return f"wurmeln solve {rules.flags} --strategy recommended"


def first_page(study: Study, advice: Recommended) -> FirstPage:
    crib = draw_crib(advice, seed=study.seed)
    frame = crib_shares(crib, study)
    sheet = Sheet.of(crib, frame.share[0], study, advice)
    finding = text.shares_finding(sheet.share, sheet.full_share)
    shares = Exhibit(
        "crib-shares", text.shares_question(), finding, frame, None, text.shares_header(), _rows(frame, study)
    )
    return FirstPage(FirstBid.of(advice), sheet, shares, advice.exact)


def _rows(frame: pd.DataFrame, study: Study) -> list[list[Cell]]:
    """A row for each field. Races that nobody wins are counted as such, and not as a share for each."""
    rows = []
    for field, part in frame.assign(won=won_outright(frame)).groupby("field", sort=False):
        cells = [
            _cell(interval(row.share, row.low, row.high), row.won, row.stand_offs / row.races)
            for row in part.itertuples()
        ]
        if field == Field.PEERS:
            fair = 1 / study.rules.players
            unwon = float(np.mean(study.own_history.winners == SHARED))
            cells.append(_cell(Qualified(percent(fair, 1), text.by_symmetry()), fair * (1 - unwon), unwon))
        rows.append([text.field_name(field), *cells])
    return rows


def _cell(usual: Cell, won: float, stand_offs: float) -> Cell:
    return Qualified(percent(won, 1), text.stand_offs(stand_offs)) if stand_offs >= NOTABLE else usual
