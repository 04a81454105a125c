"""The options that several commands share."""

import json
from collections.abc import Callable, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from wurmeln_theory.rules import EDITIONS, MAX_PLAYERS, MIN_PLAYERS, REPEATS, X_ORDERS, Rules

if TYPE_CHECKING:
    from wurmeln_theory.strategies.recommended.settings import Settings

Command = Callable[..., Any]

_RULES: dict[str, tuple[Any, str]] = {
    "edition": (click.Choice(list(EDITIONS), case_sensitive=False), "worm-up is --lowest 4 --repeat all."),
    "length": (int, "Segments from the start to the line."),
    "line_step": (int, "Segments by which X shifts the line."),
    "line_reach": (int, "Steps that the line may stray; 0 fixes it."),
    "x_order": (click.Choice(X_ORDERS, case_sensitive=False), "When X moves: in its number's slot, or last."),
    "repeat": (click.Choice(REPEATS, case_sensitive=False), "What a face that stands locks."),
    "lowest": (int, "The lowest number on the dice, 3 or 4."),
}


def take_given(options: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Take these names out of a command's `options`, and return those that the user gave."""
    taken = {name: options.pop(name) for name in names}
    return {name: value for name, value in taken.items() if value is not None}


def rule_options(command: Command) -> Command:
    """Add the rule options. The command gets `rules_for`, which makes the `Rules` for a number of players."""

    @wraps(command)
    def with_rules(**options: Any) -> Any:
        given = take_given(options, _RULES)
        edition = given.pop("edition", "wurmeln")
        return command(rules_for=lambda players: Rules.edition(edition, players=players, **given), **options)

    decorated: Command = with_rules
    for name, (kind, text) in reversed(_RULES.items()):
        default = "wurmeln" if name == "edition" else getattr(Rules, name)
        option = click.option(f"--{name.replace('_', '-')}", type=kind, help=f"{text}  [default: {default}]")
        decorated = option(decorated)
    return decorated


RulesFor = Callable[[int], Rules]

players_option = click.option(
    "--players", type=int, default=3, show_default=True, help=f"{MIN_PLAYERS} to {MAX_PLAYERS}."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
threads_option = click.option("--threads", type=int, help="How many to use.  [default: one a core]")
caution_option = click.option(
    "--caution",
    type=float,
    help="From 0 to 5: how far to guard against a rival who knows the advice.  [default: 0.75]",
)
opponents_option = click.option(
    "--opponents", metavar="FILE", help="Fitted players, from `wurmeln review --save-opponents`."
)
strategy_option = click.option(
    "--strategy",
    type=click.Choice(["equilibrium", "recommended"]),
    default="equilibrium",
    show_default=True,
    help="Which table.",
)
engine_option = click.option(
    "--engine",
    type=click.Choice(["compiled", "nashpy"]),
    default="compiled",
    show_default=True,
    help="What solves the equilibrium. nashpy takes two players only.",
)


def settings_for(caution: float | None) -> "Settings":
    from wurmeln_theory.strategies.recommended.settings import Settings

    return Settings() if caution is None else Settings(caution=caution)


def check_table_options(strategy: str, engine: str, caution: float | None) -> None:
    """Refuse an option that belongs to the other kind of table."""
    if strategy == "equilibrium" and caution is not None:
        raise click.UsageError("--caution applies to the advice only: add --strategy recommended")
    if strategy == "recommended" and engine != "compiled":
        raise click.UsageError("--engine applies to the equilibrium only")


def print_json(data: object) -> None:
    click.echo(json.dumps(data, allow_nan=False))


def print_result(words: object, data: object, as_json: bool) -> None:
    """Print a result as `words` for a reader, or as `data` for a program."""
    if as_json:
        print_json(data)
    else:
        click.echo(words)
