"""``wurmeln solve``: solve a table and store it."""

from time import perf_counter

import click

from wurmeln_theory.cli._options import (
    RulesFor,
    caution_option,
    check_table_options,
    engine_option,
    json_option,
    players_option,
    print_result,
    rule_options,
    settings_for,
    strategy_option,
    threads_option,
)
from wurmeln_theory.text import tables as text

EXAMPLES = """\b
Examples:
  wurmeln solve --players 3
  wurmeln solve --players 5 --dry-run                 how large, and how long?
  wurmeln solve --players 4 --strategy recommended    exact win chances in place of estimates
  wurmeln solve --players 2 --engine nashpy

Stop it at any time: the same command resumes it.
"""


@click.command(epilog=EXAMPLES)
@players_option
@strategy_option
@engine_option
@caution_option
@threads_option
@click.option("--dry-run", is_flag=True, help="Only state the size and the likely time.")
@rule_options
@json_option
def solve(
    players: int,
    strategy: str,
    engine: str,
    caution: float | None,
    threads: int | None,
    dry_run: bool,
    rules_for: RulesFor,
    as_json: bool,
) -> None:
    """Solve every state of a race, and store the table."""
    started = perf_counter()
    rules = rules_for(players)
    check_table_options(strategy, engine, caution)
    from wurmeln_theory.strategies.recommended.strategy import recommended_method
    from wurmeln_theory.tables.equilibrium import EquilibriumMethod
    from wurmeln_theory.tables.solving import solve_into_cache, workload

    method = (
        EquilibriumMethod(rules, engine)
        if strategy == "equilibrium"
        else recommended_method(rules, settings_for(caution))
    )
    left = workload(method, threads)
    if dry_run:
        print_result(left, vars(left), as_json)
        return
    table = solve_into_cache(method, threads, progress=True, announce=True)
    store = table.store
    seconds = perf_counter() - started
    result = {"states": left.states, "seconds": seconds, "folder": str(store.folder)}
    lines = [text.solved(method, left.states, seconds)]
    if strategy == "equilibrium":
        regret = store.header.worst_regret
        decided = table.decided_share()
        result |= {"regret": regret, "decided": decided}
        lines += text.about_equilibrium(rules, regret, decided, store.folder.name)
    print_result("\n".join(lines), result, as_json)
