"""Writing a report into a folder: all of it or none, and never over a file that is not a report's."""

import json
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from wurmeln_theory._support.files import replacing, writable_folder
from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.errors import WurmelnError, one_of
from wurmeln_theory.rules import Rules

FORMATS = {
    "html": ("index.html", "svg"),
    "markdown": ("report.md", "png"),
}  # the page, and its figures' ending
SUMMARY = "report.json"


def write_report(
    rules: Rules,
    folder: str | Path,
    format: str = "html",
    races: int | None = None,
    seed: int = 0,
    progress: bool = False,
) -> dict[str, Any]:
    """Write the page, with each figure and its CSV beside it. Return the summary that is kept as ``report.json``."""
    one_of("the format", format, FORMATS)
    (page, ending), folder = FORMATS[format], writable_folder(folder)
    earlier = _earlier_files(folder)
    _refuse_others(folder, [page, SUMMARY], earlier)
    from wurmeln_theory.report.contents import compose
    from wurmeln_theory.report.page import render
    from wurmeln_theory.report.pictures import picture

    report, pictures = compose(rules, races, seed, progress), {}
    figures = [exhibit for exhibit in report.exhibits if exhibit.chart]
    with progress_bar(len(figures), "drawing", "figures", progress) as bar:
        bar.unit_scale = False
        for exhibit in figures:
            pictures[exhibit.name] = picture(exhibit, ending)
            bar.update()
    files = {page: render(f"report{Path(page).suffix}", report=report, pictures=pictures).encode()}
    files |= {f"{name}.{ending}": drawn.file for name, drawn in pictures.items()}
    for exhibit in report.exhibits:
        files[f"{exhibit.name}.csv"] = exhibit.frame.to_csv(
            index=False, float_format="%.4g", lineterminator="\n"
        ).encode()
    summary = report.to_dict() | {"page": page, "files": sorted({*files, SUMMARY, *earlier})}
    files[SUMMARY] = f"{json.dumps(summary, indent=1)}\n".encode()
    _refuse_others(folder, files, earlier)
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
