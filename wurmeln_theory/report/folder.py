"""Writing a report into a folder: all of it or none, and never over a file that is not a report's."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from wurmeln_theory._support.files import replacing, writable_folder
from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.report.summary import FORMATS, SUMMARY, Summary
from wurmeln_theory.rules import Rules


def write_report(
    rules: Rules,
    folder: str | Path,
    format: str = "html",
    races: int | None = None,
    seed: int = 0,
    progress: bool = False,
) -> Summary:
    """Write a report on how to bid: the advice, a crib sheet, and each figure with its data beside it.

    The finished report is kept in the cache, so asking for the same one again only copies it.

    Parameters
    ----------
    rules : Rules
    folder : str or pathlib.Path
        It is made if need be. Only the files of earlier reports are ever replaced.
    format : {"html", "markdown"}, default "html"
        Whether the page is ``index.html`` or ``report.md``.
    races : int, optional
        For each simulated figure. By default 10,000, or 5,000 with four or five players.
    seed : int, default 0
    progress : bool, default False
        Whether to show progress bars.

    Returns
    -------
    dict
        What is kept as ``report.json``: the headline figures, the crib sheet, every finding and the `files`.

    Examples
    --------
    >>> summary = wt.write_report(wt.Rules(players=2, length=3), "report", races=100)
    >>> summary["page"], "opening-mix.csv" in summary["files"]
    ('index.html', True)
    """
    one_of("the format", format, FORMATS)
    page, _ending = FORMATS[format]
    folder = writable_folder(folder)
    earlier = _earlier_files(folder)
    _refuse_others(folder, [page, SUMMARY], earlier)
    from wurmeln_theory.report.making import report_files

    files = report_files(rules, format, races, seed, progress)
    _refuse_others(folder, files, earlier)
    summary: Summary = json.loads(files[SUMMARY])
    summary["files"] = sorted({*files, *earlier})
    files[SUMMARY] = f"{json.dumps(summary, indent=1)}\n".encode()
    with ExitStack() as drafts:  # no file takes its place until all are written, and the page goes last
        for name, content in files.items():
            drafts.enter_context(replacing(folder / name)).write_bytes(content)
    return summary


def _earlier_files(folder: Path) -> set[str]:
    """The files that earlier reports put in this folder."""
    try:
        summary = json.loads((folder / SUMMARY).read_bytes())
        return {name for name in summary["files"] if (folder / name).is_file()}
    except (OSError, ValueError, KeyError, TypeError):
        return set()


def _refuse_others(folder: Path, names: Iterable[str], earlier: set[str]) -> None:
    for name in names:
        if name not in earlier and (folder / name).exists():
            raise WurmelnError(
                f"{folder / name} is not from an earlier report: move it, or choose another folder"
            )
