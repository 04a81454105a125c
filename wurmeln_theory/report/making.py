"""The files of a report: its page, its figures and their data."""

import json
from pathlib import Path

from wurmeln_theory._support.progress import progress_bar
from wurmeln_theory.analysis.study import Study
from wurmeln_theory.report.contents import RACES, Report, compose
from wurmeln_theory.report.keeping import Files, kept_or_made
from wurmeln_theory.report.page import render
from wurmeln_theory.report.pictures import picture
from wurmeln_theory.report.summary import FORMATS, SUMMARY
from wurmeln_theory.rules import Rules
from wurmeln_theory.text import crib


def report_files(rules: Rules, format: str, races: int | None, seed: int, progress: bool) -> Files:
    """Every file of a report, with the page first."""
    study = Study(rules, races=RACES[rules.players] if races is None else races, seed=seed, progress=progress)
    request = repr((rules, format, study.races, study.seed))
    return kept_or_made(rules, request, lambda: files_of(compose(study), format, progress), progress)


def files_of(report: Report, format: str, progress: bool = False) -> Files:
    page, ending = FORMATS[format]
    pictures = {}
    figures = [exhibit for exhibit in report.exhibits if exhibit.chart]
    with progress_bar(len(figures), "drawing", "figures", progress) as bar:
        bar.unit_scale = False
        for exhibit in figures:
            pictures[exhibit.name] = picture(exhibit, ending)
            bar.update()
    template = f"report{Path(page).suffix}"
    files = {page: render(template, report=report, pictures=pictures, crib_text=crib).encode()}
    files |= {f"{name}.{ending}": drawn.file for name, drawn in pictures.items()}
    for exhibit in report.exhibits:
        data = exhibit.frame.to_csv(index=False, float_format="%.4g", lineterminator="\n")
        files[f"{exhibit.name}.csv"] = data.encode()
    files[SUMMARY] = json.dumps(report.summary(page, [*files, SUMMARY])).encode()
    return files
