"""Pack the student edition of the course, with a wheel of the toolkit, into one zip file.

A notebook ends with a cell "## Exercises" that holds a numbered list, and then "## Solutions". Nothing from that
heading on reaches a student, except what is needed to ask for an answer. Each exercise has one code cell there:

- Usually the cell's first paragraph assigns the answers, as in ``cost = 1  # in segments``. The student gets the
  names and the comments, and `marking` gets hashes of the values. An `int` must be matched exactly.
- A cell with the tag "open-ended" has three statements: an answer, a function that tests any answer, and
  ``assert test(answer)``. The student gets the function.
"""

import ast
import json
import re
import secrets
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import marking
import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError

NOTEBOOKS = Path(__file__).parent
FOLDER = "wurmeln-course"
SLACK = 5e-4  # rounding to four figures moves a number by at most this share of it

HOW_TO_ANSWER = """## Exercises

Put your answer in place of each `...`, and run the cell to have it marked. Give a chance as a number from 0 to 1.
A number that is not whole needs three significant figures, or an expression such as `22 / 7`."""

README = """Game theory through Würmeln

You need Python 3.11 or later. In this folder:

    python -m venv .venv
    source .venv/bin/activate      (on Windows: .venv\\Scripts\\activate)
    python -m pip install {wheel} jupyterlab
    jupyter lab

Start with notebook 1, and keep the files together: the exercises need marking.py and marks.json.
Only the installation needs a network. The first runs are slow, while the solvers are compiled.
"""


class Exercise(NamedTuple):
    label: str  # such as "4.2", for the second exercise of notebook 4
    question: str
    blank: str  # the code cell that the student gets
    answers: dict[str, object]  # none, if it is open-ended


def heading(notebook: NotebookNode, title: str) -> int:
    """The place of the cell that starts with this heading."""
    places = [place for place, cell in enumerate(notebook.cells) if cell.source.startswith(f"## {title}\n")]
    if len(places) != 1:
        raise WurmelnError(f"a notebook needs one cell that starts with '## {title}', not {len(places)}")
    return places[0]


def closed_exercise(label: str, question: str, solution: str) -> Exercise:
    assignments = solution.split("\n\n")[0]
    answers: dict[str, object] = {}
    exec(assignments, {"np": np}, answers)
    lines = []
    for name, line in zip(answers, assignments.splitlines(), strict=True):
        _, mark, hint = line.partition("  # ")
        lines.append(f"{name} = ...{mark}{hint}")
    arguments = ", ".join(f"{name}={name}" for name in answers)
    return Exercise(label, question, "\n".join([*lines, "", f'check("{label}", {arguments})']), answers)


def open_exercise(label: str, question: str, solution: str) -> Exercise:
    match ast.parse(solution).body:
        case [_, ast.FunctionDef() as test, ast.Assert(test=ast.Call(args=[ast.Name(id=name)]))]:
            blank = f"{name} = ...\n\n\n{ast.get_source_segment(solution, test)}\n\n\ntry_out({test.name}, {name})"
            return Exercise(label, question, blank, {})
    raise WurmelnError(f"the solution of exercise {label} needs an answer, a function and an assert")


def exercises(notebook: NotebookNode, number: str) -> list[Exercise]:
    listing = notebook.cells[heading(notebook, "Exercises")].source
    questions = re.split(r"^\d+\. ", listing, flags=re.MULTILINE)[1:]
    solutions = [
        cell for cell in notebook.cells[heading(notebook, "Solutions") :] if cell.cell_type == "code"
    ]
    if len(questions) != len(solutions):
        raise WurmelnError(
            f"notebook {number} has {len(questions)} exercises, but {len(solutions)} solutions"
        )
    found = []
    for place, (question, solution) in enumerate(zip(questions, solutions, strict=True), 1):
        make = open_exercise if "open-ended" in solution.metadata.get("tags", []) else closed_exercise
        found.append(make(f"{number}.{place}", question.strip(), solution.source))
    return found


def accepted_forms(answer: object) -> set[str]:
    """What `marking` may make of a right answer."""
    number = marking.as_number(answer)
    if number is None:
        return {marking.as_word(answer)}
    if isinstance(answer, float):
        return {marking.roughly(number * (1 - SLACK)), marking.roughly(number * (1 + SLACK))}
    return {marking.exactly(number)}


def student_notebook(notebook: NotebookNode, asked: list[Exercise]) -> NotebookNode:
    """The lesson, without its links to pages that a student does not get, and then a blank for each exercise."""
    student = nbformat.from_dict(notebook)
    del student.cells[heading(notebook, "Exercises") :]
    student.cells += [new_markdown_cell(HOW_TO_ANSWER), new_code_cell("from marking import check, try_out")]
    for exercise in asked:
        student.cells.append(new_markdown_cell(f"**Exercise {exercise.label}.** {exercise.question}"))
        student.cells.append(new_code_cell(exercise.blank))
    for cell in student.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(r"\[([^\]]+)\]\(\.\./[^)]+\)", r"\1", cell.source)
    return student


def student_edition() -> dict[str, str]:
    """The text of each file, by its name."""
    files = {"marking.py": (NOTEBOOKS / "marking.py").read_text(encoding="utf-8")}
    salt = secrets.token_hex(16)
    digests = set()
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        asked = exercises(notebook, number=path.name.partition("-")[0])
        files[path.name] = nbformat.writes(student_notebook(notebook, asked))
        digests |= {
            marking.digest(salt, exercise.label, name, form)
            for exercise in asked
            for name, answer in exercise.answers.items()
            for form in accepted_forms(answer)
        }
    files[marking.MARKS.name] = json.dumps({"salt": salt, "digests": sorted(digests)}, indent=1)
    return files


def build_wheel(folder: str) -> Path:
    command = [sys.executable, "-m", "build", "--wheel", "--outdir", folder, str(NOTEBOOKS.parent)]
    built = subprocess.run(command, capture_output=True, text=True)
    if built.returncode:
        raise WurmelnError(f"the wheel could not be built:\n{built.stdout}{built.stderr}")
    return next(Path(folder).glob("*.whl"))


def pack(out: Path) -> None:
    files = student_edition()
    with (
        replacing(out) as draft,
        TemporaryDirectory() as folder,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        wheel = build_wheel(folder)
        archive.write(wheel, f"{FOLDER}/{wheel.name}")
        files["README.txt"] = README.format(wheel=wheel.name)
        for name, text in files.items():
            archive.writestr(f"{FOLDER}/{name}", text)


@click.command()
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path), default=f"out/{FOLDER}.zip")
def main(out: Path) -> None:
    """Write the student edition and a wheel to the zip file OUT."""
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        pack(out)
    except (WurmelnError, OSError) as error:
        click.echo(error, err=True)
        sys.exit(2)
    click.echo(out)


if __name__ == "__main__":
    main()
