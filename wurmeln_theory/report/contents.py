"""What a report says, section by section."""

from dataclasses import asdict, dataclass
from multiprocessing.pool import ThreadPool
from typing import Any

from threadpoolctl import threadpool_limits

from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.charts.style import ink_on
from wurmeln_theory.colours import FACE_COLOURS
from wurmeln_theory.report.blocks import Block, Exhibit, Section, figure
from wurmeln_theory.report.board import on_the_board
from wurmeln_theory.report.first_page import Sheet, crib_sheet
from wurmeln_theory.report.theory import equilibrium, stand_off
from wurmeln_theory.rules import STALL_ENDS, Rules
from wurmeln_theory.strategies.population import DEFAULTS
from wurmeln_theory.strategies.recommended.methods import advising
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.text.figures import counted, listed

RACES = {2: 10_000, 3: 10_000, 4: 5_000, 5: 5_000}  # for each simulated figure, by players
REPEATS = {
    "separate": "A 7 or an X that stands locks that same face for the player's next turn.",
    "joint": "A 7 or an X that stands locks both for the player's next turn.",
    "all": "Any face that stands locks itself for the player's next turn.",
}
X_ORDERS = {
    "slot": "X moves in the place of the number that it names",
    "last": "X moves after everybody else",
}


@dataclass(frozen=True)
class Report:
    rules: Rules
    exact: bool  # whether the recommended strategy was read from its solved table
    sheet: Sheet
    sections: list[Section]
    command: str  # that makes it again

    @property
    def exhibits(self) -> list[Exhibit]:
        blocks = (block for section in self.sections for block in section.blocks)
        return [self.sheet.shares, *(block for block in blocks if isinstance(block, Exhibit))]

    @property
    def title(self) -> str:
        return f"How to bid in Würmeln with {self.rules.players} players"

    @property
    def setting(self) -> str:
        changed = [f"{name.replace('_', ' ')} {value}" for name, value in self.rules.changes.items()]
        options = listed([words for words in changed if "length" not in words] or ["the standard rules"])
        words = f"A race of {counted(self.rules.length, 'segment')}, with {options}."
        return words if self.exact else f"{words} Its table is not solved, so the strategy is an estimate."

    @property
    def glossary(self) -> str:
        front = " The front rival is the one nearest to the line." * ("front rival" in str(self.sheet.crib))
        return (
            "What you need is your distance from the line, in segments. You lead or trail against the best rival."
            f"{front} A bid stands if nobody else makes it. {REPEATS[self.rules.repeat]}"
        )

    @property
    def face_colours(self) -> dict[str, tuple[str, str]]:
        return {face: (colour, ink_on(colour)) for face, colour in FACE_COLOURS.items()}

    def to_dict(self) -> dict[str, Any]:
        sheet = self.sheet
        return {
            "rules": asdict(self.rules),
            "exact": self.exact,
            "recommended": {
                "opening": sheet.opening,
                "share": sheet.full_share,
                "exploited": asdict(sheet.full_exposure),
            },
            "crib": {
                "tips": sheet.crib.sentences,
                "x": sheet.crib.x_tips,
                "share": sheet.crib_share,
                "exploited": asdict(sheet.crib_exposure),
            },
            "findings": {
                shown.name: {"finding": shown.finding, "badges": shown.badges} for shown in self.exhibits
            },
        }


def compose(rules: Rules, races: int | None = None, seed: int = 0, progress: bool = False) -> Report:
    """Work out everything that the report says. No table that takes over about a minute is solved for it."""
    study = Study(rules, races=RACES[rules.players] if races is None else races, seed=seed, progress=progress)
    advice = recommended(rules, progress=progress)
    theory = [stand_off, equilibrium] if rules.players == 2 else [equilibrium, stand_off]
    writers = [_advice, _worths, _races, _contests, *theory]
    with (
        ThreadPool(1) as aside,  # the board is the longest job, so it has a core to itself
        threadpool_limits(1, "blas"),
        progress_bar(len(writers) + 2, "report", "sections", progress) as bar,
    ):
        bar.unit_scale = False
        board = aside.apply_async(on_the_board, [study])
        sheet, sections = crib_sheet(study, advice), []
        for write in writers:
            bar.update()
            sections.append(write(study))
        bar.update()
        sections += [board.get(), _assumptions(study), _sureness(study)]
    options = f" --races {races}" * (races is not None) + f" --seed {seed}" * (seed != 0)
    return Report(rules, advice.exact, sheet, sections, f"wurmeln report {rules.flags}{options} --out FOLDER")


