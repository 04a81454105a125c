"""The sections on theory: the equilibrium with its certificate, and the two-player stand-off."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.provenance import Basis, marked
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.games.arithmetic import is_pure_equilibrium
from wurmeln_theory.report.blocks import Block, Exhibit, Section, figure
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.tables.budget import QUICK_SECONDS, shortened, table_within
from wurmeln_theory.tables.certificate import verify
from wurmeln_theory.tables.equilibrium import EquilibriumMethod, open_table
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text import theory as text
from wurmeln_theory.text.figures import capitalised, percent, share
from wurmeln_theory.text.report import heading
from wurmeln_theory.track.state import State, States, count_states

SWEEP_SECONDS = 1.5  # of one core, to check all the states of a race
SAFE = 1e-5  # a bid is safe if it gives up no more than this


def solvable(rules: Rules) -> Rules:
    """The longest race, up to that of `rules`, whose equilibrium is quick to solve."""
    return shortened(rules, lambda short: EquilibriumMethod(short).seconds, QUICK_SECONDS)


def checkable(rules: Rules) -> Rules:
    """The longest solvable race whose certificate takes only a moment."""
    return shortened(solvable(rules), exact_seconds, SWEEP_SECONDS)


def equilibrium_table(rules: Rules, progress: bool) -> Table:
    """The equilibrium of the whole race if it is stored, and otherwise of the longest that is solvable."""
    return table_within(EquilibriumMethod(rules), seconds=0) or open_table(solvable(rules), progress=progress)


def equilibrium(study: Study) -> Section:
    table = equilibrium_table(study.rules, study.progress)
    blocks: list[Block] = [text.about_equilibria(), _how_many(table)]
    if table.rules != study.rules:
        command = EquilibriumMethod(study.rules).command
        blocks.append(text.shorter_race(table.rules.length, command, count_states(study.rules)))
    theory = Study(bot=table, races=study.races, seed=study.seed)
    for analysis in ("bid-mix", "win-chances"):
        name = f"equilibrium-{analysis}"
        blocks.append(figure(analysis, theory, name, text.question(name)))
    blocks += [_openings(study, table), _certificate(table, study.progress)]
    return Section("equilibrium", heading("equilibrium"), blocks)


def _how_many(table: Table) -> str:
    """With three or more, count the pure equilibria that hand the race to one seat when all are about to win."""
    players = table.rules.players
    if players == 2:
        return text.one_value()
    payoffs = table.game(State((1,) * players)).payoffs
    handovers = is_pure_equilibrium(payoffs, SAFE) & (payoffs.max(axis=0) > 1 - SAFE)
    return text.one_of_many(handovers.sum(), handovers.size)


def _openings(study: Study, table: Table) -> Exhibit:
    """The first turn of the race that is solved: the equilibrium beside the advice."""
    rules = table.rules
    start = State.start(rules)
    answer = table[start]
    places = list(rules.faces)
    faces = [FACES[place] for place in places]
    mixes = {
        "equilibrium": answer.mixes[0][places],
        "recommended": study.strategy.mixes(States.of(start))[0, 0, places],
    }
    frame = pd.DataFrame(mixes, [f"p{face}" for face in faces]).T.reset_index(names="mix")
    frame.loc[0, ["win", "regret"]] = [answer.values[0], answer.regret]  # the seats are all alike
    return Exhibit(
        name="openings",
        question=text.question("openings"),
        finding=text.openings_finding(rules.length, abs(mixes["equilibrium"] - mixes["recommended"]).max()),
        frame=marked(frame, rules, Basis.EXACT),
        header=[text.label("opening"), *faces],
        rows=[[text.label(name), *map(percent, mix)] for name, mix in mixes.items()],
        note=text.about_the_opening(rules.players, answer.values[0], answer.regret),
    )


def _certificate(table: Table, progress: bool) -> Exhibit:
    """Of a large table only the states near the line are checked. For the rest there is the solver's record."""
    rules = checkable(table.rules)
    certificate = verify(open_table(rules), progress=progress)
    record = table.store.header
    rows = [(capitalised(check), result) for check, result in certificate.rows()]
    data = asdict(certificate) | {"holds": certificate.holds}
    if rules == table.rules:
        finding = text.certificate_finding(certificate)
        note = text.about_the_certificate()
    else:
        finding = text.recorded_finding(len(table), record.worst_regret, rules.length, certificate.holds)
        note = text.about_a_partial_certificate(rules.length, f"wurmeln tables verify {record.name}")
        data |= {"table_states": len(table), "recorded_regret": record.worst_regret}
    return Exhibit(
        name="certificate",
        question=text.question("certificate"),
        finding=finding,
        frame=marked(pd.DataFrame([data]), rules, Basis.EXACT),
        header=[text.label("check"), text.label("result")],
        rows=rows,
        note=note,
    )


def stand_off(study: Study) -> Section:
    table = equilibrium_table(replace(study.rules, players=2), study.progress)
    start = States.of(State.start(table.rules))
    faces = list(table.rules.faces)
    frame = pd.DataFrame(
        {
            "face": np.take(FACES, faces),
            "secures": table.games(start).against_the_rest(0)[0, faces].min(axis=1),
            "equilibrium": table.mixes(start)[0, 0, faces],
        }
    )
    sure = next(iter(frame.face[frame.equilibrium > 1 - SAFE]), None)
    exhibit = Exhibit(
        name="stand-off",
        question=text.question("stand-off"),
        finding=text.safe_openings(list(frame.face[frame.secures > 0.5 - SAFE])),
        frame=marked(frame, table.rules, Basis.EXACT),
        header=[text.label("face"), *frame.face],
        rows=[[text.label("secures"), *map(share, frame.secures)]],
    )
    blocks: list[Block] = [text.stand_off_story(sure), text.decided(table.decided_share()), exhibit]
    return Section("two-players", heading("two-players"), blocks)
