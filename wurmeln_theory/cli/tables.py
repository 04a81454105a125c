"""``wurmeln tables``: list, verify and delete the stored tables."""

from dataclasses import asdict

import click

from wurmeln_theory.cli._options import json_option, print_json, print_result, threads_option
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import MAX_PLAYERS, MIN_PLAYERS
from wurmeln_theory.text import commands as text

EXAMPLES = """\b
Examples:
  wurmeln tables list
  wurmeln tables verify            all of them
  wurmeln tables verify --players 3
  wurmeln tables delete 3p-equilibrium-step2-reach1-slot-separate-from3
"""

names_argument = click.argument("names", nargs=-1, metavar="[NAME]...")
players_filter = click.option(
    "--players", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), help="All tables for this many players."
)


@click.group(epilog=EXAMPLES)
def tables() -> None:
    """List, verify and delete the stored tables."""


@tables.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the tables in the cache."""
    from wurmeln_theory.tables.catalogue import list_tables
    from wurmeln_theory.tables.store import tables_folder

    rows = []
    for entry in list_tables():
        row = {
            "name": entry.name,
            "length": entry.rules and entry.rules.length,
            "states": entry.header and entry.header.rows,
            "MB": round(entry.size / 1e6, 1),
            "format": entry.header and entry.header.format,
            "solved by": entry.header and ", ".join(entry.header.releases),
        }
        if entry.problem:
            row["problem"] = entry.problem
        rows.append(row)
    print_result(text.stored_tables(rows, tables_folder()), rows, as_json)


@tables.command()
@names_argument
@players_filter
@threads_option
@json_option
def verify(names: tuple[str, ...], players: int | None, threads: int | None, as_json: bool) -> None:
    """Check that tables are sound.

    Every byte is checked. For an equilibrium, so are every regret and the exact best reply over the whole race.
    """
    from wurmeln_theory.tables.catalogue import select_tables
    from wurmeln_theory.tables.certificate import verify_entry

    results = []
    for entry in select_tables(names, players):
        try:
            certificate = verify_entry(entry, threads, progress=True)
        except WurmelnError as error:
            verdict = str(error)
            results.append({"name": entry.name, "sound": False, "problem": verdict})
        else:
            verdict = str(certificate or text.checksums_hold())
            sound = certificate is None or certificate.holds
            results.append(
                {"name": entry.name, "sound": sound, "certificate": certificate and asdict(certificate)}
            )
        if not as_json:
            click.echo(f"{entry.name}\n{verdict}\n")
    if as_json:
        print_json(results)
    failed = [str(result["name"]) for result in results if not result["sound"]]
    if failed:
        raise WurmelnError(f"not sound: {', '.join(failed)}")


@tables.command()
@names_argument
@players_filter
@click.option("--all", "every", is_flag=True, help="Every table.")
def delete(names: tuple[str, ...], players: int | None, every: bool) -> None:
    """Delete tables. Each can be solved again. Your own files are left alone."""
    from wurmeln_theory.tables.catalogue import delete_table, select_tables

    if not (names or players or every):
        raise click.UsageError("say which tables to delete: by NAME, with --players, or --all")
    for entry in select_tables(names, players):
        if entry.is_link and not names:
            click.echo(text.link_kept(entry.name), err=True)
            continue
        delete_table(entry.name)
        click.echo(text.deleted(entry.name, entry.size))