def _section(name: str, heading: str, introduction: str, study: Study, *analyses: str) -> Section:
    return Section(name, heading, [introduction, *(figure(analysis, study) for analysis in analyses)])


def _advice(study: Study) -> Section:
    aim = (
        "It plays safe against a perfect opponent, and among safe bids takes those that best punish mistakes."
        if study.rules.players == 2
        else "It is made to beat ordinary players, who bid by habit, rush to finish or think one turn ahead, and it"
        " mixes its bids so as to be harder to read."
    )
    example = " ".join(str(max(1, study.rules.length - 3 * seat)) for seat in range(study.rules.players))
    options = study.rules.flags.split()[2:]
    introduction = (
        f"The full strategy gives a mix, a chance for each bid, in every state of the race. {aim} The win chances here"
        f" assume that everybody follows it. To ask about any position, give each player's distance from the line:"
        f" `{' '.join(['wurmeln advise', example, *options])}`."
    )
    analyses = "opening-mix", "win-chances", "bid-mix", "bid-map"
    return _section("strategy", "The recommended strategy", introduction, study, *analyses)


def _worths(study: Study) -> Section:
    introduction = "Worth is counted in points of win chance: from 30% to 35% is 5 points."
    analyses = ["lead-value", "bid-costs", "lock-value", "line-value"]
    return _section("worths", "What things are worth", introduction, study, *analyses)


def _races(study: Study) -> Section:
    introduction = (
        "Equal bids collide and are cancelled. A stall is a turn that changes nothing, since every bid is cancelled and"
        " there was no lock to clear."
    )
    analyses = ["collisions", "race-length", "comebacks"] + ["kingmakers"] * (study.rules.players > 2)
    return _section("races", "How races go", introduction, study, *analyses)


def _contests(study: Study) -> Section:
    introduction = (
        "Bots play seeded races, with the seats rotated. Finisher bids by habit until it can finish, one-turn plays"
        " the equilibrium of a single turn, uniform bids at random, and level-1 makes the best reply to uniform."
    )
    analyses = ["tournament", "cross-play"]
    if study.rules.players == 3:  # two need no caution, and with more the curve takes too long to solve
        analyses.append("caution")
    return _section("tournament", "The tournament", introduction, study, *analyses)


def _assumptions(study: Study) -> Section:
    rules = study.rules
    line = (
        f"X may shift the line by {counted(rules.line_step, 'segment')}, up to {counted(rules.line_reach, 'step')}"
        " either way from where it began. The rule sheet gives no such figures."
    )
    assumed = [
        f"The race is {counted(rules.length, 'segment')} long. The rule sheet puts the line 70 cm away and gives"
        " no size for a segment. On the simulated board, the sizes of the pieces and the posts' gap are assumed too.",
        f"The dice show {listed([*range(rules.lowest, 8), 'X'])}. X names a number that nobody bid, cancelled or not.",
        f"The lowest number moves first, {X_ORDERS[rules.x_order]}, and the first worm over the line wins at once.",
        REPEATS[rules.repeat] + " A cancelled bid locks nothing.",
        line if rules.line_step * rules.line_reach else "The line never moves.",
        f"One stall in {1 / STALL_ENDS:,.0f} ends the race with the win shared, so that a stand-off has a value.",
        "Everybody plays only to win, and nobody colludes. Ordinary players are models that do not learn. They were not"
        " fitted to people, so your own table may differ.",
    ]
    return Section("assumptions", "What is assumed", [assumed])


def _sureness(study: Study) -> Section:
    blocks: list[Block] = [
        "Every figure and table is marked in one of these ways, and its data is in a CSV file beside this page.",
        [
            "Exact: worked out over every state, or read from a solved table. It is as true as the assumptions are.",
            "Estimate: from a small network that was fitted to stand in for a table that is not solved. It has no"
            " interval, and an interval from races that use it leaves its error out.",
            "Simulated: from seeded races between bots. The 95% intervals, shown as whiskers or in brackets, cover the"
            " luck of the draw and nothing else.",
        ],
    ]
    if not study.exact:
        command = advising(study.rules, DEFAULTS).command
        blocks.append(
            f"To put exact figures in place of the estimates, run `{command}` and make the report again."
        )
    return Section("sureness", "How sure each figure is", blocks)
