"""What a report holds, section by section."""

from dataclasses import asdict, dataclass

from threadpoolctl import threadpool_limits

from wurmeln_theory._support.progress import meanwhile, progress_bar
from wurmeln_theory.analysis.kingmaking import made_kings
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.board.layout import DINING_TABLE
from wurmeln_theory.report.blocks import Block, Exhibit, Section, figure
from wurmeln_theory.report.board import on_the_board
from wurmeln_theory.report.bounds import bounds
from wurmeln_theory.report.first_page import FirstPage, first_page, solve_command
from wurmeln_theory.report.pictures import Picture, pictures_of
from wurmeln_theory.report.summary import Summary
from wurmeln_theory.report.theory import equilibrium, stand_off
from wurmeln_theory.rules import Rules, as_flags
from wurmeln_theory.strategies.recommended.strategy import Recommended, recommended
from wurmeln_theory.text import first_page as first_page_text
from wurmeln_theory.text import report as text

RACES = {2: 10_000, 3: 10_000, 4: 5_000, 5: 5_000}  # for each simulated figure, by players


@dataclass(frozen=True)
class Report:
    rules: Rules
    format: str
    exact: bool  # whether the recommended strategy's win chances are from a solved table
    first_page: FirstPage
    sections: list[Section]
    pictures: dict[str, Picture]  # by the name of their exhibit
    command: str  # that makes it again

    @property
    def exhibits(self) -> list[Exhibit]:
        blocks = (block for section in self.sections for block in section.blocks)
        return [self.first_page.shares, *(block for block in blocks if isinstance(block, Exhibit))]

    @property
    def title(self) -> str:
        return first_page_text.title(self.rules)

    @property
    def setting(self) -> str:
        return first_page_text.setting(self.rules)

    def summary(self, page: str, files: list[str]) -> Summary:
        first = self.first_page
        sheet = first.sheet
        return {
            "rules": asdict(self.rules),
            "exact": self.exact,
            "recommended": {
                "opening": first.first_bid.mix,
                "share": sheet.full_share,
                "exploited": asdict(sheet.full_exposure) if sheet.full_exposure else None,
            },
            "crib": {
                "tips": sheet.crib.sentences,
                "x": sheet.crib.x_tips,
                "share": sheet.share,
                "exploited": asdict(sheet.exposure) if sheet.exposure else None,
            },
            "findings": {
                shown.name: {"finding": shown.finding, "badges": list(shown.badges)}
                for shown in self.exhibits
            },
            "page": page,
            "files": files,
        }


def compose(study: Study, format: str) -> Report:
    """Work out and draw everything that the report shows. No table that takes over about a minute is solved for it.

    The theory and the board are mostly compiled code, so they can run on another thread while this one runs Python.
    """
    rules = study.rules
    advice = recommended(rules, progress=study.progress)
    earlier = [_advice, _worths, _races, _contests]
    theory = [stand_off, equilibrium] if rules.players == 2 else [equilibrium, bounds, stand_off]
    later = [*theory, on_the_board]
    sections = []
    pictures = {}

    def add(section: Section) -> None:
        sections.append(section)
        pictures.update(pictures_of(section, format))
        bar.update()

    with (
        progress_bar(len(earlier) + len(later), "report", "sections", study.progress) as bar,
        threadpool_limits(1, "blas"),
        meanwhile(lambda: [write(study) for write in later]) as later_sections,
    ):
        bar.unit_scale = False
        first = first_page(study, advice)
        for write in earlier:
            add(write(study))
        for section in later_sections():
            add(section)
    sections += [_assumptions(rules), _sureness(advice)]
    return Report(rules, format, advice.exact, first, sections, pictures, _command(study))


def _command(study: Study) -> str:
    words = ["wurmeln report", study.rules.flags]
    if study.races != RACES[study.rules.players]:
        words.append(f"--races {study.races}")
    if study.seed:
        words.append(f"--seed {study.seed}")
    return " ".join([*words, "--out FOLDER"])


def _section(name: str, introduction: str, study: Study, analyses: list[str]) -> Section:
    return Section(
        name, text.heading(name), [introduction, *(figure(analysis, study) for analysis in analyses)]
    )


def _advice(study: Study) -> Section:
    rules = study.rules
    distances = [str(max(1, rules.length - 3 * seat)) for seat in range(rules.players)]
    options = as_flags(rules.changes)  # the distances say how many play
    introduction = text.about_the_strategy(rules.players, " ".join(["wurmeln advise", *distances, *options]))
    return _section("strategy", introduction, study, ["opening-mix", "win-chances", "bid-mix", "bid-map"])


def _worths(study: Study) -> Section:
    analyses = ["lead-value", "bid-costs", "lock-value", "line-value"]
    if study.rules.players > 2:
        analyses.insert(1, "level-leaders")
    return _section("worths", text.about_worths(study.rules.players), study, analyses)


def _races(study: Study) -> Section:
    analyses = ["collisions", "race-length", "comebacks"]
    if study.rules.players > 2 and study.exact:  # it judges single turns, for which estimates are too rough
        analyses.append("kingmakers")
    section = _section("races", text.about_races(), study, analyses)
    if study.rules.players > 2:
        _won, made_king = made_kings(study.rules, study.history)
        section.blocks.append(text.last_bids(made_king.sum(), len(made_king)))
    return section


def _contests(study: Study) -> Section:
    analyses = ["tournament", "cross-play"]
    if study.rules == Rules(3, study.rules.length):  # any other curve would take several optimisations
        analyses.append("caution")
    return _section("tournament", text.about_the_tournament(), study, analyses)


def _assumptions(rules: Rules) -> Section:
    return Section("assumptions", text.heading("assumptions"), [text.assumptions(rules, DINING_TABLE)])


def _sureness(advice: Recommended) -> Section:
    blocks: list[Block] = [text.about_the_marks(), text.marks()]
    if not advice.exact:
        blocks.append(text.about_the_estimates(advice.measured, solve_command(advice.rules)))
    return Section("sureness", text.heading("sureness"), blocks)
