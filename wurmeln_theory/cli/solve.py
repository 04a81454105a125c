"""``wurmeln solve``: solve a table and store it."""

from time import perf_counter

import click

from wurmeln_theory.cli._options import (
    RulesFor,
    caution_option,
    check_engine,
    engine_option,
    json_option,
    players_option,
    print_json,
    rule_options,
    settings_for,
    strategy_option,
    threads_option,
)

EXAMPLES = """\b
Examples:
  wurmeln solve --players 3
  wurmeln solve --players 5 --dry-run                 how large, and how long?
  wurmeln solve --players 4 --strategy recommended    exact advice in place of the estimate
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
    rules, started = rules_for(players), perf_counter()
    check_engine(strategy, engine)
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
        print_json(vars(left)) if as_json else click.echo(left)
        return
    table = solve_into_cache(method, threads, progress=True, announce=True)
    store = table.store
    result = {"states": left.states, "seconds": perf_counter() - started, "folder": str(store.folder)}
    lines = [
        f"The {strategy} table for {rules.flags} has {left.states:,} states ({result['seconds']:.1f} s)."
    ]
    if strategy == "equilibrium":
        result |= {"regret": store.header.worst_regret, "decided": table.decided_share()}
        lines.append(
            f"Certificate: every state is certified. The worst regret is {result['regret']:.1e} (limit 1e-06)."
        )
        lines.append(f"{result['decided']:.1%} of the states have a win chance above 0.999.")
        lines += ["With three or more players, this is one equilibrium of many."] * (players > 2)
        lines.append(
            f"To check it afresh, with the whole-race best reply: wurmeln tables verify {store.folder.name}"
        )
    print_json(result) if as_json else click.echo("\n".join(lines))
