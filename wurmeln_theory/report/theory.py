"""The sections on theory: the equilibrium with its certificate, and the two-player stand-off."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd

from wurmeln_theory.analysis.study import ESTIMATED, EXACT, Study, marked
from wurmeln_theory.report.blocks import Block, Exhibit, Section, figure
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.strategies.population import DEFAULTS
from wurmeln_theory.strategies.recommended.methods import advising
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.tables.budget import QUICK_SECONDS, shortened
from wurmeln_theory.tables.certificate import verify
from wurmeln_theory.tables.equilibrium import EquilibriumMethod, open_table
from wurmeln_theory.tables.exact import exact_seconds
from wurmeln_theory.tables.solving import workload
from wurmeln_theory.tables.table import Table
from wurmeln_theory.text.figures import counted, listed, points, share
from wurmeln_theory.track.state import State, States, count_states

SWEEP_SECONDS = 3  # of one core, for each check of all the states of a race
SAFE = 1e-5  # a bid is safe if it gives up no more than this


def solvable(rules: Rules) -> Rules:
    """The longest race, up to that of `rules`, whose two tables are quick to solve."""

    def seconds_for(short: Rules) -> float:
        methods = EquilibriumMethod(short), advising(short, DEFAULTS)
        return count_states(short) * sum(method.seconds_per_state for method in methods)

    return shortened(rules, seconds_for, QUICK_SECONDS)


def checkable(rules: Rules) -> Rules:
    """The longest solvable race in which an exact best reply takes only a moment."""
    return shortened(solvable(rules), exact_seconds, SWEEP_SECONDS)


def _table(rules: Rules, progress: bool) -> Table:
    solved = workload(EquilibriumMethod(rules)).seconds == 0
    return open_table(rules if solved else solvable(rules), progress=progress)


def equilibrium(study: Study) -> Section:
    table = _table(study.rules, study.progress)
    theory = Study(bot=table, races=study.races, seed=study.seed)
    blocks: list[Block] = [
        "In an equilibrium nobody can gain by changing their own bids alone. It is found by working backwards from"
        " the finish, with every state of the race as a game of its own.",
        _one_of_many(table),
    ]
    if table.rules != study.rules:
        method = EquilibriumMethod(study.rules)
        blocks.append(
            f"The equilibrium of the whole race is not solved, so this section is about a shorter race, of"
            f" {counted(table.rules.length, 'segment')}, solved exactly. For the whole one, run `{method.command}`"
            f" ({count_states(study.rules):,} states) and make the report again."
        )
    blocks += [
        figure("bid-mix", theory, "equilibrium-bid-mix", "How does this equilibrium bid?"),
        figure("win-chances", theory, "equilibrium-win-chances", "Who wins from where, in this equilibrium?"),
        _openings(study, table),
        _certificate(table, study.progress),
    ]
    return Section("equilibrium", "The equilibrium and its certificate", blocks)


def _one_of_many(table: Table) -> str:
    players = table.rules.players
    if players == 2:
        return (
            "With two players every equilibrium gives the same win chances, though the bids may differ. With three or"
            " more, a solved table is only one equilibrium of many."
        )
    payoffs = table.game(State((1,) * players)).payoffs
    content = [own >= own.max(axis=seat, keepdims=True) - SAFE for seat, own in enumerate(payoffs)]
    agreed = np.all(content, axis=0) & (payoffs.max(axis=0) > 1 - SAFE)
    example = (
        f" Even with every worm one segment from the line, {agreed.sum():,} of the {agreed.size:,} ways to bid are"
        " equilibria that simply hand the race to one player."
    )
    return (
        "With three or more players this is one equilibrium of many, because a player who cannot win still decides who"
        f" does.{example if agreed.any() else ''} The one here is reached from even mixing, and holds only if"
        " everybody plays that same one. Read it as theory, and play the recommended strategy."
    )


def _openings(study: Study, table: Table) -> Exhibit:
    """The first turn of the race that is solved: the equilibrium beside the advice, and beside its estimate."""
    rules = table.rules if study.exact else solvable(study.rules)
    start, faces = States.of(State.start(rules)), list(rules.faces)
    mixes = {
        "this equilibrium": table.look_up("mixes", start)[0, 0, faces],
        "recommended": recommended(rules, progress=study.progress, estimate=False).mixes(start)[0, 0, faces],
    }
    gap = abs(mixes["this equilibrium"] - mixes["recommended"]).max()
    finding = f"Over {counted(rules.length, 'segment')}, their opening mixes differ by up to {points(gap)} on a face"
    if not study.exact:
        mixes["its estimate"] = study.strategy.mixes(start)[0, 0, faces]
        finding += f"; the estimate is off by {points(abs(mixes['its estimate'] - mixes['recommended']).max())} at most"
    labels = [FACES[face] for face in faces]
    frame = pd.DataFrame(mixes, [f"p{label}" for label in labels]).T.reset_index(names="mix")
    rows = [[name.capitalize(), *(f"{chance:.0%}" for chance in mix)] for name, mix in mixes.items()]
    question = "Does the equilibrium open as the advice does?"
    note = "" if study.exact else "The last row is the estimate that the other sections use."
    frame = marked(frame, rules, EXACT).assign(basis=[EXACT, EXACT, ESTIMATED][: len(frame)])
    return Exhibit("openings", question, finding, frame, None, ["Opening", *labels], rows, note)


def _certificate(table: Table, progress: bool) -> Exhibit:
    rules = checkable(table.rules)
    certificate = verify(open_table(rules), progress=progress)
    finding = (
        f"The certificate {'holds' if certificate.holds else 'FAILS'}: in none of {certificate.states:,} states does"
        f" another bid gain more than {certificate.regret:.1e}"
    )
    note = "Worked out afresh from the stored table. A regret is the win chance that another bid would gain."
    if rules != table.rules:
        note += (
            f" This check covers the last {counted(rules.length, 'segment')}. Over all {len(table):,} states,"
            f" the solver recorded a worst regret of {table.store.header.worst_regret:.1e}."
        )
    frame = marked(pd.DataFrame([asdict(certificate) | {"holds": certificate.holds}]), rules, EXACT)
    rows = [(label.capitalize(), value) for label, value in certificate.rows()]
    return Exhibit(
        "certificate", "Is it really an equilibrium?", finding, frame, None, ["Check", "Result"], rows, note
    )


def stand_off(study: Study) -> Section:
    table = _table(replace(study.rules, players=2), study.progress)
    rules, start = table.rules, States.of(State.start(table.rules))
    faces = list(rules.faces)
    frame = pd.DataFrame(
        {
            "face": np.take(FACES, faces),
            "secures": table.games(start).against_the_rest(0)[0, faces].min(axis=1),
            "equilibrium": table.look_up("mixes", start)[0, 0, faces],
        }
    )
    safe, sure = frame.face[frame.secures > 0.5 - SAFE], frame.face[frame.equilibrium > 1 - SAFE]
    if len(sure):
        story = (
            f"Between two perfect players the race need never start. Both bid {sure.iloc[0]}, the bids cancel,"
            " nobody moves, and the same turn comes again. Neither can gain by giving way, so this stand-off can last"
            " for ever, and is counted here as half a win each. It takes a mistake, or a house rule, to find a winner."
        )
    else:
        story = (
            "Two perfect players can often hold each other in a stand-off, making the same bid for ever so that nobody"
            " moves. Under these rules the solved equilibrium does not open with one: it mixes its first bid."
        )
    decided = (
        f"With perfect play, {share(table.decided_share())} of all two-player states are already won or lost."
    )
    finding = (
        f"An opening {listed(safe, 'or')} keeps an even chance, whatever the other player does"
        if len(safe)
        else "No one opening bid keeps an even chance: you must mix"
    )
    rows = [["Win chance, at worst", *map(share, frame.secures)]]
    header, question = ["Opening bid", *frame.face], "Which first bids are safe with two players?"
    exhibit = Exhibit("stand-off", question, finding, marked(frame, rules, EXACT), None, header, rows)
    return Section("two-players", "Two players: the stand-off", [story, decided, exhibit])
