"""The first page: the headline figures and the crib sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from wurmeln_theory.analysis.study import ESTIMATED, EXACT, Study
from wurmeln_theory.crib.search import STRANGERS, crib_shares, draw_crib
from wurmeln_theory.crib.sheet import Crib
from wurmeln_theory.report.blocks import BADGES, Exhibit, interval
from wurmeln_theory.report.theory import checkable
from wurmeln_theory.rules import FACES
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.strategies.replies import best_reply
from wurmeln_theory.text.figures import counted, points, share
from wurmeln_theory.track.state import State, States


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


@dataclass(frozen=True)
class Sheet:
    crib: Crib
    opening: dict[str, float]  # the recommended mix
    badges: tuple[str, ...]  # of that mix
    shares: Exhibit
    crib_share: float  # against strangers
    full_share: float
    crib_exposure: Exposure
    full_exposure: Exposure

    @property
    def headlines(self) -> list[Headline]:
        fair, exposure, simulated = share(1 / self.crib.rules.players), self.full_exposure, self.shares.badges
        won = (
            f"of races won by the full recommended strategy against ordinary players. A fair share is {fair}."
        )
        exploited = "is its exploitability: what a perfect player gains over a fair share by knowing it."
        return [
            Headline(share(self.full_share), won, simulated),
            Headline(points(exposure.gain), exploited, exposure.badges),
            Headline(
                share(self.crib_share),
                "won by the crib sheet, against the same players.",
                simulated,
            ),
        ]

    @property
    def instructions(self) -> str:
        twice = any(len(set(tip.bid.hand)) < len(tip.bid.hand) for tip in self.crib.tips)
        return (
            "Follow the first rule that fits and leaves you a face to bid. Where it shows several, pick one at random,"
            f" leaving out any that is locked.{' A face that is shown twice is twice as likely.' * twice}"
        )

    @property
    def warning(self) -> str:
        """How far a rival who knows the advice can turn it against its followers."""
        rules = self.crib.rules

        def wins(exposure: Exposure) -> str:
            race = f", in a race of {counted(exposure.length, 'segment')}" * (exposure.length != rules.length)
            return f"{share(exposure.win)} ({exposure.badges[0]}{race})"

        others = "you follow" if rules.players == 2 else "all the others follow"
        lesson = " So vary your bids if you are being read." if self.crib_exposure.gain > 0.01 else ""
        bolder = ""
        if self.crib_share > self.full_share + 0.005 and self.crib_exposure.gain > self.full_exposure.gain:
            bolder = "The crib sheet outscores the full strategy by being bolder, and that has a price. "
        return (
            f"{bolder}A perfect player who knows that {others} the full strategy wins {wins(self.full_exposure)}."
            f" Against the crib sheet, such a player wins {wins(self.crib_exposure)}.{lesson}"
        )


def crib_sheet(study: Study, advice: Recommended) -> Sheet:
    rules, start, short = study.rules, States.of(State.start(study.rules)), checkable(study.rules)
    crib, badges = draw_crib(advice, seed=study.seed), BADGES[EXACT if advice.exact else ESTIMATED]
    frame, mix = crib_shares(crib, study), advice.mixes(start)[0, 0]
    crib_share, full_share = frame.share[frame.field == STRANGERS]

    def exposure(win: float, length: int = short.length, badges: tuple[str, ...] = BADGES[EXACT]) -> Exposure:
        return Exposure(float(win), max(0.0, float(win) - 1 / rules.players), length, badges)

    if rules.players == 2:
        full_exposure = exposure(best_reply(recommended(short)).opening[0])
    else:
        full_exposure = exposure(advice.look_up("exploited", start)[0, 0], rules.length, badges)
    crib_exposure = exposure(best_reply(Crib(short, crib.tips, crib.line)).opening[0])
    rows = [
        [field.capitalize(), *(interval(row.share, row.low, row.high) for row in part.itertuples())]
        for field, part in frame.groupby("field", sort=False)
    ]
    rows[-1].append(f"{1 / rules.players:.1%} (by symmetry)")
    finding = f"Against {STRANGERS}, the crib sheet wins {share(crib_share)} and the full strategy {share(full_share)}"
    header = ["One seat against", "Crib sheet", "Full strategy"]
    shares = Exhibit("crib-shares", "How often does it win?", finding, frame, None, header, rows)
    opening = {FACES[face]: float(mix[face]) for face in rules.faces}
    return Sheet(crib, opening, badges, shares, crib_share, full_share, crib_exposure, full_exposure)
