"""``wurmeln crib``: the crib sheet alone, on one printed page."""

from pathlib import Path

import click

from wurmeln_theory.cli._files import check_outputs
from wurmeln_theory.cli._options import RulesFor, players_option, rule_options
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.text.commands import wrote
from wurmeln_theory.text.language import ENGLISH, LANGUAGES, speaking

EXAMPLES = """\b
Examples:
  wurmeln crib --players 3 --out crib.html
  wurmeln crib --players 4 --lang fr --out aide.html

The French and German are model-made.
"""


@click.command(epilog=EXAMPLES)
@players_option
@click.option(
    "--lang", type=click.Choice(LANGUAGES), default=ENGLISH, show_default=True, help="The language."
)
@click.option(
    "--out", type=click.Path(path_type=Path), default="crib.html", show_default=True, help="An .html file."
)
@click.option("--seed", type=int, default=0, show_default=True, help="Another can give other rules of thumb.")
@rule_options
def crib(players: int, lang: str, out: Path, seed: int, rules_for: RulesFor) -> None:
    """Write a few rules of thumb for the table, on one printed page."""
    rules = rules_for(players)
    if out.suffix.lower() not in (".html", ".htm"):
        raise WurmelnError(
            f"the crib sheet is a web page, so {out} must end in .html. Print it from a browser"
        )
    check_outputs(out)
    from wurmeln_theory.report.sheet import write_crib

    sheet = write_crib(rules, out, lang, seed, progress=True)
    with speaking(lang):
        click.echo(sheet.crib)
    click.echo(wrote(out))
