"""The files of a report: its page, its figures and their data."""

import json
from pathlib import Path

from wurmeln_theory.analysis.study import Study
from wurmeln_theory.report.contents import RACES, Report, compose
from wurmeln_theory.report.keeping import Files, kept_or_made
from wurmeln_theory.report.page import render
from wurmeln_theory.report.summary import FORMATS, SUMMARY
from wurmeln_theory.rules import Rules
from wurmeln_theory.text import crib


def report_files(rules: Rules, format: str, races: int | None, seed: int, progress: bool) -> Files:
    """Every file of a report, with the page first."""
    study = Study(rules, races=RACES[rules.players] if races is None else races, seed=seed, progress=progress)
    request = repr((rules, format, study.races, study.seed))
    return kept_or_made(rules, request, lambda: files_of(compose(study, format)), progress)


def files_of(report: Report) -> Files:
    page, ending = FORMATS[report.format]
    template = f"report{Path(page).suffix}"
    files = {page: render(template, report=report, crib_text=crib).encode()}
    files |= {f"{name}.{ending}": drawn.file for name, drawn in report.pictures.items()}
    for exhibit in report.exhibits:
        data = exhibit.frame.to_csv(index=False, float_format="%.4g", lineterminator="\n")
        files[f"{exhibit.name}.csv"] = data.encode()
    files[SUMMARY] = json.dumps(report.summary(page, [*files, SUMMARY])).encode()
    return files
