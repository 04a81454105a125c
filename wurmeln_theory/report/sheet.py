"""A crib sheet with its measured strength: a part of the report, or a page of its own."""

from dataclasses import dataclass
from pathlib import Path

from wurmeln_theory._support.files import replacing
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.crib.search import draw_crib
from wurmeln_theory.crib.sheet import Crib
from wurmeln_theory.report.page import render
from wurmeln_theory.rules import LONGEST_MOVE, Rules
from wurmeln_theory.simulation.mixed import at_mixed_tables
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.strategies.replies import best_reply
from wurmeln_theory.tables.budget import shortened
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.text import crib as text
from wurmeln_theory.text.language import ENGLISH, speaking

RACES = 6_000
SWEEP_SECONDS = 3  # of one core, for the best reply to the sheet


@dataclass(frozen=True)
class Exposure:
    """Exactly what a perfect player wins from the start, knowing how all the others bid."""

    win: float
    gain: float  # over a fair share: the exploitability
    length: int  # of the race in which this was worked out

    @classmethod
    def of(cls, rules: Rules, win: float) -> "Exposure":
        return cls(float(win), max(0.0, float(win) - 1 / rules.players), rules.length)

    @classmethod
    def of_advice(cls, advice: Recommended) -> "Exposure | None":
        """None if it has not been worked out."""
        win = advice.best_reply_wins
        return None if win is None else cls.of(advice.rules, win)

    @classmethod
    def of_crib(cls, crib: Crib) -> "Exposure | None":
        """In the longest race that is quick to sweep. None if that is cut so short that one move wins it."""
        short = shortened(crib.rules, exact_seconds, SWEEP_SECONDS)
        if short.length <= LONGEST_MOVE < crib.rules.length:
            return None
        return cls.of(short, best_reply(Crib(short, crib.tips, crib.line)).opening[0])


@dataclass(frozen=True)
class Sheet:
    crib: Crib
    share: float  # at mixed tables
    full_share: float
    races: int  # behind each share
    exposure: Exposure | None
    full_exposure: Exposure | None

    @classmethod
    def of(cls, crib: Crib, share: float, study: Study, advice: Recommended) -> "Sheet":
        full_share = study.among_ordinary.seats[0].share
        return cls(crib, share, full_share, study.races, Exposure.of_crib(crib), Exposure.of_advice(advice))

    @property
    def can_be_read(self) -> bool:
        """False only if a perfect player is known to gain next to nothing."""
        return self.exposure is None or self.exposure.gain > 0.01


def write_crib(
    rules: Rules, path: Path, language: str = ENGLISH, seed: int = 0, progress: bool = False
) -> Sheet:
    """Write the recommended strategy's crib sheet as an HTML file that prints on one page."""
    study = Study(rules, races=RACES, seed=seed, progress=progress)
    advice = recommended(rules, progress=progress)
    crib = draw_crib(advice, seed=seed)
    sheet = Sheet.of(crib, at_mixed_tables(crib, RACES, seed).share, study, advice)
    with speaking(language):
        page = render("crib.html", sheet=sheet, crib_text=text, seed=seed)
    with replacing(path) as draft:
        draft.write_bytes(page.encode())
    return sheet
