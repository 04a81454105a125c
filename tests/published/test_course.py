"""The notebooks run, and their student edition marks answers that it does not show."""

import json
import subprocess
import sys
import zipfile
from fractions import Fraction

import handout
import marking
import nbclient
import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell

from wurmeln_theory.errors import WurmelnError

SOURCES = sorted(handout.NOTEBOOKS.glob("*.ipynb"))
every_notebook = pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)


def read(path):
    return nbformat.read(path, as_version=4)


def exercises_of(path):
    return handout.exercises(read(path), path.name.partition("-")[0])


def solutions_of(notebook):
    return notebook.cells[handout.heading(notebook, "Solutions") :]


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    """The folder that a student unpacks, without the wheel."""
    folder = tmp_path_factory.mktemp("edition")
    for name, text in handout.student_edition().items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def is_right(edition, monkeypatch):
    monkeypatch.setattr(marking, "MARKS", edition / "marks.json")
    return marking.is_right


@pytest.fixture
def execute(monkeypatch):
    monkeypatch.delenv("MPLBACKEND")

    def execute(notebook, folder):
        nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()

    return execute


@every_notebook
def test_a_notebook_is_stored_with_its_outputs_and_runs(path, execute, tmp_path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in code)
    assert not any(output.output_type == "error" for cell in code for output in cell.outputs)
    execute(notebook, tmp_path)


@every_notebook
def test_right_answers_pass_and_wrong_ones_fail(path, is_right):
    for exercise in exercises_of(path):
        for name, answer in exercise.answers.items():
            if isinstance(answer, bool):
                right = [answer]
                wrong = [not answer]
            elif isinstance(answer, float):
                right = [answer, *(float(f"{answer:.{figures}g}") for figures in (3, 4, 5))]
                wrong = [answer * 0.98, answer * 1.02, -answer]
            elif isinstance(answer, int):
                right = [answer, float(answer)]
                wrong = [answer - 1, answer + 1]
            else:
                right = [answer, answer.lower()]
                wrong = set("34567X") - {answer}
            assert all(is_right(exercise.label, name, each) for each in right), (exercise.label, name)
            assert not any(is_right(exercise.label, name, each) for each in wrong), (exercise.label, name)


@pytest.mark.parametrize("answer", [35 / 6, 5.83, np.float32(35 / 6), Fraction(35, 6), "35/6", " 5.833 "])
def test_a_number_may_be_written_in_many_ways(answer, is_right):
    assert is_right("1.1", "mean_move", answer)


@pytest.mark.parametrize("answer", [5.8, None, "", "1/0", "1e999", np.nan, np.inf, [5.83, 7], True, print])
def test_anything_else_is_just_wrong(answer, is_right):
    assert not is_right("1.1", "mean_move", answer)


def test_an_answer_counts_only_for_its_own_question(is_right):
    assert is_right("1.1", "best", 7)
    assert not is_right("1.1", "mean_move", 7)
    assert not is_right("1.2", "best", 7)


@every_notebook
def test_a_student_sees_no_solution(path, edition):
    student = read(edition / path.name)
    nbformat.validate(student)
    blanks = student.cells[handout.heading(student, "Exercises") :]
    assert not any(cell.get("outputs") for cell in blanks)
    seen = {line for cell in student.cells for line in cell.source.splitlines()}
    for cell in solutions_of(read(path)):
        assert cell.source.splitlines()[0] not in seen
    assert not any("](../" in cell.source for cell in student.cells)


def test_the_marks_are_hashes_that_differ_in_each_edition(edition):
    ours = json.loads((edition / "marks.json").read_text())
    theirs = json.loads(handout.student_edition()["marks.json"])
    assert set(ours) == {"salt", "digests"}
    assert all(len(bytes.fromhex(each)) == 32 for each in ours["digests"])
    assert not set(ours["digests"]) & set(theirs["digests"])


def test_a_student_runs_a_notebook_and_is_marked(edition, execute):
    notebook = read(edition / "1-a-turn-as-a-game.ipynb")
    first, _, third, _ = [cell.source for cell in notebook.cells if "= ..." in cell.source]
    tries = {
        first: "best: not answered yet\nmean_move: not answered yet\n",
        first.replace("...", "7", 1).replace("...", "6"): "best: right\nmean_move: not right yet\n",
        third: "not answered yet\n",
        third.replace("...", "[0, 0, 0.3, 0.25, 0.2, 0.25]"): "right\n",
        third.replace("...", "[0, 0, 0, 0.5, 0.5, 0]"): "not right yet\n",
    }
    notebook.cells += map(new_code_cell, tries)
    execute(notebook, edition)
    printed = ["".join(output.text for output in cell.outputs) for cell in notebook.cells[-len(tries) :]]
    assert printed == list(tries.values())


def test_an_exercise_without_a_solution_is_refused():
    notebook = read(SOURCES[0])
    del notebook.cells[-1]
    with pytest.raises(WurmelnError, match="4 exercises, but 3 solutions"):
        handout.exercises(notebook, "1")


def test_one_command_packs_the_edition_with_a_wheel(tmp_path):
    out = tmp_path / "for" / "class.zip"
    subprocess.run([sys.executable, handout.__file__, out], check=True)
    folder = zipfile.Path(out, "wurmeln-course/")
    (wheel,) = (file for file in folder.iterdir() if file.suffix == ".whl")
    expected = {wheel.name, "README.txt", "marking.py", "marks.json", *(path.name for path in SOURCES)}
    assert {file.name for file in folder.iterdir()} == expected
    assert wheel.name in (folder / "README.txt").read_text(encoding="utf-8")
    with wheel.open("rb") as packed:
        assert not any(name.endswith(".ipynb") for name in zipfile.ZipFile(packed).namelist())
