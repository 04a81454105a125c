"""A game from a user's file."""

from collections.abc import Callable
from pathlib import Path

from wurmeln_theory._support.files import decode
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.nfg import parse_nfg
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.typed_matrix import parse_matrix

MAX_BYTES = 64_000_000
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx and .ods files begin, and .xls files


def read_game(path: str | Path) -> NormalFormGame:
    r"""The game in a Gambit .nfg file, or in a CSV matrix with cells such as ``3,2``.

    Parameters
    ----------
    path : str or Path
        The file. It is taken for Gambit's if its name ends in .nfg or its text begins with ``NFG 1``.

    Returns
    -------
    NormalFormGame
        With the labels, names and title that the file gives.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("game.csv").write_text(";left;right\nup;3,0;0,1\ndown;0,1;1,0\n")
    >>> game = wt.read_game("game.csv")
    >>> game.actions
    (('up', 'down'), ('left', 'right'))
    >>> game.payoffs[0].tolist()
    [[3.0, 0.0], [0.0, 1.0]]
    """

    def parse(text: str) -> NormalFormGame:
        gambits = Path(path).suffix.lower() in (".nfg", ".efg") or text.split(maxsplit=2)[:2] == ["NFG", "1"]
        return parse_nfg(text) if gambits else parse_matrix(text)

    return _parsed(path, parse)


def read_nfg(path: str | Path) -> NormalFormGame:
    """The game in a Gambit .nfg file, whatever its name.

    Parameters
    ----------
    path : str or Path
        The file, in either of Gambit's forms: a list of payoffs, or of outcomes.

    Returns
    -------
    NormalFormGame
        With the file's labels, names and title. Its comment and the names of its outcomes are not kept.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("game.nfg").write_text('NFG 1 R "Pennies" { "A" "B" } { 2 2 } 1 -1 -1 1 -1 1 1 -1')
    >>> wt.read_nfg("game.nfg").payoffs[0].tolist()
    [[1.0, -1.0], [-1.0, 1.0]]
    """
    return _parsed(path, parse_nfg)


def _parsed(path: str | Path, parse: Callable[[str], NormalFormGame]) -> NormalFormGame:
    """What `parse` makes of the file's text. A refusal names the file."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise WurmelnError(f"the file is larger than {MAX_BYTES // 10**6} MB")
        if content.startswith(WORKBOOKS):
            raise WurmelnError("this is a workbook: save the sheet with the matrix as CSV")
        return parse(decode(content))
    except OSError as error:
        raise WurmelnError(f"cannot read {path}: {error.strerror}") from error
    except WurmelnError as error:
        raise WurmelnError(f"{path}: {error}") from None
