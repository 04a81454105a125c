"""The ``wurmeln`` command: parse, call, print. Each module here holds the command of its own name.

A command imports what it needs when it runs, so that ``--help`` and bad input are answered at once.
"""

import atexit
import gc
import io
import pkgutil
import sys
from importlib import import_module
from typing import NoReturn

import click

from wurmeln_theory.errors import SolverError, WurmelnError
from wurmeln_theory.version import __version__

EXAMPLES = """\b
Examples:
  wurmeln advise 12:7 9 15:X             what should each seat bid?
  wurmeln report --players 3 --out out   how to bid in a whole race
  wurmeln advise --help                  more about one command
"""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(
            module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)


@click.group(
    cls=Commands,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="wurmeln")
def wurmeln() -> None:
    """Game theory for Würmeln, the race of secret bids in which equal bids cancel."""


def _fail(message: object, status: int = 2) -> NoReturn:
    click.echo(f"wurmeln: {' '.join(str(message).splitlines())}", err=True)
    sys.exit(status)


def main(args: list[str] | None = None) -> None:
    """Run a command. Bad input gives one line on standard error and the status 2."""
    # Importing numba makes many objects and no garbage. Searching them, as it loads and at exit, is time lost.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(wurmeln.main(args, "wurmeln", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        _fail(error.format_message())
    except WurmelnError as error:
        _fail(error)
    except OSError as error:
        cause = error.strerror or error
        _fail(f"{cause}: {error.filename}" if error.filename else cause)
    except MemoryError:
        _fail("there is not enough memory for this")
    except SolverError as error:
        _fail(error, 1)
    except click.Abort:
        _fail("stopped. A solve resumes from where it last saved.", 130)
